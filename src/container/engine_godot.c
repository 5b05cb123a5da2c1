// Godot 4: its own textures, or an atlas with an .import file.
#include "container/atlas.h"
#include "container/ctex.h"
#include "container/engine.h"
#include "container/ini.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The values of compress/mode.
#define LOSSY "1" // the default for a Texture3D
#define VRAM_COMPRESSED "2"
#define VRAM_UNCOMPRESSED "3"
#define BASIS_UNIVERSAL "4"

#define IMPORTS_8_BITS \
    "Godot imports images with 8 bits; its own .ctex3d and .ctex keep every format"

static const vb_route routes[] = {
    {"png", VB_FOR_FLAT | VB_FOR_DEEP, VB_AS_UNORM8, IMPORTS_8_BITS},
    {"png", VB_FOR_FLIPBOOK | VB_MAKES_MIPS, VB_AS_UNORM8, IMPORTS_8_BITS},
    {"ctex", VB_FOR_FLAT | VB_KEEPS_BC | VB_LOADS_MIPS, VB_AS_THEY_ARE, NULL},
    {"ctex", VB_FOR_FLIPBOOK, VB_AS_THEY_ARE, "a flipbook has no BC"},
    {"ctex3d", VB_FOR_ANY | VB_KEEPS_BC | VB_LOADS_MIPS, VB_AS_THEY_ARE, NULL},
    {"dds", VB_FOR_ANY | VB_KEEPS_BC | VB_LOADS_MIPS | VB_ON_REQUEST, VB_AS_THEY_ARE, NULL},
    {0},
};

static bool check(const vb_output *output, vb_error *error)
{
    const vb_volume *volume = &output->volume;
    if (output->engine_makes_mips && vb_output_is_deep(output))
        return vb_godot_check_mips(volume->size, error);
    if (!vb_output_is(output, "dds"))
        return true;
    const char *own = volume->size.axis[2] > 1 ? "ctex3d" : "ctex";
    if (volume->format == vb_format_named("rg8"))
        return vb_fail(error, VB_BAD_INPUT, "Godot reads rg8 in a DDS as grey and alpha; use .%s",
                       own);
    return volume->levels == 1 || volume->size.axis[2] == 1 ||
           vb_fail(error, VB_BAD_INPUT, "Godot misreads the mips of a volume in a DDS; use .%s",
                   own);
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
    if (is_volume && !vb_godot_takes_mips(output->volume.size))
        vb_ini_set(import, "params", "mipmaps/generate", "false");
    vb_atlas_grid grid = vb_atlas_grid_of(output, &(vb_error){0});
    set_number(import, "slices/horizontal", grid.columns);
    set_number(import, "slices/vertical", grid.rows);
}

static void set_importer(const vb_output *output, vb_text *import)
{
    bool deep = vb_output_is_deep(output);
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

static void edit_import(const vb_output *output, vb_text *import)
{
    if (!vb_output_is(output, "png"))
        return;
    if (output->target == &vb_godot)
        set_importer(output, import);
    follow_atlas(output, import);
}

// Returns whether the texture gets mips.
static bool advise_import(const vb_output *output, vb_text *advice)
{
    char *path = vb_string_printf("%s%s", output->path, vb_godot.settings);
    vb_text import = {0};
    vb_engine_read_settings(path, &import, &(vb_error){0});
    edit_import(output, &import);
    vb_atlas_grid grid = vb_atlas_grid_of(output, &(vb_error){0});
    vb_text_printf(advice, "Keep %s beside the image", vb_path_base_name(path));
    if (vb_output_is_deep(output))
        vb_text_printf(advice, " (%u columns, %u rows)", grid.columns, grid.rows);
    vb_text_printf(advice, ".\n");
    if (vb_ini_has(&import, "params", "compress/mode", LOSSY) ||
        vb_ini_has(&import, "params", "compress/mode", VRAM_COMPRESSED) ||
        vb_ini_has(&import, "params", "compress/mode", BASIS_UNIVERSAL))
        vb_text_printf(
            advice,
            "Your Compress Mode stays, and is lossy; VRAM Uncompressed keeps every value.\n");
    bool mips = vb_ini_has(&import, "params", "mipmaps/generate", "true");
    vb_text_free(&import);
    free(path);
    return mips;
}

static void advise(const vb_output *output, vb_text *advice)
{
    const vb_volume *volume = &output->volume;
    bool is_image = vb_output_is(output, "png") || vb_output_is(output, "ctex");
    bool deep = is_image ? vb_output_is_deep(output)
                         : volume->size.axis[2] > 1 || vb_output_is(output, "ctex3d");
    bool mips = volume->levels > 1;
    if (vb_output_is(output, "png"))
        mips = advise_import(output, advice);
    else
        vb_text_printf(advice, "Godot loads %s as it is, with no import.\n",
                       vb_path_base_name(output->path));
    if (is_image)
        vb_engine_advise_frames(output, advice);
    vb_text_printf(
        advice,
        "In a Godot shader%s:\n  uniform sampler%s noise : %srepeat_enable, filter_linear%s;\n",
        volume->srgb ? ", as sRGB colour" : ", with no source_color", deep ? "3D" : "2D",
        volume->srgb ? "source_color, " : "", mips ? "_mipmap" : "");
    if (volume->format->component == VB_UNORM16)
        vb_text_printf(
            advice,
            "Only recent versions, such as 4.6, have 16-bit UNORM; for older ones, use floats.\n");
    if (volume->format->compressed && deep)
        vb_text_printf(advice, "The Compatibility renderer has no volumes in BC.\n");
}

const vb_target vb_godot = {"godot",
                            routes,
                            .most_voxels = 2048,
                            .check = check,
                            .settings = ".import",
                            .edit_settings = edit_import,
                            .advise = advise};
