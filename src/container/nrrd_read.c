// Reads NRRD, attached or detached, after Teem's "Definition of NRRD File Format".
#include "base/memory.h"
#include "container/file_layout.h"
#include "container/scanner.h"
#include "container/table.h"

#include <ctype.h>
#include <stb_ds.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    TYPE,
    DIMENSION,
    SIZES,
    ENCODING,
    ENDIAN,
    KINDS,
    DIRECTIONS,
    DATA_FILE,
    LINE_SKIP,
    BYTE_SKIP,
    FIELD_COUNT
};

// The names that each goes by, between bars.
static const char *const field_names[FIELD_COUNT] = {
    "|type|",
    "|dimension|",
    "|sizes|",
    "|encoding|",
    "|endian|",
    "|kinds|",
    "|space directions|",
    "|data file|datafile|",
    "|line skip|lineskip|",
    "|byte skip|byteskip|",
};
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
    char *fields[FIELD_COUNT]; // NULL where the header has none
    vb_scanner scanner;        // ends up where the data starts
    vb_text line;
} nrrd;

static bool is_among(const char *names, const char *word, size_t length)
{
    for (const char *at = names; at && at[1]; at = strchr(at + 1, '|'))
        if (strcspn(at + 1, "|") == length && strncasecmp(at + 1, word, length) == 0)
            return true;
    return false;
}

static bool field_is(const nrrd *self, unsigned field, const char *names)
{
    return self->fields[field] && is_among(names, self->fields[field], strlen(self->fields[field]));
}

static bool first_word_is(const nrrd *self, unsigned field, const char *names)
{
    const char *value = self->fields[field];
    return value && is_among(names, value, strcspn(value, " \t"));
}

static char *unescaped(const char *text)
{
    static const char escapes[] = "\\nr";
    char *result = vb_string_printf("%s", text);
    char *to = result;
    for (; *text; text++) {
        const char *escape = text[0] == '\\' && text[1] ? strchr(escapes, text[1]) : NULL;
        *to++ = *(escape ? &"\\\n\r"[escape - escapes] : text);
        text += escape != NULL;
    }
    *to = '\0';
    return result;
}

static void take_line(nrrd *self, const char *line)
{
    const char *colon = strchr(line, ':');
    if (!colon || line[0] == '#')
        return;
    size_t name_length = (size_t)(colon - line);
    if (colon[1] == '=') {
        if (!self->stored.recipe && is_among("|" VB_RECIPE_KEY "|", line, name_length))
            self->stored.recipe = unescaped(colon + 2);
        return;
    }
    const char *value = colon + 1 + strspn(colon + 1, " \t");
    size_t length = strlen(value);
    while (length > 0 && isspace((unsigned char)value[length - 1]))
        length--;
    for (unsigned i = 0; i < FIELD_COUNT; i++)
        if (!self->fields[i] && is_among(field_names[i], line, name_length))
            self->fields[i] = vb_string_printf("%.*s", (int)length, value);
}

static bool fail_field(const nrrd *self, unsigned field, const char *problem, vb_error *error)
{
    const char *name = field_names[field] + 1;
    return vb_read_fail(self->scanner.file, error, "its field '%.*s' %s", (int)strcspn(name, "|"),
                        name, problem);
}

static bool read_header(nrrd *self, vb_error *error)
{
    do {
        if (!vb_scanner_line(&self->scanner, &self->line, error))
            return false;
        take_line(self, self->line.data);
    } while (self->line.length > 0);
    for (unsigned i = TYPE; i <= ENCODING; i++)
        if (!self->fields[i])
            return fail_field(self, i, "is missing", error);
    return true;
}

// A field of exactly `count` whole numbers. One that is missing leaves them as they are.
static bool read_numbers(const nrrd *self, unsigned field, int64_t *numbers, int64_t count,
                         vb_error *error)
{
    const char *at = self->fields[field];
    for (int64_t i = 0; at && i < count; i++) {
        char *end;
        numbers[i] = strtoll(at, &end, 10);
        if (end == at || numbers[i] < (field == BYTE_SKIP ? -1 : 0) || numbers[i] == INT64_MAX)
            return fail_field(self, field, "lacks a number, or has one out of range", error);
        at = end;
    }
    return !at || *at == '\0' || fail_field(self, field, "has more than it should", error);
}

static bool is_text(const nrrd *self)
{
    return field_is(self, ENCODING, "|ascii|text|txt|");
}

static bool read_pixel_format(nrrd *self, unsigned components, vb_error *error)
{
    vb_scalar scalar = VB_U8;
    while (scalar <= VB_F64 && !field_is(self, TYPE, type_names[scalar]))
        scalar++;
    if (scalar > VB_F64)
        return fail_field(self, TYPE, "is not a type of number", error);
    self->stored.encoding =
        vb_pixel_format_rgba(is_text(self) ? VB_MIN(scalar, VB_F32) : scalar, components);
    if (is_text(self) || vb_scalar_bytes(scalar) == 1)
        return true;
    self->stored.encoding.big_endian = field_is(self, ENDIAN, "|big|");
    return field_is(self, ENDIAN, "|big|little|") ||
           fail_field(self, ENDIAN, "must be little or big", error);
}

static bool read_shape(nrrd *self, vb_error *error)
{
    int64_t dimension = 0;
    int64_t sizes[5] = {1, 1, 1, 1, 1};
    if (!read_numbers(self, DIMENSION, &dimension, 1, error))
        return false;
    if (dimension < 1 || dimension > 4)
        return fail_field(self, DIMENSION, "must be 1 to 4", error);
    if (!read_numbers(self, SIZES, sizes, dimension, error))
        return false;
    bool marked =
        first_word_is(self, DIRECTIONS, "|none|") ||
        (self->fields[KINDS] && !first_word_is(self, KINDS, "|domain|space|time|none|?\?\?|"));
    bool has_channels = dimension == 4 || (dimension > 1 && marked && sizes[0] <= 4);
    if (has_channels && (sizes[0] < 1 || sizes[0] > 4))
        return fail_field(self, SIZES,
                          "must start with 1 to 4 channels; `unu permute` can move them there",
                          error);
    const int64_t *axes = sizes + has_channels;
    uint64_t size[3] = {(uint64_t)axes[0], (uint64_t)axes[1], (uint64_t)axes[2]};
    return read_pixel_format(self, has_channels ? (unsigned)sizes[0] : 1, error) &&
           vb_file_layout_set_size(&self->stored, size, 1, error);
}

static bool open_data_file(nrrd *self, vb_error *error)
{
    const char *name = self->fields[DATA_FILE];
    if (!name)
        return true;
    if (first_word_is(self, DATA_FILE, "|LIST|") || (strchr(name, '%') && strchr(name, ' ')))
        return fail_field(self, DATA_FILE, "names several files; `unu save` can join them", error);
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
    if (!read_numbers(self, LINE_SKIP, &lines, 1, error))
        return false;
    for (uint64_t size = vb_file_size(self->scanner.file); lines > 0 && self->scanner.offset < size;
         lines--)
        if (!vb_scanner_line(&self->scanner, &self->line, error))
            return false;
    return true;
}

static bool place_data(nrrd *self, int64_t byte_skip, vb_error *error)
{
    vb_file_layout *stored = &self->stored;
    uint64_t bytes = vb_level_bytes(&stored->volume, 0);
    vb_extent data = {self->scanner.offset, vb_file_size(stored->file) - self->scanner.offset};
    uint64_t skip = (uint64_t)byte_skip;
    if (field_is(self, ENCODING, "|raw|")) {
        if (byte_skip < 0) // the data is the end of the file
            skip = data.size - VB_MIN(bytes, data.size);
        stored->levels[0] = vb_place_level(&stored->volume, 0, data.offset + skip, 0, 0);
        return true;
    }
    if (!is_text(self) && !field_is(self, ENCODING, "|gzip|gz|"))
        return fail_field(self, ENCODING, "must be raw, gzip or ascii; `unu save` can change it",
                          error);
    if (byte_skip < 0)
        return fail_field(self, BYTE_SKIP, "can be -1 only for raw data", error);
    if (is_text(self) ? bytes / vb_scalar_bytes(stored->encoding.scalar) + skip > data.size
                      : !vb_compression_plausible(VB_DEFLATE, data.size, skip + bytes))
        return vb_read_fail(stored->file, error,
                            "it is cut short: %" PRIu64 " bytes of data are too few for its sizes",
                            data.size);
    stored->cache.decoder = is_text(self)
                                ? vb_number_decoder_create(stored->file, data.offset + skip,
                                                           stored->encoding.scalar, error)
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
    bool parsed = read_header(&self, error) && read_shape(&self, error) &&
                  read_numbers(&self, BYTE_SKIP, &byte_skip, 1, error) &&
                  open_data_file(&self, error) && skip_lines(&self, error) &&
                  place_data(&self, byte_skip, error);
    for (unsigned i = 0; i < FIELD_COUNT; i++)
        free(self.fields[i]);
    vb_text_free(&self.line);
    return vb_file_layout_open(&self.stored, parsed, error);
}
