// The old names of bake/sweep_plan.h, until tests/noise/test_definitions.c has moved.
#pragma once

#include "bake/sweep_plan.h"

#define vb_outline vb_sweep_plan
#define vb_outline_make vb_sweep_plan_make
#define vb_outline_free vb_sweep_plan_free
#define steps stages
