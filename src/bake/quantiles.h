// The quantiles of one channel of an input, through which `match` maps equalized values.
#pragma once

#include "volume/volume.h"

// Returns the bits of VB_QUANTILES + 1 floats, which run from the least finite value to the
// greatest, or NULL. Release them with free(). `name` is for messages.
uint32_t *vb_quantiles_of(vb_source *source, unsigned channel, const char *name, vb_error *error);
