#include "container/unsupported.h"

#include "base/memory.h"
#include "container/table.h"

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
    {"a BMP image", save_png, AT(6, "\0\0\0\0\x36\0\0\0\x28\0\0\0")},
    {"an OpenEXR image", save_png, AT(0, "v/1\x01")},
    {"a Radiance HDR image", save_png, AT(0, "#?RADIANCE\n")},
    {"a PVR texture", "save it uncompressed as KTX or DDS", AT(0, "PVR\x03")},
    {"an ASTC texture", "decode it with `astcenc -dl`", AT(0, "\x13\xAB\xA1\x5C")},
    {"a Basis Universal texture", "decode it with `basisu -unpack`", AT(0, "sB\x13\0")},
    {"an OpenVDB file", "export a dense grid as raw voxels or NRRD", AT(0, " BDV\0\0\0\0")},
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
