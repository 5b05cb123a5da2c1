// What is known of each node's value without computing it, so that needless checks can be left out.
#pragma once

#include "expr/graph.h"

// The radians up to which sin and cos can reduce their argument in floats.
enum { VB_SMALL_ANGLE = 32768 };

typedef struct {
    double most;  // the greatest magnitude; infinite if the value may be NaN
    double least; // the least magnitude other than 0
    bool plain;   // its vb_plain_ form, which has no checks, gives the same result
} vb_bound;

// Returns an stb_ds array by node. Parameters of ordinary size all count alike, so that changing
// one does not change the program.
vb_bound *vb_bounds_of(const vb_graph *graph);
