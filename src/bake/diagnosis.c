#include "bake/diagnosis.h"

#include "base/memory.h"
#include "codegen/interface.h"
#include "codegen/sweep.h"

#include <stb_ds.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char *skip_word(const char *text, const char *word)
{
    text += strspn(text, " :");
    return strncasecmp(text, word, strlen(word)) == 0 ? text + strlen(word) : text;
}

// Mesa writes "0:12(5): error: ...", NVIDIA "0(12) : error C1008: ...", others "ERROR: 0:12: ...".
// Returns the line number, or 0.
static unsigned long parse_entry(const char *entry, const char **message)
{
    entry = skip_word(entry, "error:");
    entry += strspn(entry, " 0");
    if (*entry != ':' && *entry != '(')
        return 0;
    char *end = NULL;
    unsigned long line = strtoul(entry + 1, &end, 10);
    const char *rest = end + strspn(end, "(0123456789)");
    rest = skip_word(skip_word(rest, "preprocessor"), "error");
    *message = rest + strspn(rest, " :");
    return line;
}

static const char *next_line(const char *text)
{
    text += strcspn(text, "\n");
    return *text ? text + 1 : text;
}

static void point_at(const vb_glsl_piece *piece, const char *line, unsigned number,
                     const char *message, vb_error *error)
{
    size_t length = strcspn(line, "\n");
    // Mesa counts columns after squeezing white space, so the caret goes to the line's first word.
    size_t column = strspn(line, " \t");
    error->located |= error->status == VB_OK;
    vb_fail(error, VB_BAD_INPUT, "%s:%u:%zu: error: %.*s\n  %.*s\n  %.*s^", piece->file,
            piece->first_line + number, piece->indent + column + 1, (int)strcspn(message, "\n"),
            message, (int)VB_MIN(length, 400), line, (int)VB_MIN(column, 400), line);
}

// `wanted` counts the lines of all the pieces from 0. Past the end it is the last line.
static void point_at_own_line(const vb_recipe *recipe, unsigned long wanted, const char *message,
                              vb_error *error)
{
    const vb_glsl_piece *piece = recipe->glsl;
    const char *line = piece->text;
    unsigned number = 0;
    for (; wanted > 0; wanted--) {
        if (strchr(line, '\n')) {
            line = next_line(line);
            number++;
        } else if (piece != &arrlast(recipe->glsl)) {
            line = (++piece)->text;
            number = 0;
        }
    }
    point_at(piece, line, number, message, error);
}

void vb_diagnose_compilation(const vb_recipe *recipe, const char *log, vb_error *error)
{
    if (arrlenu(recipe->glsl) == 0) {
        vb_fail(error, VB_FAILED, "the driver did not compile a generated shader:\n%s", log);
        return;
    }
    for (const char *entry = log; *entry; entry = next_line(entry)) {
        const char *message = NULL;
        unsigned long line = parse_entry(entry, &message);
        if (line >= VB_FIRST_OWN_LINE && line - VB_FIRST_OWN_LINE < VB_MAX_PRESET_BYTES) {
            point_at_own_line(recipe, line - VB_FIRST_OWN_LINE, message, error);
            return;
        }
    }
    vb_fail(error, VB_BAD_INPUT, "the GLSL of %s does not compile:\n%s", recipe->glsl[0].file, log);
}

bool vb_diagnose_status(const vb_recipe *recipe, const vb_device_status *status, vb_error *error)
{
    if (status->ran_out_of_loops > 1) // see vb_mark_unfinished()
        return vb_fail(error, VB_BAD_INPUT, "a loop in the preset's GLSL never ends");
    if (status->ran_out_of_loops)
        return vb_fail(
            error, VB_FAILED,
            "llvmpipe cut a loop short: it allows 65,535 passes for each voxel, over all "
            "loops together. Shorten the loops in the preset's GLSL, spread them over "
            "passes, or bake on a GPU");
    if (!status->non_finite_channel)
        return true;
    const uint32_t *voxel = status->non_finite_voxel;
    bool half = recipe->volume.format->component == VB_HALF;
    return vb_fail(error, VB_FAILED, "channel %c is NaN or infinite%s at voxel (%u, %u, %u)",
                   "rgba"[(status->non_finite_channel - 1) % 4],
                   half ? ", or beyond a half float's 65504," : "", voxel[0], voxel[1], voxel[2]);
}
