// The data that frames are drawn from. Each part stays until a newer one is complete.
#pragma once

#include "viewer/document.h"
#include "viewer/medium.h"

typedef struct {
    vb_voxel_grid grid;
    vb_value_histogram histogram;
} vb_measured_grid;

void vb_measured_grid_free(vb_measured_grid *measured);

typedef struct {
    vb_document *document;
    vb_measured_grid slice;
    vb_measured_grid input; // the same slice of an input, if one is shown
    unsigned axis;          // of those two
    // The whole level, or a reduced copy. In a sequence this one frame decides the automatic
    // settings, so that they do not flicker.
    vb_measured_grid whole;
    uint32_t whole_frame;
    bool whole_current;    // false while it is of an older document or another level
    vb_voxel_grid *frames; // stb_ds array, by number, of the other frames that were fetched
    vb_medium medium;
    // These rise with each new version, so that a texture is uploaded only once.
    unsigned slice_serial;
    unsigned medium_serial;
} vb_view_data;

void vb_view_data_free(vb_view_data *data);
// For a new document or level.
void vb_view_data_outdate(vb_view_data *data);
void vb_view_data_take_whole(vb_view_data *data, vb_measured_grid whole, uint32_t frame);
void vb_view_data_take_frame(vb_view_data *data, vb_voxel_grid grid, uint32_t frame);

// The whole level of a frame, or NULL if it is not in memory.
const vb_voxel_grid *vb_view_data_frame(const vb_view_data *data, uint32_t frame);
// Whether all frames fit in memory. Otherwise only the latest is kept.
bool vb_view_data_keeps_frames(const vb_view_data *data);
// The whole level's histogram where there is one, else the slice's. It may have no channels yet.
const vb_value_histogram *vb_view_data_histogram(const vb_view_data *data);
