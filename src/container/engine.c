// What the engines' files call. It calls none of them.
#include "container/engine.h"

#include "base/memory.h"
#include "container/atlas.h"

#include <string.h>

bool vb_output_is(const vb_output *output, const char *container)
{
    const char *name = vb_container_name(output->path);
    return name && strcmp(name, container) == 0;
}

bool vb_output_is_deep(const vb_output *output)
{
    return output->volume.size.axis[2] > 1 && !output->volume.flipbook;
}

bool vb_engine_read_settings(const char *path, vb_text *settings, vb_error *error)
{
    vb_text_append(settings, "", 0);
    return !vb_path_is_file(path) || vb_file_read_all(path, VB_MIB, settings, error);
}

void vb_engine_advise_z_up(const vb_output *output, const char *engine, vb_text *advice)
{
    const vb_space *space = &output->volume.space;
    if (vb_output_is_deep(output) && !output->turned && (!space->dimension || space->size_only))
        vb_text_printf(advice,
                       "%s has z up, so data with y up, as in the presets, lies on its side; "
                       "--axes xzy stands it up.\n",
                       engine);
}

void vb_engine_advise_frames(const vb_output *output, vb_text *advice)
{
    vb_atlas_grid grid = vb_atlas_grid_of(output, &(vb_error){0});
    if (output->volume.flipbook)
        vb_text_printf(
            advice, "It is a flipbook of %u frames, in %u columns and %u rows from the top left.\n",
            output->volume.size.axis[2], grid.columns, grid.rows);
}
