// Writes KTX 2: the levels follow the header, smallest first.
#include "base/memory.h"
#include "container/ktx2.h"
#include "container/ktx2_zstd.h"
#include "container/row_writer.h"

#include <string.h>
#include <zstd.h>

bool vb_ktx2_check(const vb_output *output, vb_error *error)
{
    return (output->zstd_level >= 0 && output->zstd_level <= ZSTD_maxCLevel()) ||
           vb_fail(error, VB_BAD_INPUT, "zstd has levels 1 to %d, not %d", ZSTD_maxCLevel(),
                   output->zstd_level);
}

vb_sink *vb_ktx2_write(const vb_output *output, vb_file *file, vb_file ***files, vb_error *error)
{
    (void)files;
    if (output->zstd_level)
        return vb_ktx2_write_zstd(output, file, error);
    const vb_volume *volume = &output->volume;
    vb_row_writer_plan plan = {.level_count = volume->levels};
    vb_ktx2_append_header(output, &plan.header);
    uint64_t end = plan.header.length;
    for (unsigned level = volume->levels; level-- > 0;) {
        uint64_t size = vb_level_bytes(volume, level);
        vb_ktx2_level entry = {vb_round_up(end, VB_MAX(volume->format->bytes, 4)), size, size};
        memcpy(plan.header.data + VB_KTX2_INDEX_OFFSET + level * sizeof entry, &entry,
               sizeof entry);
        plan.levels[level] = vb_place_level(volume, level, entry.offset, 0, 0);
        plan.prefixes[level].length = entry.offset - end;
        end = entry.offset + size;
    }
    return vb_row_writer_open(&plan, file, error);
}
