// Sinks and sources that wrap others. Each takes ownership of what it wraps, even when it fails.
#pragma once

#include "volume/volume.h"

vb_sink *vb_sink_tee(vb_sink *const *sinks, size_t count, vb_error *error);

// Takes `volume`, uncompressed, and passes it on with its voxels moved and its vectors turned.
// Claims the scratch space that this needs. Returns `next` for an upright orientation.
vb_sink *vb_sink_orient(vb_sink *next, const vb_volume *volume, vb_orientation orientation,
                        vb_error *error);

// Takes r8 or rg8 and passes on `volume`, which is BC4 or BC5. Returns `next` for other formats.
vb_sink *vb_sink_compress(vb_sink *next, const vb_volume *volume, vb_error *error);

// Gives 8-bit channels for a compressed format. Returns `source` for other formats.
vb_source *vb_source_decompress(vb_source *source, vb_error *error);

// Gives vb_swizzled_volume. Alpha is 1 where three channels are kept, and in a grey volume. Refuses
// a channel that the source lacks. Returns `source` if nothing changes.
vb_source *vb_source_swizzle(vb_source *source, vb_swizzle swizzle, vb_error *error);

// Gives UNORM voxels in the uncompressed form of another format with no more channels, in the same
// bytes as a bake would.
bool vb_can_recode(const vb_format *from, const vb_format *to);
vb_source *vb_source_recode(vb_source *source, const vb_format *format, vb_error *error);

// One level as a volume of its own. Only borrows `source`, which must outlive it.
vb_source *vb_source_level(vb_source *source, unsigned level, vb_error *error);

// These stream some rows of one level, or the first `levels` levels. They own neither end, and do
// not finish the sink. Both ends work at once, on any threads.
bool vb_source_copy_rows(vb_source *source, unsigned level, uint64_t first, uint64_t count,
                         vb_sink *sink, vb_error *error);
bool vb_source_copy(vb_source *source, unsigned levels, vb_sink *sink, vb_error *error);
