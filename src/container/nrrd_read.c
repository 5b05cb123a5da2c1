// Reads NRRD, attached or detached, after Teem's "Definition of NRRD File Format".
#include "base/memory.h"
#include "container/file_layout.h"
#include "container/nrrd.h"
#include "container/table.h"

#include <stb_ds.h>
#include <stdlib.h>
#include <string.h>

static const char *const type_names[] = {
    [VB_U8] = "|uchar|unsigned char|uint8|uint8_t|",
    [VB_U16] = "|ushort|unsigned short|unsigned short int|uint16|uint16_t|",
    [VB_F32] = "|float|",
    [VB_I8] = "|signed char|int8|int8_t|",
    [VB_I16] = "|short|short int|signed short|signed short int|int16|int16_t|",
    [VB_I32] = "|int|signed int|int32|int32_t|",
    [VB_U32] = "|uint|unsigned int|uint32|uint32_t|",
    [VB_I64] =
        "|longlong|long long|long long int|signed long long|signed long long int|int64|int64_t|",
    [VB_U64] = "|ulonglong|unsigned long long|unsigned long long int|uint64|uint64_t|",
    [VB_F64] = "|double|",
};

typedef struct {
    vb_file_layout stored;
    vb_nrrd_header header;
    vb_scanner scanner; // ends up where the data starts
    vb_scalar type;
} nrrd;

static bool is_text(const nrrd *self)
{
    return vb_nrrd_field_is(&self->header, VB_NRRD_ENCODING, "|ascii|text|txt|");
}

static bool read_pixel_format(nrrd *self, unsigned components, vb_error *error)
{
    vb_scalar scalar = VB_U8;
    while (scalar <= VB_F64 && !vb_nrrd_field_is(&self->header, VB_NRRD_TYPE, type_names[scalar]))
        scalar++;
    if (scalar > VB_F64)
        return vb_nrrd_fail(&self->header, VB_NRRD_TYPE, "is not a type of number", error);
    self->type = scalar;
    self->stored.encoding =
        vb_pixel_format_rgba(is_text(self) ? VB_MIN(scalar, VB_F32) : scalar, components);
    if (is_text(self) || vb_scalar_bytes(scalar) == 1)
        return true;
    self->stored.encoding.big_endian = vb_nrrd_field_is(&self->header, VB_NRRD_ENDIAN, "|big|");
    return vb_nrrd_field_is(&self->header, VB_NRRD_ENDIAN, "|big|little|") ||
           vb_nrrd_fail(&self->header, VB_NRRD_ENDIAN, "must be little or big", error);
}

static bool kind_is(const vb_nrrd_header *header, unsigned axis, const char *names)
{
    return vb_nrrd_word_is(header, VB_NRRD_KINDS, axis, names);
}

// How clearly the header says that an axis holds channels; 0 for not at all.
static unsigned channel_evidence(const vb_nrrd_header *header, unsigned axis)
{
    if (kind_is(header, axis, "|domain|space|"))
        return 0;
    if (vb_nrrd_word(header, VB_NRRD_KINDS, axis).length &&
        !kind_is(header, axis, "|time|none|?\?\?|"))
        return 3;
    if (vb_nrrd_word_is(header, VB_NRRD_DIRECTIONS, axis, "|none|"))
        return 2;
    return header->dimension == 4 && (kind_is(header, axis, "|time|") ||
                                      vb_nrrd_word_is(header, VB_NRRD_SPACINGS, axis, "|nan|"));
}

// `dimension` if there is none. Of four axes one has to be it, and the first is usual.
static unsigned find_channel_axis(const vb_nrrd_header *header)
{
    unsigned found = header->dimension == 4 ? 0 : header->dimension;
    unsigned best = 0;
    for (unsigned axis = 0; header->dimension > 1 && axis < header->dimension; axis++)
        if (channel_evidence(header, axis) > best &&
            (header->dimension == 4 || header->sizes[axis] <= 4)) {
            best = channel_evidence(header, axis);
            found = axis;
        }
    return found;
}

// Plain "vector" is also what tools call any list of channels, so it counts only for three signed
// ones.
static bool holds_vectors(const nrrd *self, unsigned axis, int64_t channels)
{
    if (kind_is(&self->header, axis, "|vector|"))
        return channels == 3 && self->stored.encoding.scalar > VB_U16;
    return (channels == 2 || channels == 3) &&
           kind_is(&self->header, axis,
                   "|2-vector|3-vector|covariant-vector|normal|3-gradient|3-normal|");
}

static bool read_shape(nrrd *self, vb_error *error)
{
    const vb_nrrd_header *header = &self->header;
    unsigned channel_axis = find_channel_axis(header);
    int64_t channels = channel_axis < header->dimension ? header->sizes[channel_axis] : 1;
    if (channels < 1 || channels > 4)
        return vb_nrrd_fail(&self->header, VB_NRRD_SIZES,
                            "must have 1 to 4 channels, first or on the axis that 'kinds' marks; "
                            "`unu slice` can take one volume from a series",
                            error);
    uint64_t size[3] = {1, 1, 1};
    for (unsigned axis = 0; axis < header->dimension; axis++)
        if (axis != channel_axis)
            size[axis - (axis > channel_axis)] = (uint64_t)header->sizes[axis];
    vb_file_layout *stored = &self->stored;
    if (!read_pixel_format(self, (unsigned)channels, error) ||
        !vb_file_layout_set_size(stored, size, 1, error))
        return false;
    if (channels > 1 && channel_axis > 0)
        stored->planar_rows = (channel_axis > 1 ? size[1] : 1) * (channel_axis > 2 ? size[2] : 1);
    if (holds_vectors(self, channel_axis, channels))
        stored->volume.vectors.count = (unsigned)channels;
    return (!header->vectors || vb_file_layout_set_vectors(stored, header->vectors, error)) &&
           vb_nrrd_read_space(header, channel_axis, &stored->volume.space, error);
}

static bool open_data_file(nrrd *self, vb_error *error)
{
    const char *name = self->header.fields[VB_NRRD_DATA_FILE];
    if (!name)
        return true;
    if (vb_nrrd_word_is(&self->header, VB_NRRD_DATA_FILE, 0, "|LIST|") ||
        (strchr(name, '%') && strchr(name, ' ')))
        return vb_nrrd_fail(&self->header, VB_NRRD_DATA_FILE,
                            "names several files; `unu save` can join them", error);
    char *path = vb_path_beside(vb_file_path(self->stored.file), name);
    vb_file *file = vb_file_open(strcmp(path, "-") == 0 ? "./-" : path, error);
    free(path);
    if (!file)
        return false;
    self->stored.file = file;
    self->stored.owns_file = true;
    arrput(self->stored.data_files, vb_string_printf("%s", vb_file_path(file)));
    self->scanner = (vb_scanner){.file = file};
    return true;
}

static bool skip_lines(nrrd *self, vb_error *error)
{
    int64_t lines = 0;
    if (!vb_nrrd_integers(&self->header, VB_NRRD_LINE_SKIP, &lines, 1, error))
        return false;
    vb_text line = {0};
    bool ok = true;
    for (uint64_t size = vb_file_size(self->scanner.file);
         ok && lines > 0 && self->scanner.offset < size; lines--)
        ok = vb_scanner_line(&self->scanner, &line, error);
    vb_text_free(&line);
    return ok;
}

static bool place_data(nrrd *self, int64_t byte_skip, vb_error *error)
{
    vb_file_layout *stored = &self->stored;
    uint64_t bytes = vb_level_bytes(&stored->volume, 0);
    vb_extent data = {self->scanner.offset, vb_file_size(stored->file) - self->scanner.offset};
    uint64_t skip = (uint64_t)byte_skip;
    if (vb_nrrd_field_is(&self->header, VB_NRRD_ENCODING, "|raw|")) {
        if (byte_skip < 0) // the data is the end of the file
            skip = data.size - VB_MIN(bytes, data.size);
        stored->levels[0] = vb_place_level(&stored->volume, 0, data.offset + skip, 0, 0);
        return true;
    }
    if (!is_text(self) && !vb_nrrd_field_is(&self->header, VB_NRRD_ENCODING, "|gzip|gz|"))
        return vb_nrrd_fail(&self->header, VB_NRRD_ENCODING,
                            "must be raw, gzip or ascii; `unu save` can change it", error);
    if (byte_skip < 0)
        return vb_nrrd_fail(&self->header, VB_NRRD_BYTE_SKIP, "can be -1 only for raw data", error);
    if (is_text(self) ? bytes / vb_scalar_bytes(stored->encoding.scalar) + skip > data.size
                      : !vb_compression_plausible(VB_DEFLATE, data.size, skip + bytes))
        return vb_read_fail(stored->file, error,
                            "it is cut short: %" PRIu64 " bytes of data are too few for its sizes",
                            data.size);
    stored->cache.decoder =
        is_text(self)
            ? vb_number_decoder_create(stored->file, data.offset + skip, self->type, error)
            : vb_decompressor_create(stored->file, VB_DEFLATE, &data, 1, error);
    stored->levels[0] = vb_place_level(&stored->volume, 0, is_text(self) ? 0 : skip, 0, 0);
    stored->cache.streams[0].size = stored->levels[0].offset + bytes;
    return stored->cache.decoder != NULL;
}

vb_source *vb_nrrd_read(vb_file *file, const vb_layout *layout, vb_error *error)
{
    (void)layout;
    nrrd self = {.stored.file = file, .scanner.file = file};
    int64_t byte_skip = 0;
    bool parsed = vb_nrrd_header_read(&self.header, &self.scanner, error) &&
                  read_shape(&self, error) &&
                  vb_nrrd_integers(&self.header, VB_NRRD_BYTE_SKIP, &byte_skip, 1, error) &&
                  open_data_file(&self, error) && skip_lines(&self, error) &&
                  place_data(&self, byte_skip, error);
    self.stored.recipe = self.header.recipe;
    self.header.recipe = NULL;
    vb_nrrd_header_free(&self.header);
    return vb_file_layout_open(&self.stored, parsed, error);
}
