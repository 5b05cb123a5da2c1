// Blender: OpenVDB for volumes, and images for the rest.
#include "container/engine.h"
#include "volume/grids.h"

static const vb_route routes[] = {
    {"png", VB_FOR_FLAT | VB_FOR_FLIPBOOK, VB_AS_UNORM,
     "a PNG holds 8 or 16 bits; .exr keeps floats"},
    {"exr", VB_FOR_FLAT | VB_FOR_FLIPBOOK, VB_AS_FLOATS, "an EXR holds floats"},
    {"vdb", VB_FOR_FLAT | VB_FOR_DEEP, VB_AS_THEY_ARE, "OpenVDB has no BC"},
    {0},
};

static void advise(const vb_output *output, vb_text *advice)
{
    const char *name = vb_path_base_name(output->path);
    if (!vb_output_is(output, "vdb")) {
        vb_text_printf(advice,
                       "In Blender, open %s in an Image Texture that repeats, with Color Space: "
                       "%s, and Alpha: Channel Packed.\n",
                       name, output->volume.srgb ? "sRGB" : "Non-Color");
        vb_engine_advise_frames(output, advice);
        return;
    }
    vb_grid grids[4];
    unsigned count = vb_volume_grids(&output->volume, grids);
    count -= output->pads_alpha && grids[count - 1].is_spare;
    vb_text_printf(advice,
                   "In Blender, choose Add > Volume > Import OpenVDB, and %s. A Principled Volume "
                   "or an Attribute node reads",
                   name);
    for (unsigned i = 0; i < count; i++)
        vb_text_printf(advice, "%s '%s'%s", i ? "," : "", grids[i].name,
                       grids[i].is_spare ? " (unless alpha is 1 everywhere)" : "");
    vb_text_printf(advice, ". For an animation, select all its files.\n");
    if (!output->volume.space.dimension)
        vb_text_printf(advice, "Each voxel is 1 m across; the preset's voxel-size changes that.\n");
    vb_engine_advise_z_up(output, "Blender", advice);
}

const vb_target vb_blender = {"blender", routes, .advise = advise};
