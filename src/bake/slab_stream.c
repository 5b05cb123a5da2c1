#include "bake/slab_stream.h"

#include "bake/mip_pyramid.h"
#include "bake/readback.h"
#include "base/memory.h"
#include "base/thread.h"
#include "codegen/interface.h"

// Asking for the status stalls a GPU, but a long bake should not finish before it fails.
static const double seconds_between_checks = 0.25;

typedef struct {
    vb_session *session;
    vb_mip_pyramid pyramid;
    vb_readback *readback;
    vb_slab slab;
    vb_size slab_size;
    uint32_t slices_done[VB_MAX_LEVELS];
    double next_check;
    vb_device_status status;
} stream;

static bool check_if_due(stream *work, vb_error *error)
{
    if (vb_now() < work->next_check)
        return true;
    work->next_check = vb_now() + seconds_between_checks;
    return vb_session_check(work->session, &work->status, error);
}

static bool send_slab(stream *work, unsigned level, vb_box box, vb_error *error)
{
    vb_size tile_size = {{work->slab.tile_width, box.size.axis[1], box.size.axis[2]}};
    const GLuint *texture = work->slab.tiles;
    for (vb_box tile = {0}; vb_next_box(box, tile_size, &tile);) {
        if (!vb_mip_pyramid_bake(&work->pyramid, level, tile, *texture++, error))
            return false;
    }
    return check_if_due(work, error) &&
           vb_readback_send(work->readback, &work->slab, box.size, level, error);
}

// After each slab that completes slices, the next level of a chain catches up.
// NOLINTNEXTLINE(misc-no-recursion): at most once for each level
static bool send_box(stream *work, unsigned level, vb_box box, vb_error *error)
{
    const vb_mip_pyramid *pyramid = &work->pyramid;
    for (vb_box slab = {0}; vb_next_box(box, work->slab_size, &slab);) {
        if (!send_slab(work, level, slab, error))
            return false;
        unsigned next = level + 1;
        if (!pyramid->chained || next == pyramid->levels || vb_box_end(slab, 1) < box.size.axis[1])
            continue;
        uint32_t done = work->slices_done[next];
        work->slices_done[next] = vb_mip_pyramid_ready(pyramid, next, vb_box_end(slab, 2));
        vb_box ready = {{0, 0, done}, vb_level_size(pyramid->size, next)};
        ready.size.axis[2] = work->slices_done[next] - done;
        if (ready.size.axis[2] && !send_box(work, next, ready, error))
            return false;
    }
    return true;
}

static bool create_slab(stream *work, vb_error *error)
{
    vb_slab *slab = &work->slab;
    const uint32_t *size = work->slab_size.axis;
    slab->tile_width = VB_MIN(size[0], work->session->limits.volume_edge);
    for (uint32_t tile = 0; tile * slab->tile_width < size[0]; tile++) {
        uint32_t extent[3] = {slab->tile_width, size[1], size[2]};
        slab->tiles[tile] =
            vb_session_texture(work->session, GL_TEXTURE_3D, slab->texel, extent, error);
        if (!slab->tiles[tile])
            return false;
    }
    return true;
}

static bool sweep_level(stream *work, unsigned level, vb_box box, vb_error *error)
{
    bool ok = vb_mip_pyramid_begin(&work->pyramid, level, box.size, &work->slab_size, error) &&
              create_slab(work, error) && send_box(work, level, box, error) &&
              vb_session_check(work->session, &work->status, error);
    vb_mip_pyramid_end(&work->pyramid);
    vb_spares_reclaim(&work->session->spares);
    work->slab = (vb_slab){.texel = work->slab.texel};
    return ok;
}

bool vb_stream_slabs(vb_stage_run *stage, vb_box box, unsigned levels, vb_sink *sink,
                     vb_error *error)
{
    vb_session *session = stage->session;
    const vb_format *format = stage->planned->sweep.format;
    stream work = {
        .session = session,
        .pyramid = {.stage = stage, .format = format, .size = box.size, .levels = levels},
        .slab = {.texel = vb_slab_texel(format)}};
    vb_session_clear_status(session);
    work.readback = vb_readback_create(session, sink, box.size, work.slab.texel, error);
    bool ok = work.readback && sweep_level(&work, 0, box, error);
    for (unsigned channel = 0; channel < 4; channel++) {
        const uint32_t *words = work.status.clipped[channel];
        session->report.clipped[channel] += words[0] | (uint64_t)words[1] << 32;
    }
    for (unsigned level = 1; ok && !work.pyramid.chained && level < levels; level++) {
        session->voxels_due += (double)vb_size_voxels(box.size);
        ok = sweep_level(&work, level, (vb_box){.size = vb_level_size(box.size, level)}, error);
    }
    ok = ok && vb_readback_finish(work.readback, error);
    vb_readback_destroy(work.readback);
    return ok;
}
