// docs/engines has the reason for each choice here, and says how it was checked.
#include "container/target.h"

#include "base/memory.h"
#include "container/atlas.h"
#include "container/godot.h"

#include <string.h>
#include <strings.h>

static bool is_deep(const vb_output *output)
{
    return output->volume.size.axis[2] > 1;
}

static uint32_t columns_of(const vb_output *output)
{
    return VB_MAX(vb_atlas_columns(output, &(vb_error){0}), 1);
}

static uint32_t rows_of(const vb_output *output)
{
    return output->volume.size.axis[2] / columns_of(output);
}

static const char *srgb_switch(const vb_output *output)
{
    return output->volume.srgb ? "on, since it is colour" : "off, so that values stay linear";
}

static void advise_unity(const vb_output *output, vb_text *advice)
{
    static const char *const formats[2][5] = {
        {[1] = "R 8", [2] = "RG 16 bit", [4] = "RGBA 32 bit"},
        {[1] = "R 16 bit", [2] = "RG 32 bit", [4] = "RGBA 64 bit"}};
    const vb_volume *volume = &output->volume;
    uint32_t side =
        VB_MAX(columns_of(output) * volume->size.axis[0], rows_of(output) * volume->size.axis[1]);
    uint32_t max_size = 32;
    while (max_size < side)
        max_size *= 2;
    vb_text_printf(advice, "In Unity's import settings for %s:\n", vb_path_base_name(output->path));
    if (is_deep(output))
        vb_text_printf(advice, "  Texture Shape: 3D, Columns: %u, Rows: %u\n", columns_of(output),
                       rows_of(output));
    vb_text_printf(
        advice,
        "  sRGB (Color Texture): %s\n"
        "  Alpha Is Transparency: off, Non-Power of 2: None, Generate Mipmaps: %s\n"
        "  Wrap Mode: Repeat, Filter Mode: %s\n"
        "  Max Size: %u, Compression: None, Format: %s\n"
        "Unity counts an image's rows from the bottom: where up matters, add --flip y.\n",
        srgb_switch(output), output->engine_makes_mips ? "on" : "off",
        output->engine_makes_mips ? "Trilinear" : "Bilinear", max_size,
        formats[volume->format->component == VB_UNORM16][volume->format->channels]);
}

static void advise_unreal(const vb_output *output, vb_text *advice)
{
    const vb_format *format = output->volume.format;
    const char *colour =
        format->component == VB_UNORM8 ? "VectorDisplacementmap (RGBA8)" : "HDR (RGBA16F)";
    if (output->volume.srgb)
        colour = "UserInterface2D (RGBA)"; // the other two turn sRGB off
    vb_text_printf(advice, "In Unreal, import %s%s and set:\n", vb_path_base_name(output->path),
                   is_deep(output) ? ", choose Create Volume Texture on it," : "");
    if (is_deep(output))
        vb_text_printf(advice, "  Tile Size X: %u, Tile Size Y: %u (%u columns, %u rows)\n",
                       output->volume.size.axis[0], output->volume.size.axis[1], columns_of(output),
                       rows_of(output));
    vb_text_printf(advice,
                   "  sRGB: %s\n"
                   "  Compression Settings: %s, Mip Gen Settings: %s\n"
                   "  Address mode: Wrap (repeat), Filter: %s\n",
                   srgb_switch(output), format->channels == 1 ? "Grayscale" : colour,
                   output->engine_makes_mips ? "SimpleAverage" : "NoMipmaps",
                   output->engine_makes_mips ? "Tri-linear" : "Bi-linear");
}

static void advise_bevy(const vb_output *output, vb_text *advice)
{
    vb_text_printf(advice,
                   "In Bevy, load it as %s that repeats:\n"
                   "  assets.load_with_settings(\"%s\", |s: &mut ImageLoaderSettings| {\n"
                   "      s.is_srgb = %s;\n"
                   "      s.sampler = ImageSampler::Descriptor(ImageSamplerDescriptor {\n"
                   "          address_mode_u: ImageAddressMode::Repeat,\n"
                   "          address_mode_v: ImageAddressMode::Repeat,\n"
                   "          address_mode_w: ImageAddressMode::Repeat,\n"
                   "          ..ImageSamplerDescriptor::linear()\n"
                   "      });\n"
                   "  })\n",
                   output->volume.srgb ? "sRGB colour" : "linear data",
                   vb_path_base_name(output->path), output->volume.srgb ? "true" : "false");
}

static void advise_three(const vb_output *output, vb_text *advice)
{
    vb_text_printf(advice,
                   "In three.js, after loading %s with KTX2Loader:\n"
                   "  texture.wrapS = texture.wrapT = texture.wrapR = THREE.RepeatWrapping;\n"
                   "  texture.magFilter = THREE.LinearFilter;\n"
                   "  texture.minFilter = THREE.%s;\n",
                   vb_path_base_name(output->path),
                   output->engine_makes_mips ? "LinearMipmapLinearFilter" : "LinearFilter");
    if (output->engine_makes_mips)
        vb_text_printf(advice, "  texture.mipmaps = [];\n  texture.generateMipmaps = true;\n");
    if (output->volume.srgb)
        vb_text_printf(advice,
                       "The file says that it is sRGB, so a shader samples linear colour.\n");
    if (output->volume.format->component == VB_FLOAT)
        vb_text_printf(advice, "Filtering 32-bit floats needs OES_texture_float_linear, which "
                               "many phones lack; half floats do not.\n");
}

const vb_target vb_targets[] = {
    {.name = "unity",
     .extension = "png",
     .components = {VB_UNORM8, VB_UNORM16, VB_UNORM16, VB_UNORM16},
     .most_voxels = 2048,
     .reason = "Unity imports volumes from PNG atlases",
     .advise = advise_unity},
    {.name = "unreal",
     .extension = "png",
     .components = {VB_UNORM8, VB_UNORM16, VB_UNORM16, VB_UNORM16},
     .reason = "Unreal imports volumes from PNG atlases",
     .advise = advise_unreal},
    {.name = "godot",
     .extension = "png",
     .components = {VB_UNORM8, VB_UNORM8, VB_UNORM8, VB_UNORM8},
     .most_voxels = 2048,
     .reason = "Godot imports volumes from 8-bit PNG atlases",
     .check = vb_godot_check,
     .settings = ".import",
     .write_settings = vb_godot_write_import,
     .advise = vb_godot_advise},
    {.name = "bevy",
     .extension = "ktx2",
     .also_extension = "dds",
     .components = {VB_HALF, VB_HALF, VB_HALF, VB_HALF},
     .loads_mips = true,
     .reason = "Bevy takes 8 bits for sRGB by default, and only half floats filter on every device",
     .advise = advise_bevy},
    {.name = "three",
     .extension = "ktx2",
     .components = {VB_UNORM8, VB_HALF, VB_HALF, VB_FLOAT},
     .reason = "three.js loads no volumes in 16-bit UNORM or BC",
     .advise = advise_three},
};
const size_t vb_target_count = VB_COUNT(vb_targets);

const vb_target *vb_target_named(const char *name, vb_error *error)
{
    for (size_t i = 0; i < vb_target_count; i++)
        if (strcasecmp(name, vb_targets[i].name) == 0)
            return &vb_targets[i];
    vb_text names = {0};
    for (size_t i = 0; i < vb_target_count; i++)
        vb_text_printf(&names, "%s%s", i ? ", " : "", vb_targets[i].name);
    vb_fail(error, VB_BAD_INPUT, "there is no target '%s'; the targets are %s", name, names.data);
    vb_text_free(&names);
    return NULL;
}

const char *vb_target_extension(const vb_target *target, const vb_volume *volume)
{
    (void)volume;
    return target->extension;
}

bool vb_target_loads(const vb_target *target, const char *path)
{
    const char *name = vb_container_name(path);
    return name && (strcmp(name, target->extension) == 0 ||
                    (target->also_extension && strcmp(name, target->also_extension) == 0));
}

static bool is_float(const vb_format *format)
{
    return vb_component_is_float(format->component);
}

static void fit_format(const vb_target *target, vb_volume *volume, vb_text *changes)
{
    const vb_format *old = volume->format;
    if (volume->srgb && old->channels < 4) {
        volume->srgb = false;
        vb_text_printf(
            changes, "no sRGB label: engines decode it only in rgba8, so decode %s in the shader\n",
            old->name);
    }
    volume->format =
        vb_format_for(old->channels, volume->srgb ? VB_UNORM8 : target->components[old->component]);
    if (volume->format == old)
        return;
    vb_text_printf(changes, "format %s instead of %s: %s", volume->format->name, old->name,
                   volume->srgb ? "a GPU decodes sRGB only from 8 bits" : target->reason);
    if (is_float(old) != is_float(volume->format))
        vb_text_printf(changes, " (values are %s clamped to 0..1)",
                       is_float(old) ? "now" : "no longer");
    vb_text_printf(changes, "\n");
}

bool vb_target_fit(const vb_target *target, vb_output *output, vb_text *changes, vb_error *error)
{
    if (!vb_target_loads(target, output->path))
        return vb_fail(error, VB_BAD_INPUT, "--target %s needs a .%s file, not %s", target->name,
                       target->extension, output->path);
    const uint32_t *size = output->volume.size.axis;
    if (target->most_voxels && is_deep(output) &&
        VB_MAX(VB_MAX(size[0], size[1]), size[2]) > target->most_voxels)
        return vb_fail(error, VB_BAD_INPUT, "--target %s takes volumes of at most %u voxels a side",
                       target->name, target->most_voxels);
    output->target = target;
    fit_format(target, &output->volume, changes);
    if (output->volume.levels > 1 && !target->loads_mips) {
        output->volume.levels = 1;
        output->engine_makes_mips = true;
        vb_text_printf(changes,
                       "no mips in the file: the engine loads one level, and makes its own\n");
    }
    return vb_output_check(output, error) && (!target->check || target->check(output, error));
}

void vb_target_advise(const vb_output *output, vb_text *advice)
{
    output->target->advise(output, advice);
}
