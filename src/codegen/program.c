#include "codegen/program.h"

#include <stb_ds.h>

void vb_program_free(vb_program *program)
{
    vb_text_free(&program->glsl);
    for (size_t i = 0; i < arrlenu(program->brick_lists); i++)
        vb_text_free(&program->brick_lists[i].glsl);
    arrfree(program->numbers);
    arrfree(program->textures);
    arrfree(program->levellings);
    arrfree(program->brick_lists);
}
