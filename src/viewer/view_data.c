#include "viewer/view_data.h"

#include "base/memory.h"

#include <stb_ds.h>

static const uint64_t SEQUENCE_BYTES = 1024 * VB_MIB;

void vb_measured_grid_free(vb_measured_grid *measured)
{
    vb_voxel_grid_free(&measured->grid);
    vb_value_histogram_free(&measured->histogram);
}

static void free_frames(vb_view_data *data)
{
    for (size_t i = 0; i < arrlenu(data->frames); i++)
        vb_voxel_grid_free(&data->frames[i]);
    arrfree(data->frames);
}

void vb_view_data_free(vb_view_data *data)
{
    vb_document_destroy(data->document);
    vb_measured_grid_free(&data->slice);
    vb_measured_grid_free(&data->input);
    vb_measured_grid_free(&data->whole);
    free_frames(data);
    vb_medium_free(&data->medium);
}

void vb_view_data_outdate(vb_view_data *data)
{
    data->whole_current = false;
    free_frames(data);
}

void vb_view_data_take_whole(vb_view_data *data, vb_measured_grid whole, uint32_t frame)
{
    vb_measured_grid_free(&data->whole);
    data->whole = whole;
    data->whole_frame = frame;
    data->whole_current = true;
}

void vb_view_data_take_frame(vb_view_data *data, vb_voxel_grid grid, uint32_t frame)
{
    if (!vb_view_data_keeps_frames(data))
        free_frames(data);
    while (arrlenu(data->frames) <= frame)
        arrput(data->frames, (vb_voxel_grid){0});
    data->frames[frame] = grid;
}

const vb_voxel_grid *vb_view_data_frame(const vb_view_data *data, uint32_t frame)
{
    if (data->whole_current && frame == data->whole_frame)
        return &data->whole.grid;
    return frame < arrlenu(data->frames) && data->frames[frame].voxels ? &data->frames[frame]
                                                                       : NULL;
}

bool vb_view_data_keeps_frames(const vb_view_data *data)
{
    const vb_volume *volume = &data->document->volume;
    uint64_t voxel =
        volume->format->channels * (uint64_t)vb_component_bytes(volume->format->component);
    return vb_size_voxels(volume->size) * voxel <= SEQUENCE_BYTES / data->document->frame_count;
}

const vb_value_histogram *vb_view_data_histogram(const vb_view_data *data)
{
    bool same_format = data->whole.grid.format == data->slice.grid.format;
    return same_format ? &data->whole.histogram : &data->slice.histogram;
}
