// three.js, through its KTX2Loader.
#include "container/engine.h"

#define FLOATS_FOR_16_BITS                     \
    {                                          \
        VB_UNORM8, VB_FLOAT, VB_HALF, VB_FLOAT \
    }

static const vb_route routes[] = {
    {"ktx2", VB_FOR_FLAT | VB_KEEPS_BC | VB_LOADS_MIPS, FLOATS_FOR_16_BITS,
     "many browsers load no 16-bit UNORM"},
    {"ktx2", VB_FOR_DEEP | VB_FOR_FLIPBOOK | VB_MAKES_MIPS, FLOATS_FOR_16_BITS,
     "three.js loads no volumes in 16-bit UNORM or BC"},
    {0},
};

static void advise(const vb_output *output, vb_text *advice)
{
    const vb_volume *volume = &output->volume;
    vb_text_printf(advice,
                   "In three.js, after loading %s with KTX2Loader:\n"
                   "  texture.wrapS = texture.wrapT = texture.wrapR = THREE.RepeatWrapping;\n"
                   "  texture.magFilter = THREE.LinearFilter;\n"
                   "  texture.minFilter = THREE.%s;\n",
                   vb_path_base_name(output->path),
                   output->engine_makes_mips || volume->levels > 1 ? "LinearMipmapLinearFilter"
                                                                   : "LinearFilter");
    if (output->engine_makes_mips)
        vb_text_printf(advice, "  texture.mipmaps = [];\n  texture.generateMipmaps = true;\n");
    if (volume->srgb)
        vb_text_printf(advice,
                       "The file says that it is sRGB, so a shader samples linear colour.\n");
    if (volume->format->component == VB_FLOAT)
        vb_text_printf(advice, "Filtering 32-bit floats needs OES_texture_float_linear, which "
                               "many phones lack; half floats do not.\n");
    if (volume->format->compressed)
        vb_text_printf(advice, "BC needs EXT_texture_compression_rgtc, which many phones lack.\n");
}

const vb_target vb_three = {"three", routes, .advise = advise};
