#include "viewer/feed.h"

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
static const double BODY_DELAY = 0.12; // leaves the cores to the slice, and to the next change
static const double PATIENCE = 0.5;    // outdated work may finish, or a drag would show nothing

static const volbake_options no_options;

static void set_notice(vb_feed *feed, char *notice)
{
    free(feed->notice);
    feed->notice = notice;
    feed->changed = true;
}

static void set_problem(vb_feed *feed, const vb_error *problem)
{
    feed->changed |= strcmp(feed->problem.message, problem->message) != 0;
    feed->problem = *problem;
    feed->save_failed = false;
}

static vb_cut cut_for(const vb_subject *subject, const vb_view_state *state)
{
    return (vb_cut){state->level, state->axis, vb_state_slice(state, &subject->volume),
                    VB_MIN(state->input, vb_subject_input_count(subject))};
}

static bool same_cut(vb_cut a, vb_cut b)
{
    return a.level == b.level && a.axis == b.axis && a.index == b.index && a.input == b.input;
}

static bool wants_load(const vb_feed *feed)
{
    return feed->dropped || feed->files_changed || feed->tweaks.revision != feed->tweaks_revision;
}

static bool wants_slice(const vb_feed *feed, const vb_view_state *state)
{
    return !feed->slice_tried ||
           (!state->volume_mode && !same_cut(feed->cut, cut_for(feed->shown.subject, state)));
}

static bool wants_medium(const vb_feed *feed, const vb_view_state *state)
{
    if (!state->volume_mode || !feed->shown.body_current)
        return false;
    vb_medium_settings settings = vb_look_at(&feed->shown, state).medium;
    settings.draft &= feed->medium_settings.draft; // the fine one serves for a draft
    return !feed->medium_tried || !vb_medium_settings_equal(&settings, &feed->medium_settings);
}

// One slice of a preset's mip costs as much as all of them.
static bool body_comes_first(const vb_feed *feed, const vb_view_state *state)
{
    return feed->slice_tried &&
           (state->volume_mode || (state->level > 0 && feed->shown.subject->about->bakes_recipe));
}

static vb_task_kind most_urgent(const vb_feed *feed, const vb_view_state *state)
{
    bool cloud_outdated = state->volume_mode && (!feed->body_tried || !feed->medium_tried);
    bool lingering = cloud_outdated && vb_now() - feed->opened_at < PATIENCE;
    if (wants_load(feed) && !lingering) {
        bool tuned = !feed->dropped && vb_tweaks_changes_anything(&feed->tweaks);
        return feed->files_changed && tuned ? VB_TASK_INSPECT : VB_TASK_OPEN;
    }
    if (feed->save_wanted && !wants_load(feed))
        return VB_TASK_SAVE;
    if (wants_slice(feed, state) && (feed->body_tried || !body_comes_first(feed, state)))
        return VB_TASK_SLICE;
    if (!feed->body_tried)
        return VB_TASK_BODY;
    return wants_medium(feed, state) ? VB_TASK_MEDIUM : VB_TASK_NONE;
}

static void forget_body(vb_feed *feed, unsigned level)
{
    vb_grid_free(&feed->reading.grid);
    feed->body_level = level;
    feed->body_tried = feed->shown.body_current = feed->medium_tried = false;
}

static void prepare_load(vb_feed *feed, vb_task *task)
{
    const vb_tweaks untuned = {0};
    bool plain = feed->dropped || task->kind == VB_TASK_INSPECT;
    task->tuned = vb_tuned_create(feed->dropped ? &no_options : &feed->request.options,
                                  plain ? &untuned : &feed->tweaks);
    task->body = NULL;
    task->new_subject = feed->dropped != NULL;
    if (feed->dropped) {
        task->path = feed->dropped;
        feed->dropped = NULL;
        return;
    }
    const char *path = task->subject->path;
    task->path = path ? vb_string_printf("%s", path) : NULL;
    task->layout = feed->request.subject.layout;
    task->files_changed = feed->files_changed;
    feed->files_changed = false;
    feed->tweaks_revision = feed->tweaks.revision;
}

static void begin(vb_feed *feed, vb_task_kind kind, const vb_view_state *state)
{
    vb_task *task = &feed->task;
    task->kind = kind;
    task->state = *state;
    task->subject = feed->shown.subject;
    task->body = feed->shown.body_current ? &feed->shown.body.grid : NULL;
    task->reading = &feed->reading;
    if (kind == VB_TASK_OPEN || kind == VB_TASK_INSPECT)
        prepare_load(feed, task);
    if (kind == VB_TASK_MEDIUM)
        task->settings = vb_look_at(&feed->shown, state).medium;
    if (kind == VB_TASK_SAVE)
        feed->save_wanted = false;
    feed->task_started = vb_now();
    vb_worker_give(feed->worker, task);
}

static void swap_parts(vb_part *a, vb_part *b)
{
    vb_part old = *a;
    *a = *b;
    *b = old;
}

static void finish_slice(vb_feed *feed, vb_task *task)
{
    if (task->error.status == VB_OK && !task->ok)
        return; // it gave way to another
    vb_state_adapt(&task->state, &feed->shown.subject->volume);
    feed->cut = cut_for(feed->shown.subject, &task->state);
    feed->slice_tried = true;
    if (!task->ok)
        return;
    swap_parts(&feed->shown.slice, &task->slice);
    swap_parts(&feed->shown.input, &task->input);
    feed->shown.axis = task->state.axis;
    feed->shown.slice_serial++;
    feed->changed = true;
}

static void start_afresh(vb_feed *feed, const vb_task *task, vb_view_state *state)
{
    feed->request = (vb_view_request){.print = feed->request.print};
    vb_tweaks_free(&feed->tweaks);
    feed->tweaks_revision = 0;
    feed->save_wanted &= task->opened->about->bakes_recipe;
    vb_watch_free(&feed->watch);
    vb_part_free(&feed->shown.body);
    vb_medium_free(&feed->shown.medium);
    bool volume_mode = state->volume_mode;
    *state = task->state;
    state->volume_mode = volume_mode;
}

static void follow(vb_feed *feed, const vb_subject *subject, bool untuned)
{
    vb_watch_add(&feed->watch, subject);
    if (untuned)
        vb_tweaks_rebase(&feed->tweaks, subject->about);
}

static void finish_load(vb_feed *feed, vb_task *task, vb_view_state *state)
{
    feed->load_failed = !task->opened && !task->new_subject;
    if (task->ok && task->new_subject)
        start_afresh(feed, task, state);
    if (task->opened && (task->ok || !task->new_subject))
        follow(feed, task->opened, !task->tuned.differs);
    if (!task->ok)
        return;
    if (task->kind == VB_TASK_INSPECT) {
        feed->tweaks.revision++; // now load it with what is left of the tuning
        return;
    }
    vb_subject_destroy(feed->shown.subject);
    feed->shown.subject = task->opened;
    task->opened = NULL;
    vb_tuned_free(&feed->tuned);
    feed->tuned = task->tuned;
    task->tuned = (vb_tuned){0};
    feed->opened_at = vb_now();
    feed->version++;
    set_problem(feed, &(vb_error){0});
    set_notice(feed, NULL);
    vb_state_adapt(state, &feed->shown.subject->volume);
    forget_body(feed, state->level);
    finish_slice(feed, task);
}

static void finish_body(vb_feed *feed, vb_task *task)
{
    feed->body_tried = !task->ok || vb_reading_done(&feed->reading);
    if (!task->ok || !feed->body_tried)
        return;
    vb_part_free(&feed->shown.body);
    feed->shown.body = (vb_part){feed->reading.grid, task->histogram};
    feed->reading = (vb_reading){0};
    task->histogram = (vb_histogram){0};
    feed->shown.body_current = feed->changed = true;
}

static void finish_medium(vb_feed *feed, vb_task *task)
{
    feed->medium_tried = true;
    feed->medium_settings = task->settings;
    if (!task->ok)
        return;
    vb_medium_free(&feed->shown.medium);
    feed->shown.medium = task->medium;
    task->medium = (vb_medium){0};
    feed->shown.medium_serial++;
    feed->changed = true;
}

// `output` is named in the command unless it is NULL.
static void print_command(const vb_feed *feed, const char *output)
{
    volbake_options options = feed->tuned.options;
    if (output) {
        options.outputs.paths = &output;
        options.outputs.path_count = 1;
    }
    vb_text command = {0};
    vb_bake_command(&command, feed->shown.subject->path, &options);
    feed->request.print(command.data);
    vb_text_free(&command);
}

void vb_feed_print_lines(const vb_feed *feed, const char *lines)
{
    char *without_last_break = vb_string_printf("%.*s", (int)strlen(lines) - 1, lines);
    if (*lines)
        feed->request.print(without_last_break);
    free(without_last_break);
}

static void finish_save(vb_feed *feed, const vb_task *task)
{
    if (task->ok && feed->save_failed)
        set_problem(feed, &(vb_error){0});
    feed->save_failed = !task->ok;
    if (!task->ok)
        return;
    feed->saved_version = feed->version;
    const volbake_description *saved = task->subject->about;
    vb_feed_print_lines(feed, saved->notes);
    vb_feed_print_lines(feed, saved->advice);
    print_command(feed, saved->files[0].path);
    set_notice(feed,
               vb_string_printf("Wrote %s. The command is in the terminal.", saved->files[0].path));
}

static void finish(vb_feed *feed, vb_view_state *state)
{
    vb_task *task = &feed->task;
    if (!task->ok && task->cancel) {
        feed->files_changed |= task->files_changed;
        vb_task_clear(task);
        return;
    }
    if (task->error.status != VB_OK)
        set_problem(feed, &task->error);
    if (task->kind == VB_TASK_OPEN || task->kind == VB_TASK_INSPECT)
        finish_load(feed, task, state);
    else if (task->kind == VB_TASK_SLICE)
        finish_slice(feed, task);
    else if (task->kind == VB_TASK_BODY)
        finish_body(feed, task);
    else if (task->kind == VB_TASK_MEDIUM)
        finish_medium(feed, task);
    else if (task->kind == VB_TASK_SAVE)
        finish_save(feed, task);
    vb_task_clear(task);
}

// Tells the task in hand to make way, if something more urgent has come up.
static void hurry(vb_feed *feed, const vb_view_state *state)
{
    vb_task *task = &feed->task;
    bool overdue = vb_now() - feed->task_started > PATIENCE;
    if (task->kind == VB_TASK_SAVE || task->new_subject)
        return;
    if (overdue &&
        (wants_load(feed) || (task->kind == VB_TASK_BODY && state->level != task->state.level)))
        task->cancel = true;
    if (task->kind == VB_TASK_BODY && most_urgent(feed, state) != VB_TASK_BODY)
        task->yield = true;
    if (task->kind == VB_TASK_SLICE && overdue &&
        !same_cut(cut_for(task->subject, &task->state), cut_for(task->subject, state)))
        task->yield = true;
}

static void watch_files(vb_feed *feed)
{
    double now = vb_now();
    if (now - feed->watched_at < WATCH_INTERVAL)
        return;
    feed->watched_at = now;
    bool retry = feed->load_failed && feed->task.kind == VB_TASK_NONE &&
                 now - feed->task_started > RETRY_INTERVAL;
    feed->files_changed |= vb_watch_changed(&feed->watch) || retry;
}

void vb_feed_update(vb_feed *feed, vb_view_state *state)
{
    watch_files(feed);
    if (feed->task.kind != VB_TASK_NONE) {
        if (!vb_worker_finished(feed->worker, false)) {
            hurry(feed, state);
            return;
        }
        finish(feed, state);
    }
    if (feed->body_level != state->level)
        forget_body(feed, state->level);
    vb_task_kind kind = most_urgent(feed, state);
    bool early = kind == VB_TASK_BODY && !body_comes_first(feed, state) &&
                 vb_now() - feed->opened_at < BODY_DELAY;
    if (kind != VB_TASK_NONE && !early)
        begin(feed, kind, state);
}

bool vb_feed_complete(vb_feed *feed, vb_view_state *state, vb_error *error)
{
    while (feed->problem.status == VB_OK && !vb_feed_settled(feed, state)) {
        begin(feed, most_urgent(feed, state), state);
        vb_worker_finished(feed->worker, true);
        finish(feed, state);
    }
    *error = feed->problem;
    return error->status == VB_OK;
}

bool vb_feed_settled(const vb_feed *feed, const vb_view_state *state)
{
    return feed->task.kind == VB_TASK_NONE && !wants_load(feed) &&
           feed->body_level == state->level && most_urgent(feed, state) == VB_TASK_NONE;
}

void vb_feed_drop(vb_feed *feed, const char *path)
{
    free(feed->dropped);
    feed->dropped = vb_string_printf("%s", path);
}

void vb_feed_save(vb_feed *feed)
{
    feed->save_wanted = feed->shown.subject->about->bakes_recipe;
    if (!feed->save_wanted)
        set_notice(feed, vb_string_printf("This is a file already: there is nothing to bake."));
}

bool vb_feed_saving(const vb_feed *feed)
{
    return feed->save_wanted || feed->task.kind == VB_TASK_SAVE;
}

void vb_feed_print_unsaved(const vb_feed *feed)
{
    if (!feed->tuned.differs || feed->saved_version == feed->version)
        return;
    feed->request.print("To bake the values that you tuned:");
    print_command(feed, NULL);
}

void vb_feed_dismiss_notice(vb_feed *feed)
{
    if (feed->notice)
        set_notice(feed, NULL);
}

bool vb_feed_open(vb_feed *feed, const vb_view_request *request, vb_view_state *state,
                  vb_error *error)
{
    feed->request = *request;
    vb_subject *subject = vb_subject_open(&request->subject, &request->options, error);
    if (!subject)
        return false;
    feed->shown.subject = subject;
    follow(feed, subject, true);
    feed->tuned = vb_tuned_create(&feed->request.options, &feed->tweaks);
    *state = vb_state_initial(&subject->volume);
    bool ok = vb_state_configure(state, request, &subject->volume, error);
    feed->body_level = state->level;
    return ok;
}

bool vb_feed_start(vb_feed *feed, volbake_device *device, void (*wake)(void), vb_error *error)
{
    feed->worker = vb_worker_start(device, feed->request.max_memory, wake, error);
    return feed->worker != NULL;
}

void vb_feed_stop(vb_feed *feed)
{
    feed->task.cancel = true;
    vb_worker_stop(feed->worker);
    feed->worker = NULL;
    vb_task_clear(&feed->task);
}

void vb_feed_close(vb_feed *feed)
{
    vb_subject_destroy(feed->shown.subject);
    vb_part_free(&feed->shown.slice);
    vb_part_free(&feed->shown.input);
    vb_part_free(&feed->shown.body);
    vb_medium_free(&feed->shown.medium);
    vb_grid_free(&feed->reading.grid);
    vb_tweaks_free(&feed->tweaks);
    vb_tuned_free(&feed->tuned);
    vb_watch_free(&feed->watch);
    free(feed->dropped);
    free(feed->notice);
}
