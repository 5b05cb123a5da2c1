#include "viewer/viewport.h"

void vb_viewport_draw(vb_viewport *viewport, vb_canvas *canvas, vb_rect area,
                      const vb_view_state *state, bool complete)
{
    const vb_view_data *data = &viewport->scheduler.data;
    if (state->volume_mode)
        vb_volume_view_draw(&viewport->volume_view, canvas, area, data, state, complete);
    else
        vb_slice_view_draw(&viewport->slice_view, canvas, area, data, state);
}

bool vb_viewport_refining(const vb_viewport *viewport, const vb_view_state *state)
{
    return state->volume_mode && !vb_volume_view_refined(&viewport->volume_view);
}

void vb_viewport_free_pictures(vb_viewport *viewport)
{
    vb_slice_view_free(&viewport->slice_view);
    vb_volume_view_free(&viewport->volume_view);
}
