#include "volume/spool.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

#define MOST_IN_MEMORY (32 * VB_MIB)
#define PIECE VB_MIB

bool vb_spool_open(vb_spool *spool, uint64_t size, const vb_file *beside, vb_error *error)
{
    if (size <= MOST_IN_MEMORY)
        spool->memory = vb_allocate(VB_MAX(size, 1), 1, error);
    else
        spool->file = vb_file_scratch(beside, error);
    return vb_spool_is_open(spool);
}

bool vb_spool_reserve(vb_spool *spool, uint64_t size, const vb_file *beside, vb_error *error)
{
    if (!vb_spool_open(spool, size, beside, error))
        return false;
    vb_error cause = {0};
    return spool->memory || vb_file_reserve(spool->file, size, &cause) ||
           vb_fail(error, cause.status, "%s%s", cause.message,
                   beside ? "" : "; set TMPDIR to a folder with more room");
}

bool vb_spool_is_open(const vb_spool *spool)
{
    return spool->memory || spool->file;
}

bool vb_spool_write(vb_spool *spool, uint64_t offset, const void *data, size_t size,
                    vb_error *error)
{
    if (!spool->memory)
        return vb_file_write(spool->file, offset, data, size, error);
    memcpy(spool->memory + offset, data, size);
    return true;
}

bool vb_spool_read(vb_spool *spool, uint64_t offset, void *data, size_t size, vb_error *error)
{
    if (!spool->memory)
        return vb_file_read(spool->file, offset, data, size, error);
    memcpy(data, spool->memory + offset, size);
    return true;
}

const void *vb_spool_view(vb_spool *spool, uint64_t offset, void *buffer, size_t size,
                          vb_error *error)
{
    if (spool->memory)
        return spool->memory + offset;
    return vb_file_read(spool->file, offset, buffer, size, error) ? buffer : NULL;
}

bool vb_spool_drain(vb_spool *spool, uint64_t offset, uint64_t size, vb_spool_taker *take,
                    void *context, vb_error *error)
{
    if (spool->memory)
        return take(context, spool->memory + offset, size, error);
    void *buffer = vb_allocate(PIECE, 1, error);
    bool ok = buffer != NULL;
    for (uint64_t done = 0; ok && done < size; done += PIECE) {
        size_t piece = VB_MIN(PIECE, size - done);
        ok = vb_file_read(spool->file, offset + done, buffer, piece, error) &&
             take(context, buffer, piece, error);
    }
    free(buffer);
    return ok;
}

void vb_spool_close(vb_spool *spool)
{
    free(spool->memory);
    vb_file_close(spool->file);
    *spool = (vb_spool){0};
}
