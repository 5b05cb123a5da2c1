// docs/engines/godot.md has the reason for each choice here, and says how it was checked.
#include "container/godot.h"

#include "base/memory.h"
#include "container/atlas.h"
#include "container/ini.h"
#include "container/target.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The values of compress/mode.
#define LOSSY "1" // the default for a Texture3D
#define VRAM_COMPRESSED "2"
#define VRAM_UNCOMPRESSED "3"
#define BASIS_UNIVERSAL "4"

// Godot counts a volume's levels from its width and height alone, and then finds slices missing.
static bool can_have_mips(vb_size size)
{
    return vb_full_level_count(size) ==
           vb_full_level_count((vb_size){{size.axis[0], size.axis[1], 1}});
}

bool vb_godot_check(const vb_output *output, vb_error *error)
{
    const uint32_t *size = output->volume.size.axis;
    if (!output->engine_makes_mips || can_have_mips(output->volume.size))
        return true;
    uint32_t most = (1U << vb_full_level_count((vb_size){{size[0], size[1], 1}})) - 1;
    return vb_fail(
        error, VB_BAD_INPUT,
        "Godot takes mips only if floor(log2(depth)) <= floor(log2(max(width, height))), "
        "so %ux%u allows a depth of %u, not %u; use --no-mips, or put the long axis "
        "first with --axes zyx",
        size[0], size[1], most, size[2]);
}

static uint32_t columns_of(const vb_output *output)
{
    return VB_MAX(vb_atlas_columns(output, &(vb_error){0}), 1);
}

static void set_number(vb_text *import, const char *key, uint32_t number)
{
    char text[16];
    snprintf(text, sizeof text, "%u", number);
    vb_ini_set(import, "params", key, text);
}

// What has to match the atlas, whoever made the settings.
static void follow_atlas(const vb_output *output, vb_text *import)
{
    bool is_volume = vb_ini_has(import, "remap", "importer", "\"3d_texture\"");
    if (!is_volume && !vb_ini_has(import, "remap", "importer", "\"2d_array_texture\""))
        return;
    if (is_volume && !can_have_mips(output->volume.size))
        vb_ini_set(import, "params", "mipmaps/generate", "false");
    set_number(import, "slices/horizontal", columns_of(output));
    set_number(import, "slices/vertical", output->volume.size.axis[2] / columns_of(output));
}

static void set_importer(const vb_output *output, vb_text *import)
{
    bool deep = output->volume.size.axis[2] > 1;
    const char *importer = deep ? "\"3d_texture\"" : "\"texture\"";
    bool is_new = !vb_ini_has(import, "remap", "importer", importer);
    vb_ini_set(import, "remap", "importer", importer);
    vb_ini_set(import, "remap", "type",
               deep ? "\"CompressedTexture3D\"" : "\"CompressedTexture2D\"");
    // Any mode but Godot's lossy default is somebody's choice.
    if (is_new || !strstr(import->data, "compress/mode") ||
        (deep && vb_ini_has(import, "params", "compress/mode", LOSSY)))
        vb_ini_set(import, "params", "compress/mode", VRAM_UNCOMPRESSED);
    if (is_new)
        vb_ini_set(import, "params", "compress/channel_pack", output->volume.srgb ? "0" : "1");
    if (is_new || output->engine_makes_mips)
        vb_ini_set(import, "params", "mipmaps/generate",
                   output->engine_makes_mips ? "true" : "false");
    if (!deep) { // each of these would change values
        vb_ini_set(import, "params", "process/fix_alpha_border", "false");
        vb_ini_set(import, "params", "process/premult_alpha", "false");
        vb_ini_set(import, "params", "detect_3d/compress_to", "0");
    }
}

static bool read_import(const char *path, vb_text *import, vb_error *error)
{
    vb_text_append(import, "", 0);
    return !vb_path_is_file(path) || vb_file_read_all(path, VB_MIB, import, error);
}

bool vb_godot_write_import(const vb_output *output, const char *path, vb_text *settings,
                           vb_error *error)
{
    if (!read_import(path, settings, error))
        return false;
    char *old = vb_string_printf("%s", settings->data);
    bool is_target = output->target && output->target->write_settings == vb_godot_write_import;
    if (is_target)
        set_importer(output, settings);
    follow_atlas(output, settings);
    if (!is_target && strcmp(old, settings->data) == 0)
        vb_text_free(settings);
    free(old);
    return true;
}

void vb_godot_advise(const vb_output *output, vb_text *advice)
{
    char *path = vb_string_printf("%s%s", output->path, output->target->settings);
    vb_text import = {0};
    vb_godot_write_import(output, path, &import, &(vb_error){0});
    uint32_t depth = output->volume.size.axis[2];
    bool srgb = output->volume.srgb;
    vb_text_printf(advice,
                   "Keep %s beside the image (%u columns, %u rows). In a Godot shader%s:\n"
                   "  uniform sampler%s noise : %srepeat_enable, filter_linear%s;\n",
                   vb_path_base_name(path), columns_of(output), depth / columns_of(output),
                   srgb ? ", as sRGB colour" : ", with no source_color", depth > 1 ? "3D" : "2D",
                   srgb ? "source_color, " : "",
                   vb_ini_has(&import, "params", "mipmaps/generate", "true") ? "_mipmap" : "");
    if (vb_ini_has(&import, "params", "compress/mode", LOSSY) ||
        vb_ini_has(&import, "params", "compress/mode", VRAM_COMPRESSED) ||
        vb_ini_has(&import, "params", "compress/mode", BASIS_UNIVERSAL))
        vb_text_printf(
            advice,
            "Your Compress Mode stays, and is lossy; VRAM Uncompressed keeps every value.\n");
    vb_text_free(&import);
    free(path);
}
