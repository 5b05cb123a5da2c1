#include "container/scanner.h"

#include "base/memory.h"
#include "container/table.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { END = -1, FAILED = -2 };

static int next_character(vb_scanner *scanner, vb_error *error)
{
    if (scanner->at == scanner->filled) {
        uint64_t size = vb_file_size(scanner->file);
        if (scanner->offset >= size)
            return END;
        scanner->at = 0;
        scanner->filled = VB_MIN(sizeof scanner->buffer, size - scanner->offset);
        if (!vb_file_read(scanner->file, scanner->offset, scanner->buffer, scanner->filled, error))
            return FAILED;
    }
    scanner->offset++;
    return scanner->buffer[scanner->at++];
}

bool vb_scanner_line(vb_scanner *scanner, vb_text *line, vb_error *error)
{
    line->length = 0;
    vb_text_append(line, "", 0);
    int c = next_character(scanner, error);
    for (; c >= 0 && c != '\n'; c = next_character(scanner, error)) {
        if (scanner->offset > VB_MAX_METADATA)
            return vb_read_fail(scanner->file, error, "its header does not end within %u MiB",
                                VB_MAX_METADATA >> 20);
        if (c != '\r')
            vb_text_append(line, &(char){(char)c}, 1);
    }
    return c != FAILED;
}

typedef struct {
    vb_decoder decoder;
    vb_scanner scanner;
    uint64_t start;
    vb_scalar scalar;
    uint32_t value; // the bytes of the last number that have not been given yet
    unsigned bytes_left;
} number_decoder;

static bool number_start(vb_decoder *decoder, unsigned stream, vb_error *error)
{
    (void)stream, (void)error;
    number_decoder *self = (number_decoder *)decoder;
    self->scanner = (vb_scanner){.file = self->scanner.file, .offset = self->start};
    self->bytes_left = 0;
    return true;
}

static bool fits(vb_scalar scalar, const char *word)
{
    if (scalar == VB_F32 || scalar == VB_F64)
        return true;
    bool is_signed = scalar == VB_I8 || scalar == VB_I16 || scalar == VB_I32 || scalar == VB_I64;
    double limit = ldexp(1, 8 * (int)vb_scalar_bytes(scalar) - is_signed);
    double number = strtod(word, NULL);
    return number == floor(number) && number >= (is_signed ? -limit : 0) && number <= limit - 1;
}

static bool scan_number(number_decoder *self, vb_error *error)
{
    char word[128] = {0};
    size_t length = 0;
    int c = 0;
    while (length + 1 < sizeof word && (c = next_character(&self->scanner, error)) >= 0) {
        if (!isspace(c) && c != ',')
            word[length++] = (char)c;
        else if (length > 0)
            break;
    }
    if (c == FAILED || length == 0)
        return vb_read_fail(self->scanner.file, error, "it is cut short: numbers are missing");
    char *end;
    float number = strtof(word, &end);
    if (end != word + length || length + 1 == sizeof word || !fits(self->scalar, word))
        return vb_read_fail(self->scanner.file, error,
                            "the word before byte %" PRIu64 " is not a number of its type",
                            self->scanner.offset);
    self->bytes_left = vb_scalar_bytes(VB_MIN(self->scalar, VB_F32));
    if (self->scalar >= VB_F32)
        memcpy(&self->value, &number, sizeof number);
    else
        self->value = (uint32_t)number;
    return true;
}

static bool number_next(vb_decoder *decoder, uint8_t *bytes, size_t size, bool last,
                        vb_error *error)
{
    (void)last;
    number_decoder *self = (number_decoder *)decoder;
    for (size_t i = 0; i < size; i++, self->bytes_left--, self->value >>= 8) {
        if (self->bytes_left == 0 && !scan_number(self, error))
            return false;
        bytes[i] = (uint8_t)self->value;
    }
    return true;
}

static void number_destroy(vb_decoder *decoder)
{
    free(decoder);
}

vb_decoder *vb_number_decoder_create(vb_file *file, uint64_t offset, vb_scalar scalar,
                                     vb_error *error)
{
    number_decoder *self = vb_allocate(1, sizeof *self, error);
    if (!self)
        return NULL;
    *self = (number_decoder){.decoder = {number_start, number_next, number_destroy},
                             .scanner.file = file,
                             .start = offset,
                             .scalar = scalar};
    return &self->decoder;
}
