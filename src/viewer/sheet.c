#include "viewer/sheet.h"

#include "base/memory.h"
#include "preset/builtin.h"
#include "viewer/theme.h"

#include <math.h>
#include <stb_ds.h>
#include <stdlib.h>
#include <string.h>

enum { GAP = 10, CAPTION = 20, HEADING = 44, LARGEST = 320 };

void vb_sheet_open_presets(vb_sheet *sheet)
{
    vb_sheet_close(sheet);
    sheet->kind = VB_SHEET_PRESETS;
    vb_text list = {0};
    bool ok = vb_builtins_list(&list, &(vb_error){0});
    for (const char *line = list.data; ok && *line; line = strchr(line, '\n') + 1) {
        int name = (int)strcspn(line, " ");
        const char *description = line + name + strspn(line + name, " ");
        vb_thumbnail thumbnail = {
            .label = vb_string_printf("%.*s", name, line),
            .description = vb_string_printf("%.*s", (int)strcspn(description, "\n"), description)};
        arrput(sheet->thumbnails, thumbnail);
    }
    vb_text_free(&list);
}

void vb_sheet_open_seeds(vb_sheet *sheet, const vb_scheduler *scheduler, const vb_view_state *state,
                         uint32_t seed)
{
    vb_sheet_close(sheet);
    sheet->kind = VB_SHEET_SEEDS;
    sheet->state = *state;
    sheet->state.playing = false;
    sheet->options = vb_tweaked_options_create(&scheduler->request.options, &scheduler->tweaks);
    sheet->path = scheduler->path ? vb_string_printf("%s", scheduler->path) : NULL;
    sheet->request = (vb_view_request){.subject.path = sheet->path,
                                       .options = sheet->options.options,
                                       .max_memory = scheduler->request.max_memory};
    for (uint32_t i = 0; i < VB_SHEET_SEED_COUNT; i++) {
        uint32_t own = seed - seed % VB_SHEET_SEED_COUNT + i;
        vb_thumbnail thumbnail = {.label = vb_string_printf("%u", own),
                                  .description = vb_string_printf("Click to take this seed"),
                                  .seed = own,
                                  .is_current = own == scheduler->tweaks.seed};
        arrput(sheet->thumbnails, thumbnail);
    }
}

static void end_thumbnail(vb_sheet *sheet)
{
    vb_scheduler_close(&sheet->viewport.scheduler);
    vb_viewport_free_pictures(&sheet->viewport);
}

void vb_sheet_close(vb_sheet *sheet)
{
    end_thumbnail(sheet);
    for (size_t i = 0; i < arrlenu(sheet->thumbnails); i++) {
        free(sheet->thumbnails[i].label);
        free(sheet->thumbnails[i].description);
        vb_offscreen_free(&sheet->thumbnails[i].picture);
    }
    arrfree(sheet->thumbnails);
    vb_tweaked_options_free(&sheet->options);
    free(sheet->path);
    memset(sheet, 0, sizeof *sheet);
}

static bool begin_thumbnail(vb_sheet *sheet, volbake_device *device, void (*wake)(void))
{
    const vb_thumbnail *thumbnail = &sheet->thumbnails[sheet->done];
    vb_scheduler *scheduler = &sheet->viewport.scheduler;
    bool of_seed = sheet->kind == VB_SHEET_SEEDS;
    if (!of_seed)
        sheet->request.subject.path = thumbnail->label;
    sheet->request.options.overrides.has_seed = of_seed;
    sheet->request.options.overrides.seed = thumbnail->seed;
    vb_view_state first;
    vb_error ignored = {0};
    if (!vb_scheduler_open(scheduler, &sheet->request, &first, &ignored))
        return false;
    if (!of_seed) {
        sheet->state = first;
        sheet->state.volume_mode = vb_document_suits_volume_mode(scheduler->data.document);
    }
    return vb_scheduler_start(scheduler, device, wake, &ignored);
}

static void draw_thumbnail(vb_sheet *sheet, vb_canvas *canvas)
{
    float scale = canvas->surface.scale;
    int edge = (int)lroundf(sheet->edge * scale);
    vb_surface window = canvas->surface;
    vb_offscreen *picture = &sheet->thumbnails[sheet->done].picture;
    vb_offscreen_resize(picture, edge, edge);
    vb_canvas_begin(canvas, &(vb_surface){picture->framebuffer, {edge, edge}, scale});
    sheet->viewport.slice_view.is_thumbnail = true;
    vb_viewport_draw(&sheet->viewport, canvas, vb_canvas_bounds(canvas), &sheet->state, true);
    vb_canvas_flush(canvas);
    vb_canvas_begin(canvas, &window);
}

bool vb_sheet_update(vb_sheet *sheet, vb_canvas *canvas, volbake_device *device, void (*wake)(void))
{
    vb_scheduler *scheduler = &sheet->viewport.scheduler;
    if (sheet->done == arrlenu(sheet->thumbnails) || sheet->edge == 0)
        return false;
    if (scheduler->worker || begin_thumbnail(sheet, device, wake)) {
        vb_scheduler_update(scheduler, &sheet->state);
        bool failed = scheduler->problem.status != VB_OK;
        bool loaded =
            strcmp(scheduler->let, sheet->state.let) == 0 && scheduler->task.kind != VB_TASK_OPEN;
        if (!failed && !(loaded && vb_scheduler_has_picture(scheduler, &sheet->state)))
            return false;
        if (!failed)
            draw_thumbnail(sheet, canvas);
    }
    end_thumbnail(sheet);
    sheet->done++;
    return true;
}

// The number of columns at which the thumbnails are largest. All are in view, so nothing scrolls.
static size_t fit_columns(vb_sheet *sheet, vb_rect area)
{
    size_t count = arrlenu(sheet->thumbnails);
    size_t best = 1;
    sheet->edge = 8;
    for (size_t columns = 1; columns <= count; columns++) {
        float rows = (float)vb_divide_up(count, columns);
        float edge =
            floorf(fminf(area.width / (float)columns - GAP, area.height / rows - GAP - CAPTION));
        if (edge > 1.1F * sheet->edge) { // else fewer columns leave more room for names
            sheet->edge = fminf(edge, LARGEST);
            best = columns;
        }
        if (edge >= LARGEST)
            break;
    }
    return best;
}

const vb_thumbnail *vb_sheet_draw(vb_sheet *sheet, vb_widgets *widgets, vb_rect area, int key)
{
    vb_canvas *canvas = widgets->canvas;
    bool of_seeds = sheet->kind == VB_SHEET_SEEDS;
    vb_canvas_clear(canvas, area, VB_BACKDROP);
    area = vb_rect_inset(area, GAP, 0);
    vb_rect heading = vb_rect_inset(vb_rect_take_top(&area, HEADING), GAP / 2.0F, 0);
    vb_canvas_text(canvas, vb_rect_take_left(&heading, 220),
                   (vb_style){VB_FACE_TITLE, VB_TEXT, VB_ALIGN_LEFT}, "%s",
                   of_seeds ? "Pick a seed" : "Start from a preset");
    vb_canvas_text(canvas, heading, (vb_style){VB_FACE_TEXT, VB_FAINT, VB_ALIGN_RIGHT}, "%s",
                   of_seeds ? "N and P turn the page; Esc goes back"
                            : "or drop a preset or a volume on this window");
    size_t columns = fit_columns(sheet, area);
    size_t rows = vb_divide_up(arrlenu(sheet->thumbnails), columns);
    const vb_thumbnail *hovered = NULL;
    for (size_t i = 0; i < arrlenu(sheet->thumbnails); i++) {
        const vb_thumbnail *thumbnail = &sheet->thumbnails[i];
        size_t row = i / columns;
        vb_rect cell = {0, 0, area.width / (float)columns, area.height / (float)rows};
        cell.x = area.x + (float)(i % columns) * cell.width;
        cell.y = area.y + (float)row * cell.height;
        vb_rect image = {roundf(cell.x + (cell.width - sheet->edge) / 2), roundf(cell.y + 2),
                         sheet->edge, sheet->edge};
        bool under_cursor = vb_widgets_add(widgets, (vb_hit_area){cell, key, .index = i});
        hovered = under_cursor ? thumbnail : hovered;
        vb_colour border = under_cursor ? VB_ACCENT : thumbnail->is_current ? VB_AMBER : VB_PANEL;
        vb_canvas_rect(canvas, vb_rect_inset(image, -2, -2), 3, border);
        if (thumbnail->picture.framebuffer)
            vb_offscreen_show(&thumbnail->picture, canvas, image);
        else
            vb_canvas_rect(canvas, image, 0, VB_WELL);
        vb_canvas_text(canvas,
                       (vb_rect){cell.x + 1, image.y + image.height + 2, cell.width - 2, CAPTION},
                       (vb_style){VB_FACE_TEXT, VB_TEXT, VB_ALIGN_CENTRE}, "%s", thumbnail->label);
    }
    return hovered;
}
