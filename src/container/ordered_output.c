#include "container/ordered_output.h"

#include "base/memory.h"

static bool send(void *context, const void *data, size_t size, vb_error *error)
{
    vb_ordered_output *ordered = context;
    ordered->sent += size;
    return vb_file_write(ordered->file, ordered->sent - size, data, size, error);
}

bool vb_ordered_output_write(vb_ordered_output *ordered, uint64_t offset, const void *data,
                             size_t size, vb_error *error)
{
    if (size == 0)
        return true;
    if (vb_file_seekable(ordered->file))
        return vb_file_write(ordered->file, offset, data, size, error);
    if (offset == ordered->sent)
        return send(ordered, data, size, error);
    ordered->end = VB_MAX(ordered->end, offset + size);
    return (vb_spool_is_open(&ordered->early) ||
            vb_spool_open(&ordered->early, UINT64_MAX, ordered->file, error)) &&
           vb_spool_write(&ordered->early, offset, data, size, error);
}

bool vb_ordered_output_finish(vb_ordered_output *ordered, vb_error *error)
{
    return ordered->end <= ordered->sent ||
           vb_spool_drain(&ordered->early, ordered->sent, ordered->end - ordered->sent, send,
                          ordered, error);
}

void vb_ordered_output_close(vb_ordered_output *ordered)
{
    vb_spool_close(&ordered->early);
}
