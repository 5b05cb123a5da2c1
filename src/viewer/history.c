#include "viewer/history.h"

#include <stb_ds.h>
#include <string.h>

// What the snapshot gives a parameter. One that it lacks, or that new limits refuse, stays.
static double value_in(const vb_snapshot *snapshot, const vb_tweak *tweak)
{
    for (size_t i = 0; i < arrlenu(snapshot->names); i++) {
        double value = snapshot->values[i];
        if (strcmp(snapshot->names[i], tweak->name) == 0)
            return value >= tweak->min && value <= tweak->max ? value : tweak->value;
    }
    return tweak->value;
}

static bool matches(const vb_snapshot *snapshot, const vb_tweaks *tweaks,
                    const vb_appearance *appearance)
{
    for (size_t i = 0; i < arrlenu(tweaks->parameters); i++) {
        if (value_in(snapshot, &tweaks->parameters[i]) != tweaks->parameters[i].value)
            return false;
    }
    return snapshot->seed == tweaks->seed && vb_appearance_equal(&snapshot->appearance, appearance);
}

// A parameter that an edit has added must be in the snapshot before it is first moved.
static void add_missing_parameters(vb_snapshot *snapshot, const vb_tweaks *tweaks)
{
    for (size_t i = 0; i < arrlenu(tweaks->parameters); i++) {
        const vb_tweak *tweak = &tweaks->parameters[i];
        size_t found = 0;
        while (found < arrlenu(snapshot->names) && strcmp(snapshot->names[found], tweak->name) != 0)
            found++;
        if (found == arrlenu(snapshot->names)) {
            arrput(snapshot->names, vb_string_printf("%s", tweak->name));
            arrput(snapshot->values, tweak->value);
        }
    }
}

static void keep_first(vb_history *history, size_t count)
{
    while (arrlenu(history->snapshots) > count) {
        vb_snapshot last = arrpop(history->snapshots);
        vb_strings_free(last.names);
        arrfree(last.values);
    }
}

void vb_history_record(vb_history *history, const vb_tweaks *tweaks,
                       const vb_appearance *appearance)
{
    if (!history->snapshots ||
        !matches(&history->snapshots[history->current], tweaks, appearance)) {
        keep_first(history, history->current + 1);
        history->current = arrlenu(history->snapshots);
        arrput(history->snapshots,
               ((vb_snapshot){.seed = tweaks->seed, .appearance = *appearance}));
    }
    add_missing_parameters(&history->snapshots[history->current], tweaks);
}

bool vb_history_move(vb_history *history, int direction, vb_tweaks *tweaks,
                     vb_appearance *appearance)
{
    vb_history_record(history, tweaks, appearance);
    if (direction < 0 ? history->current == 0 : history->current + 1 == arrlenu(history->snapshots))
        return false;
    history->current = direction < 0 ? history->current - 1 : history->current + 1;
    const vb_snapshot *snapshot = &history->snapshots[history->current];
    for (size_t i = 0; i < arrlenu(tweaks->parameters); i++)
        vb_tweaks_set(tweaks, i, value_in(snapshot, &tweaks->parameters[i]));
    vb_tweaks_set_seed(tweaks, snapshot->seed);
    *appearance = snapshot->appearance;
    return true;
}

void vb_history_free(vb_history *history)
{
    keep_first(history, 0);
    arrfree(history->snapshots);
    history->current = 0;
}
