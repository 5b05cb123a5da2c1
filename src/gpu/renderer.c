#include "gpu/renderer.h"

#include "base/memory.h"

#include <string.h>
#include <strings.h>

// The first match decides. Layers such as zink and d3d12 quote the name of the device beneath.
static const struct {
    const char *part;
    vb_renderer_kind kind;
} known_names[] = {
    {"llvmpipe", VB_RENDERER_SOFTWARE},
    {"softpipe", VB_RENDERER_SOFTWARE},
    {"Basic Render Driver", VB_RENDERER_SOFTWARE},
    {"NVIDIA", VB_RENDERER_DISCRETE_GPU},
    {"GeForce", VB_RENDERER_DISCRETE_GPU},
    {"Quadro", VB_RENDERER_DISCRETE_GPU},
    {"Tesla", VB_RENDERER_DISCRETE_GPU},
    // "Arc(tm) Graphics" with no model is integrated.
    {"Arc(tm) A", VB_RENDERER_DISCRETE_GPU},
    {"Arc(tm) B", VB_RENDERER_DISCRETE_GPU},
    {"Arc(tm) Pro", VB_RENDERER_DISCRETE_GPU},
    // AMD's code names for discrete chips, which Mesa appends.
    {"navi", VB_RENDERER_DISCRETE_GPU},
    {"polaris", VB_RENDERER_DISCRETE_GPU},
    // An APU may be called "Radeon RX Vega 10 Graphics".
    {"Graphics", VB_RENDERER_GPU},
    {" RX ", VB_RENDERER_DISCRETE_GPU},
    {"Radeon Pro", VB_RENDERER_DISCRETE_GPU},
};

static bool contains(const char *text, const char *part)
{
    for (; *text; text++)
        if (strncasecmp(text, part, strlen(part)) == 0)
            return true;
    return false;
}

vb_renderer_kind vb_renderer_classify(const char *renderer)
{
    for (size_t i = 0; i < VB_COUNT(known_names); i++) {
        if (contains(renderer, known_names[i].part))
            return known_names[i].kind;
    }
    return VB_RENDERER_GPU;
}
