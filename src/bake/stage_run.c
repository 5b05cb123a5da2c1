#include "bake/stage_run.h"

#include "bake/blur.h"
#include "bake/shrink.h"
#include "base/memory.h"

#include <stb_ds.h>
#include <string.h>

// The voxels in a sweep over so many frames, for all repeats and seeds.
static double voxels_in(const vb_stage_run *run, uint32_t frames)
{
    return (double)vb_size_voxels(run->planned->source.size) * frames * run->planned->repeat *
           VB_MAX(run->session->request.seeds, 1);
}

static double voxels_in_own_sweep(const vb_stage_run *run, bool feeds_mips)
{
    const vb_session *session = run->session;
    const vb_bake_request *request = &session->request;
    if (run->planned->sweep.format)
        return request->seeds || feeds_mips ? voxels_in(run, VB_MAX(request->frames, 1)) : 0;
    bool moves = run->planned >= session->plan.stages + session->plan.first_moving;
    return voxels_in(run, moves ? VB_MAX(request->frames, 1) : 1);
}

void vb_stage_run_init(vb_stage_run *run, vb_session *session, const vb_planned_stage *planned,
                       vb_input_planes *inputs, const GLuint previous[4])
{
    *run = (vb_stage_run){.session = session,
                          .planned = planned,
                          .operands = {.inputs = inputs, .previous = previous}};
    arrput(run->levels, (vb_levels){0});
    for (size_t i = 0; i < arrlenu(planned->source.graph->planes); i++)
        arrput(run->operands.filtered, 0);
    for (size_t i = 0; i < arrlenu(planned->measurements); i++)
        vb_kernel_init(arraddnptr(run->measurements, 1), session, &planned->source,
                       &planned->measurements[i].sweep,
                       voxels_in(run, planned->measurements[i].frames));
}

static void free_textures(GLuint *textures, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        glDeleteTextures(1, &textures[i]);
        textures[i] = 0;
    }
}

void vb_stage_run_free_planes(vb_stage_run *run)
{
    free_textures(run->operands.filtered, arrlenu(run->operands.filtered));
    free_textures(run->operands.kept, VB_MAX_LEVELLINGS);
    free_textures(&run->blur_spare, 1);
    run->has_filtered = false;
}

void vb_stage_run_free(vb_stage_run *run)
{
    for (size_t i = 0; i < arrlenu(run->measurements); i++)
        vb_kernel_free(&run->measurements[i]);
    for (unsigned i = 0; i < 4; i++)
        vb_kernel_free(&run->sweeps[i / 2][i % 2]);
    vb_stage_run_free_planes(run);
    for (size_t i = 0; i < arrlenu(run->levels); i++)
        glDeleteBuffers(1, &run->levels[i].ranks);
    arrfree(run->operands.filtered);
    arrfree(run->measurements);
    arrfree(run->levels);
    *run = (vb_stage_run){0};
}

static bool blur_plane(vb_stage_run *run, uint32_t index, vb_error *error)
{
    const vb_stage_source *source = &run->planned->source;
    const vb_plane *plane = &source->graph->planes[index];
    vb_size size = vb_plane_shape(source, index).size;
    if (!vb_size_equal(size, run->blur_spare_size)) {
        glDeleteTextures(1, &run->blur_spare);
        run->blur_spare = 0;
        run->blur_spare_size = size;
    }
    if (!vb_plane_ensure(run->session, &run->operands.filtered[index], size, error) ||
        !vb_plane_ensure(run->session, &run->blur_spare, size, error))
        return false;
    vb_blur blur = {.source = vb_operand_plane(&run->operands, source->graph, plane->source),
                    .blurred = run->operands.filtered[index],
                    .spare = run->blur_spare,
                    .size = size,
                    .sigma = plane->sigma,
                    .clamp_edges = source->clamp_edges};
    return vb_blur_run(run->session, &blur, error);
}

static bool shrink_plane(vb_stage_run *run, uint32_t index, vb_error *error)
{
    const vb_stage_source *source = &run->planned->source;
    uint32_t larger = source->graph->planes[index].source;
    vb_size size = vb_plane_shape(source, index).size;
    if (!vb_plane_ensure(run->session, &run->operands.filtered[index], size, error))
        return false;
    vb_shrink shrink = {.source = vb_operand_plane(&run->operands, source->graph, larger),
                        .source_size = vb_plane_shape(source, larger).size,
                        .shrunk = run->operands.filtered[index],
                        .size = size};
    return vb_shrink_run(run->session, &shrink, error);
}

static bool measure(vb_stage_run *run, size_t index, vb_frame_setup setup, uint32_t **ranks,
                    vb_error *error)
{
    const vb_measurement *measurement = &run->planned->measurements[index];
    vb_kernel_targets targets = {0};
    for (unsigned i = 0; i < 4; i++) {
        if (!(measurement->sweep.stored >> i & 1))
            continue;
        int kept = vb_kept_index(&run->planned->sweep, measurement->sweep.results[i]);
        if (!vb_plane_ensure(run->session, &run->operands.kept[kept], run->planned->source.size,
                             error))
            return false;
        targets.planes[i] = run->operands.kept[kept];
    }
    return vb_measure_levellings(&run->measurements[index], measurement, setup, targets,
                                 &run->operands, ranks, error);
}

static void pick_repeat(vb_stage_run *run, uint32_t repeat)
{
    run->session->in_pass = run->planned->is_pass;
    run->operands.levels = &run->levels[run->measurements ? repeat : 0];
}

bool vb_stage_run_begin(vb_stage_run *run, uint32_t repeat, vb_error *error)
{
    pick_repeat(run, repeat);
    const vb_graph *graph = run->planned->source.graph;
    bool ok = true;
    for (uint32_t i = 0; ok && i < arrlenu(graph->planes); i++) {
        bool changes =
            run->planned->previous_changes && vb_plane_origin(graph, i)->kind == VB_PLANE_PREVIOUS;
        if (run->has_filtered && !changes)
            continue;
        if (graph->planes[i].kind == VB_PLANE_BLUR)
            ok = blur_plane(run, i, error);
        else if (graph->planes[i].kind == VB_PLANE_SHRUNK)
            ok = shrink_plane(run, i, error);
    }
    run->has_filtered |= ok;
    return ok;
}

// A match's table goes to the device with that of the equalize inside it.
static bool add_quantiles(vb_stage_run *run, uint32_t **ranks, vb_error *error)
{
    const vb_graph *graph = run->planned->source.graph;
    vb_levels *levels = run->operands.levels;
    for (vb_node_id id = 0; id < arrlenu(graph->nodes); id++) {
        if (graph->nodes[id].op != VB_OP_QUANTILE)
            continue;
        uint32_t index = graph->nodes[id].index;
        const uint32_t *table =
            vb_input_quantiles(run->operands.inputs, run->session, index / 4, index % 4, error);
        if (!table)
            return false;
        levels->levellings[levels->count++] = (vb_levelling){id, {(uint32_t)arrlenu(*ranks)}};
        memcpy(arraddnptr(*ranks, VB_QUANTILES + 1), table, (VB_QUANTILES + 1) * sizeof *table);
    }
    return true;
}

bool vb_stage_run_measure(vb_stage_run *run, uint32_t repeat, vb_frame_setup setup, vb_error *error)
{
    if (!run->measurements)
        return true;
    if (repeat == arrlenu(run->levels))
        arrput(run->levels, (vb_levels){0});
    pick_repeat(run, repeat);
    run->operands.levels->count = 0;
    uint32_t *ranks = NULL;
    bool ok = add_quantiles(run, &ranks, error);
    for (size_t i = 0; ok && i < arrlenu(run->measurements); i++)
        ok = measure(run, i, setup, &ranks, error);
    arrfree(ranks);
    return ok;
}

vb_kernel *vb_stage_run_kernel(vb_stage_run *run, bool stores_slab, bool feeds_mips)
{
    vb_kernel *kernel = &run->sweeps[stores_slab][feeds_mips];
    if (!kernel->session) {
        vb_sweep sweep = run->planned->sweep;
        sweep.stores_slab = stores_slab;
        sweep.feeds_mips = feeds_mips;
        sweep.rows = run->sweeps[!stores_slab][feeds_mips].code.sweep.rows; // both feed one pyramid
        vb_kernel_init(kernel, run->session, &run->planned->source, &sweep,
                       voxels_in_own_sweep(run, feeds_mips));
    }
    return kernel;
}
