#include "bake/slab_stream.h"

#include "bake/mip_pyramid.h"
#include "base/memory.h"
#include "base/thread.h"
#include "codegen/interface.h"

// Asking for the status stalls a GPU, but a long bake should not finish before it fails.
static const double seconds_between_checks = 0.25;

typedef struct {
    vb_session *session;
    vb_mip_pyramid pyramid;
    vb_readback *readback;
    vb_tiled_slab slab; // unless the programs store words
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

static bool send_words(stream *work, unsigned level, vb_box box, vb_error *error)
{
    vb_readback *readback = work->readback;
    vb_slab slab;
    return vb_readback_lend(readback, box.size, &slab, error) &&
           vb_mip_pyramid_bake(&work->pyramid, level, box, slab, error) &&
           check_if_due(work, error) && vb_readback_send_lent(readback, box.size, level, error);
}

static bool send_tiles(stream *work, unsigned level, vb_box box, vb_error *error)
{
    const vb_tiled_slab *slab = &work->slab;
    const GLuint *texture = slab->tiles;
    for (vb_box tile = {0}; vb_next_box(box, slab->tile_size, &tile);) {
        if (!vb_mip_pyramid_bake(&work->pyramid, level, tile, (vb_slab){*texture++, 0}, error))
            return false;
    }
    return check_if_due(work, error) &&
           vb_readback_send_copy(work->readback, slab, box.size, level, error);
}

static bool send_slab(stream *work, unsigned level, vb_box box, vb_error *error)
{
    work->session->report.slabs++;
    return work->session->tuning.stores_words ? send_words(work, level, box, error)
                                              : send_tiles(work, level, box, error);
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

static bool create_tiles(stream *work, vb_error *error)
{
    vb_tiled_slab *slab = &work->slab;
    vb_texel texel = vb_slab_texel(work->pyramid.format);
    uint32_t width = work->slab_size.axis[0];
    slab->tile_size = work->slab_size;
    slab->tile_size.axis[0] = VB_MIN(width, work->session->limits.volume_edge);
    for (uint32_t tile = 0; tile * slab->tile_size.axis[0] < width; tile++) {
        slab->tiles[tile] =
            vb_session_texture(work->session, GL_TEXTURE_3D, texel, slab->tile_size.axis, error);
        if (!slab->tiles[tile])
            return false;
    }
    return true;
}

static bool sweep_level(stream *work, unsigned level, vb_box box, vb_error *error)
{
    bool ok = vb_mip_pyramid_begin(&work->pyramid, level, box.size, &work->slab_size, error) &&
              (work->session->tuning.stores_words || create_tiles(work, error)) &&
              send_box(work, level, box, error) &&
              vb_session_check(work->session, &work->status, error);
    vb_mip_pyramid_end(&work->pyramid);
    vb_spares_reclaim(&work->session->spares);
    return ok;
}

bool vb_stream_slabs(vb_stage_run *stage, vb_box box, unsigned levels, vb_readback *readback,
                     vb_sink *sink, vb_error *error)
{
    vb_session *session = stage->session;
    const vb_format *format = stage->planned->sweep.format;
    stream work = {
        .session = session,
        .readback = readback,
        .pyramid = {.stage = stage, .format = format, .size = box.size, .levels = levels}};
    vb_session_clear_status(session);
    vb_readback_begin(readback, sink, box.size);
    bool ok = sweep_level(&work, 0, box, error);
    for (unsigned channel = 0; channel < 4; channel++) {
        const uint32_t *words = work.status.clipped[channel];
        session->report.clipped[channel] += words[0] | (uint64_t)words[1] << 32;
    }
    for (unsigned level = 1; ok && !work.pyramid.chained && level < levels; level++) {
        session->voxels_due += (double)vb_size_voxels(box.size);
        ok = sweep_level(&work, level, (vb_box){.size = vb_level_size(box.size, level)}, error);
    }
    return vb_readback_end(readback, ok, error);
}
