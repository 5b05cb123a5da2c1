// The table of containers.
#include "base/memory.h"
#include "container/table.h"

#include <string.h>
#include <strings.h>

#define UNORM (VB_HOLDS_UNORM8 | VB_HOLDS_UNORM16)
#define FLOATS (VB_HOLDS_HALF | VB_HOLDS_FLOAT)
#define ANY_FORMAT (UNORM | FLOATS | VB_HOLDS_BC)

// clang-format off
const vb_container vb_containers[] = {
    {.name = "raw", .also = {"bin", "bytes", "dat"}, .title = "raw",
     .flags = ANY_FORMAT | VB_HOLDS_MIPS | VB_TAKES_ALIGN,
     .check = vb_raw_check, .write = vb_raw_write, .read = vb_raw_read},
    {.name = "ktx2", .title = "KTX 2", .signature = VB_KTX2_SIGNATURE,
     .flags = ANY_FORMAT | VB_HOLDS_MIPS | VB_LABELS_SRGB | VB_TAKES_ZSTD,
     .check = vb_ktx2_check, .write = vb_ktx2_write, .read = vb_ktx2_read},
    {.name = "ktx", .title = "KTX 1", .signature = VB_KTX1_SIGNATURE,
     .flags = UNORM | FLOATS | VB_HOLDS_MIPS | VB_LABELS_SRGB_RGBA8,
     .check = vb_ktx1_check, .write = vb_ktx1_write, .read = vb_ktx1_read},
    {.name = "dds", .title = "DDS", .signature = VB_DDS_SIGNATURE,
     .flags = ANY_FORMAT | VB_HOLDS_MIPS | VB_LABELS_SRGB_RGBA8,
     .write = vb_dds_write, .read = vb_dds_read},
    {.name = "nrrd", .title = "NRRD", .signature = VB_NRRD_SIGNATURE,
     .flags = UNORM | VB_HOLDS_FLOAT | VB_HOLDS_SPACE,
     .write = vb_nrrd_write, .read = vb_nrrd_read},
    {.name = "nhdr", .title = "NRRD", .signature = VB_NRRD_SIGNATURE,
     .flags = UNORM | VB_HOLDS_FLOAT | VB_HOLDS_SPACE, .data_path = vb_nhdr_data_path,
     .check = vb_nhdr_check, .write = vb_nhdr_write, .read = vb_nrrd_read},
    {.name = "png", .title = "PNG", .signature = VB_PNG_SIGNATURE,
     .flags = UNORM | VB_LABELS_SRGB | VB_TAKES_COLUMNS,
     .check = vb_atlas_check, .write = vb_png_write, .read = vb_png_read},
    {.name = "jpg", .also = {"jpeg"}, .title = "JPEG", .signature = VB_JPEG_SIGNATURE,
     .flags = VB_TAKES_COLUMNS,
     .read = vb_jpeg_read},
    {.name = "bmp", .title = "BMP", .recognise = vb_bmp_recognise,
     .flags = VB_TAKES_COLUMNS,
     .read = vb_bmp_read},
    {.name = "exr", .title = "EXR", .signature = VB_EXR_SIGNATURE,
     .flags = FLOATS | VB_TAKES_COLUMNS,
     .check = vb_atlas_check, .write = vb_exr_write, .read = vb_exr_read},
    {.name = "ctex3d", .title = "Godot texture", .signature = VB_CTEX3D_SIGNATURE,
     .flags = ANY_FORMAT | VB_HOLDS_MIPS,
     .check = vb_ctex3d_check, .write = vb_ctex3d_write, .read = vb_ctex3d_read},
    {.name = "ctex", .title = "Godot texture", .signature = VB_CTEX_SIGNATURE,
     .flags = ANY_FORMAT | VB_HOLDS_MIPS | VB_TAKES_COLUMNS,
     .check = vb_ctex_check, .write = vb_ctex_write, .read = vb_ctex_read},
    {.name = "asset", .title = "Unity text asset", .recognise = vb_asset_recognise,
     .flags = ANY_FORMAT | VB_HOLDS_MIPS | VB_LABELS_SRGB_RGBA8,
     .check = vb_asset_check, .write = vb_asset_write, .read = vb_asset_read},
    {.name = "vf", .title = "VF", .recognise = vb_vf_recognise,
     .flags = UNORM | FLOATS | VB_IS_FIELD | VB_IS_ONE_FIELD,
     .write = vb_vf_write, .read = vb_vf_read},
    {.name = "fga", .title = "FGA", .recognise = vb_fga_recognise,
     .flags = UNORM | FLOATS | VB_HOLDS_SPACE | VB_IS_FIELD | VB_IS_ONE_FIELD,
     .check = vb_fga_check, .write = vb_fga_write, .read = vb_fga_read},
    {.name = "vdb", .title = "OpenVDB",
     .flags = UNORM | FLOATS | VB_HOLDS_SPACE | VB_IS_FIELD,
     .check = vb_vdb_check, .write = vb_vdb_write},
    // Last, since it has the least to be known by.
    {.name = "tga", .title = "TGA", .recognise = vb_tga_recognise,
     .flags = VB_HOLDS_UNORM8 | VB_TAKES_COLUMNS,
     .check = vb_atlas_check, .write = vb_tga_write, .read = vb_tga_read},
};
// clang-format on
const size_t vb_container_count = VB_COUNT(vb_containers);

static bool has_extension(const vb_container *kind, const char *extension)
{
    for (size_t i = 0; i < VB_COUNT(kind->also) && kind->also[i]; i++)
        if (strcasecmp(extension, kind->also[i]) == 0)
            return true;
    return strcasecmp(extension, kind->name) == 0;
}

const vb_container *vb_container_with_extension(const char *extension)
{
    for (size_t i = 0; i < vb_container_count; i++)
        if (has_extension(&vb_containers[i], extension))
            return &vb_containers[i];
    return NULL;
}

const vb_container *vb_container_for_path(const char *path)
{
    const char *dot = strrchr(vb_path_base_name(path), '.');
    return dot ? vb_container_with_extension(dot + 1) : VB_RAW_CONTAINER;
}

const vb_container *vb_container_for_start(const void *start, size_t size)
{
    for (const vb_container *kind = vb_containers; kind < vb_containers + vb_container_count;
         kind++)
        if (kind->recognise ? kind->recognise(start, size)
                            : kind->signature && size >= strlen(kind->signature) &&
                                  memcmp(start, kind->signature, strlen(kind->signature)) == 0)
            return kind;
    return NULL;
}

const char *vb_container_name(const char *path)
{
    const vb_container *kind = vb_container_for_path(path);
    return kind ? kind->name : NULL;
}

vb_component vb_default_component(const char *path)
{
    const vb_container *kind = vb_container_for_path(path);
    return !kind || kind->flags & VB_HOLDS_FLOAT ? VB_FLOAT : VB_UNORM8;
}
