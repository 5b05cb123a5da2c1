#include "job/batch.h"

#include "base/memory.h"
#include "container/container.h"

#include <stdlib.h>
#include <string.h>

size_t vb_batch_size(const vb_batch *batch)
{
    return (size_t)batch->seed_count * VB_MAX(batch->frame_count, 1);
}

vb_variant vb_batch_variant(const vb_batch *batch, size_t index)
{
    uint32_t frames = VB_MAX(batch->frame_count, 1);
    return (vb_variant){batch->first_seed + (uint32_t)(index / frames),
                        batch->first_frame + (uint32_t)(index % frames)};
}

char *vb_batch_path(const char *pattern, vb_variant variant)
{
    char *seeded = vb_name_with_number(pattern, "{seed}", variant.seed);
    char *path = vb_name_with_number(seeded, "{frame}", variant.frame);
    free(seeded);
    return path;
}

bool vb_batch_check_pattern(const vb_batch *batch, const char *pattern, vb_error *error)
{
    if (batch->seed_count > 1 && !strstr(pattern, "{seed}"))
        return vb_fail(error, VB_BAD_INPUT,
                       "each seed needs a file of its own, so %s needs {seed} in its name",
                       pattern);
    if (batch->frame_count > 1 && !strstr(pattern, "{frame}"))
        return vb_fail(error, VB_BAD_INPUT,
                       "each frame needs a file of its own, so %s needs {frame} in its name; "
                       "--frame N bakes one alone",
                       pattern);
    if (batch->frame_count == 0 && strstr(pattern, "{frame}"))
        return vb_fail(error, VB_BAD_INPUT,
                       "%s has {frame} in its name, but this is no loop of frames; see --frames",
                       pattern);
    return true;
}

void vb_batch_describe_done(const vb_batch *batch, const char *name, size_t done, vb_text *line)
{
    if (done == 0 || batch->frame_count == 0)
        return;
    vb_variant last = vb_batch_variant(batch, done - 1);
    uint32_t end = batch->first_frame + batch->frame_count;
    vb_text_printf(line, "frames %u to %u of %s are done", batch->first_frame, last.frame, name);
    if (batch->seed_count > 1)
        vb_text_printf(line, " for seed %u%s", last.seed,
                       last.seed > batch->first_seed ? ", and all of them for the seeds before it"
                                                     : "");
    if (last.frame + 1 < end)
        vb_text_printf(line, "; --frame %u:%u bakes the rest", last.frame + 1, end);
    vb_text_printf(line, "\n");
}
