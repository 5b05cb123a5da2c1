#include "viewer/canvas.h"

#include "base/embedded.h"
#include "base/memory.h"
#include "base/text.h"
#include "gpu/program.h"

#include <math.h>
#include <stb_ds.h>
#include <stdarg.h>
#include <stdio.h>

// In pixels; see canvas.frag.
struct vb_vertex {
    float position[2];
    float local[2];
    float shape[3];
    vb_colour colour;
};

static const struct {
    const char *vertex;
    const char *fragment[2]; // joined
    const char *definitions;
} program_sources[VB_PROGRAM_COUNT] = {
    [VB_PROGRAM_CANVAS] = {"canvas.vert", {"canvas.frag"}, ""},
    [VB_PROGRAM_SLICE] = {"viewport.vert", {"slice.frag"}, ""},
    [VB_PROGRAM_CLOUD] = {"viewport.vert", {"march.glsl", "scatter.frag"}, "#define SMOKE 0"},
    [VB_PROGRAM_SMOKE] = {"viewport.vert", {"march.glsl", "scatter.frag"}, "#define SMOKE 1"},
    [VB_PROGRAM_GLOW] = {"viewport.vert", {"march.glsl", "glow.frag"}, ""},
    [VB_PROGRAM_SOLID] = {"viewport.vert", {"march.glsl", "solid.frag"}, ""},
    [VB_PROGRAM_BACKDROP] = {"viewport.vert", {"march.glsl", "backdrop.frag"}, ""},
};

static const char *shader_text(const char *name)
{
    char path[64];
    snprintf(path, sizeof path, "shaders/viewer/%s", name ? name : "");
    return name ? vb_embedded_text(path) : "";
}

void vb_canvas_use(vb_canvas *canvas, vb_viewer_program program)
{
    if (!canvas->programs[program] && canvas->failure.status == VB_OK) {
        const char *const *files = program_sources[program].fragment;
        char *fragment =
            vb_string_printf("%s%s\n%s", shader_text(files[0]),
                             program_sources[program].definitions, shader_text(files[1]));
        vb_shader_text shaders[] = {
            {GL_VERTEX_SHADER, shader_text(program_sources[program].vertex)},
            {GL_FRAGMENT_SHADER, fragment}};
        canvas->programs[program] = vb_program_link(shaders, VB_COUNT(shaders), &canvas->failure);
        free(fragment);
    }
    glUseProgram(canvas->programs[program]);
}

bool vb_canvas_create(vb_canvas *canvas, vb_error *error)
{
    glActiveTexture(GL_TEXTURE0); // a screenshot is drawn in the context that baked
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glGenVertexArrays(1, &canvas->vertex_array);
    glBindVertexArray(canvas->vertex_array);
    glGenBuffers(1, &canvas->buffer);
    glBindBuffer(GL_ARRAY_BUFFER, canvas->buffer);
    GLsizei stride = sizeof(vb_vertex);
    glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, stride, (void *)offsetof(vb_vertex, position));
    glVertexAttribPointer(1, 3, GL_FLOAT, GL_FALSE, stride, (void *)offsetof(vb_vertex, shape));
    glVertexAttribIPointer(2, 1, GL_UNSIGNED_INT, stride, (void *)offsetof(vb_vertex, colour));
    for (GLuint i = 0; i < 3; i++)
        glEnableVertexAttribArray(i);
    canvas->font = vb_font_create(error);
    return canvas->font != NULL;
}

void vb_canvas_free(vb_canvas *canvas)
{
    for (size_t i = 0; i < VB_PROGRAM_COUNT; i++)
        glDeleteProgram(canvas->programs[i]);
    glDeleteBuffers(1, &canvas->buffer);
    glDeleteVertexArrays(1, &canvas->vertex_array);
    vb_font_destroy(canvas->font);
    arrfree(canvas->vertices);
}

void vb_canvas_begin(vb_canvas *canvas, const vb_surface *surface)
{
    canvas->surface = *surface;
    vb_font_set_scale(canvas->font, surface->scale);
    glBindFramebuffer(GL_FRAMEBUFFER, surface->framebuffer);
    vb_canvas_clip(canvas, vb_canvas_bounds(canvas));
}

void vb_canvas_flush(vb_canvas *canvas)
{
    size_t count = arrlenu(canvas->vertices);
    if (count == 0)
        return;
    const int *size = canvas->surface.size;
    glViewport(0, 0, size[0], size[1]);
    vb_canvas_use(canvas, VB_PROGRAM_CANVAS);
    glUniform2f(0, (float)size[0], (float)size[1]);
    glBindTexture(GL_TEXTURE_2D, vb_font_texture(canvas->font));
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof(vb_vertex)), canvas->vertices,
                 GL_STREAM_DRAW);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glDrawArrays(GL_TRIANGLES, 0, (GLsizei)count);
    glDisable(GL_BLEND);
    arrdeln(canvas->vertices, 0, count);
}

vb_pixels vb_canvas_pixels(const vb_canvas *canvas, vb_rect rect)
{
    float scale = canvas->surface.scale;
    int left = (int)lroundf(rect.x * scale);
    int top = (int)lroundf(rect.y * scale);
    int right = (int)lroundf((rect.x + rect.width) * scale);
    int bottom = (int)lroundf((rect.y + rect.height) * scale);
    return (vb_pixels){left, canvas->surface.size[1] - bottom, VB_MAX(right - left, 0),
                       VB_MAX(bottom - top, 0)};
}

vb_rect vb_canvas_bounds(const vb_canvas *canvas)
{
    const vb_surface *surface = &canvas->surface;
    return (vb_rect){0, 0, (float)surface->size[0] / surface->scale,
                     (float)surface->size[1] / surface->scale};
}

void vb_canvas_clip(vb_canvas *canvas, vb_rect rect)
{
    vb_canvas_flush(canvas);
    vb_pixels pixels = vb_canvas_pixels(canvas, rect);
    glEnable(GL_SCISSOR_TEST);
    glScissor(pixels.x, pixels.y, pixels.width, pixels.height);
}

void vb_canvas_clear(vb_canvas *canvas, vb_rect rect, vb_colour colour)
{
    vb_canvas_clip(canvas, rect);
    glClearColor((float)(colour >> 24) / 255, (float)(colour >> 16 & 255) / 255,
                 (float)(colour >> 8 & 255) / 255, 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

// `first` is the top left corner; position and local both grow by the size.
static void add_quad(vb_canvas *canvas, vb_vertex first, float width, float height)
{
    static const float corners[6][2] = {{0, 0}, {1, 0}, {0, 1}, {0, 1}, {1, 0}, {1, 1}};
    vb_vertex *vertices = arraddnptr(canvas->vertices, 6);
    for (size_t i = 0; i < 6; i++) {
        vertices[i] = first;
        for (size_t axis = 0; axis < 2; axis++) {
            float offset = corners[i][axis] * (axis ? height : width);
            vertices[i].position[axis] += offset;
            vertices[i].local[axis] += offset;
        }
    }
}

void vb_canvas_rect(vb_canvas *canvas, vb_rect rect, float radius, vb_colour colour)
{
    vb_pixels pixels = vb_canvas_pixels(canvas, rect);
    float width = (float)pixels.width;
    float height = (float)pixels.height;
    float corner = fminf(radius * canvas->surface.scale, fminf(width, height) / 2);
    vb_vertex first = {
        .position = {(float)pixels.x, (float)(canvas->surface.size[1] - pixels.y) - height},
        .local = {-width / 2, -height / 2},
        .shape = {width / 2, height / 2, corner},
        .colour = colour,
    };
    add_quad(canvas, first, width, height);
}

void vb_canvas_stroke(vb_canvas *canvas, const float from[2], const float to[2], float width,
                      vb_colour colour)
{
    float scale = canvas->surface.scale;
    float length = fmaxf(hypotf(to[0] - from[0], to[1] - from[1]), 1e-6F);
    float along[2] = {(to[0] - from[0]) / length, (to[1] - from[1]) / length};
    float radius = fmaxf(width * scale / 2, 0.5F);
    float half[2] = {length * scale / 2 + radius, radius};
    // An upright quad with room for the soft edge, which is then turned into place.
    vb_vertex first = {.local = {-half[0] - 0.5F, -half[1] - 0.5F},
                       .shape = {half[0], half[1], radius},
                       .colour = colour};
    add_quad(canvas, first, 2 * half[0] + 1, 2 * half[1] + 1);
    for (size_t i = arrlenu(canvas->vertices) - 6; i < arrlenu(canvas->vertices); i++) {
        vb_vertex *vertex = &canvas->vertices[i];
        const float *local = vertex->local;
        vertex->position[0] =
            (from[0] + to[0]) * scale / 2 + local[0] * along[0] - local[1] * along[1];
        vertex->position[1] =
            (from[1] + to[1]) * scale / 2 + local[0] * along[1] + local[1] * along[0];
    }
}

float vb_canvas_measure(vb_canvas *canvas, vb_face face, const char *text)
{
    float width = 0;
    while (*text)
        width += vb_font_next(canvas->font, face, &text)->advance;
    return width / canvas->surface.scale;
}

static void add_glyph(vb_canvas *canvas, const vb_glyph *glyph, const float pen[2],
                      vb_colour colour)
{
    vb_vertex first = {
        .position = {roundf(pen[0]) + (float)glyph->left, pen[1] + (float)glyph->top},
        .local = {(float)glyph->atlas[0], (float)glyph->atlas[1]},
        .shape = {0, 0, -1},
        .colour = colour,
    };
    if (glyph->width > 0)
        add_quad(canvas, first, (float)glyph->width, (float)glyph->height);
}

void vb_canvas_text(vb_canvas *canvas, vb_rect rect, vb_style style, const char *format, ...)
{
    char line[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);

    const char *ellipsis = "…";
    float scale = canvas->surface.scale;
    float spare = rect.width - vb_canvas_measure(canvas, style.face, line);
    float end = rect.x + rect.width - vb_canvas_measure(canvas, style.face, ellipsis);
    float drop = style.face == VB_FACE_TITLE ? 6 : 4.4F; // half the height of a capital
    float pen[2] = {roundf((rect.x + fmaxf(spare, 0) * (float)style.align / 2) * scale),
                    roundf((rect.y + rect.height / 2 + drop) * scale)};
    for (const char *text = line; *text;) {
        const vb_glyph *glyph = vb_font_next(canvas->font, style.face, &text);
        if (spare < -0.5F && pen[0] + glyph->advance > end * scale) {
            add_glyph(canvas, vb_font_next(canvas->font, style.face, &ellipsis), pen, style.colour);
            return;
        }
        add_glyph(canvas, glyph, pen, style.colour);
        pen[0] += glyph->advance;
    }
}

vb_rect vb_rect_overlap(vb_rect a, vb_rect b)
{
    float x = fmaxf(a.x, b.x);
    float y = fmaxf(a.y, b.y);
    return (vb_rect){x, y, fminf(a.x + a.width, b.x + b.width) - x,
                     fminf(a.y + a.height, b.y + b.height) - y};
}

bool vb_rect_contains(vb_rect rect, const float point[2])
{
    return point[0] >= rect.x && point[0] < rect.x + rect.width && point[1] >= rect.y &&
           point[1] < rect.y + rect.height;
}

vb_rect vb_rect_inset(vb_rect rect, float x, float y)
{
    return (vb_rect){rect.x + x, rect.y + y, rect.width - 2 * x, rect.height - 2 * y};
}

vb_rect vb_rect_take_top(vb_rect *rect, float height)
{
    rect->y += height;
    rect->height -= height;
    return (vb_rect){rect->x, rect->y - height, rect->width, height};
}

vb_rect vb_rect_take_bottom(vb_rect *rect, float height)
{
    rect->height -= height;
    return (vb_rect){rect->x, rect->y + rect->height, rect->width, height};
}

vb_rect vb_rect_take_left(vb_rect *rect, float width)
{
    rect->x += width;
    rect->width -= width;
    return (vb_rect){rect->x - width, rect->y, width, rect->height};
}

vb_rect vb_rect_take_right(vb_rect *rect, float width)
{
    rect->width -= width;
    return (vb_rect){rect->x + rect->width, rect->y, width, rect->height};
}
