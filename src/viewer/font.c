#include "viewer/font.h"

#include "base/file.h"
#include "base/font.h"
#include "base/memory.h"

#include <math.h>
#include <stb_truetype.h>
#include <stdlib.h>
#include <string.h>

enum { COLUMNS = 24, CELLS = COLUMNS * COLUMNS, CELL_POINTS = 22 };

static const struct {
    vb_font_style style;
    float points;
} faces[VB_FACE_COUNT] = {
    [VB_FACE_TEXT] = {VB_FONT_SANS, 12},
    [VB_FACE_TITLE] = {VB_FONT_SANS_BOLD, 16},
    [VB_FACE_CODE] = {VB_FONT_MONO, 12},
};

struct vb_font {
    vb_text files[VB_FACE_COUNT];
    stbtt_fontinfo outlines[VB_FACE_COUNT];
    float scale;
    int cell; // its edge, in pixels
    GLuint texture;
    size_t count;
    vb_glyph glyphs[CELLS];
};

static bool load_face(vb_font *font, vb_face face, vb_error *error)
{
    char *path = vb_font_find(faces[face].style);
    bool ok = path && vb_file_read_all(path, 64 * VB_MIB, &font->files[face], error);
    free(path);
    const unsigned char *data = (const unsigned char *)font->files[face].data;
    int offset = ok ? stbtt_GetFontOffsetForIndex(data, 0) : -1;
    ok = offset >= 0 && stbtt_InitFont(&font->outlines[face], data, offset);
    return ok ||
           vb_fail(error, VB_FAILED,
                   "the viewer found no TrueType font; install one, such as fonts-dejavu-core");
}

vb_font *vb_font_create(vb_error *error)
{
    vb_font *font = vb_allocate(1, sizeof *font, error);
    if (!font)
        return NULL;
    bool ok = true;
    for (vb_face face = 0; ok && face < VB_FACE_COUNT; face++)
        ok = load_face(font, face, error);
    if (ok)
        return font;
    vb_font_destroy(font);
    return NULL;
}

void vb_font_destroy(vb_font *font)
{
    if (!font)
        return;
    glDeleteTextures(1, &font->texture);
    for (vb_face face = 0; face < VB_FACE_COUNT; face++)
        vb_text_free(&font->files[face]);
    free(font);
}

void vb_font_set_scale(vb_font *font, float scale)
{
    if (scale == font->scale && font->count < CELLS)
        return;
    font->scale = scale;
    font->cell = (int)ceilf(CELL_POINTS * scale);
    font->count = 0;
    glDeleteTextures(1, &font->texture);
    glGenTextures(1, &font->texture);
    glBindTexture(GL_TEXTURE_2D, font->texture);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_R8, font->cell * COLUMNS, font->cell * COLUMNS);
}

static void draw_glyph(vb_font *font, vb_glyph *glyph, int cell)
{
    const stbtt_fontinfo *outlines = &font->outlines[glyph->face];
    float scale =
        stbtt_ScaleForMappingEmToPixels(outlines, faces[glyph->face].points * font->scale);
    int advance = 0;
    stbtt_GetCodepointHMetrics(outlines, (int)glyph->code, &advance, NULL);
    glyph->advance = roundf((float)advance * scale); // whole pixels keep the spacing even
    glyph->atlas[0] = cell % COLUMNS * font->cell;
    glyph->atlas[1] = cell / COLUMNS * font->cell;

    int pitch = 0;
    unsigned char *bitmap =
        stbtt_GetCodepointBitmap(outlines, scale, scale, (int)glyph->code, &pitch, &glyph->height,
                                 &glyph->left, &glyph->top);
    if (!bitmap)
        return;
    glyph->width = VB_MIN(pitch, font->cell);
    glyph->height = VB_MIN(glyph->height, font->cell);
    glBindTexture(GL_TEXTURE_2D, font->texture);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, pitch);
    glTexSubImage2D(GL_TEXTURE_2D, 0, glyph->atlas[0], glyph->atlas[1], glyph->width, glyph->height,
                    GL_RED, GL_UNSIGNED_BYTE, bitmap);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    stbtt_FreeBitmap(bitmap, NULL);
}

// A control character is a space, and a byte that is not UTF-8 the replacement character.
static uint32_t next_code(const char **text)
{
    const unsigned char *bytes = (const unsigned char *)*text;
    size_t length = vb_utf8_length(*text);
    *text += VB_MAX(length, 1);
    uint32_t code = length > 1 ? bytes[0] & 0x7FU >> length : bytes[0];
    for (size_t i = 1; i < length; i++)
        code = code << 6 | (bytes[i] & 0x3FU);
    return length == 0 ? 0xFFFD : VB_MAX(code, ' ');
}

const vb_glyph *vb_font_next(vb_font *font, vb_face face, const char **text)
{
    uint32_t code = next_code(text);
    for (size_t i = 0; i < font->count; i++) {
        if (font->glyphs[i].code == code && font->glyphs[i].face == face)
            return &font->glyphs[i];
    }
    if (font->count == CELLS)
        return &font->glyphs[0]; // the next frame starts a new texture
    vb_glyph *glyph = &font->glyphs[font->count];
    *glyph = (vb_glyph){.face = face, .code = code};
    draw_glyph(font, glyph, (int)font->count++);
    return glyph;
}

GLuint vb_font_texture(const vb_font *font)
{
    return font->texture;
}
