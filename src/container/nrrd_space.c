// The fields of a NRRD header that place its voxels in the world.
#include "base/memory.h"
#include "container/nrrd.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_DIMENSIONS = 4 }; // of a NRRD space; the fourth is time, which a volume does not keep

static const double identity[3][3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

static bool is_identity(const double matrix[3][3], unsigned size)
{
    for (unsigned row = 0; row < VB_MIN(size, 3); row++)
        for (unsigned column = 0; column < VB_MIN(size, 3); column++)
            if (matrix[row][column] != identity[row][column])
                return false;
    return true;
}

static bool is_zero(const double vector[3])
{
    return vector[0] == 0 && vector[1] == 0 && vector[2] == 0;
}

// Reads a word like "(0.5, 0, 0)", and sets *count to its length. Changes nothing for a word that
// is missing, "none", or a vector of NaNs.
static bool read_vector(const vb_nrrd_header *header, vb_nrrd_field field, unsigned index,
                        double vector[3], unsigned *count, vb_error *error)
{
    vb_nrrd_token word = vb_nrrd_word(header, field, index);
    if (word.length == 0 || vb_nrrd_word_is(header, field, index, "|none|"))
        return true;
    double numbers[MOST_DIMENSIONS] = {0};
    bool finite = true;
    const char *at = word.text;
    unsigned found = 0;
    for (; found < MOST_DIMENSIONS && *at == (found ? ',' : '('); found++) {
        char *end;
        numbers[found] = strtod(at + 1, &end);
        if (end == at + 1)
            break;
        finite = finite && isfinite(numbers[found]);
        at = end + strspn(end, " \t");
    }
    if (found == 0 || *at != ')')
        return vb_nrrd_fail(header, field, "has something that is not a vector like (1,0,0)",
                            error);
    if (finite) {
        memcpy(vector, numbers, 3 * sizeof *numbers);
        *count = VB_MIN(found, 3);
    }
    return true;
}

// NaN where the header gives none.
static double number_at(const vb_nrrd_header *header, vb_nrrd_field field, unsigned axis)
{
    const char *text = vb_nrrd_word(header, field, axis).text;
    char *end;
    double number = strtod(text, &end);
    return end == text ? NAN : number;
}

// The older way, with a spacing and a range for each axis. It becomes axis `to` of the space.
static void read_axis_range(const vb_nrrd_header *header, unsigned axis, unsigned to,
                            vb_space *space)
{
    bool on_nodes = vb_nrrd_word_is(header, VB_NRRD_CENTERS, axis, "|node|");
    double least = number_at(header, VB_NRRD_AXIS_MINS, axis);
    double spacing = number_at(header, VB_NRRD_SPACINGS, axis);
    if (!isfinite(spacing))
        spacing = (number_at(header, VB_NRRD_AXIS_MAXS, axis) - least) /
                  (double)(header->sizes[axis] - on_nodes);
    space->directions[to][to] = isfinite(spacing) && spacing != 0 ? spacing : 1;
    space->dimension = to + 1;
    if (isfinite(least)) {
        space->origin[to] = least + (on_nodes ? 0 : space->directions[to][to] / 2);
        space->has_origin = true;
    }
}

// Keeps them only if they are quoted, one for each dimension, and fit.
static void read_units(const vb_nrrd_header *header, unsigned channel_axis, vb_space *space)
{
    bool by_axis = !header->fields[VB_NRRD_SPACE_UNITS];
    vb_text units = {0};
    bool ok = true;
    for (unsigned i = 0; ok && i < space->dimension; i++) {
        vb_nrrd_token word = by_axis ? vb_nrrd_word(header, VB_NRRD_UNITS, i + (i >= channel_axis))
                                     : vb_nrrd_word(header, VB_NRRD_SPACE_UNITS, i);
        ok = word.length > 1 && word.text[0] == '"' && word.text[word.length - 1] == '"';
        vb_text_printf(&units, "%s%.*s", i ? " " : "", (int)word.length, word.text);
    }
    if (ok && units.length > 0 && units.length < sizeof space->units)
        memcpy(space->units, units.data, units.length + 1);
    vb_text_free(&units);
}

bool vb_nrrd_read_space(const vb_nrrd_header *header, unsigned channel_axis, vb_space *space,
                        vb_error *error)
{
    for (unsigned axis = 0; axis < header->dimension; axis++) {
        unsigned to = axis - (axis > channel_axis);
        if (axis == channel_axis)
            continue;
        if (!header->fields[VB_NRRD_DIRECTIONS])
            read_axis_range(header, axis, to, space);
        else if (!read_vector(header, VB_NRRD_DIRECTIONS, axis, space->directions[to],
                              &space->dimension, error))
            return false;
    }
    unsigned length = 0;
    if (!read_vector(header, VB_NRRD_ORIGIN, 0, space->origin, &length, error))
        return false;
    space->has_origin = space->has_origin || length > 0;
    space->dimension = VB_MAX(space->dimension, length);
    memcpy(space->frame, identity, sizeof identity);
    for (unsigned i = 0; i < 3; i++)
        if (!read_vector(header, VB_NRRD_FRAME, i, space->frame[i], &length, error))
            return false;
    if (space->dimension == 3 &&
        vb_nrrd_field_is(header, VB_NRRD_SPACE,
                         "|RAS|right-anterior-superior|LAS|left-anterior-superior|LPS|"
                         "left-posterior-superior|scanner-xyz|3D-right-handed|3D-left-handed|"))
        snprintf(space->name, sizeof space->name, "%s", header->fields[VB_NRRD_SPACE]);
    read_units(header, channel_axis, space);

    // Unit voxels are what a writer puts when it knows nothing.
    const vb_space *read = space;
    if (!read->has_origin && !read->name[0] && !read->units[0] &&
        is_identity(read->directions, read->dimension) && is_identity(read->frame, 3))
        *space = (vb_space){0};
    return true;
}

// With as few digits as bring each number back.
static void append_vector(const double vector[3], unsigned count, vb_text *header)
{
    for (unsigned i = 0; i < VB_MIN(count, 3); i++) {
        char number[32];
        for (int digits = 15; digits <= 17; digits++) {
            snprintf(number, sizeof number, "%.*g", digits, vector[i]);
            if (strtod(number, NULL) == vector[i])
                break;
        }
        vb_text_printf(header, "%s%s", i ? "," : " (", number);
    }
    vb_text_printf(header, ")");
}

void vb_nrrd_append_space(const vb_volume *volume, unsigned axes, vb_text *header)
{
    const vb_space *space = &volume->space;
    unsigned dimension = space->dimension ? space->dimension : axes;
    if (space->name[0])
        vb_text_printf(header, "space: %s\n", space->name);
    else
        vb_text_printf(header, "space dimension: %u\n", dimension);
    vb_text_printf(header, "space directions:%s", volume->format->channels > 1 ? " none" : "");
    for (unsigned i = 0; i < VB_MIN(axes, 3); i++) {
        const double *direction = space->dimension ? space->directions[i] : identity[i];
        if (is_zero(direction))
            vb_text_printf(header, " none");
        else
            append_vector(direction, dimension, header);
    }
    if (space->has_origin) {
        vb_text_printf(header, "\nspace origin:");
        append_vector(space->origin, dimension, header);
    }
    if (space->units[0])
        vb_text_printf(header, "\nspace units: %s", space->units);
    if (space->dimension && !is_identity(space->frame, dimension)) {
        vb_text_printf(header, "\nmeasurement frame:");
        for (unsigned i = 0; i < dimension; i++)
            append_vector(space->frame[i], dimension, header);
    }
    vb_text_printf(header, "\n");
}
