// Bevy: KTX 2 or DDS, with a .meta file in RON that sets the colour space and the sampler.
#include "container/engine.h"

#include <string.h>

#define NO_BC "volumes in BC need a GPU feature that Bevy does not have everywhere"
#define DEEP (VB_FOR_DEEP | VB_FOR_FLIPBOOK)

static const vb_route routes[] = {
    {"ktx2", VB_FOR_FLAT | VB_KEEPS_BC | VB_LOADS_MIPS, VB_AS_THEY_ARE, NULL},
    {"ktx2", DEEP | VB_LOADS_MIPS, VB_AS_THEY_ARE, NO_BC},
    {"dds", VB_FOR_FLAT | VB_KEEPS_BC | VB_LOADS_MIPS | VB_ON_REQUEST, VB_AS_THEY_ARE, NULL},
    {"dds", DEEP | VB_LOADS_MIPS | VB_ON_REQUEST, VB_AS_THEY_ARE, NO_BC},
    {0},
};

static const char first_meta[] =
    "(\n"
    "    meta_format_version: \"1.0\",\n"
    "    asset: Load(\n"
    "        loader: \"bevy_image::image_loader::ImageLoader\",\n"
    "        settings: (\n"
    "            format: FromExtension,\n"
    "            is_srgb: false,\n"
    "            sampler: Default,\n"
    "            asset_usage: RenderAssetUsages(\"RENDER_WORLD | MAIN_WORLD\"),\n"
    "        ),\n"
    "    ),\n"
    ")\n";

static const char sampler[] = "Descriptor(ImageSamplerDescriptor(\n"
                              "                address_mode_u: Repeat,\n"
                              "                address_mode_v: Repeat,\n"
                              "                address_mode_w: Repeat,\n"
                              "                mag_filter: Linear,\n"
                              "                min_filter: Linear,\n"
                              "                mipmap_filter: Linear,\n"
                              "                lod_min_clamp: 0.0,\n"
                              "                lod_max_clamp: 32.0,\n"
                              "                compare: None,\n"
                              "                anisotropy_clamp: 1,\n"
                              "                border_color: None,\n"
                              "                label: None,\n"
                              "            ))";

// Gives the field the new value wherever it has the old one.
static void replace_value(vb_text *meta, const char *field, const char *old, const char *new)
{
    vb_text edited = {0};
    const char *copied = meta->data;
    for (const char *at = copied; (at = strstr(at, field));) {
        at += strlen(field);
        at += strspn(at, ": \t\r\n");
        if (strncmp(at, old, strlen(old)) == 0) {
            vb_text_printf(&edited, "%.*s%s", (int)(at - copied), copied, new);
            copied = at + strlen(old);
        }
    }
    vb_text_printf(&edited, "%s", copied);
    vb_text_free(meta);
    *meta = edited;
}

// The default sampler clamps. Any other is somebody's choice.
static void edit_meta(const vb_output *output, vb_text *meta)
{
    if (output->target != &vb_bevy)
        return;
    if (meta->length == 0)
        vb_text_printf(meta, "%s", first_meta);
    bool srgb = output->volume.srgb;
    replace_value(meta, "is_srgb", srgb ? "false" : "true", srgb ? "true" : "false");
    replace_value(meta, "sampler", "Default", sampler);
}

static void advise(const vb_output *output, vb_text *advice)
{
    const char *name = vb_path_base_name(output->path);
    const vb_format *format = output->volume.format;
    vb_text_printf(advice,
                   "Keep %s.meta beside it. In Bevy, this then loads %s that repeats:\n"
                   "  assets.load(\"%s\")\n",
                   name, output->volume.srgb ? "sRGB colour" : "linear data", name);
    if (format->component == VB_FLOAT || format->component == VB_UNORM16)
        vb_text_printf(advice,
                       "%s needs the GPU feature %s, which the web and many phones lack; half "
                       "floats need none.\n",
                       format->name,
                       format->component == VB_FLOAT ? "FLOAT32_FILTERABLE"
                                                     : "TEXTURE_FORMAT_16BIT_NORM");
}

const vb_target vb_bevy = {"bevy", routes, .settings = ".meta", .edit_settings = edit_meta,
                           .advise = advise};
