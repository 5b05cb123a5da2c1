// Writes OpenVDB. Eight slices wait at a time, and are then cut into leaves.
#include "base/memory.h"
#include "container/table.h"
#include "container/vdb_file.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    vb_sink sink;
    vb_file *file;
    vb_volume volume;
    char *recipe;
    unsigned grid_count;
    vb_leaves grids[4];
    vb_spool slab;
    uint64_t rows_waiting;
    uint32_t slabs_done;
    uint8_t *leaf_row; // the voxels of one row of leaves
} vdb_sink;

bool vb_vdb_check(const vb_output *output, vb_error *error)
{
    vb_grid grids[4];
    unsigned count = vb_volume_grids(&output->volume, grids);
    for (unsigned i = 0; i < count; i++)
        for (unsigned j = 0; j < i; j++)
            if (strcmp(grids[i].name, grids[j].name) == 0)
                return vb_fail(error, VB_BAD_INPUT,
                               "cannot write %s: two of its grids would be called '%s'; name each "
                               "channel with the key grids",
                               output->path, grids[i].name);
    return true;
}

static bool cut_slab(vdb_sink *self, vb_error *error)
{
    uint64_t height = self->volume.size.axis[1];
    uint64_t row_bytes = vb_row_bytes(&self->volume, 0);
    for (uint32_t top = 0; top < height; top += VB_LEAF_SIDE) {
        for (uint64_t z = 0; z < self->rows_waiting / height; z++)
            if (!vb_spool_read(&self->slab, (z * height + top) * row_bytes,
                               self->leaf_row + z * VB_LEAF_SIDE * row_bytes,
                               VB_MIN(VB_LEAF_SIDE, height - top) * row_bytes, error))
                return false;
        for (unsigned i = 0; i < self->grid_count; i++)
            if (!vb_leaves_add_row(&self->grids[i], top / VB_LEAF_SIDE, self->slabs_done,
                                   self->leaf_row, error))
                return false;
    }
    self->rows_waiting = 0;
    self->slabs_done++;
    return true;
}

static uint64_t slab_rows(const vb_volume *volume)
{
    return (uint64_t)volume->size.axis[1] * VB_MIN(VB_LEAF_SIDE, volume->size.axis[2]);
}

static bool vdb_write(vb_sink *sink, unsigned level, const void *rows, uint64_t count,
                      vb_error *error)
{
    (void)level;
    vdb_sink *self = (vdb_sink *)sink;
    uint64_t row_bytes = vb_row_bytes(&self->volume, 0);
    for (uint64_t done = 0, taken; done < count; done += taken) {
        taken = VB_MIN(count - done, slab_rows(&self->volume) - self->rows_waiting);
        if (!vb_spool_write(&self->slab, self->rows_waiting * row_bytes,
                            (const uint8_t *)rows + done * row_bytes, taken * row_bytes, error))
            return false;
        self->rows_waiting += taken;
        if (self->rows_waiting == slab_rows(&self->volume) && !cut_slab(self, error))
            return false;
    }
    return true;
}

static bool vdb_finish(vb_sink *sink, vb_error *error)
{
    vdb_sink *self = (vdb_sink *)sink;
    if (self->rows_waiting && !cut_slab(self, error))
        return false;
    unsigned count = self->grid_count - !self->grids[self->grid_count - 1].is_needed;
    return vb_vdb_write_file(self->grids, count, self->recipe, self->file, error);
}

static void vdb_destroy(vb_sink *sink)
{
    vdb_sink *self = (vdb_sink *)sink;
    for (unsigned i = 0; i < self->grid_count; i++)
        vb_leaves_close(&self->grids[i]);
    vb_spool_close(&self->slab);
    free(self->leaf_row);
    free(self->recipe);
    free(self);
}

vb_sink *vb_vdb_write(const vb_output *output, vb_file *file, vb_file ***files, vb_error *error)
{
    (void)files;
    vdb_sink *self = vb_allocate(1, sizeof *self, error);
    if (!self)
        return NULL;
    *self = (vdb_sink){{vdb_write, vdb_finish, vdb_destroy}, file, .volume = output->volume};
    self->recipe = output->recipe ? vb_string_printf("%s", output->recipe) : NULL;
    vb_grid grids[4];
    self->grid_count = vb_volume_grids(&self->volume, grids);
    uint64_t row_bytes = vb_row_bytes(&self->volume, 0);
    self->leaf_row = vb_allocate((uint64_t)VB_LEAF_SIDE * VB_LEAF_SIDE, row_bytes, error);
    bool ok = self->leaf_row &&
              vb_spool_reserve(&self->slab, slab_rows(&self->volume) * row_bytes, file, error);
    for (unsigned i = 0; ok && i < self->grid_count; i++)
        ok = vb_leaves_open(&self->grids[i], &self->volume, grids[i], file, error);
    if (ok)
        return &self->sink;
    vdb_destroy(&self->sink);
    return NULL;
}
