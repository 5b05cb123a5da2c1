#include "viewer/slice_view.h"

#include "base/memory.h"
#include "viewer/theme.h"

#include <math.h>

enum { MARGIN = 28 };
enum { PLACEMENT, TRANSPOSED, RANGE, DIVERGING, OVERLAY }; // slice.frag's uniforms

// For each slicing axis, the axes across and along the height of the screen.
static const unsigned screen_axes[3][2] = {{2, 1}, {0, 2}, {0, 1}};

void vb_slice_view_free(vb_slice_view *view)
{
    if (view->textures[0])
        glDeleteTextures(2, view->textures);
    *view = (vb_slice_view){0};
}

static const vb_measured_grid *part_of(const vb_view_data *data, unsigned pane)
{
    return pane ? &data->input : &data->slice;
}

static void upload(GLuint texture, const vb_voxel_grid *grid, unsigned axis)
{
    static const struct {
        GLenum type;
        GLint internal[3];
    } components[] = {
        [VB_UNORM8] = {GL_UNSIGNED_BYTE, {GL_R8, GL_RG8, GL_RGBA8}},
        [VB_UNORM16] = {GL_UNSIGNED_SHORT, {GL_R16, GL_RG16, GL_RGBA16}},
        [VB_HALF] = {GL_HALF_FLOAT, {GL_R16F, GL_RG16F, GL_RGBA16F}},
        [VB_FLOAT] = {GL_FLOAT, {GL_R32F, GL_RG32F, GL_RGBA32F}},
    };
    static const GLenum layouts[] = {GL_RED, GL_RG, GL_RGBA};
    const vb_format *format = grid->format;
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, components[format->component].internal[format->channels / 2],
                 (GLsizei)grid->size.axis[axis == 0 ? 1 : 0],
                 (GLsizei)grid->size.axis[axis == 2 ? 1 : 2], 0, layouts[format->channels / 2],
                 components[format->component].type, grid->voxels);
}

static vb_pane lay_out(const vb_canvas *canvas, vb_rect area, const vb_voxel_grid *grid,
                       unsigned axis, const vb_view_state *state, bool y_up)
{
    vb_pane pane = {.area = area, .axes = {screen_axes[axis][0], screen_axes[axis][1]}};
    pane.y_up = y_up && pane.axes[1] == 1;
    pane.zoom = state->zoom;
    float scale = canvas->surface.scale;
    float columns = (float)grid->size.axis[pane.axes[0]];
    float rows = (float)grid->size.axis[pane.axes[1]];
    vb_rect room = vb_rect_inset(area, MARGIN, MARGIN);
    float fit =
        fminf(room.width / columns, room.height / rows) * scale / (state->tile ? 3.0F : 1.0F);
    // Voxels of unequal width would look like a pattern in the noise.
    float voxel = fmaxf(fit >= 3 ? floorf(fit) : fit, 1e-3F) * state->zoom / scale;
    pane.image.width = columns * voxel;
    pane.image.height = rows * voxel;
    float x = area.x + area.width / 2 + (state->pan[0] - 0.5F) * pane.image.width;
    float y = area.y + area.height / 2 + (state->pan[1] - 0.5F) * pane.image.height;
    pane.image.x = roundf(x * scale) / scale;
    pane.image.y = roundf(y * scale) / scale;
    return pane;
}

static vb_rect all_tiles(const vb_pane *pane, const vb_view_state *state)
{
    vb_rect image = pane->image;
    return state->tile ? vb_rect_inset(image, -image.width, -image.height) : image;
}

static void choose_sampling(GLuint texture, unsigned channel, bool fades, bool linear)
{
    GLint swizzle[4] = {GL_RED, GL_GREEN, GL_BLUE, fades ? GL_ALPHA : GL_ONE};
    for (size_t i = 0; channel != VB_CHANNEL_RGB && i < 3; i++)
        swizzle[i] = GL_RED + (GLint)channel;
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_RGBA, swizzle);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, linear ? GL_LINEAR : GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, linear ? GL_LINEAR : GL_NEAREST);
}

static void draw_pane(const vb_slice_view *view, unsigned index, vb_canvas *canvas,
                      const vb_view_data *data, const vb_view_state *state,
                      const vb_resolved_view *resolved)
{
    const vb_pane *pane = &view->panes[index];
    const vb_measured_grid *part = part_of(data, index);
    unsigned channel = vb_has_channel(part->grid.format, state->channel) ? state->channel : 0;
    vb_range range =
        index ? vb_range_of(&part->histogram, channel, state->appearance.stretch) : resolved->range;
    bool diverging = channel != VB_CHANNEL_RGB && (index ? range.low < 0 : resolved->diverging);
    float side = resolved->inverted ? -1.0F : 1.0F;
    float scale = canvas->surface.scale;
    float top = (float)canvas->surface.size[1] - pane->image.y * scale;
    float height = pane->image.height * scale;

    vb_pixels pixels =
        vb_canvas_pixels(canvas, vb_rect_overlap(all_tiles(pane, state), pane->area));
    glViewport(pixels.x, pixels.y, pixels.width, pixels.height);
    // A glow has colour even where there is none of it.
    bool fades =
        index == 0 && channel == VB_CHANNEL_RGB && resolved->medium.look == VB_VIEW_LOOK_GLOW;
    choose_sampling(view->textures[index], channel, fades, state->linear);
    vb_canvas_use(canvas, VB_PROGRAM_SLICE);
    glUniform4f(PLACEMENT, pane->image.x * scale, pane->y_up ? top - height : top,
                1 / (pane->image.width * scale), (pane->y_up ? 1.0F : -1.0F) / height);
    glUniform1i(TRANSPOSED, data->axis == 0);
    glUniform2f(RANGE, range.low, 1 / (range.high - range.low));
    glUniform1i(DIVERGING, diverging);
    glUniform2f(OVERLAY, resolved->medium.threshold, state->overlay && index == 0 ? side : 0);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

// The ticks stand outside the picture, where they point at the seams without hiding them.
static void mark_seams(vb_canvas *canvas, vb_rect image, vb_rect all)
{
    for (int i = 0; i < 4; i++) {
        float x = image.x + (i % 2 ? image.width : 0);
        float y = image.y + (i % 2 ? image.height : 0);
        vb_rect column = {x - 0.5F, i < 2 ? all.y - 8 : all.y + all.height + 2, 1, 6};
        vb_rect row = {i < 2 ? all.x - 8 : all.x + all.width + 2, y - 0.5F, 6, 1};
        vb_canvas_rect(canvas, column, 0, VB_FAINT);
        vb_canvas_rect(canvas, row, 0, VB_FAINT);
    }
}

static void label_pane(const vb_slice_view *view, unsigned index, vb_canvas *canvas,
                       const vb_view_data *data, const vb_view_state *state)
{
    const vb_pane *pane = &view->panes[index];
    const vb_voxel_grid *grid = &part_of(data, index)->grid;
    vb_rect all = all_tiles(pane, state);
    if (state->tile)
        mark_seams(canvas, pane->image, all);
    vb_style style = {VB_FACE_TEXT, VB_FAINT, VB_ALIGN_LEFT};
    vb_rect below = {all.x, all.y + all.height + 6, fmaxf(all.width, 200), 20};
    vb_canvas_text(canvas, below, style, "%c →   %c %s", "xyz"[pane->axes[0]], "xyz"[pane->axes[1]],
                   pane -> y_up ? "↑" : "↓");
    style.align = VB_ALIGN_RIGHT;
    if (grid->step > 1)
        vb_canvas_text(canvas, below, style, "1 voxel in %u", grid->step);

    unsigned input = VB_MIN(state->input, vb_document_input_count(data->document));
    vb_rect above = {all.x, all.y - 26, below.width, 20};
    style = (vb_style){VB_FACE_TEXT, VB_TEXT, VB_ALIGN_LEFT};
    if (index == 0 && view->pane_count == 2)
        vb_canvas_text(canvas, above, style, "Result");
    if (index == 1 && input > 0)
        vb_canvas_text(canvas, above, style, "Input: %s",
                       data->document->description->inputs[input - 1].name);
}

void vb_slice_view_draw(vb_slice_view *view, vb_canvas *canvas, vb_rect area,
                        const vb_view_data *data, const vb_view_state *state)
{
    vb_canvas_clear(canvas, area, VB_BACKDROP);
    view->pane_count = !data->slice.grid.voxels ? 0 : data->input.grid.voxels ? 2 : 1;
    if (!view->textures[0])
        glGenTextures(2, view->textures);
    vb_rect areas[2] = {view->is_thumbnail ? vb_rect_inset(area, -MARGIN, -MARGIN) : area};
    view->pane_count = view->is_thumbnail ? VB_MIN(view->pane_count, 1) : view->pane_count;
    if (view->pane_count == 2)
        areas[1] = vb_rect_take_left(&areas[0], area.width / 2);
    vb_resolved_view resolved = vb_view_resolve(data, state);
    for (unsigned i = 0; i < view->pane_count; i++) {
        const vb_voxel_grid *grid = &part_of(data, i)->grid;
        if (view->serial != data->slice_serial)
            upload(view->textures[i], grid, data->axis);
        view->panes[i] = lay_out(canvas, areas[i], grid, data->axis, state, resolved.y_up);
        vb_canvas_clip(canvas, areas[i]);
        draw_pane(view, i, canvas, data, state, &resolved);
        if (!view->is_thumbnail)
            label_pane(view, i, canvas, data, state);
    }
    view->serial = data->slice_serial;
}

static unsigned pane_at(const vb_slice_view *view, const float point[2])
{
    return view->pane_count == 2 && vb_rect_contains(view->panes[1].area, point);
}

static uint32_t wrapped_index(float share, uint32_t count)
{
    return VB_MIN((uint32_t)((share - floorf(share)) * (float)count), count - 1);
}

static void describe_voxel(const vb_voxel_grid *grid, const uint32_t at[3], vb_text *text)
{
    for (size_t axis = 0; axis < 3; axis++)
        vb_text_printf(text, "%c %u  ", "xyz"[axis],
                       grid -> box.origin[axis] + at[axis] * grid->step);
    float values[4];
    vb_format_decode(grid->format, vb_voxel_grid_voxel(grid, at), 1, values);
    vb_component component = grid->format->component;
    for (size_t c = 0; c < grid->format->channels; c++) {
        vb_text_printf(text, "  %c ", "RGBA"[c]);
        if (component == VB_UNORM8)
            vb_text_printf(text, "%.3f (%ld)", values[c], lrintf(values[c] * 255));
        else if (component == VB_UNORM16)
            vb_text_printf(text, "%.5f (%ld)", values[c], lrintf(values[c] * 65535));
        else
            vb_text_printf(text, "%.7g", values[c]);
    }
}

void vb_slice_view_probe(const vb_slice_view *view, const vb_view_data *data,
                         const vb_view_state *state, const float point[2], vb_text *text)
{
    unsigned index = pane_at(view, point);
    const vb_pane *pane = &view->panes[index];
    if (view->pane_count == 0 ||
        !vb_rect_contains(vb_rect_overlap(all_tiles(pane, state), pane->area), point))
        return;
    const vb_voxel_grid *grid = &part_of(data, index)->grid;
    float across = (point[0] - pane->image.x) / pane->image.width;
    float down = (point[1] - pane->image.y) / pane->image.height;
    uint32_t at[3] = {0};
    at[pane->axes[0]] = wrapped_index(across, grid->size.axis[pane->axes[0]]);
    at[pane->axes[1]] = wrapped_index(pane->y_up ? -down : down, grid->size.axis[pane->axes[1]]);
    describe_voxel(grid, at, text);
}

void vb_slice_view_zoom(const vb_slice_view *view, vb_view_state *state, const float *point,
                        float factor)
{
    float zoom = fminf(fmaxf(state->zoom * factor, 0.125F), 1024);
    if (point && view->pane_count > 0) {
        const vb_pane *pane = &view->panes[pane_at(view, point)];
        float shift = (1 / zoom - 1 / state->zoom) * pane->zoom;
        state->pan[0] +=
            shift * (point[0] - pane->area.x - pane->area.width / 2) / pane->image.width;
        state->pan[1] +=
            shift * (point[1] - pane->area.y - pane->area.height / 2) / pane->image.height;
    }
    state->zoom = zoom;
}

void vb_slice_view_pan(const vb_slice_view *view, vb_view_state *state, const float points[2])
{
    if (view->pane_count == 0)
        return;
    state->pan[0] += points[0] / view->panes[0].image.width;
    state->pan[1] += points[1] / view->panes[0].image.height;
}
