// Unity's own textures as text: a YAML object whose levels follow each other on one line of hex.
#include "base/memory.h"
#include "container/file_layout.h"
#include "container/row_writer.h"
#include "container/table.h"
#include "container/unity_yaml.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define TAG "%TAG !u! tag:unity3d.com"
#define DATA_KEY "_typelessdata"

enum { HEADER_BYTES = 8192, MOST_SIDE_3D = 2048, SRGB_RGBA8 = 4, HEX_PIECE = 1 << 17 };

// The values of GraphicsFormat, which a Texture3D has from its version 3 on.
// clang-format off
static const vb_pixel_format_code graphics_formats[] = {
    {5, VB_U8, "r"},    {6, VB_U8, "rg"},    {7, VB_U8, "rgb"},   {8, VB_U8, "rgba"},
    {21, VB_U16, "r"},  {22, VB_U16, "rg"},  {23, VB_U16, "rgb"}, {24, VB_U16, "rgba"},
    {45, VB_F16, "r"},  {46, VB_F16, "rg"},  {47, VB_F16, "rgb"}, {48, VB_F16, "rgba"},
    {49, VB_F32, "r"},  {50, VB_F32, "rg"},  {51, VB_F32, "rgb"}, {52, VB_F32, "rgba"},
    {102, VB_BC4, "r"}, {104, VB_BC5, "rg"}, {54, VB_U8, "a"},    {59, VB_U8, "bgra"},
    // In sRGB.
    {1, VB_U8, "r"},    {2, VB_U8, "rg"},    {3, VB_U8, "rgb"},   {SRGB_RGBA8, VB_U8, "rgba"},
};
// clang-format on

static uint64_t data_size(const vb_volume *volume)
{
    return vb_place_levels(volume, 0, 0, 0, (vb_placement[VB_MAX_LEVELS]){0});
}

bool vb_asset_check(const vb_output *output, vb_error *error)
{
    const uint32_t *size = output->volume.size.axis;
    bool too_long = size[2] > 1 && VB_MAX(VB_MAX(size[0], size[1]), size[2]) > MOST_SIDE_3D;
    return (!too_long && data_size(&output->volume) <= INT32_MAX) ||
           vb_fail(error, VB_BAD_INPUT,
                   "cannot write %s: Unity takes textures under 2 GiB, and volumes of at most %d "
                   "voxels a side",
                   output->path, MOST_SIDE_3D);
}

// The start of a file, as a string.
static bool read_header(vb_file *file, char header[HEADER_BYTES], vb_error *error)
{
    size_t size = VB_MIN(HEADER_BYTES - 1, vb_file_size(file));
    header[size] = '\0';
    return vb_file_read(file, 0, header, size, error);
}

// Unity wants an object to have the name of its file.
static void append_name(const char *path, vb_text *yaml)
{
    char *name = vb_path_stem(path);
    bool plain = isalnum((unsigned char)name[0]);
    for (const char *at = name; *at; at++)
        plain = plain && (isalnum((unsigned char)*at) || strchr("_-.", *at));
    vb_text_printf(yaml, "  m_Name: %s", plain ? "" : "\"");
    for (const char *at = name; *at; at++)
        if ((unsigned char)*at < ' ' || strchr("\"\\\x7F", *at))
            vb_text_printf(yaml, "\\x%02X", (unsigned)*at);
        else
            vb_text_append(yaml, at, 1);
    vb_text_printf(yaml, "%s\n", plain ? "" : "\"");
    free(name);
}

// What the inspector lets a user change stays as `old` has it.
static void append_setting(const char *old, int indent, const char *key, const char *otherwise,
                           vb_text *yaml)
{
    const char *value = vb_unity_value(old, key);
    size_t length = value ? strspn(value, "-+.0123456789eE") : 0;
    vb_text_printf(yaml, "%*s%s: %.*s\n", indent, "", key,
                   (int)(length ? length : strlen(otherwise)), length ? value : otherwise);
}

static void append_sampler(const vb_volume *volume, const char *old, vb_text *yaml)
{
    vb_text_printf(yaml, "  m_TextureSettings:\n    serializedVersion: 2\n");
    append_setting(old, 4, "m_FilterMode", volume->levels > 1 ? "2" : "1", yaml);
    append_setting(old, 4, "m_Aniso", "1", yaml);
    static const char *const zeros[] = {"m_MipBias", "m_WrapU", "m_WrapV", "m_WrapW"}; // 0 repeats
    for (size_t i = 0; i < VB_COUNT(zeros); i++)
        append_setting(old, 4, zeros[i], "0", yaml);
}

static bool is_colour(const vb_volume *volume)
{
    return volume->srgb && volume->format == vb_format_for(4, VB_UNORM8);
}

static void append_texture_3d(const vb_volume *volume, const char *old, vb_text *yaml)
{
    const uint32_t *size = volume->size.axis;
    uint32_t format =
        vb_pixel_format_code_of(graphics_formats, VB_COUNT(graphics_formats), volume->format);
    vb_text_printf(yaml,
                   "  serializedVersion: 3\n  m_ColorSpace: %d\n  m_Format: %u\n"
                   "  m_Width: %u\n  m_Height: %u\n  m_Depth: %u\n"
                   "  m_MipCount: %u\n  m_DataSize: %" PRIu64 "\n",
                   is_colour(volume), is_colour(volume) ? SRGB_RGBA8 : format, size[0], size[1],
                   size[2], volume->levels, data_size(volume));
    append_sampler(volume, old, yaml);
    vb_text_printf(yaml, "  m_UsageMode: 0\n");
    append_setting(old, 2, "m_IsReadable", "1", yaml);
}

static void append_texture_2d(const vb_volume *volume, const char *old, vb_text *yaml)
{
    vb_text_printf(yaml,
                   "  serializedVersion: 2\n  m_Width: %u\n  m_Height: %u\n"
                   "  m_CompleteImageSize: %" PRIu64 "\n  m_MipsStripped: 0\n"
                   "  m_TextureFormat: %u\n  m_MipCount: %u\n",
                   volume->size.axis[0], volume->size.axis[1], data_size(volume),
                   vb_unity_texture_format(volume->format), volume->levels);
    append_setting(old, 2, "m_IsReadable", "1", yaml);
    vb_text_printf(yaml,
                   "  m_AlphaIsTransparency: 0\n  m_ImageCount: 1\n  m_TextureDimension: 2\n");
    append_sampler(volume, old, yaml);
    vb_text_printf(yaml, "  m_LightmapFormat: 0\n  m_ColorSpace: %d\n", is_colour(volume));
}

static uint8_t hex_digit(uint8_t value)
{
    return (uint8_t)(value + (value > 9 ? 'a' - 10 : '0'));
}

// With no table, so that it is vectorised.
static void encode_hex(const vb_volume *volume, const uint8_t *restrict rows, size_t size,
                       uint8_t *restrict stored)
{
    (void)volume;
    for (size_t i = 0; i < size; i++) {
        stored[2 * i] = hex_digit(rows[i] >> 4);
        stored[2 * i + 1] = hex_digit(rows[i] & 15);
    }
}

vb_sink *vb_asset_write(const vb_output *output, vb_file *file, vb_file ***files, vb_error *error)
{
    (void)files;
    char old[HEADER_BYTES] = {0};
    vb_file *old_file =
        vb_path_is_file(output->path) ? vb_file_open(output->path, &(vb_error){0}) : NULL;
    if (old_file)
        read_header(old_file, old, &(vb_error){0});
    vb_file_close(old_file);

    const vb_volume *volume = &output->volume;
    bool deep = volume->size.axis[2] > 1;
    int class = deep ? VB_UNITY_TEXTURE_3D : VB_UNITY_TEXTURE_2D;
    vb_row_writer_plan plan = {
        .trailer =
            "\n  m_StreamData:\n    serializedVersion: 2\n    offset: 0\n    size: 0\n    path: \n",
        .encode = encode_hex,
        .volume = *volume};
    vb_text *yaml = &plan.header;
    vb_text_printf(yaml,
                   "%%YAML 1.1\n%s,2011:\n--- !u!%d &%d\nTexture%dD:\n  m_ObjectHideFlags: 0\n"
                   "  m_CorrespondingSourceObject: {fileID: 0}\n"
                   "  m_PrefabInstance: {fileID: 0}\n  m_PrefabAsset: {fileID: 0}\n",
                   TAG, class, class * VB_UNITY_IDS_PER_CLASS, deep ? 3 : 2);
    append_name(output->path, yaml);
    vb_text_printf(yaml,
                   "  m_ImageContentsHash:\n    serializedVersion: 2\n    Hash: %032d\n"
                   "  m_ForcedFallbackFormat: 4\n  m_DownscaleFallback: 0\n"
                   "  m_IsAlphaChannelOptional: 0\n",
                   0);
    (deep ? append_texture_3d : append_texture_2d)(volume, old, yaml);
    vb_text_printf(yaml, "  image data: %" PRIu64 "\n  " DATA_KEY ": ", data_size(volume));
    return vb_row_writer_open_encoded(&plan, 2 * volume->format->bytes, file, error);
}

typedef struct {
    vb_decoder decoder;
    vb_file *file;
    uint64_t starts[VB_MAX_LEVELS];
    uint64_t offset;
    uint8_t digits[2 * HEX_PIECE];
} hex_decoder;

static bool hex_start(vb_decoder *decoder, unsigned stream, vb_error *error)
{
    (void)error;
    hex_decoder *self = (hex_decoder *)decoder;
    self->offset = self->starts[stream];
    return true;
}

// Above 15 for what is no digit. No branches, so that it is vectorised.
static uint8_t hex_value(uint8_t digit)
{
    uint8_t number = (uint8_t)(digit - '0');
    uint8_t letter = (uint8_t)((digit | ' ') - 'a');
    uint8_t as_letter = letter < 6 ? (uint8_t)(letter + 10) : UINT8_MAX;
    uint8_t as_number = number < 10 ? number : UINT8_MAX;
    return as_letter & as_number;
}

static bool decode_hex(const uint8_t *restrict digits, size_t size, uint8_t *restrict bytes)
{
    uint8_t seen = 0;
    for (size_t i = 0; i < size; i++) {
        uint8_t high = hex_value(digits[2 * i]), low = hex_value(digits[2 * i + 1]);
        seen |= (uint8_t)(high | low);
        bytes[i] = (uint8_t)(high << 4 | low);
    }
    return seen <= 15;
}

static bool hex_next(vb_decoder *decoder, uint8_t *bytes, size_t size, bool last, vb_error *error)
{
    (void)last;
    hex_decoder *self = (hex_decoder *)decoder;
    for (size_t done = 0, piece; done < size; done += piece, self->offset += 2 * piece) {
        piece = VB_MIN(size - done, HEX_PIECE);
        if (!vb_file_read(self->file, self->offset, self->digits, 2 * piece, error))
            return false;
        if (!decode_hex(self->digits, piece, bytes + done))
            return vb_read_fail(self->file, error, "its " DATA_KEY " is cut short or is not hex");
    }
    return true;
}

static void hex_destroy(vb_decoder *decoder)
{
    free(decoder);
}

bool vb_asset_recognise(const uint8_t *start, size_t size)
{
    char text[64] = {0};
    memcpy(text, start, VB_MIN(size, sizeof text - 1));
    return strstr(text, "\n" TAG) != NULL;
}

static bool read_encoding(vb_file_layout *stored, const char *header, bool deep, vb_error *error)
{
    uint32_t code = (uint32_t)vb_unity_number(header, deep ? "m_Format" : "m_TextureFormat", 0);
    // That key came with the change of numbers.
    bool is_graphics_format = deep && vb_unity_value(header, "m_ColorSpace");
    stored->volume.srgb =
        is_graphics_format ? code <= SRGB_RGBA8 : vb_unity_number(header, "m_ColorSpace", 0) == 1;
    return (is_graphics_format
                ? vb_pixel_format_from_code(graphics_formats, VB_COUNT(graphics_formats), code,
                                            &stored->encoding)
                : vb_unity_texture_encoding(code, &stored->encoding)) ||
           vb_read_fail(
               stored->file, error,
               "it is in Unity's format %u, which volbake does not read; save it uncompressed",
               code);
}

static bool place_hex(vb_file_layout *stored, uint64_t offset, vb_error *error)
{
    if (offset + 2 * data_size(&stored->volume) > vb_file_size(stored->file))
        return vb_read_fail(stored->file, error, "it is cut short: its " DATA_KEY " lacks voxels");
    hex_decoder *decoder = vb_allocate(1, sizeof *decoder, error);
    if (!decoder)
        return false;
    decoder->decoder = (vb_decoder){hex_start, hex_next, hex_destroy};
    decoder->file = stored->file;
    stored->cache.decoder = &decoder->decoder;
    for (unsigned level = 0; level < stored->volume.levels; level++) {
        stored->levels[level] = vb_place_level(&stored->volume, level, 0, 0, 0);
        stored->cache.streams[level].size = vb_level_bytes(&stored->volume, level);
        decoder->starts[level] = offset;
        offset += 2 * stored->cache.streams[level].size;
    }
    return true;
}

static bool parse(vb_file_layout *stored, vb_error *error)
{
    char header[HEADER_BYTES];
    if (!read_header(stored->file, header, error))
        return false;
    const char *object = vb_unity_value(header, "Texture3D");
    bool deep = object != NULL;
    object = deep ? object : vb_unity_value(header, "Texture2D");
    const char *data = object ? vb_unity_value(object, DATA_KEY) : NULL;
    if (!data)
        return vb_read_fail(stored->file, error,
                            object ? "it is cut short: it has no " DATA_KEY
                                   : "it is a Unity asset, but no Texture3D or Texture2D");
    uint64_t size[3] = {(uint64_t)vb_unity_number(object, "m_Width", 0),
                        (uint64_t)vb_unity_number(object, "m_Height", 0),
                        deep ? (uint64_t)vb_unity_number(object, "m_Depth", 0) : 1};
    return read_encoding(stored, object, deep, error) &&
           vb_file_layout_set_size(stored, size, (uint64_t)vb_unity_number(object, "m_MipCount", 1),
                                   error) &&
           place_hex(stored, (uint64_t)(data - header), error);
}

vb_source *vb_asset_read(vb_file *file, const vb_layout *layout, vb_error *error)
{
    (void)layout;
    vb_file_layout stored = {.file = file};
    return vb_file_layout_open(&stored, parse(&stored, error), error);
}
