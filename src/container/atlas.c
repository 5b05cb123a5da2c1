#include "container/atlas.h"

#include "base/memory.h"
#include "container/table.h"

#include <stdlib.h>
#include <string.h>

// The atlas's longer side, or 0 if those columns give none that loads.
static uint32_t longer_side(const vb_output *output, uint32_t columns)
{
    const uint32_t *size = output->volume.size.axis;
    if (size[2] % columns)
        return 0;
    uint32_t rows = size[2] / columns;
    uint32_t side = VB_MAX(columns * size[0], rows * size[1]);
    return side <= VB_MAX_ATLAS_SIDE ? side : 0;
}

uint32_t vb_atlas_columns(const vb_output *output, vb_error *error)
{
    if (output->columns && longer_side(output, output->columns))
        return output->columns;
    const uint32_t *size = output->volume.size.axis;
    uint32_t best = 0;
    vb_text choices = {0};
    for (uint32_t columns = 1; columns <= size[2]; columns++) {
        uint32_t side = longer_side(output, columns);
        if (side)
            vb_text_printf(&choices, "%s%u", best ? ", " : "", columns);
        if (side && (!best || side <= longer_side(output, best)))
            best = columns;
    }
    if (!best)
        vb_fail(error, VB_BAD_INPUT,
                "cannot write %s: no full grid of %u slices of %ux%u stays within %d pixels a "
                "side; use a smaller size, a depth with more divisors, or .ktx2",
                output->path, size[2], size[0], size[1], VB_MAX_ATLAS_SIDE);
    else if (output->columns)
        vb_fail(error, VB_BAD_INPUT,
                "cannot write %s in %u columns: they must divide the depth of %u, within %d "
                "pixels a side; use --columns %s",
                output->path, output->columns, size[2], VB_MAX_ATLAS_SIDE, choices.data);
    vb_text_free(&choices);
    return output->columns ? 0 : best;
}

static void keep_channels(vb_pixel_format *encoding, unsigned channels)
{
    for (char *letter = encoding->order; *letter; letter++)
        if (strchr(&"rgba"[channels], *letter))
            *letter = 'x';
}

static bool read_note(const vb_file *file, const char *note, vb_size *size, unsigned *channels,
                      vb_error *error)
{
    const char *space = strchr(note, ' ');
    *channels = space ? (unsigned)(space[1] - '0') : 0;
    char *size_text = vb_string_printf("%.*s", (int)strcspn(note, " "), note);
    bool ok =
        *channels >= 1 && *channels <= 4 && vb_size_parse(size_text, true, size, &(vb_error){0});
    free(size_text);
    return ok || vb_read_fail(file, error, "its " VB_ATLAS_KEY " text is damaged");
}

// Of an atlas of which only the columns are known.
static vb_size square_tiles(uint32_t width, uint32_t height, uint32_t columns)
{
    uint32_t side = VB_MAX(width / columns, 1);
    return (vb_size){
        {side, side, (uint32_t)VB_MIN((uint64_t)VB_MAX(height / side, 1) * columns, UINT32_MAX)}};
}

bool vb_atlas_describe(vb_file_layout *stored, uint32_t width, uint32_t height, const char *note,
                       const vb_layout *layout, vb_error *error)
{
    vb_size size = {{width, height, 1}};
    unsigned channels = 4;
    if (note && !read_note(stored->file, note, &size, &channels, error))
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
