// The table of containers.
#include "base/memory.h"
#include "container/table.h"

#include <string.h>
#include <strings.h>

#define ANY_FORMAT (VB_HOLDS_HALF | VB_HOLDS_FLOAT | VB_HOLDS_BC)

// clang-format off
const vb_container vb_containers[] = {
    {.name = "raw", .also = "bin", .title = "raw",
     .flags = ANY_FORMAT | VB_HOLDS_MIPS | VB_TAKES_ALIGN,
     .check = vb_raw_check, .write = vb_raw_write, .read = vb_raw_read},
    {.name = "ktx2", .title = "KTX 2", .signature = VB_KTX2_SIGNATURE,
     .flags = ANY_FORMAT | VB_HOLDS_MIPS | VB_LABELS_SRGB | VB_TAKES_ZSTD,
     .check = vb_ktx2_check, .write = vb_ktx2_write, .read = vb_ktx2_read},
    {.name = "ktx", .title = "KTX 1", .signature = VB_KTX1_SIGNATURE,
     .flags = VB_HOLDS_HALF | VB_HOLDS_FLOAT | VB_HOLDS_MIPS | VB_LABELS_SRGB_RGBA8,
     .check = vb_ktx1_check, .write = vb_ktx1_write, .read = vb_ktx1_read},
    {.name = "dds", .title = "DDS", .signature = VB_DDS_SIGNATURE,
     .flags = ANY_FORMAT | VB_HOLDS_MIPS | VB_LABELS_SRGB_RGBA8,
     .write = vb_dds_write, .read = vb_dds_read},
    {.name = "nrrd", .title = "NRRD", .signature = VB_NRRD_SIGNATURE,
     .flags = VB_HOLDS_FLOAT | VB_HOLDS_SPACE,
     .write = vb_nrrd_write, .read = vb_nrrd_read},
    {.name = "nhdr", .title = "NRRD", .signature = VB_NRRD_SIGNATURE,
     .flags = VB_HOLDS_FLOAT | VB_HOLDS_SPACE, .data_path = vb_nhdr_data_path,
     .check = vb_nhdr_check, .write = vb_nhdr_write, .read = vb_nrrd_read},
    {.name = "png", .title = "PNG", .signature = VB_PNG_SIGNATURE,
     .flags = VB_LABELS_SRGB | VB_TAKES_COLUMNS,
     .check = vb_png_check, .write = vb_png_write, .read = vb_png_read},
    {.name = "jpg", .also = "jpeg", .title = "JPEG", .signature = VB_JPEG_SIGNATURE,
     .flags = VB_TAKES_COLUMNS,
     .read = vb_jpeg_read},
};
// clang-format on
const size_t vb_container_count = VB_COUNT(vb_containers);

const vb_container *vb_container_for_path(const char *path)
{
    const char *dot = strrchr(vb_path_base_name(path), '.');
    if (!dot)
        return VB_RAW_CONTAINER;
    for (const vb_container *kind = vb_containers; kind < vb_containers + vb_container_count;
         kind++)
        if (strcasecmp(dot + 1, kind->name) == 0 ||
            (kind->also && strcasecmp(dot + 1, kind->also) == 0))
            return kind;
    return NULL;
}

const vb_container *vb_container_for_start(const void *start, size_t size)
{
    for (const vb_container *kind = vb_containers; kind < vb_containers + vb_container_count;
         kind++)
        if (kind->signature && size >= strlen(kind->signature) &&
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
