#include "job/crop.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { GATHERED_BYTES = 1 << 20 }; // more than the longest row

vb_box vb_box_in_blocks(vb_box box, const vb_format *format)
{
    for (unsigned axis = 0; format->compressed && axis < 2; axis++) {
        uint64_t end = vb_divide_up(box.origin[axis] + box.size.axis[axis], VB_BLOCK_SIDE);
        box.origin[axis] /= VB_BLOCK_SIDE;
        box.size.axis[axis] = (uint32_t)end - box.origin[axis];
    }
    return box;
}

static bool is_inside(const vb_crop *crop, uint64_t row)
{
    uint64_t y = row % crop->size.axis[1] - crop->box.origin[1];
    uint64_t z = row / crop->size.axis[1] - crop->box.origin[2];
    return y < crop->box.size.axis[1] && z < crop->box.size.axis[2];
}

static bool write_cropped(vb_sink *sink, unsigned level, const void *rows, uint64_t count,
                          vb_error *error)
{
    vb_crop *crop = (vb_crop *)sink;
    vb_sink *next = crop->next;
    if (level != crop->level)
        return true;
    if (vb_size_equal(crop->size, crop->box.size))
        return next->write(next, 0, rows, count, error);
    if (!crop->gathered && !(crop->gathered = vb_allocate(GATHERED_BYTES, 1, error)))
        return false;
    size_t whole_bytes = (size_t)crop->size.axis[0] * crop->texel_bytes;
    size_t kept_bytes = (size_t)crop->box.size.axis[0] * crop->texel_bytes;
    const uint8_t *kept = (const uint8_t *)rows + (size_t)crop->box.origin[0] * crop->texel_bytes;
    uint64_t waiting = 0;
    for (uint64_t i = 0; i < count; i++) {
        if (is_inside(crop, crop->next_row++))
            memcpy(crop->gathered + waiting++ * kept_bytes, kept + i * whole_bytes, kept_bytes);
        if (waiting > 0 && (i + 1 == count || (waiting + 1) * kept_bytes > GATHERED_BYTES)) {
            if (!next->write(next, 0, crop->gathered, waiting, error))
                return false;
            waiting = 0;
        }
    }
    return true;
}

void vb_crop_init(vb_crop *crop, vb_sink *next, unsigned texel_bytes, unsigned level, vb_size size,
                  vb_box box)
{
    *crop = (vb_crop){{.write = write_cropped}, next, texel_bytes, level, size, box, 0, NULL};
}

void vb_crop_free(vb_crop *crop)
{
    free(crop->gathered);
}
