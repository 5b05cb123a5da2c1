// Works out from a recipe's graphs which of its channels hold a vector.
#pragma once

#include "preset/recipe.h"

// Finds the run of output channels that is a curl, curl2, gradient or an input's vectors, perhaps
// scaled, summed or blurred; without one, the count is 0. Returns false if the channels draw on
// such a vector in any other way. A vector that only moves a sample's position does not count.
bool vb_find_vectors(const vb_recipe *recipe, vb_vectors *vectors);
