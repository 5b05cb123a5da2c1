// Unity: an atlas whose .meta file has the import settings, or a texture in its own .asset.
#include "base/memory.h"
#include "container/atlas.h"
#include "container/engine.h"
#include "container/unity_yaml.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

// Values of the importer's settings.
enum { SHAPE_2D = 1, SHAPE_ARRAY = 4, SHAPE_3D = 8, TYPE_SINGLE_CHANNEL = 10 };
enum { FORMAT_AUTOMATIC = -1, COMPRESSION_NONE = 0, COMPRESSION_NORMAL = 1 };

static const vb_route routes[] = {
    {"png", VB_FOR_ANY | VB_MAKES_MIPS, VB_AS_UNORM,
     "a PNG holds 8 or 16 bits; an .asset keeps every format"},
    {"asset", VB_FOR_FLAT | VB_FOR_DEEP | VB_KEEPS_BC | VB_LOADS_MIPS, VB_AS_THEY_ARE, NULL},
    {"exr", VB_FOR_ANY | VB_MAKES_MIPS, VB_AS_FLOATS, "an EXR holds floats"},
    {"asset", VB_FOR_FLIPBOOK | VB_KEEPS_BC | VB_LOADS_MIPS | VB_ON_REQUEST, VB_AS_THEY_ARE, NULL},
    {"tga", VB_FOR_ANY | VB_MAKES_MIPS | VB_ON_REQUEST, VB_AS_UNORM8, "a TGA holds 8 bits"},
    {"vf", VB_FOR_FLAT | VB_FOR_DEEP | VB_ON_REQUEST, VB_AS_THEY_ARE, "VF has no BC"},
    {0},
};

// The settings that a user may change later. set_importer adds what depends on the volume.
static const char texture_importer[] = "TextureImporter:\n"
                                       "  internalIDToNameTable: []\n"
                                       "  externalObjects: {}\n"
                                       "  serializedVersion: 12\n"
                                       "  mipmaps:\n"
                                       "    mipMapMode: 0\n"
                                       "    enableMipMap: 0\n"
                                       "    sRGBTexture: 0\n"
                                       "  isReadable: 0\n"
                                       "  maxTextureSize: 2048\n"
                                       "  textureSettings:\n"
                                       "    serializedVersion: 2\n"
                                       "    filterMode: 1\n"
                                       "    aniso: 1\n"
                                       "    mipBias: 0\n"
                                       "    wrapU: 0\n"
                                       "    wrapV: 0\n"
                                       "    wrapW: 0\n"
                                       "  nPOTScale: 0\n"
                                       "  alphaUsage: 1\n"
                                       "  alphaIsTransparency: 0\n"
                                       "  textureType: 0\n"
                                       "  textureShape: 0\n"
                                       "  flipbookRows: 1\n"
                                       "  flipbookColumns: 1\n"
                                       "  platformSettings:\n"
                                       "  - serializedVersion: 3\n"
                                       "    buildTarget: DefaultTexturePlatform\n"
                                       "    maxTextureSize: 2048\n"
                                       "    resizeAlgorithm: 0\n"
                                       "    textureFormat: -1\n"
                                       "    textureCompression: 0\n"
                                       "    compressionQuality: 50\n"
                                       "    crunchedCompression: 0\n"
                                       "    overridden: 0\n";
static const char native_importer[] = "NativeFormatImporter:\n"
                                      "  externalObjects: {}\n"
                                      "  mainObjectFileID: 0\n";

// The guid follows from the file's place under Assets, or from its name, so that every machine
// makes the same one, and no two files of a project share it.
static void start_meta(const char *path, const char *importer, vb_text *meta)
{
    char *place = vb_path_absolute(path);
    for (char *at = place; (at = strchr(at, '\\'));)
        *at = '/';
    const char *key = strstr(place, "/Assets/");
    key = key ? key : vb_path_base_name(path);
    XXH128_hash_t hash = XXH3_128bits(key, strlen(key));
    vb_text_printf(meta,
                   "fileFormatVersion: 2\nguid: %016" PRIx64 "%016" PRIx64 "\n%s"
                   "  userData: \n  assetBundleName: \n  assetBundleVariant: \n",
                   hash.high64, hash.low64, importer);
    free(place);
}

// Sets a key under the first `parent`, if there is one.
static void set(vb_text *meta, const char *parent, int indent, const char *key, int64_t number)
{
    const char *found = vb_unity_value(meta->data, parent);
    if (found)
        vb_unity_set(meta, (size_t)(found - meta->data), indent, key, number);
}

static void set_setting(vb_text *meta, const char *key, int64_t number)
{
    set(meta, "TextureImporter", 2, key, number);
}

// The first platform is the default one. The others are the user's.
static void set_platform(vb_text *meta, const char *key, int64_t number)
{
    set(meta, "buildTarget", 4, key, number);
}

static int64_t platform_number(const vb_text *meta, const char *key, int64_t missing)
{
    const char *platform = vb_unity_value(meta->data, "buildTarget");
    return platform ? vb_unity_number(platform, key, missing) : missing;
}

// What has to match the atlas, whoever made the settings.
static void follow_atlas(const vb_output *output, vb_text *meta)
{
    int64_t shape = vb_unity_number(meta->data, "textureShape", 0);
    bool is_tiled = shape == SHAPE_3D || shape == SHAPE_ARRAY;
    vb_atlas_grid grid = vb_atlas_grid_of(output, &(vb_error){0});
    if (is_tiled) {
        set_setting(meta, "flipbookColumns", grid.columns);
        set_setting(meta, "flipbookRows", grid.rows);
    }
    const uint32_t *size = output->volume.size.axis;
    int64_t most = 1;
    while (most < VB_MAX(grid.columns * size[0], grid.rows * size[1]))
        most *= 2;
    if ((is_tiled || output->target == &vb_unity) &&
        platform_number(meta, "maxTextureSize", most) < most) {
        set_setting(meta, "maxTextureSize", most);
        set_platform(meta, "maxTextureSize", most);
    }
}

// Any compression but Unity's default is somebody's choice.
static bool has_chosen_compression(const vb_text *meta)
{
    int64_t format = platform_number(meta, "textureFormat", FORMAT_AUTOMATIC);
    vb_pixel_format encoding;
    if (format != FORMAT_AUTOMATIC)
        return !vb_unity_texture_encoding((uint32_t)format, &encoding) || encoding.scalar >= VB_BC1;
    return platform_number(meta, "textureCompression", COMPRESSION_NONE) > COMPRESSION_NORMAL;
}

static void set_importer(const vb_output *output, vb_text *meta)
{
    const vb_volume *volume = &output->volume;
    int64_t old_shape = vb_unity_number(meta->data, "textureShape", 0);
    int64_t shape = vb_output_is_deep(output) ? SHAPE_3D : SHAPE_2D;
    bool is_new = old_shape != shape && !(old_shape == SHAPE_ARRAY && volume->size.axis[2] > 1);
    if (is_new)
        set_setting(meta, "textureShape", shape);
    if (is_new && output->engine_makes_mips)
        set(meta, "textureSettings", 4, "filterMode", 2);
    if (is_new || output->engine_makes_mips)
        set(meta, "mipmaps", 4, "enableMipMap", output->engine_makes_mips);
    // Each of these would change values.
    set(meta, "mipmaps", 4, "sRGBTexture", volume->srgb);
    set_setting(meta, "nPOTScale", 0);
    set_setting(meta, "alphaIsTransparency", 0);
    if (volume->format->channels > 1 &&
        vb_unity_number(meta->data, "textureType", 0) == TYPE_SINGLE_CHANNEL) {
        set_setting(meta, "textureType", 0);
        set_setting(meta, "alphaUsage", 1);
    }
    if (!has_chosen_compression(meta)) {
        set_platform(meta, "textureFormat", vb_unity_texture_format(volume->format));
        set_platform(meta, "textureCompression", COMPRESSION_NONE);
    }
}

static void edit_meta(const vb_output *output, vb_text *meta)
{
    bool is_target = output->target == &vb_unity;
    bool is_asset = vb_output_is(output, "asset");
    if (vb_output_is(output, "vf"))
        return;
    if (is_target && meta->length == 0)
        start_meta(output->path, is_asset ? native_importer : texture_importer, meta);
    if (is_asset) {
        int64_t class = output->volume.size.axis[2] > 1 ? VB_UNITY_TEXTURE_3D : VB_UNITY_TEXTURE_2D;
        set(meta, "NativeFormatImporter", 2, "mainObjectFileID", class * VB_UNITY_IDS_PER_CLASS);
        return;
    }
    // Scripts often leave a .meta with only a guid.
    if (is_target && vb_unity_value(meta->data, "guid") && !strstr(meta->data, "Importer:"))
        vb_text_printf(meta, "%s%s", meta->data[meta->length - 1] == '\n' ? "" : "\n",
                       texture_importer);
    if (is_target)
        set_importer(output, meta);
    follow_atlas(output, meta);
}

static void advise_atlas(const vb_output *output, vb_text *advice)
{
    char *path = vb_string_printf("%s%s", output->path, vb_unity.settings);
    vb_text meta = {0};
    vb_engine_read_settings(path, &meta, &(vb_error){0});
    vb_text_printf(advice, "Keep %s beside the image: Unity then imports %s that repeats.\n",
                   vb_path_base_name(path), output->volume.srgb ? "sRGB colour" : "linear data");
    if (has_chosen_compression(&meta))
        vb_text_printf(advice, "Your Compression stays, and is lossy; None keeps every value.\n");
    vb_engine_advise_frames(output, advice);
    if (vb_output_is_deep(output))
        vb_text_printf(
            advice,
            "Unity counts an image's rows from the bottom: where up matters, add --flip y.\n");
    vb_text_free(&meta);
    free(path);
}

static void advise(const vb_output *output, vb_text *advice)
{
    const char *name = vb_path_base_name(output->path);
    if (vb_output_is(output, "asset"))
        vb_text_printf(advice,
                       "Unity loads %s as a Texture%s that repeats, with no import settings. Its "
                       ".meta has the guid.\n",
                       name, output->volume.size.axis[2] > 1 ? "3D" : "2D");
    else if (vb_output_is(output, "vf"))
        vb_text_printf(advice,
                       "Unity imports %s if the project has the Visual Effect Graph. Its Output "
                       "Format: Float keeps every value.\n",
                       name);
    else
        advise_atlas(output, advice);
}

const vb_target vb_unity = {
    "unity",         routes, .most_voxels = 2048, .settings = ".meta", .edit_settings = edit_meta,
    .advise = advise};
