// Puts a stage's program together from the files in shaders/ and the generated glue.
#include "codegen/writer.h"

#include "base/memory.h"

#include <stb_ds.h>

static void append(vb_text *glsl, const vb_text *part)
{
    if (part->length)
        vb_text_append(glsl, part->data, part->length);
}

static bool walks(const vb_writer *writer, vb_walk walk)
{
    bool found = writer->schedule.calls_own_glsl;
    for (size_t i = 0; i < arrlenu(writer->schedule.groups); i++)
        found = found || writer->schedule.groups[i].layer->noise->walk == walk;
    return found;
}

static void write_libraries(const vb_writer *writer, vb_text *glsl)
{
    const vb_program *program = writer->program;
    vb_glsl_define(glsl, "VB_NUMBER_ROWS", (long long)arrlenu(program->numbers) / 4);
    vb_glsl_define(glsl, "VB_CLAMP_EDGES", writer->source->clamp_edges);
    vb_glsl_define(glsl, "VB_EQUALIZES", writer->equalizes);
    vb_glsl_volume(glsl, writer->source->size);
    vb_glsl_include(glsl, "lib/math.glsl");
    vb_glsl_include(glsl, "lib/stage.glsl");
    if (walks(writer, VB_WALK_LATTICE))
        vb_glsl_include(glsl, "lib/blend.glsl");
    if (walks(writer, VB_WALK_POINTS))
        vb_glsl_include(glsl, "lib/points.glsl");
    if (program->textures)
        vb_glsl_include(glsl, "lib/planes.glsl");
    if (program->levels || !writer->sweep->format)
        vb_glsl_include(glsl, "lib/levels.glsl");
}

static void write_emitter(const vb_writer *writer, vb_text *glsl)
{
    const vb_sweep *sweep = writer->sweep;
    if (!sweep->format) {
        vb_glsl_define(glsl, "VB_STORED", sweep->stored);
        vb_glsl_define(glsl, "VB_RANGED", sweep->ranged);
        vb_glsl_define(glsl, "VB_COUNTED", sweep->counted);
        vb_glsl_include(glsl, "emit/planes.glsl");
        return;
    }
    vb_glsl_define(glsl, "VB_FEEDS_MIPS", sweep->feeds_mips);
    vb_glsl_define(glsl, "VB_SRGB", sweep->feeds_mips && sweep->srgb);
    vb_glsl_define(glsl, "VB_MAY_BE_SPOILT", writer->schedule.may_be_spoilt);
    vb_glsl_flag(glsl, "VB_PAIRS_ROWS", writer->program->pairs_rows);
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

static void write_own_glsl(const vb_writer *writer, vb_text *glsl)
{
    vb_text_printf(glsl, "#line %d\n", VB_FIRST_OWN_LINE);
    for (size_t i = 0; i < writer->source->glsl_count; i++)
        vb_text_printf(glsl, "%s\n", writer->source->glsl[i]);
    vb_text_printf(glsl, "\n#line 1\n");
    append(glsl, &writer->calls);
}

static void assemble(const vb_writer *writer, vb_text *glsl)
{
    const vb_schedule *schedule = &writer->schedule;
    vb_glsl_begin(glsl, writer->source->tuning, schedule->run);
    vb_glsl_define_unrolled(glsl, "VB_FOR_QUADS", 'j', schedule->run / 2 + 3);
    write_libraries(writer, glsl);
    append(glsl, &writer->noises);
    write_emitter(writer, glsl);

    vb_text_printf(glsl, "\n// Generated from the recipe\n");
    append(glsl, &writer->globals);
    write_function(glsl,
                   "void vb_prepare(uvec3 voxel, uint y[VB_RUN], uint z)\n{\n    uint lists = 0u;",
                   &writer->prepare);
    write_function(glsl,
                   "void vb_walk(uvec3 voxel, uint x, uint y[VB_RUN], uint z)\n{\n    int layer;",
                   &writer->walk);
    write_function(glsl, "vec4 vb_evaluate(int j, ivec3 voxel, uvec3 position)\n{\n    int layer;",
                   &writer->evaluate);

    vb_glsl_define(glsl, "VB_SLICES_IN_GROUP", schedule->slices);
    vb_glsl_define(glsl, "VB_UNROLLS_VOXELS", schedule->unrolls_voxels);
    vb_glsl_flag(glsl, "VB_STEPS_ALONG_X", schedule->most_steps > 1);
    vb_glsl_flag(glsl, "VB_STREAMS_INPUTS", writer->program->streams_inputs);
    vb_glsl_flag(glsl, "VB_CHECKS_LOOPS", schedule->calls_own_glsl || schedule->loops_are_scarce);
    vb_glsl_include(glsl, "stage.comp");
    if (schedule->calls_own_glsl)
        write_own_glsl(writer, glsl);
}

void vb_program_generate(const vb_stage_source *source, const vb_sweep *sweep, vb_program *program)
{
    vb_writer writer = {.source = source, .sweep = sweep, .program = program};
    vb_schedule_make(source, sweep, &writer.schedule);
    *program = (vb_program){
        .run = writer.schedule.run,
        .slices = writer.schedule.slices,
        .most_steps = writer.schedule.most_steps,
        .cost = writer.schedule.cost,
        .pairs_rows =
            sweep->feeds_mips && writer.schedule.run % 2 == 0 && source->size.axis[1] % 2 == 0,
    };
    arrput(program->numbers, source->seed);

    if (writer.schedule.calls_own_glsl)
        vb_write_public_noises(&writer);
    vb_write_nodes(&writer);
    while (arrlenu(program->numbers) % 4 != 0)
        arrput(program->numbers, 0);
    assemble(&writer, &program->glsl);

    vb_text *parts[] = {&writer.noises, &writer.globals,  &writer.prepare,
                        &writer.walk,   &writer.evaluate, &writer.calls};
    for (size_t i = 0; i < VB_COUNT(parts); i++)
        vb_text_free(parts[i]);
    arrfree(writer.instances);
    vb_schedule_free(&writer.schedule);
}

void vb_program_free(vb_program *program)
{
    vb_text_free(&program->glsl);
    for (size_t i = 0; i < arrlenu(program->lists); i++)
        vb_text_free(&program->lists[i].glsl);
    arrfree(program->numbers);
    arrfree(program->textures);
    arrfree(program->levels);
    arrfree(program->lists);
}
