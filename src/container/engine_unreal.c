// Unreal Engine. Its settings live in binary assets, so they are printed.
#include "base/memory.h"
#include "container/atlas.h"
#include "container/engine.h"

enum { MOST_FIELD_SIDE = 128 };

static const vb_route routes[] = {
    {"png", VB_FOR_ANY | VB_MAKES_MIPS, VB_AS_UNORM, "a PNG holds 8 or 16 bits; .exr keeps floats"},
    {"exr", VB_FOR_ANY | VB_MAKES_MIPS, VB_AS_FLOATS, "an EXR holds floats"},
    {"tga", VB_FOR_ANY | VB_MAKES_MIPS | VB_ON_REQUEST, VB_AS_UNORM8, "a TGA holds 8 bits"},
    {"dds", VB_FOR_ANY | VB_LOADS_MIPS | VB_ON_REQUEST, VB_AS_THEY_ARE,
     "Unreal imports only uncompressed DDS"},
    {"fga", VB_FOR_FLAT | VB_FOR_DEEP | VB_ON_REQUEST, VB_AS_THEY_ARE, "FGA has no BC"},
    {"vdb", VB_FOR_FLAT | VB_FOR_DEEP | VB_ON_REQUEST, VB_AS_THEY_ARE, "OpenVDB has no BC"},
    {0},
};

static bool check(const vb_output *output, vb_error *error)
{
    const uint32_t *size = output->volume.size.axis;
    return !vb_output_is(output, "fga") ||
           VB_MAX(VB_MAX(size[0], size[1]), size[2]) <= MOST_FIELD_SIDE ||
           vb_fail(error, VB_BAD_INPUT,
                   "Unreal imports an FGA of at most %d voxels a side; use a smaller size, or .exr",
                   MOST_FIELD_SIDE);
}

// The one that loses nothing.
static const char *compression_of(const vb_volume *volume)
{
    bool is_single = volume->format->channels == 1;
    if (volume->srgb)
        return "UserInterface2D (RGBA)"; // the others turn sRGB off
    switch (volume->format->component) {
    case VB_UNORM8:
        return is_single ? "Grayscale" : "VectorDisplacementmap (RGBA8)";
    case VB_UNORM16:
        return is_single ? "Grayscale" : "HDR_F32 (RGBA32F, from 5.1)";
    case VB_HALF:
        return is_single ? "Half Float (R16F)" : "HDR (RGBA16F)";
    default:
        return is_single ? "Single Float (R32F, from 5.1)" : "HDR_F32 (RGBA32F, from 5.1)";
    }
}

static bool is_power_of_two(uint32_t number)
{
    return (number & (number - 1)) == 0;
}

static void advise_texture(const vb_output *output, vb_text *advice)
{
    const vb_volume *volume = &output->volume;
    const uint32_t *size = volume->size.axis;
    bool is_atlas = !vb_output_is(output, "dds");
    bool is_tiled = is_atlas && vb_output_is_deep(output);
    vb_atlas_grid grid = vb_atlas_grid_of(output, &(vb_error){0});
    vb_text_printf(advice, "In Unreal%s, import %s%s and set:\n", is_atlas ? "" : " 5.1 or later",
                   vb_path_base_name(output->path),
                   is_tiled ? ", choose Create Volume Texture on it," : "");
    if (is_tiled)
        vb_text_printf(advice, "  Tile Size X: %u, Tile Size Y: %u (%u columns, %u rows)\n",
                       size[0], size[1], grid.columns, grid.rows);
    bool mips = output->engine_makes_mips || volume->levels > 1;
    const char *made_by = output->engine_makes_mips ? "SimpleAverage" : "LeaveExistingMips";
    vb_text_printf(advice,
                   "  sRGB: %s\n"
                   "  Compression Settings: %s, Mip Gen Settings: %s\n"
                   "  Address mode: Wrap (repeat), Filter: %s\n",
                   volume->srgb ? "on, since it is colour" : "off, so that values stay linear",
                   compression_of(volume), mips ? made_by : "NoMipmaps",
                   mips ? "Tri-linear" : "Bi-linear");
    if (is_atlas)
        vb_engine_advise_frames(output, advice);
    if (mips && !(is_power_of_two(size[0]) && is_power_of_two(size[1]) && is_power_of_two(size[2])))
        vb_text_printf(advice, "Unreal gives %ux%ux%u no mips: each side must be a power of two.\n",
                       size[0], size[1], size[2]);
}

static void advise(const vb_output *output, vb_text *advice)
{
    const char *name = vb_path_base_name(output->path);
    if (vb_output_is(output, "fga"))
        vb_text_printf(advice, "In Unreal, import %s as a Vector Field, which keeps half floats.\n",
                       name);
    else if (vb_output_is(output, "vdb"))
        vb_text_printf(advice, "In Unreal 5.3 or later, import %s as a Sparse Volume Texture.\n",
                       name);
    else
        advise_texture(output, advice);
    vb_engine_advise_z_up(output, "Unreal", advice);
}

const vb_target vb_unreal = {"unreal", routes, .check = check, .advise = advise};
