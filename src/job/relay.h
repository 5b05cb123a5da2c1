// Lets several files be written side by side. A file takes rows more slowly than a GPU bakes them,
// but the system writes different files at once, so a relay copies its rows and returns.
#pragma once

#include "volume/volume.h"

// The memory in which the rows of several relays wait. When it is full, a write waits.
typedef struct vb_relay_pool vb_relay_pool;

vb_relay_pool *vb_relay_pool_create(uint64_t bytes, vb_error *error);
void vb_relay_pool_destroy(vb_relay_pool *pool); // after its relays; takes NULL

// Passes the rows of `volume` on from a thread of its own. Takes `next`, even when it fails. Only
// one relay of a pool may be written to at a time.
vb_sink *vb_sink_relay(vb_sink *next, const vb_volume *volume, vb_relay_pool *pool,
                       vb_error *error);
