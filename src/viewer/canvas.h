// Rectangles and text, drawn in batches. Positions are in points from the top left of the frame.
#pragma once

#include "viewer/font.h"

typedef struct {
    float x;
    float y;
    float width;
    float height;
} vb_rect;

typedef uint32_t vb_colour; // 0xRRGGBBAA

typedef enum { VB_ALIGN_LEFT, VB_ALIGN_CENTRE, VB_ALIGN_RIGHT } vb_align;

typedef struct {
    vb_face face;
    vb_colour colour;
    vb_align align;
} vb_style;

typedef struct {
    GLuint framebuffer;
    int size[2]; // in pixels
    float scale; // pixels for each point
} vb_surface;

typedef struct vb_vertex vb_vertex;

// The programs of shaders/viewer/.
typedef enum {
    VB_PROGRAM_CANVAS,
    VB_PROGRAM_SLICE,
    VB_PROGRAM_CLOUD,
    VB_PROGRAM_SMOKE,
    VB_PROGRAM_GLOW,
    VB_PROGRAM_SOLID,
    VB_PROGRAM_BACKDROP,
    VB_PROGRAM_COUNT,
} vb_viewer_program;

typedef struct {
    vb_surface surface;
    vb_font *font;
    GLuint programs[VB_PROGRAM_COUNT];
    vb_error failure; // of the first program that did not link
    GLuint vertex_array;
    GLuint buffer;
    vb_vertex *vertices; // stb_ds array
} vb_canvas;

bool vb_canvas_create(vb_canvas *canvas, vb_error *error);
void vb_canvas_free(vb_canvas *canvas);

// Makes a program current, and links it on first use.
void vb_canvas_use(vb_canvas *canvas, vb_viewer_program program);

void vb_canvas_begin(vb_canvas *canvas, const vb_surface *surface);
// Draws what was batched. Call it before drawing with OpenGL directly, and at the end.
void vb_canvas_flush(vb_canvas *canvas);
// What follows stays inside the rectangle.
void vb_canvas_clip(vb_canvas *canvas, vb_rect rect);
// Clips to the rectangle and fills it, which is far cheaper than drawing one.
void vb_canvas_clear(vb_canvas *canvas, vb_rect rect, vb_colour colour);

void vb_canvas_rect(vb_canvas *canvas, vb_rect rect, float radius, vb_colour colour);
// A stroke with round ends, which need not lie on whole pixels.
void vb_canvas_stroke(vb_canvas *canvas, const float from[2], const float to[2], float width,
                      vb_colour colour);
// One line, centred in the rectangle's height, and cut short with an ellipsis if it is too wide.
void vb_canvas_text(vb_canvas *canvas, vb_rect rect, vb_style style, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
float vb_canvas_measure(vb_canvas *canvas, vb_face face, const char *text);

// Whole pixels, from the bottom left, as OpenGL counts them.
typedef struct {
    int x;
    int y;
    int width;
    int height;
} vb_pixels;

vb_pixels vb_canvas_pixels(const vb_canvas *canvas, vb_rect rect);
vb_rect vb_canvas_bounds(const vb_canvas *canvas);

vb_rect vb_rect_overlap(vb_rect a, vb_rect b);
bool vb_rect_contains(vb_rect rect, const float point[2]);
vb_rect vb_rect_inset(vb_rect rect, float x, float y);
// These remove a strip from the rectangle and return it.
vb_rect vb_rect_take_top(vb_rect *rect, float height);
vb_rect vb_rect_take_bottom(vb_rect *rect, float height);
vb_rect vb_rect_take_left(vb_rect *rect, float width);
vb_rect vb_rect_take_right(vb_rect *rect, float width);
