#include "codegen/generate.h"

#include "base/memory.h"
#include "codegen/glsl.h"
#include "codegen/interface.h"
#include "codegen/layers.h"
#include "codegen/nodes.h"

#include <stb_ds.h>

static void append(vb_text *glsl, const vb_text *part)
{
    if (part->length)
        vb_text_append(glsl, part->data, part->length);
}

static bool walks(const vb_shader_draft *draft, vb_walk walk)
{
    bool found = draft->schedule.calls_own_glsl;
    for (size_t i = 0; i < arrlenu(draft->schedule.groups); i++)
        found = found || draft->schedule.groups[i].layer->noise->walk == walk;
    return found;
}

static void write_libraries(const vb_shader_draft *draft, vb_text *glsl)
{
    const vb_program *program = draft->program;
    vb_glsl_define(glsl, "VB_NUMBER_ROWS", (long long)arrlenu(program->numbers) / 4);
    vb_glsl_define(glsl, "VB_CLAMP_EDGES", draft->source->clamp_edges);
    vb_glsl_define(glsl, "VB_EQUALIZES", draft->equalizes);
    vb_glsl_volume(glsl, draft->source->size);
    vb_glsl_include(glsl, "lib/math.glsl");
    vb_glsl_include(glsl, "lib/stage.glsl");
    if (draft->evolves)
        vb_glsl_include(glsl, "lib/swing.glsl");
    if (walks(draft, VB_WALK_LATTICE))
        vb_glsl_include(glsl, "lib/blend.glsl");
    if (walks(draft, VB_WALK_POINTS))
        vb_glsl_include(glsl, "lib/points.glsl");
    if (program->textures)
        vb_glsl_include(glsl, "lib/planes.glsl");
    if (program->levellings || !draft->sweep->format)
        vb_glsl_include(glsl, "lib/levelling.glsl");
}

static void write_emitter(const vb_shader_draft *draft, vb_text *glsl)
{
    const vb_sweep *sweep = draft->sweep;
    vb_glsl_define(glsl, "VB_WORD_VOXELS", draft->program->word_voxels);
    if (!sweep->format) {
        vb_glsl_define(glsl, "VB_STORED", sweep->stored);
        vb_glsl_define(glsl, "VB_RANGED", sweep->ranged);
        vb_glsl_define(glsl, "VB_COUNTED", sweep->counted);
        vb_glsl_include(glsl, "emit/planes.glsl");
        return;
    }
    vb_glsl_define(glsl, "VB_FEEDS_MIPS", sweep->feeds_mips);
    vb_glsl_define(glsl, "VB_SRGB", sweep->feeds_mips && sweep->srgb);
    vb_glsl_define(glsl, "VB_MAY_BE_NON_FINITE", draft->schedule.may_be_non_finite);
    vb_glsl_flag(glsl, "VB_PAIRS_ROWS", draft->program->pairs_rows);
    vb_glsl_format(glsl, sweep->format, sweep->stores_slab);
    if (sweep->feeds_mips)
        vb_glsl_include(glsl, "lib/average.glsl");
    vb_glsl_include(glsl, "emit/voxels.glsl");
}

static void write_function(vb_text *glsl, const char *opening, const vb_text *body)
{
    vb_text_printf(glsl, "\n%s\n", opening);
    append(glsl, body);
    vb_text_printf(glsl, "}\n");
}

static void write_own_glsl(const vb_shader_draft *draft, vb_text *glsl)
{
    vb_text_printf(glsl, "#line %d\n", VB_FIRST_OWN_LINE);
    for (size_t i = 0; i < draft->source->glsl_count; i++)
        vb_text_printf(glsl, "%s\n", draft->source->glsl[i]);
    vb_text_printf(glsl, "\n#line 1\n");
    append(glsl, &draft->calls);
}

static void assemble(const vb_shader_draft *draft, vb_text *glsl)
{
    const vb_schedule *schedule = &draft->schedule;
    vb_glsl_begin(glsl, draft->source->tuning, schedule->run);
    vb_glsl_define_unrolled(glsl, "VB_FOR_QUADS", 'j', schedule->run / 2 + 3);
    vb_glsl_define(glsl, "VB_UNROLLS_VOXELS", schedule->unrolls_voxels);
    write_libraries(draft, glsl);
    append(glsl, &draft->noises);
    write_emitter(draft, glsl);

    vb_text_printf(glsl, "\n// Generated from the recipe\n");
    append(glsl, &draft->globals);
    write_function(glsl,
                   "void vb_prepare(uvec3 voxel, uint y[VB_RUN], uint z)\n{\n    uint lists = 0u;",
                   &draft->prepare);
    write_function(glsl,
                   "void vb_walk(uvec3 voxel, uint x, uint y[VB_RUN], uint z)\n{\n    int layer;",
                   &draft->walk);
    write_function(glsl, "vec4 vb_evaluate(int j, ivec3 voxel, uvec3 position)\n{\n    int layer;",
                   &draft->evaluate);

    vb_glsl_define(glsl, "VB_SLICES_IN_GROUP", schedule->slices);
    vb_glsl_flag(glsl, "VB_STEPS_ALONG_X", schedule->most_steps > 1);
    vb_glsl_flag(glsl, "VB_STREAMS_INPUTS", draft->program->streams_inputs);
    vb_glsl_flag(glsl, "VB_CHECKS_LOOPS", schedule->calls_own_glsl);
    vb_glsl_include(glsl, "stage.comp");
    if (schedule->calls_own_glsl)
        write_own_glsl(draft, glsl);
}

static unsigned word_voxels(const vb_shader_draft *draft)
{
    if (!draft->sweep->stores_slab || !draft->source->tuning.stores_words)
        return 0;
    unsigned bytes = draft->sweep->format->bytes;
    unsigned most = VB_MIN(VB_WIDEST_WORD / bytes, draft->schedule.most_steps);
    unsigned voxels = vb_power_of_two_within(most, 1, VB_WIDEST_WORD);
    return voxels * bytes >= sizeof(uint32_t) ? voxels : 1;
}

void vb_program_generate(const vb_stage_source *source, const vb_sweep *sweep, vb_program *program)
{
    vb_shader_draft draft = {.source = source, .sweep = sweep, .program = program};
    vb_schedule_make(source, sweep, &draft.schedule);
    *program = (vb_program){
        .run = draft.schedule.run,
        .slices = draft.schedule.slices,
        .most_steps = draft.schedule.most_steps,
        .word_voxels = word_voxels(&draft),
        .cost = draft.schedule.cost,
        .code = draft.schedule.code,
        .pairs_rows = sweep->feeds_mips && sweep->rows != VB_ROWS_SINGLE &&
                      draft.schedule.run % 2 == 0 && source->size.axis[1] % 2 == 0,
    };
    for (size_t i = 0; i < sizeof(vb_moment) / sizeof(uint32_t); i++)
        arrput(program->numbers, 0);

    if (draft.schedule.calls_own_glsl)
        vb_write_public_noises(&draft);
    vb_write_nodes(&draft);
    while (arrlenu(program->numbers) % 4 != 0)
        arrput(program->numbers, 0);
    assemble(&draft, &program->glsl);

    vb_text *parts[] = {&draft.noises, &draft.globals,  &draft.prepare,
                        &draft.walk,   &draft.evaluate, &draft.calls};
    for (size_t i = 0; i < VB_COUNT(parts); i++)
        vb_text_free(parts[i]);
    arrfree(draft.instances);
    vb_schedule_free(&draft.schedule);
}
