// Channels that hold a vector, and how they follow --axes and --flip.
#include "base/memory.h"
#include "base/text.h"
#include "volume/volume.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define BLANKS " \t\r\n\"'"

static const char letters[] = "rgba";

// Steps over `word`, in any letter case, and over the blanks and quotes around it.
static bool take(const char **at, const char *word)
{
    const char *start = *at + strspn(*at, BLANKS);
    if (strncasecmp(start, word, strlen(word)) != 0)
        return false;
    start += strlen(word);
    *at = start + strspn(start, BLANKS);
    return true;
}

static bool take_run(const char **at, vb_vectors *vectors)
{
    static const char *const runs[] = {"rgb", "gba", "rg", "gb", "ba"};
    for (size_t i = 0; i < VB_COUNT(runs); i++)
        if (take(at, runs[i])) {
            vectors->first = (unsigned)(strchr(letters, runs[i][0]) - letters);
            vectors->count = (unsigned)strlen(runs[i]);
            return true;
        }
    return false;
}

static bool take_entry(const char **at, vb_vectors *vectors)
{
    if (take(at, "channels"))
        return take(at, ":") && take_run(at, vectors);
    if (!take(at, "zero") || !take(at, ":"))
        return false;
    char *end;
    vectors->zero = strtof(*at, &end);
    bool is_number = end != *at && isfinite(vectors->zero);
    *at = end;
    return is_number;
}

static bool take_map(const char **at, vb_vectors *vectors)
{
    while (take_entry(at, vectors)) {
        bool more = take(at, ",");
        if (take(at, "}"))
            return vectors->count > 0;
        if (!more)
            break;
    }
    return false;
}

bool vb_vectors_parse(const char *text, vb_vectors *vectors, vb_error *error)
{
    vb_vectors parsed = {0};
    const char *at = text;
    bool ok = take(&at, "{") ? take_map(&at, &parsed) : take(&at, "none") || take_run(&at, &parsed);
    if (!ok || *at)
        return vb_fail(error, VB_BAD_INPUT,
                       "'%s' does not name vectors: write none, two or three channels in a row "
                       "such as rgb, or {channels: rg, zero: 0.5}",
                       text);
    *vectors = parsed;
    return true;
}

char *vb_vectors_text(vb_vectors vectors)
{
    const char *run = letters + vectors.first;
    if (vectors.count == 0)
        return vb_string_printf("none");
    if (vectors.zero == 0)
        return vb_string_printf("%.*s", (int)vectors.count, run);
    return vb_string_printf("{channels: %.*s, zero: %.9g}", (int)vectors.count, run, vectors.zero);
}

bool vb_vectors_check_turn(const vb_volume *volume, vb_orientation orientation, vb_error *error)
{
    vb_vectors vectors = volume->vectors;
    int count = (int)vectors.count;
    const char *run = letters + vectors.first;
    if (count == 0 || vb_orientation_is_upright(orientation))
        return true;
    if (vectors.first + vectors.count > volume->format->channels)
        return vb_fail(error, VB_BAD_INPUT,
                       "cannot turn the vectors in %.*s: %s lacks some of those channels", count,
                       run, volume->format->name);
    if (count == 2 && orientation.axes[2] != 2)
        return vb_fail(error, VB_BAD_INPUT,
                       "cannot turn the vectors in %.*s: they have only x and y, and --axes moves "
                       "one of those to z; keep z last, or say that the vectors are none",
                       count, run);
    bool mirrors =
        orientation.flip[0] || orientation.flip[1] || (count == 3 && orientation.flip[2]);
    // 127/255 and 128/255 also stand for the middle.
    bool centred = fabsf(vectors.zero - 0.5F) < 1.0F / 255;
    if (mirrors && !centred && !vb_component_is_float(volume->format->component))
        return vb_fail(
            error, VB_BAD_INPUT,
            "cannot mirror the vectors in %.*s about %g: %s holds only 0..1; use a float "
            "format, or if they are biased, say that the vectors are {channels: %.*s, zero: 0.5}",
            count, run, vectors.zero, volume->format->name, count, run);
    return true;
}

// Takes and gives the bits of one component.
static inline uint32_t mirror(uint32_t bits, vb_component component, float zero)
{
    if (component == VB_UNORM8 || component == VB_UNORM16) {
        uint32_t one = component == VB_UNORM8 ? UINT8_MAX : UINT16_MAX;
        uint32_t twice_zero = (uint32_t)lrintf(2 * zero * (float)one);
        return VB_MIN(twice_zero - VB_MIN(bits, twice_zero), one);
    }
    if (zero == 0)
        return bits ^ (component == VB_HALF ? 0x8000U : 0x80000000U);
    if (component == VB_HALF)
        return vb_float_to_half(2 * zero - vb_half_to_float((uint16_t)bits));
    float value;
    memcpy(&value, &bits, sizeof value);
    value = 2 * zero - value;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline void turn(const vb_volume *volume, vb_orientation orientation, uint8_t *voxels,
                        size_t count, size_t bytes)
{
    vb_vectors vectors = volume->vectors;
    vb_format format = *volume->format;
    for (size_t i = 0; i < count; i++) {
        uint8_t *vector = voxels + i * format.bytes + vectors.first * bytes;
        uint32_t old[3] = {0};
        for (unsigned c = 0; c < VB_MIN(vectors.count, VB_COUNT(old)); c++)
            memcpy(&old[c], vector + c * bytes, bytes);
        for (unsigned c = 0; c < vectors.count; c++) {
            uint32_t bits = old[orientation.axes[c]];
            if (orientation.flip[c])
                bits = mirror(bits, format.component, vectors.zero);
            memcpy(vector + c * bytes, &bits, bytes);
        }
    }
}

void vb_vectors_turn(const vb_volume *volume, vb_orientation orientation, uint8_t *voxels,
                     size_t count)
{
    // A constant size lets the compiler turn each memcpy into one move.
    unsigned bytes = vb_component_bytes(volume->format->component);
    if (bytes == 1)
        turn(volume, orientation, voxels, count, 1);
    else if (bytes == 2)
        turn(volume, orientation, voxels, count, 2);
    else
        turn(volume, orientation, voxels, count, 4);
}
