#include "viewer/frame.h"

#include "base/memory.h"
#include "viewer/actions.h"
#include "viewer/theme.h"

#include <math.h>
#include <stb_ds.h>
#include <string.h>

enum { LINE = 18, MAX_PROBLEM_LINES = 12, HELP_COLUMN = 324, HELP_PADDING = 14 };

// The bytes of the next line of at most `columns` characters, broken at a space if there is one.
static size_t line_length(const char *text, size_t columns)
{
    size_t end = strcspn(text, "\n");
    size_t length = 0;
    size_t last_space = 0;
    for (size_t seen = 0; length < end; length++) {
        seen += (text[length] & 0xC0) != 0x80;
        if (seen > columns)
            return last_space > length / 2 ? last_space + 1 : length;
        if (text[length] == ' ')
            last_space = length;
    }
    return end;
}

void vb_overlay_problem(vb_canvas *canvas, vb_rect scene, const char *message)
{
    vb_rect card = vb_rect_inset(scene, 16, 16);
    float columns = (card.width - 32) / vb_canvas_measure(canvas, VB_FACE_CODE, "m");
    const char *starts[MAX_PROBLEM_LINES];
    size_t lengths[MAX_PROBLEM_LINES];
    size_t count = 0;
    for (; *message && count < MAX_PROBLEM_LINES; count++) {
        starts[count] = message;
        lengths[count] = line_length(message, (size_t)fmaxf(columns, 1));
        message += lengths[count] + (message[lengths[count]] == '\n');
    }
    card = vb_rect_take_bottom(&card, (float)count * LINE + 24);
    vb_canvas_rect(canvas, card, 7, VB_RED);
    vb_canvas_rect(canvas, vb_rect_inset(card, 1, 1), 6, 0x2A1718FF);
    card = vb_rect_inset(card, 16, 12);
    for (size_t i = 0; i < count; i++)
        vb_canvas_text(canvas, vb_rect_take_top(&card, LINE),
                       (vb_style){VB_FACE_CODE, VB_TEXT, VB_ALIGN_LEFT}, "%.*s", (int)lengths[i],
                       starts[i]);
}

// A card in the middle of the dimmed frame. Nothing behind it can be clicked.
static vb_rect open_card(vb_app *app, float width, float height)
{
    vb_canvas *canvas = &app->canvas;
    vb_rect frame = vb_canvas_bounds(canvas);
    vb_rect card = vb_rect_inset(frame, fmaxf(frame.width - width, 8) / 2,
                                 fmaxf(frame.height - height, 8) / 2);
    vb_canvas_rect(canvas, frame, 0, 0x00000070);
    vb_canvas_rect(canvas, card, 10, 0x4A4E58FF);
    vb_canvas_rect(canvas, vb_rect_inset(card, 1, 1), 9, VB_PANEL);
    arrfree(app->widgets.hits);
    return card;
}

static void draw_help_row(vb_canvas *canvas, vb_rect row, const vb_action *action)
{
    if (action->shown_as)
        vb_canvas_text(canvas, vb_rect_take_left(&row, 112),
                       (vb_style){VB_FACE_CODE, VB_AMBER, VB_ALIGN_LEFT}, "%s", action->shown_as);
    vb_style style = {VB_FACE_TEXT, action->shown_as ? VB_TEXT : VB_FAINT, VB_ALIGN_LEFT};
    vb_canvas_text(canvas, row, style, "%s", action->meaning);
}

// In two columns where they fit. The wheel scrolls what is too long for the window.
void vb_overlay_help(vb_app *app)
{
    vb_canvas *canvas = &app->canvas;
    vb_rect frame = vb_canvas_bounds(canvas);
    size_t columns = frame.width >= 2 * (HELP_COLUMN + HELP_PADDING) ? 2 : 1;
    size_t split = vb_action_count / columns;
    while (columns == 2 && vb_actions[split].shown_as)
        split--;
    float rows = (float)VB_MAX(split, vb_action_count - split);
    float line = fminf(fmaxf(floorf((frame.height - 8 - 2 * HELP_PADDING) / rows), 16), 24);
    vb_rect card = open_card(app, (float)columns * HELP_COLUMN + 2 * HELP_PADDING,
                             rows * line + 2 * HELP_PADDING);
    vb_canvas_clip(canvas, vb_rect_inset(card, 2, 2));
    card = vb_rect_inset(card, HELP_PADDING, HELP_PADDING);
    app->help_scroll = fmaxf(fminf(app->help_scroll, rows * line - card.height), 0);
    for (size_t i = 0; i < vb_action_count; i++) {
        bool second = i >= split;
        vb_rect row = {card.x + (float)(second ? HELP_COLUMN : 0),
                       card.y + (float)(second ? i - split : i) * line - app->help_scroll,
                       card.width / (float)columns, line};
        draw_help_row(canvas, row, &vb_actions[i]);
    }
}

void vb_overlay_question(vb_app *app)
{
    vb_column column = {&app->widgets, vb_rect_inset(open_card(app, 420, 128), 20, 18)};
    vb_canvas_text(&app->canvas, vb_rect_take_top(&column.rest, 28),
                   (vb_style){VB_FACE_TITLE, VB_TEXT, VB_ALIGN_LEFT}, "Save your values?");
    vb_canvas_text(&app->canvas, vb_rect_take_top(&column.rest, 22),
                   (vb_style){VB_FACE_TEXT, VB_FAINT, VB_ALIGN_LEFT}, "They are not in %s yet.",
                   vb_app_document(app)->preset.length ? app->main.scheduler.path
                                                       : "a preset file");
    vb_rect_take_top(&column.rest, 16);
    const vb_button buttons[] = {{"Don't save (D)", 'd', false, 0},
                                 {"Cancel (Esc)", VB_PRESS_ESCAPE, false, 0},
                                 {"Save (Enter)", VB_PRESS_ENTER, true, 0}};
    vb_column_buttons(&column, buttons, VB_COUNT(buttons));
}
