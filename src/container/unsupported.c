#include "container/unsupported.h"

#include "base/memory.h"
#include "container/table.h"

#include <stdio.h>
#include <string.h>

#define AT(offset, bytes) offset, bytes, sizeof(bytes) - 1

static const char save_png[] = "save it as PNG, which keeps up to 16 bits";
static const char save_nrrd[] = "save it as NRRD, as 3D Slicer and ParaView can";
static const char unpack[] = "unpack it first";

// Presets are told from volumes by this table too, so no signature may be likely in YAML.
static const vb_unsupported_file files[] = {
    {"a TIFF image", save_png, AT(0, "II*\0")},
    {"a TIFF image", save_png, AT(0, "MM\0*")},
    {"a BigTIFF image", save_png, AT(0, "II+\0")},
    {"a BigTIFF image", save_png, AT(0, "MM\0+")},
    {"a WebP image", save_png, AT(8, "WEBPVP8")},
    {"a Photoshop document (PSD)", save_png, AT(0, "8BPS")},
    {"a GIMP document (XCF)", save_png, AT(0, "gimp xcf ")},
    {"a GIF image", save_png, AT(0, "GIF87a")},
    {"a GIF image", save_png, AT(0, "GIF89a")},
    {"an AVIF image", save_png, AT(4, "ftypavif")},
    {"a HEIF image", save_png, AT(4, "ftypheic")},
    {"a HEIF image", save_png, AT(4, "ftypmif1")},
    {"a JPEG 2000 image", save_png, AT(0, "\0\0\0\x0CjP  ")},
    {"a JPEG XL image", save_png, AT(0, "\0\0\0\x0CJXL ")},
    {"a QOI image", save_png, AT(0, "qoif")},
    {"a Radiance HDR image", "save it as EXR", AT(0, "#?RADIANCE\n")},
    {"a PVR texture", "save it uncompressed as KTX or DDS", AT(0, "PVR\x03")},
    {"an ASTC texture", "decode it with `astcenc -dl`", AT(0, "\x13\xAB\xA1\x5C")},
    {"a Basis Universal texture", "decode it with `basisu -unpack`", AT(0, "sB\x13\0")},
    {"an OpenVDB file",
     "it only writes them, so bake the preset again, or export a dense grid as raw voxels or NRRD",
     AT(0, VB_VDB_SIGNATURE)},
    {"a NanoVDB file", "export a dense grid as raw voxels or NRRD", AT(0, "NanoVDB")},
    {"a DICOM file", save_nrrd, AT(127, "\0DICM")},
    {"a NIfTI file", save_nrrd, AT(344, "n+1\0")},
    {"a VTK file", save_nrrd, AT(0, "# vtk DataFile Version")},
    {"an HDF5 file", "export the data set as raw voxels or NRRD", AT(0, "\x89HDF\r\n")},
    {"a NumPy array", "write its raw voxels with `tofile`", AT(0, "\x93NUMPY")},
    {"a gzip archive", unpack, AT(0, "\x1F\x8B\x08")},
    {"a zstd archive", unpack, AT(0, "\x28\xB5\x2F\xFD")},
    {"a ZIP archive", unpack, AT(0, "PK\x03\x04")},
    {"a Git LFS pointer", "fetch the file itself with `git lfs pull`",
     AT(0, "version https://git-lfs")},
};

const vb_unsupported_file *vb_unsupported_file_for(const void *start, size_t size)
{
    for (const vb_unsupported_file *file = files; file < files + VB_COUNT(files); file++)
        if (size >= file->offset + file->signature_size &&
            memcmp((const char *)start + file->offset, file->signature, file->signature_size) == 0)
            return file;
    return NULL;
}

// clang-format off
static const struct {
    const char *name;
    struct { uint32_t first, count; } codes[VB_FOUR_CC]; // DXGI, Vulkan, OpenGL
} formats[] = {
    {"signed BC4",          {{81, 1},  {140, 1},  {0x8DBC, 1}}},
    {"signed BC5",          {{84, 1},  {142, 1},  {0x8DBE, 1}}},
    {"BC6H",                {{94, 3},  {143, 2},  {0x8E8E, 2}}},
    {"BC7",                 {{97, 3},  {145, 2},  {0x8E8C, 2}}},
    {"ETC1",                {{0, 0},   {0, 0},    {0x8D64, 1}}},
    {"ETC2",                {{0, 0},   {147, 6},  {0x9274, 6}}},
    {"EAC",                 {{0, 0},   {153, 4},  {0x9270, 4}}},
    {"ASTC",                {{133, 55}, {157, 28}, {0x93B0, 58}}},
    {"PVRTC",               {{0, 0},   {1000054000, 8}, {0x8C00, 4}}},
    {"packed 4:4:4:4",      {{115, 1}, {2, 2},    {0x8056, 1}}},
    {"packed 5:6:5",        {{85, 1},  {4, 2},    {0x8D62, 1}}},
    {"packed 5:5:5:1",      {{86, 1},  {6, 3},    {0x8057, 1}}},
    {"packed 10:10:10:2",   {{23, 3},  {58, 12},  {0x8059, 1}}},
    {"11:11:10 floats",     {{26, 1},  {122, 1},  {0x8C3A, 1}}},
    {"shared-exponent 9:9:9:5", {{67, 1}, {123, 1}, {0x8C3D, 1}}},
};
// clang-format on

static void name_format(vb_format_registry registry, uint32_t code, char *name, size_t size)
{
    char letters[sizeof code + 1] = {0};
    memcpy(letters, &code, sizeof code);
    if (registry == VB_FOUR_CC &&
        strspn(letters, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 ") == sizeof code)
        snprintf(name, size, "the format '%s'", letters);
    else if (registry == VB_FOUR_CC)
        snprintf(name, size, "Direct3D 9 format %u", code);
    else if (registry == VB_OPENGL)
        snprintf(name, size, "OpenGL format 0x%04X", code);
    else
        snprintf(name, size, "%s format %u", registry == VB_DXGI ? "DXGI" : "Vulkan", code);
    for (size_t i = 0; registry != VB_FOUR_CC && i < VB_COUNT(formats); i++)
        if (code - formats[i].codes[registry].first < formats[i].codes[registry].count)
            snprintf(name, size, "%s", formats[i].name);
}

bool vb_unsupported_format_fail(const vb_file *file, vb_format_registry registry, uint32_t code,
                                vb_error *error)
{
    char name[64];
    name_format(registry, code, name, sizeof name);
    bool is_dds = registry == VB_DXGI || registry == VB_FOUR_CC;
    return vb_read_fail(
        file, error,
        "it is in %s, which volbake does not read; save it uncompressed, with 8 or "
        "16 bits or a float for each channel%s",
        name, is_dds ? ", as `texconv -f R8G8B8A8_UNORM` or `-f R16G16B16A16_FLOAT` does" : "");
}
