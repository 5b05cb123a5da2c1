#include "container/atlas.h"

#include "base/memory.h"
#include "container/table.h"

#include <stdlib.h>
#include <string.h>

// Stored files have these, so they cannot change.
const char *const vb_atlas_keys[VB_ATLAS_TEXTS] = {"volbake.atlas", VB_RECIPE_KEY, VB_VECTORS_KEY};

// The atlas's longer side, or 0 if those columns give none that loads.
static uint64_t longer_side(vb_size size, uint64_t columns)
{
    uint64_t side =
        VB_MAX(columns * size.axis[0], vb_divide_up(size.axis[2], columns) * size.axis[1]);
    return side <= VB_MAX_ATLAS_SIDE && columns <= size.axis[2] ? side : 0;
}

// 0 if there is none.
static uint32_t squarest_columns(vb_size size, bool full)
{
    uint32_t best = 0;
    for (uint32_t columns = 1; columns <= size.axis[2]; columns++) {
        uint64_t side = full && size.axis[2] % columns ? 0 : longer_side(size, columns);
        if (side && (!best || side <= longer_side(size, best)))
            best = columns;
    }
    return best;
}

vb_atlas_grid vb_atlas_grid_of(const vb_output *output, vb_error *error)
{
    vb_size size = output->volume.size;
    uint32_t best = squarest_columns(size, true);
    best = best ? best : squarest_columns(size, false);
    uint32_t columns = output->columns ? output->columns : best;
    if (!best)
        vb_fail(error, VB_BAD_INPUT,
                "cannot write %s: no grid of %u slices of %ux%u stays within %d pixels a side; use "
                "a smaller size, numbered slices with " VB_SLICE_PLACEHOLDER
                " in the name, or .ktx2",
                output->path, size.axis[2], size.axis[0], size.axis[1], VB_MAX_ATLAS_SIDE);
    else if (!longer_side(size, columns))
        vb_fail(error, VB_BAD_INPUT,
                "cannot write %s in %u columns: they can be at most the depth of %u, and the image "
                "at most %d pixels a side; use --columns %u",
                output->path, columns, size.axis[2], VB_MAX_ATLAS_SIDE, best);
    else
        return (vb_atlas_grid){columns, (uint32_t)vb_divide_up(size.axis[2], columns)};
    return (vb_atlas_grid){0};
}

bool vb_atlas_check(const vb_output *output, vb_error *error)
{
    return vb_atlas_grid_of(output, error).columns != 0;
}

static void keep_channels(vb_pixel_format *encoding, unsigned channels)
{
    for (char *letter = encoding->order; *letter; letter++)
        if (strchr(&"rgba"[channels], *letter))
            *letter = 'x';
}

static bool read_note(vb_file_layout *stored, const char *note, vb_size *size, unsigned *channels,
                      vb_error *error)
{
    const char *space = strchr(note, ' ');
    *channels = space ? (unsigned)(space[1] - '0') : 0;
    char *size_text = vb_string_printf("%.*s", (int)strcspn(note, " "), note);
    bool ok =
        *channels >= 1 && *channels <= 4 && vb_size_parse(size_text, true, size, &(vb_error){0});
    free(size_text);
    const char *slices = strstr(note, " slices=");
    if (slices)
        stored->slice_count = (uint32_t)strtoul(strchr(slices, '=') + 1, NULL, 10);
    stored->volume.flipbook = strstr(note, " flipbook") != NULL;
    return ok || vb_read_fail(stored->file, error, "its %s text is damaged",
                              vb_atlas_keys[VB_ATLAS_NOTE]);
}

// Of an atlas of which only the columns are known.
static vb_size square_tiles(uint32_t width, uint32_t height, uint32_t columns)
{
    uint32_t side = VB_MAX(width / columns, 1);
    return (vb_size){
        {side, side, (uint32_t)VB_MIN((uint64_t)VB_MAX(height / side, 1) * columns, UINT32_MAX)}};
}

bool vb_atlas_describe(vb_file_layout *stored, uint32_t width, uint32_t height,
                       const char *const texts[VB_ATLAS_TEXTS], const vb_layout *layout,
                       vb_error *error)
{
    const char *note = texts ? texts[VB_ATLAS_NOTE] : NULL;
    if (texts && texts[VB_ATLAS_VECTORS] &&
        !vb_file_layout_set_vectors(stored, texts[VB_ATLAS_VECTORS], error))
        return false;
    if (texts && texts[VB_ATLAS_RECIPE])
        stored->recipe = vb_string_printf("%s", texts[VB_ATLAS_RECIPE]);
    // volbake stores a lone red channel as grey.
    if (note && strcmp(stored->encoding.order, "l") == 0)
        stored->encoding.order[0] = 'r';
    vb_size size = {{width, height, 1}};
    unsigned channels = 4;
    if (note && !read_note(stored, note, &size, &channels, error))
        return false;
    if (layout->size.axis[0])
        size = layout->size;
    else if (layout->columns && !note)
        size = square_tiles(width, height, layout->columns);
    stored->may_be_atlas = !note && !layout->size.axis[0] && !layout->columns;
    keep_channels(&stored->encoding, layout->format ? layout->format->channels : channels);
    if (!vb_file_layout_set_size(stored, (uint64_t[]){size.axis[0], size.axis[1], size.axis[2]}, 1,
                                 error))
        return false;

    uint64_t columns = layout->columns ? layout->columns : VB_MAX(width / size.axis[0], 1);
    if (columns * size.axis[0] != width ||
        vb_divide_up(size.axis[2], columns) * size.axis[1] != height)
        return vb_read_fail(stored->file, error,
                            "its %ux%u pixels are not %u slices of %ux%u in %" PRIu64
                            " columns; give the volume's size with --input-size (in a preset, the "
                            "input's size)",
                            width, height, size.axis[2], size.axis[0], size.axis[1], columns);
    vb_placement *placed = &stored->levels[0];
    *placed = vb_place_level(&stored->volume, 0, 0, 0, 0);
    placed->columns = columns;
    placed->row_pitch *= columns;
    placed->slice_stride *= columns;
    // Each slice of a row of tiles goes back to the top of that row.
    stored->cache.streams[0] = (vb_decoded_stream){
        .size = vb_placement_bytes(placed), .window = columns > 1 ? placed->slice_stride : 0};
    return true;
}

void vb_source_advice(const vb_source *source, vb_text *advice)
{
    enum { FEWEST_TILES = 3 }; // ordinary pictures are often twice as wide as high
    const uint32_t *size = source->volume.size.axis;
    uint32_t side = VB_MIN(size[0], size[1]);
    uint32_t length = VB_MAX(size[0], size[1]);
    if (source->may_be_atlas && side > 1 && length % side == 0 && length / side >= FEWEST_TILES)
        vb_text_printf(advice,
                       "This looks like a strip of %u square tiles. To read it as a volume, give "
                       "--input-size %ux%ux%u or --input-columns %u (in a preset, the input's size "
                       "or columns).\n",
                       length / side, side, side, length / side, size[0] / side);
}
