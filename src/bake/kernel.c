#include "bake/kernel.h"

#include "bake/resources.h"
#include "base/memory.h"
#include "codegen/interface.h"

#include <stb_ds.h>
#include <string.h>

// About 50 ms on a weak GPU, far from any driver's watchdog, and a prompt Ctrl-C on llvmpipe.
static const uint64_t gpu_dispatch_operations = 20000000000;
static const uint64_t software_dispatch_operations = 2000000000;

enum { STREAMED_VOXELS = 1 << 20, GPU_INVOCATIONS = 1 << 18 };

GLuint vb_operand_plane(const vb_kernel_operands *operands, const vb_graph *graph, uint32_t plane)
{
    const vb_plane *read = &graph->planes[plane];
    if (read->kind == VB_PLANE_INPUT)
        return operands->inputs->planes[read->source][read->channel];
    return read->kind == VB_PLANE_PREVIOUS ? operands->previous[read->channel]
                                           : operands->filtered[plane];
}

void vb_kernel_init(vb_kernel *kernel, vb_session *session, const vb_stage_source *source,
                    const vb_sweep *sweep, double voxels)
{
    *kernel = (vb_kernel){.session = session};
    vb_kernel_code_init(&kernel->code, session, source, sweep, voxels);
}

// Frees what belongs to the present program on the device.
static void unload(vb_kernel *kernel)
{
    glDeleteBuffers(1, &kernel->numbers);
    vb_brick_points_free(&kernel->brick_points);
    *kernel = (vb_kernel){.session = kernel->session, .code = kernel->code};
}

void vb_kernel_free(vb_kernel *kernel)
{
    unload(kernel);
    vb_program_free(&kernel->code.program);
    *kernel = (vb_kernel){0};
}

static bool compile(vb_kernel *kernel, vb_error *error)
{
    const vb_program *program = &kernel->code.program;
    const vb_limits *limits = &kernel->session->limits;
    if (arrlenu(program->textures) > limits->textures)
        return vb_fail(error, VB_FAILED,
                       "one stage reads %zu channels of inputs, blurs and prev, and this device "
                       "reads at most %u at once; spread them over passes",
                       arrlenu(program->textures), limits->textures);
    if (arrlenu(program->numbers) * sizeof(uint32_t) > limits->uniform_bytes)
        return vb_fail(error, VB_FAILED,
                       "one stage has more octaves and parameters than this device's uniform "
                       "block holds; spread them over passes");
    if (!vb_brick_points_compile(&kernel->brick_points, kernel->session, program, error))
        return false;
    kernel->compiled = vb_session_program(kernel->session, program->glsl.data, error);
    if (!kernel->compiled || !vb_check_own_resources(kernel->compiled, program->glsl.data, error))
        return false;
    kernel->uniforms = vb_active_uniforms(kernel->compiled);
    kernel->compiled_in_stream = kernel->session->stream_count;
    return true;
}

static void bind_numbers(vb_kernel *kernel, const vb_kernel_operands *operands)
{
    vb_program *program = &kernel->code.program;
    uint32_t moment[sizeof(vb_moment) / sizeof(uint32_t)];
    memcpy(moment, (vb_moment[]){vb_session_moment(kernel->session)}, sizeof moment);
    bool changed = !kernel->numbers || memcmp(program->numbers, moment, sizeof moment) != 0;
    memcpy(program->numbers, moment, sizeof moment);
    for (size_t i = 0; i < arrlenu(program->levellings); i++) {
        const vb_levelling *levelling = operands->levels->levellings;
        while (levelling->node != program->levellings[i].node)
            levelling++;
        uint32_t *numbers = &program->numbers[program->levellings[i].first_number];
        changed |= memcmp(numbers, levelling->numbers, sizeof levelling->numbers) != 0;
        memcpy(numbers, levelling->numbers, sizeof levelling->numbers);
    }
    if (changed)
        vb_buffer_fill(GL_UNIFORM_BUFFER, &kernel->numbers, program->numbers,
                       arrlenu(program->numbers) * sizeof(uint32_t));
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, kernel->numbers);
}

static void bind_operands(vb_kernel *kernel, const vb_kernel_operands *operands)
{
    bind_numbers(kernel, operands);
    for (GLuint unit = 0; unit < arrlenu(kernel->code.program.textures); unit++) {
        vb_texture_use use = kernel->code.program.textures[unit];
        if (use.kind == VB_READS_PLANE)
            vb_texture_bind_array(unit,
                                  vb_operand_plane(operands, kernel->code.source.graph, use.index));
        else
            vb_texture_bind_array(unit, use.kind == VB_READS_KEPT ? operands->kept[use.index]
                                                                  : operands->previous[use.index]);
        if (kernel->code.source.tuning.gathers)
            vb_texture_set_edges(kernel->code.source.clamp_edges);
    }
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, VB_BUFFER_STATUS, kernel->session->status);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, VB_BUFFER_RANKS, operands->levels->ranks);
}

static void bind_targets(const vb_sweep *sweep, const vb_kernel_targets *targets)
{
    for (GLuint i = 0; i < 4; i++) {
        if (sweep->stored >> i & 1)
            vb_texture_bind_image(i, targets->planes[i], vb_float_texel(1));
    }
    if (sweep->stores_slab)
        vb_slab_bind(targets->slab, sweep->format);
    if (sweep->feeds_mips)
        vb_texture_bind_image(1, targets->floats.texture, vb_float_texel(sweep->format->channels));
}

void vb_set_floats_place(GLint location, const vb_mip_floats *floats)
{
    glUniform4i(location, (GLint)floats->origin[0], (GLint)floats->origin[1],
                (GLint)floats->origin[2], (GLint)floats->depth);
}

static void set_uniform(const vb_kernel *kernel, GLint location, const uint32_t value[3])
{
    if (kernel->uniforms >> location & 1)
        vb_set_ivec3(location, value);
}

// How many of a work group's lanes lie along x, so that the fewest are idle. The others take
// further runs. Lanes that lie side by side are the more likely to share their work.
static uint32_t columns_for(const vb_kernel *kernel, uint64_t words, uint64_t runs)
{
    uint32_t lanes = kernel->session->tuning.lanes;
    uint32_t best = lanes;
    uint64_t fewest = vb_divide_up(words, lanes) * runs;
    for (uint32_t columns = lanes / 2; columns && kernel->code.program.word_voxels > 1;
         columns /= 2) {
        uint64_t steps = vb_divide_up(words, columns) * vb_divide_up(runs, lanes / columns);
        if (steps < fewest - fewest / 32) {
            best = columns;
            fewest = steps;
        }
    }
    return best;
}

// Each step along x reuses what y and z decide, but a GPU needs many invocations to stay busy.
static uint32_t steps_for(const vb_kernel *kernel, vb_size size, uint64_t all)
{
    uint64_t most = kernel->code.program.most_steps / VB_MAX(kernel->code.program.word_voxels, 1);
    uint64_t steps = VB_MIN(all, most);
    if (!kernel->session->software) {
        uint64_t runs = vb_size_voxels(size) / kernel->code.program.run;
        steps = VB_MIN(steps, VB_MAX(runs / GPU_INVOCATIONS, 1));
    }
    return (uint32_t)vb_divide_up(all, vb_divide_up(all, steps));
}

static void dispatch(vb_kernel *kernel, vb_box box, vb_box slab, const vb_kernel_targets *targets)
{
    const vb_program *program = &kernel->code.program;
    uint32_t end[3] = {vb_box_end(box, 0), vb_box_end(box, 1), vb_box_end(box, 2)};
    uint32_t runs = (end[1] - 1) / program->run - box.origin[1] / program->run + 1;
    uint64_t words = vb_divide_up(box.size.axis[0], VB_MAX(program->word_voxels, 1));
    uint32_t columns = columns_for(kernel, words, runs);
    uint32_t rows = kernel->session->tuning.lanes / columns;
    uint32_t steps = steps_for(kernel, box.size, vb_divide_up(words, columns));
    uint32_t slab_place[3];
    vb_slab_place(targets->slab, kernel->code.sweep.format, slab, slab_place);
    glUseProgram(kernel->compiled);
    set_uniform(kernel, VB_UNIFORM_BOX_FIRST, box.origin);
    set_uniform(kernel, VB_UNIFORM_BOX_END, end);
    set_uniform(kernel, VB_UNIFORM_SLAB_PLACE, slab_place);
    set_uniform(kernel, VB_UNIFORM_LANES,
                (uint32_t[]){columns, (uint32_t)__builtin_ctz(columns), rows});
    set_uniform(kernel, VB_UNIFORM_OPTIONS,
                (uint32_t[]){steps, targets->counting_again, VB_LOOP_CHECK_PASSES});
    set_uniform(kernel, VB_UNIFORM_LISTED_FIRST, kernel->brick_points.region.origin);
    set_uniform(kernel, VB_UNIFORM_LISTED_SIZE, kernel->brick_points.region.size.axis);
    if (kernel->uniforms >> VB_UNIFORM_FLOATS_PLACE & 1)
        vb_set_floats_place(VB_UNIFORM_FLOATS_PLACE, &targets->floats);
    glDispatchCompute((GLuint)vb_divide_up(words, (uint64_t)columns * steps),
                      (GLuint)vb_divide_up(runs, rows),
                      (GLuint)vb_divide_up(box.size.axis[2], program->slices));
}

uint64_t vb_kernel_dispatch_voxels(const vb_kernel *kernel)
{
    return (kernel->session->software ? software_dispatch_operations : gpu_dispatch_operations) /
           kernel->code.program.cost;
}

static vb_size dispatch_size(const vb_kernel *kernel, vb_size whole)
{
    const vb_session *session = kernel->session;
    uint64_t voxels = vb_kernel_dispatch_voxels(kernel);
    if (!kernel->code.program.streams_inputs)
        return vb_plan_slab(whole, voxels, VB_MAX_SIZE);
    voxels = VB_MIN(voxels, VB_MIN(STREAMED_VOXELS, session->budget.slab / sizeof(float)));
    return vb_plan_slab(whole, voxels, session->limits.array_layers);
}

bool vb_kernel_run(vb_kernel *kernel, const vb_kernel_operands *operands, vb_box box,
                   const vb_kernel_targets *targets, vb_error *error)
{
    vb_session *session = kernel->session;
    if (vb_kernel_code_advance(&kernel->code, session, vb_size_voxels(box.size)))
        unload(kernel);
    if (kernel->compiled_in_stream != session->stream_count && !compile(kernel, error))
        return false;
    vb_size step =
        vb_brick_points_fit(session, &kernel->code.program, dispatch_size(kernel, box.size));
    uint32_t word = VB_MAX(kernel->code.program.word_voxels, 1);
    if (step.axis[0] < box.size.axis[0])
        step.axis[0] = VB_MAX(step.axis[0] / word, 1) * word;
    for (vb_box part = {0}; vb_next_box(box, step, &part);) {
        if (kernel->code.program.streams_inputs &&
            !vb_input_planes_load_box(operands->inputs, session, part, error))
            return false;
        bind_operands(kernel, operands);
        bind_targets(&kernel->code.sweep, targets);
        vb_session_begin_work(session);
        vb_brick_points_cover(&kernel->brick_points, session, &kernel->code.program, part);
        dispatch(kernel, part, box, targets);
        vb_session_end_work(session);
        session->operations += (double)(vb_size_voxels(part.size) * kernel->code.program.cost);
        if (!vb_session_advance(session, vb_size_voxels(part.size), error))
            return false;
    }
    return true;
}
