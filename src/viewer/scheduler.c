#include "viewer/scheduler.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/thread.h"

#include <stb_ds.h>
#include <stdlib.h>
#include <string.h>

// In seconds.
static const double WATCH_INTERVAL = 0.04;
static const double RETRY_INTERVAL =
    1; // a failed load may be waiting for a file that is not watched
static const double WHOLE_DELAY = 0.12; // leaves the cores to the slice, and to the next change
static const double PATIENCE = 0.5;     // outdated work may finish, or a drag would show nothing

static const volbake_options no_options;

static void set_notice(vb_scheduler *scheduler, char *notice)
{
    free(scheduler->notice);
    scheduler->notice = notice;
    scheduler->changed = true;
}

static void set_problem(vb_scheduler *scheduler, const vb_error *problem)
{
    scheduler->changed |= strcmp(scheduler->problem.message, problem->message) != 0;
    scheduler->problem = *problem;
    scheduler->save_failed = false;
}

static vb_slice_key slice_key_for(const vb_document *document, const vb_view_state *state)
{
    return (vb_slice_key){state->level, state->axis, vb_state_slice(state, &document->volume),
                          VB_MIN(state->input, vb_document_input_count(document))};
}

static bool same_slice(vb_slice_key a, vb_slice_key b)
{
    return a.level == b.level && a.axis == b.axis && a.index == b.index && a.input == b.input;
}

static bool wants_load(const vb_scheduler *scheduler)
{
    return scheduler->dropped || scheduler->files_changed ||
           scheduler->tweaks.revision != scheduler->tweaks_revision;
}

static bool wants_slice(const vb_scheduler *scheduler, const vb_view_state *state)
{
    return !scheduler->slice_tried ||
           (!state->volume_mode &&
            !same_slice(scheduler->slice_key, slice_key_for(scheduler->data.document, state)));
}

static bool wants_medium(const vb_scheduler *scheduler, const vb_view_state *state)
{
    if (!state->volume_mode || !scheduler->data.whole_current)
        return false;
    vb_medium_settings settings = vb_view_resolve(&scheduler->data, state).medium;
    settings.draft &= scheduler->medium_settings.draft; // the fine one serves for a draft
    return !scheduler->medium_tried ||
           !vb_medium_settings_equal(&settings, &scheduler->medium_settings);
}

// One slice of a preset's mip costs as much as all of them.
static bool whole_comes_first(const vb_scheduler *scheduler, const vb_view_state *state)
{
    return scheduler->slice_tried &&
           (state->volume_mode ||
            (state->level > 0 && scheduler->data.document->description->bakes_recipe));
}

static vb_task_kind most_urgent(const vb_scheduler *scheduler, const vb_view_state *state)
{
    bool cloud_outdated =
        state->volume_mode && (!scheduler->whole_tried || !scheduler->medium_tried);
    bool lingering = cloud_outdated && vb_now() - scheduler->opened_at < PATIENCE;
    if (wants_load(scheduler) && !lingering) {
        bool tuned = !scheduler->dropped && vb_tweaks_changes_anything(&scheduler->tweaks);
        return scheduler->files_changed && tuned ? VB_TASK_INSPECT : VB_TASK_OPEN;
    }
    if (scheduler->save_wanted && !wants_load(scheduler))
        return VB_TASK_SAVE;
    if (wants_slice(scheduler, state) &&
        (scheduler->whole_tried || !whole_comes_first(scheduler, state)))
        return VB_TASK_SLICE;
    if (!scheduler->whole_tried)
        return VB_TASK_WHOLE;
    return wants_medium(scheduler, state) ? VB_TASK_MEDIUM : VB_TASK_NONE;
}

static void forget_whole(vb_scheduler *scheduler, unsigned level)
{
    vb_grid_free(&scheduler->fetch.grid);
    scheduler->whole_level = level;
    scheduler->whole_tried = scheduler->data.whole_current = scheduler->medium_tried = false;
}

static void prepare_load(vb_scheduler *scheduler, vb_task *task)
{
    const vb_tweaks untuned = {0};
    bool plain = scheduler->dropped || task->kind == VB_TASK_INSPECT;
    task->tuned =
        vb_tweaked_options_create(scheduler->dropped ? &no_options : &scheduler->request.options,
                                  plain ? &untuned : &scheduler->tweaks);
    task->whole = NULL;
    task->new_document = scheduler->dropped != NULL;
    if (scheduler->dropped) {
        task->path = scheduler->dropped;
        scheduler->dropped = NULL;
        return;
    }
    const char *path = task->document->path;
    task->path = path ? vb_string_printf("%s", path) : NULL;
    task->layout = scheduler->request.subject.layout;
    task->files_changed = scheduler->files_changed;
    scheduler->files_changed = false;
    scheduler->tweaks_revision = scheduler->tweaks.revision;
}

static void begin(vb_scheduler *scheduler, vb_task_kind kind, const vb_view_state *state)
{
    vb_task *task = &scheduler->task;
    task->kind = kind;
    task->state = *state;
    task->document = scheduler->data.document;
    task->whole = scheduler->data.whole_current ? &scheduler->data.whole.grid : NULL;
    task->fetch = &scheduler->fetch;
    if (kind == VB_TASK_OPEN || kind == VB_TASK_INSPECT)
        prepare_load(scheduler, task);
    if (kind == VB_TASK_MEDIUM)
        task->settings = vb_view_resolve(&scheduler->data, state).medium;
    if (kind == VB_TASK_SAVE)
        scheduler->save_wanted = false;
    scheduler->task_started = vb_now();
    vb_worker_give(scheduler->worker, task);
}

static void swap_parts(vb_measured_grid *a, vb_measured_grid *b)
{
    vb_measured_grid old = *a;
    *a = *b;
    *b = old;
}

static void finish_slice(vb_scheduler *scheduler, vb_task *task)
{
    if (task->error.status == VB_OK && !task->ok)
        return; // it gave way to another
    vb_state_adapt(&task->state, &scheduler->data.document->volume);
    scheduler->slice_key = slice_key_for(scheduler->data.document, &task->state);
    scheduler->slice_tried = true;
    if (!task->ok)
        return;
    swap_parts(&scheduler->data.slice, &task->slice);
    swap_parts(&scheduler->data.input, &task->input);
    scheduler->data.axis = task->state.axis;
    scheduler->data.slice_serial++;
    scheduler->changed = true;
}

static void start_afresh(vb_scheduler *scheduler, const vb_task *task, vb_view_state *state)
{
    scheduler->request = (vb_view_request){.print = scheduler->request.print};
    vb_tweaks_free(&scheduler->tweaks);
    scheduler->tweaks_revision = 0;
    scheduler->save_wanted &= task->opened->description->bakes_recipe;
    vb_file_watch_free(&scheduler->watch);
    vb_measured_grid_free(&scheduler->data.whole);
    vb_medium_free(&scheduler->data.medium);
    bool volume_mode = state->volume_mode;
    *state = task->state;
    state->volume_mode = volume_mode;
}

static void follow(vb_scheduler *scheduler, const vb_document *document, bool untuned)
{
    vb_file_watch_add(&scheduler->watch, document);
    if (untuned)
        vb_tweaks_rebase(&scheduler->tweaks, document->description);
}

static void finish_load(vb_scheduler *scheduler, vb_task *task, vb_view_state *state)
{
    scheduler->load_failed = !task->opened && !task->new_document;
    if (task->ok && task->new_document)
        start_afresh(scheduler, task, state);
    if (task->opened && (task->ok || !task->new_document))
        follow(scheduler, task->opened, !task->tuned.differs);
    if (!task->ok)
        return;
    if (task->kind == VB_TASK_INSPECT) {
        scheduler->tweaks.revision++; // now load it with what is left of the tuning
        return;
    }
    vb_document_destroy(scheduler->data.document);
    scheduler->data.document = task->opened;
    task->opened = NULL;
    vb_tweaked_options_free(&scheduler->tuned);
    scheduler->tuned = task->tuned;
    task->tuned = (vb_tweaked_options){0};
    scheduler->opened_at = vb_now();
    scheduler->version++;
    set_problem(scheduler, &(vb_error){0});
    set_notice(scheduler, NULL);
    vb_state_adapt(state, &scheduler->data.document->volume);
    forget_whole(scheduler, state->level);
    finish_slice(scheduler, task);
}

static void finish_whole(vb_scheduler *scheduler, vb_task *task)
{
    scheduler->whole_tried = !task->ok || vb_fetch_done(&scheduler->fetch);
    if (!task->ok || !scheduler->whole_tried)
        return;
    vb_measured_grid_free(&scheduler->data.whole);
    scheduler->data.whole = (vb_measured_grid){scheduler->fetch.grid, task->histogram};
    scheduler->fetch = (vb_fetch){0};
    task->histogram = (vb_grid_histogram){0};
    scheduler->data.whole_current = scheduler->changed = true;
}

static void finish_medium(vb_scheduler *scheduler, vb_task *task)
{
    scheduler->medium_tried = true;
    scheduler->medium_settings = task->settings;
    if (!task->ok)
        return;
    vb_medium_free(&scheduler->data.medium);
    scheduler->data.medium = task->medium;
    task->medium = (vb_medium){0};
    scheduler->data.medium_serial++;
    scheduler->changed = true;
}

// `output` is named in the command unless it is NULL.
static void print_command(const vb_scheduler *scheduler, const char *output)
{
    volbake_options options = scheduler->tuned.options;
    if (output) {
        options.outputs.paths = &output;
        options.outputs.path_count = 1;
    }
    vb_text command = {0};
    vb_bake_command(&command, scheduler->data.document->path, &options);
    scheduler->request.print(command.data);
    vb_text_free(&command);
}

void vb_scheduler_print_lines(const vb_scheduler *scheduler, const char *lines)
{
    char *without_last_break = vb_string_printf("%.*s", (int)strlen(lines) - 1, lines);
    if (*lines)
        scheduler->request.print(without_last_break);
    free(without_last_break);
}

static void finish_save(vb_scheduler *scheduler, const vb_task *task)
{
    if (task->ok && scheduler->save_failed)
        set_problem(scheduler, &(vb_error){0});
    scheduler->save_failed = !task->ok;
    if (!task->ok)
        return;
    scheduler->saved_version = scheduler->version;
    const volbake_description *saved = task->document->description;
    vb_scheduler_print_lines(scheduler, saved->notes);
    vb_scheduler_print_lines(scheduler, saved->advice);
    print_command(scheduler, saved->files[0].path);
    set_notice(scheduler,
               vb_string_printf("Wrote %s. The command is in the terminal.", saved->files[0].path));
}

static void finish(vb_scheduler *scheduler, vb_view_state *state)
{
    vb_task *task = &scheduler->task;
    if (!task->ok && task->cancel) {
        scheduler->files_changed |= task->files_changed;
        vb_task_clear(task);
        return;
    }
    if (task->error.status != VB_OK)
        set_problem(scheduler, &task->error);
    if (task->kind == VB_TASK_OPEN || task->kind == VB_TASK_INSPECT)
        finish_load(scheduler, task, state);
    else if (task->kind == VB_TASK_SLICE)
        finish_slice(scheduler, task);
    else if (task->kind == VB_TASK_WHOLE)
        finish_whole(scheduler, task);
    else if (task->kind == VB_TASK_MEDIUM)
        finish_medium(scheduler, task);
    else if (task->kind == VB_TASK_SAVE)
        finish_save(scheduler, task);
    vb_task_clear(task);
}

// Tells the task in hand to make way, if something more urgent has come up.
static void hurry(vb_scheduler *scheduler, const vb_view_state *state)
{
    vb_task *task = &scheduler->task;
    bool overdue = vb_now() - scheduler->task_started > PATIENCE;
    if (task->kind == VB_TASK_SAVE || task->new_document)
        return;
    if (overdue && (wants_load(scheduler) ||
                    (task->kind == VB_TASK_WHOLE && state->level != task->state.level)))
        task->cancel = true;
    if (task->kind == VB_TASK_WHOLE && most_urgent(scheduler, state) != VB_TASK_WHOLE)
        task->yield = true;
    if (task->kind == VB_TASK_SLICE && overdue &&
        !same_slice(slice_key_for(task->document, &task->state),
                    slice_key_for(task->document, state)))
        task->yield = true;
}

static void watch_files(vb_scheduler *scheduler)
{
    double now = vb_now();
    if (now - scheduler->watched_at < WATCH_INTERVAL)
        return;
    scheduler->watched_at = now;
    bool retry = scheduler->load_failed && scheduler->task.kind == VB_TASK_NONE &&
                 now - scheduler->task_started > RETRY_INTERVAL;
    scheduler->files_changed |= vb_file_watch_changed(&scheduler->watch) || retry;
}

void vb_scheduler_update(vb_scheduler *scheduler, vb_view_state *state)
{
    watch_files(scheduler);
    if (scheduler->task.kind != VB_TASK_NONE) {
        if (!vb_worker_finished(scheduler->worker, false)) {
            hurry(scheduler, state);
            return;
        }
        finish(scheduler, state);
    }
    if (scheduler->whole_level != state->level)
        forget_whole(scheduler, state->level);
    vb_task_kind kind = most_urgent(scheduler, state);
    bool early = kind == VB_TASK_WHOLE && !whole_comes_first(scheduler, state) &&
                 vb_now() - scheduler->opened_at < WHOLE_DELAY;
    if (kind != VB_TASK_NONE && !early)
        begin(scheduler, kind, state);
}

bool vb_scheduler_complete(vb_scheduler *scheduler, vb_view_state *state, vb_error *error)
{
    while (scheduler->problem.status == VB_OK && !vb_scheduler_settled(scheduler, state)) {
        begin(scheduler, most_urgent(scheduler, state), state);
        vb_worker_finished(scheduler->worker, true);
        finish(scheduler, state);
    }
    *error = scheduler->problem;
    return error->status == VB_OK;
}

bool vb_scheduler_settled(const vb_scheduler *scheduler, const vb_view_state *state)
{
    return scheduler->task.kind == VB_TASK_NONE && !wants_load(scheduler) &&
           scheduler->whole_level == state->level && most_urgent(scheduler, state) == VB_TASK_NONE;
}

void vb_scheduler_drop(vb_scheduler *scheduler, const char *path)
{
    free(scheduler->dropped);
    scheduler->dropped = vb_string_printf("%s", path);
}

void vb_scheduler_save(vb_scheduler *scheduler)
{
    scheduler->save_wanted = scheduler->data.document->description->bakes_recipe;
    if (!scheduler->save_wanted)
        set_notice(scheduler,
                   vb_string_printf("This is a file already: there is nothing to bake."));
}

bool vb_scheduler_saving(const vb_scheduler *scheduler)
{
    return scheduler->save_wanted || scheduler->task.kind == VB_TASK_SAVE;
}

void vb_scheduler_print_unsaved(const vb_scheduler *scheduler)
{
    if (!scheduler->tuned.differs || scheduler->saved_version == scheduler->version)
        return;
    scheduler->request.print("To bake the values that you tuned:");
    print_command(scheduler, NULL);
}

void vb_scheduler_dismiss_notice(vb_scheduler *scheduler)
{
    if (scheduler->notice)
        set_notice(scheduler, NULL);
}

bool vb_scheduler_open(vb_scheduler *scheduler, const vb_view_request *request,
                       vb_view_state *state, vb_error *error)
{
    scheduler->request = *request;
    vb_document *document = vb_document_open(&request->subject, &request->options, error);
    if (!document)
        return false;
    scheduler->data.document = document;
    follow(scheduler, document, true);
    scheduler->tuned = vb_tweaked_options_create(&scheduler->request.options, &scheduler->tweaks);
    *state = vb_state_initial(&document->volume);
    bool ok = vb_state_configure(state, request, &document->volume, error);
    scheduler->whole_level = state->level;
    return ok;
}

bool vb_scheduler_start(vb_scheduler *scheduler, volbake_device *device, void (*wake)(void),
                        vb_error *error)
{
    scheduler->worker = vb_worker_start(device, scheduler->request.max_memory, wake, error);
    return scheduler->worker != NULL;
}

void vb_scheduler_stop(vb_scheduler *scheduler)
{
    scheduler->task.cancel = true;
    vb_worker_stop(scheduler->worker);
    scheduler->worker = NULL;
    vb_task_clear(&scheduler->task);
}

void vb_scheduler_close(vb_scheduler *scheduler)
{
    vb_document_destroy(scheduler->data.document);
    vb_measured_grid_free(&scheduler->data.slice);
    vb_measured_grid_free(&scheduler->data.input);
    vb_measured_grid_free(&scheduler->data.whole);
    vb_medium_free(&scheduler->data.medium);
    vb_grid_free(&scheduler->fetch.grid);
    vb_tweaks_free(&scheduler->tweaks);
    vb_tweaked_options_free(&scheduler->tuned);
    vb_file_watch_free(&scheduler->watch);
    free(scheduler->dropped);
    free(scheduler->notice);
}
