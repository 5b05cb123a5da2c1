#include "viewer/scheduler.h"

#include "base/memory.h"
#include "base/thread.h"
#include "viewer/bake_command.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// In seconds.
static const double WATCH_INTERVAL = 0.04;
static const double RETRY_INTERVAL = 1; // a failed load may be waiting for an unwatched file
static const double WHOLE_DELAY = 0.12; // leaves the cores to the slice, and to the next change
static const double PATIENCE = 0.5;     // outdated work may finish, or a drag would show nothing

void vb_scheduler_set_notice(vb_scheduler *self, char *notice)
{
    self->changed |= self->notice || notice;
    free(self->notice);
    self->notice = notice;
}

static void set_problem(vb_scheduler *self, const vb_error *problem)
{
    self->changed |= strcmp(self->problem.message, problem->message) != 0;
    self->problem = *problem;
    if (self->files_state == VB_FILES_FAILED)
        self->files_state = VB_FILES_IDLE;
}

static vb_slice_key slice_key_for(const vb_document *document, const vb_view_state *state)
{
    return (vb_slice_key){state->level, state->axis, vb_state_slice(state, &document->volume),
                          VB_MIN(state->input, vb_document_input_count(document)), state->frame};
}

static bool same_slice(vb_slice_key a, vb_slice_key b)
{
    return a.level == b.level && a.axis == b.axis && a.index == b.index && a.input == b.input &&
           a.frame == b.frame;
}

static bool is_load(vb_task_kind kind)
{
    return kind == VB_TASK_OPEN || kind == VB_TASK_INSPECT;
}

static bool wants_load(const vb_scheduler *self, const vb_view_state *state)
{
    return self->document_state == VB_DOCUMENT_RETUNED ||
           self->document_state == VB_DOCUMENT_EDITED ||
           self->tweaks.revision != self->tweaks_revision || strcmp(self->let, state->let) != 0;
}

static bool wants_slice(const vb_scheduler *self, const vb_view_state *state)
{
    return self->slice_state == VB_PART_MISSING ||
           (!state->volume_mode &&
            !same_slice(self->slice_key, slice_key_for(self->data.document, state)));
}

// A new version is first lit as a draft, which reaches the screen sooner.
static vb_medium_settings medium_settings_for(const vb_scheduler *self, const vb_view_state *state)
{
    vb_medium_settings settings = vb_view_resolve(&self->data, state).medium;
    bool is_first = self->medium_state == VB_PART_MISSING && self->version > 0;
    settings.draft = (state->draft || state->playing || is_first) &&
                     settings.look != VB_VIEW_LOOK_FLOW &&
                     vb_size_voxels(self->data.whole.grid.size) > VB_DRAFT_TEXELS;
    return settings;
}

static bool wants_medium(const vb_scheduler *self, const vb_view_state *state)
{
    if (!state->volume_mode || !vb_view_data_frame(&self->data, state->frame))
        return false;
    vb_medium_settings settings = medium_settings_for(self, state);
    settings.draft &= self->medium_settings.draft; // the fine one serves for a draft
    return self->medium_state == VB_PART_MISSING ||
           !vb_medium_settings_equal(&settings, &self->medium_settings);
}

// Whether the picture is made from the whole level. One slice of a preset's mip costs as much as
// all of them, and a loop is kept whole so that it plays at full speed from its second round.
static bool needs_whole(const vb_scheduler *self, const vb_view_state *state)
{
    const vb_document *document = self->data.document;
    return self->slice_state != VB_PART_MISSING &&
           (state->volume_mode || (state->level > 0 && document->description->bakes_recipe) ||
            (state->playing && vb_view_data_keeps_frames(&self->data)));
}

static vb_task_kind most_urgent(const vb_scheduler *self, const vb_view_state *state)
{
    // While a slider moves in volume mode, each version gets a moment to reach the screen.
    bool undrawn = state->volume_mode && self->whole_state != VB_PART_FAILED &&
                   self->medium_state == VB_PART_MISSING;
    bool lingering = undrawn && vb_now() - self->opened_at < PATIENCE;
    if (wants_load(self, state) && !lingering) {
        bool edited = self->document_state == VB_DOCUMENT_EDITED;
        return edited && vb_tweaks_changes_anything(&self->tweaks) ? VB_TASK_INSPECT : VB_TASK_OPEN;
    }
    if (self->files_state == VB_FILES_WANTED && !wants_load(self, state))
        return VB_TASK_BAKE_FILES;
    if (needs_whole(self, state) && self->whole_state == VB_PART_MISSING)
        return VB_TASK_WHOLE;
    if (needs_whole(self, state) && self->frames_state == VB_PART_READY &&
        !vb_view_data_frame(&self->data, state->frame))
        return VB_TASK_FRAME;
    if (wants_slice(self, state))
        return VB_TASK_SLICE;
    if (self->whole_state == VB_PART_MISSING)
        return VB_TASK_WHOLE;
    return wants_medium(self, state) ? VB_TASK_MEDIUM : VB_TASK_NONE;
}

static void forget_whole(vb_scheduler *self, unsigned level)
{
    vb_voxel_grid_free(&self->fetch.grid);
    self->fetch = (vb_fetch){.level = level};
    vb_view_data_outdate(&self->data);
    self->whole_state = self->frames_state = self->medium_state = VB_PART_MISSING;
}

static void prepare_load(vb_scheduler *self, vb_task *task)
{
    task->options = vb_tweaked_options_create(
        &self->request.options, task->kind == VB_TASK_INSPECT ? &(vb_tweaks){0} : &self->tweaks);
    task->whole = NULL;
    task->path = self->path ? vb_string_printf("%s", self->path) : NULL;
    task->layout = self->request.subject.layout;
    task->after_edit = self->document_state == VB_DOCUMENT_EDITED;
    self->document_state = VB_DOCUMENT_CURRENT;
    self->tweaks_revision = self->tweaks.revision;
    memcpy(self->let, task->state.let, sizeof self->let);
}

static void begin(vb_scheduler *self, vb_task_kind kind, const vb_view_state *state)
{
    vb_task *task = &self->task;
    task->kind = kind;
    task->state = *state;
    task->document = self->data.document;
    task->whole = vb_view_data_frame(&self->data, state->frame);
    task->fetch = &self->fetch;
    if (is_load(kind))
        prepare_load(self, task);
    // The histogram may be of any frame, so that fetch is never started over.
    if ((kind == VB_TASK_WHOLE && !self->fetch.grid.voxels) ||
        (kind == VB_TASK_FRAME && self->fetch.frame != state->frame)) {
        vb_voxel_grid_free(&self->fetch.grid);
        self->fetch = (vb_fetch){.level = state->level, .frame = state->frame};
    }
    if (kind == VB_TASK_MEDIUM)
        task->settings = medium_settings_for(self, state);
    if (kind == VB_TASK_BAKE_FILES)
        self->files_state = VB_FILES_IDLE;
    self->task_started = vb_now();
    vb_worker_give(self->worker, task);
}

static vb_part_state outcome(const vb_task *task)
{
    return task->ok ? VB_PART_READY : VB_PART_FAILED;
}

static void swap_grids(vb_measured_grid *a, vb_measured_grid *b)
{
    vb_measured_grid old = *a;
    *a = *b;
    *b = old;
}

static void finish_slice(vb_scheduler *self, vb_task *task)
{
    if (task->error.status == VB_OK && !task->ok)
        return; // it gave way to another
    self->slice_key = slice_key_for(self->data.document, &task->state);
    self->slice_state = outcome(task);
    if (!task->ok)
        return;
    swap_grids(&self->data.slice, &task->slice);
    swap_grids(&self->data.input, &task->input);
    self->data.axis = task->state.axis;
    self->data.slice_serial++;
    self->changed |= !task->state.volume_mode;
}

static void follow(vb_scheduler *self, const vb_document *document, bool untweaked)
{
    vb_file_watch_add(&self->watch, document);
    if (untweaked)
        vb_tweaks_rebase(&self->tweaks, document->description);
}

static void finish_load(vb_scheduler *self, vb_task *task, vb_view_state *state)
{
    if (task->opened)
        follow(self, task->opened, !task->options.differs);
    vb_document_state next = !task->opened                   ? VB_DOCUMENT_UNREADABLE
                             : !task->ok                     ? VB_DOCUMENT_UNBAKEABLE
                             : task->kind == VB_TASK_INSPECT ? VB_DOCUMENT_RETUNED
                                                             : VB_DOCUMENT_CURRENT;
    if (self->document_state == VB_DOCUMENT_CURRENT) // else it was edited again meanwhile
        self->document_state = next;
    if (next != VB_DOCUMENT_CURRENT)
        return;
    if (strcmp(self->data.document->let, task->opened->let) != 0)
        state->channel = vb_state_initial(task->opened).channel;
    vb_document_destroy(self->data.document);
    self->data.document = task->opened;
    task->opened = NULL;
    vb_tweaked_options_free(&self->options);
    self->options = task->options;
    task->options = (vb_tweaked_options){0};
    self->opened_at = vb_now();
    self->version++;
    set_problem(self, &(vb_error){0});
    vb_state_adapt(state, self->data.document);
    forget_whole(self, state->level);
    finish_slice(self, task);
}

static void finish_fetch(vb_scheduler *self, vb_task *task)
{
    if (task->ok && !vb_fetch_done(&self->fetch))
        return; // it gave way to another, and will go on
    self->frames_state = outcome(task);
    if (task->kind == VB_TASK_WHOLE)
        self->whole_state = outcome(task);
    if (!task->ok)
        return;
    if (task->kind == VB_TASK_WHOLE) {
        vb_view_data_take_whole(&self->data, (vb_measured_grid){self->fetch.grid, task->histogram},
                                self->fetch.frame);
        task->histogram = (vb_value_histogram){0};
        self->changed |= !task->state.volume_mode; // there, the medium follows at once
    } else {
        vb_view_data_take_frame(&self->data, self->fetch.grid, self->fetch.frame);
    }
    self->fetch = (vb_fetch){.level = self->fetch.level};
}

static void finish_medium(vb_scheduler *self, vb_task *task)
{
    self->medium_state = outcome(task);
    self->medium_settings = task->settings;
    if (!task->ok)
        return;
    vb_medium_free(&self->data.medium);
    self->data.medium = task->medium;
    task->medium = (vb_medium){0};
    self->data.medium_serial++;
    self->changed = true;
}

void vb_scheduler_print_command(const vb_scheduler *self, const char *output)
{
    vb_tweaked_options tweaked = vb_tweaked_options_create(&self->request.options, &self->tweaks);
    volbake_options options = output ? self->options.options : tweaked.options;
    if (output && options.outputs.path_count == 0) {
        options.outputs.paths = &output;
        options.outputs.path_count = 1;
    }
    vb_text command = {0};
    vb_bake_command(&command, self->path, &options);
    self->request.print(command.data);
    vb_text_free(&command);
    vb_tweaked_options_free(&tweaked);
}

static void finish_files(vb_scheduler *self, const vb_task *task)
{
    if (!task->ok) {
        self->files_state = VB_FILES_FAILED;
        return;
    }
    if (self->document_state == VB_DOCUMENT_CURRENT && self->whole_state != VB_PART_FAILED)
        set_problem(self, &(vb_error){0});
    const volbake_description *baked = task->document->description;
    vb_view_print_lines(&self->request, baked->notes);
    vb_view_print_lines(&self->request, baked->advice);
    // The default name of a sequence's files is no single path.
    bool is_sequence = task->document->frame_count > 1;
    vb_scheduler_print_command(self, is_sequence ? NULL : baked->files[0].path);
    vb_scheduler_set_notice(self, vb_string_printf("Wrote %s%s. The command is in the terminal.",
                                                   baked->files[0].path,
                                                   is_sequence ? " and the other frames" : ""));
}

static void finish(vb_scheduler *self, vb_view_state *state)
{
    vb_task *task = &self->task;
    if (!task->ok && task->cancel) {
        if (is_load(task->kind) && self->document_state != VB_DOCUMENT_EDITED)
            self->document_state = task->after_edit ? VB_DOCUMENT_EDITED : VB_DOCUMENT_RETUNED;
        vb_task_clear(task);
        return;
    }
    if (task->error.status != VB_OK)
        set_problem(self, &task->error);
    if (is_load(task->kind))
        finish_load(self, task, state);
    else if (task->kind == VB_TASK_SLICE)
        finish_slice(self, task);
    else if (task->kind == VB_TASK_WHOLE || task->kind == VB_TASK_FRAME)
        finish_fetch(self, task);
    else if (task->kind == VB_TASK_MEDIUM)
        finish_medium(self, task);
    else if (task->kind == VB_TASK_BAKE_FILES)
        finish_files(self, task);
    vb_task_clear(task);
}

// Tells the running task to make way, if something more urgent has come up.
static void hurry(vb_scheduler *self, const vb_view_state *state)
{
    vb_task *task = &self->task;
    bool overdue = vb_now() - self->task_started > PATIENCE;
    bool fetches = task->kind == VB_TASK_WHOLE || task->kind == VB_TASK_FRAME;
    if (task->kind == VB_TASK_BAKE_FILES)
        return;
    if (overdue && (wants_load(self, state) || (fetches && state->level != task->state.level)))
        task->cancel = true;
    if (fetches && most_urgent(self, state) != task->kind)
        task->yield = true;
    if (task->kind == VB_TASK_SLICE && overdue &&
        !same_slice(slice_key_for(task->document, &task->state),
                    slice_key_for(task->document, state)))
        task->yield = true;
}

static void watch_files(vb_scheduler *self)
{
    self->watched_at = vb_now();
    bool retry = self->document_state == VB_DOCUMENT_UNREADABLE &&
                 self->watched_at - self->task_started > RETRY_INTERVAL;
    if (vb_file_watch_changed(&self->watch) || retry)
        self->document_state = VB_DOCUMENT_EDITED;
}

// Returns the next task, once none is running.
void vb_scheduler_drop_failed_let(const vb_scheduler *self, vb_view_state *state)
{
    if (self->document_state != VB_DOCUMENT_CURRENT && !wants_load(self, state))
        state->let[0] = 0;
}

static vb_task_kind plan(vb_scheduler *self, vb_view_state *state)
{
    if (self->files_state == VB_FILES_WANTED)
        vb_scheduler_drop_failed_let(self, state);
    vb_state_adapt(state, self->data.document);
    if (self->fetch.level != state->level)
        forget_whole(self, state->level);
    return most_urgent(self, state);
}

void vb_scheduler_update(vb_scheduler *self, vb_view_state *state)
{
    if (vb_now() - self->watched_at >= WATCH_INTERVAL)
        watch_files(self);
    if (self->task.kind != VB_TASK_NONE) {
        if (!vb_worker_finished(self->worker, false)) {
            hurry(self, state);
            return;
        }
        finish(self, state);
    }
    vb_task_kind kind = plan(self, state);
    bool early = kind == VB_TASK_WHOLE && !needs_whole(self, state) &&
                 vb_now() - self->opened_at < WHOLE_DELAY;
    if (kind != VB_TASK_NONE && !early)
        begin(self, kind, state);
}

bool vb_scheduler_complete(vb_scheduler *self, vb_view_state *state, vb_error *error)
{
    while (!vb_scheduler_settled(self, state)) {
        if (self->task.kind == VB_TASK_NONE)
            begin(self, plan(self, state), state);
        vb_worker_finished(self->worker, true);
        finish(self, state);
    }
    if (self->problem.status != VB_OK)
        *error = self->problem;
    return self->problem.status == VB_OK;
}

bool vb_scheduler_settled(const vb_scheduler *self, const vb_view_state *state)
{
    return self->task.kind == VB_TASK_NONE && !wants_load(self, state) &&
           self->fetch.level == state->level && most_urgent(self, state) == VB_TASK_NONE;
}

bool vb_scheduler_has_picture(const vb_scheduler *self, const vb_view_state *state)
{
    if (!state->volume_mode)
        return !wants_slice(self, state);
    return self->medium_state != VB_PART_MISSING && self->medium_settings.frame == state->frame;
}

bool vb_scheduler_loading(vb_scheduler *self, const vb_view_state *state)
{
    watch_files(self);
    return wants_load(self, state) || is_load(self->task.kind);
}

void vb_scheduler_bake_files(vb_scheduler *self)
{
    if (self->data.document->description->bakes_recipe)
        self->files_state = VB_FILES_WANTED;
    else
        vb_scheduler_set_notice(
            self, vb_string_printf("This is a file already: there is nothing to bake."));
}

bool vb_scheduler_baking_files(const vb_scheduler *self)
{
    return self->files_state == VB_FILES_WANTED || self->task.kind == VB_TASK_BAKE_FILES;
}

void vb_scheduler_follow_saved(vb_scheduler *self, char *path, const volbake_options *options)
{
    free(self->path);
    self->request.subject.path = self->path = path;
    self->request.options = *options;
    vb_tweaks_accept(&self->tweaks);
    vb_file_watch_free(&self->watch); // the load that follows takes fresh stamps
    self->document_state = VB_DOCUMENT_EDITED;
}

static bool fail_no_let(const volbake_description *description, const char *let, vb_error *error)
{
    vb_text names = {0};
    for (size_t i = 0; i < description->let_count; i++)
        vb_text_printf(&names, "%s%s", i ? ", " : " (", description->lets[i]);
    vb_text_printf(&names, "%s", names.length ? ")" : "");
    vb_fail(error, VB_BAD_INPUT, "--show takes r, g, b, a, rgb or the name of a let%s, not '%s'",
            names.length ? names.data : "", let);
    vb_text_free(&names);
    return false;
}

bool vb_scheduler_open(vb_scheduler *self, const vb_view_request *request, vb_view_state *state,
                       vb_error *error)
{
    const char *path = request->subject.path;
    const char *let = vb_requested_let(request);
    self->request = *request;
    self->request.subject.path = self->path = path ? vb_string_printf("%s", path) : NULL;
    vb_document *document = vb_document_open(&request->subject, &request->options, let, error);
    self->data.document = document;
    if (!document)
        return false;
    if (strcmp(document->let, let) != 0)
        return fail_no_let(document->description, let, error);
    follow(self, document, true);
    self->options = vb_tweaked_options_create(&request->options, &self->tweaks);
    *state = vb_state_initial(document);
    memcpy(self->let, state->let, sizeof self->let);
    bool ok = vb_state_configure(state, request, document, error);
    self->fetch.level = state->level;
    return ok;
}

bool vb_scheduler_start(vb_scheduler *self, volbake_device *device, void (*wake)(void),
                        vb_error *error)
{
    self->worker = vb_worker_start(device, self->request.max_memory, wake, error);
    return self->worker != NULL;
}

void vb_scheduler_stop(vb_scheduler *self)
{
    self->task.cancel = true;
    vb_worker_stop(self->worker);
    self->worker = NULL;
    vb_task_clear(&self->task);
}

void vb_scheduler_close(vb_scheduler *self)
{
    vb_scheduler_stop(self);
    vb_view_data_free(&self->data);
    vb_voxel_grid_free(&self->fetch.grid);
    vb_tweaks_free(&self->tweaks);
    vb_tweaked_options_free(&self->options);
    vb_file_watch_free(&self->watch);
    free(self->path);
    free(self->notice);
    memset(self, 0, sizeof *self);
}
