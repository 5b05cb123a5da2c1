// Parses YAML into a tree with libyaml, and limits its size and depth.
#pragma once

#include "preset/yaml_tree.h"

enum { VB_MAX_YAML_DEPTH = 32 };

// The root; for an empty file, a null scalar. NULL after an error.
vb_yaml *vb_yaml_read(vb_yaml_tree *tree, const char *label, const char *bytes, size_t length,
                      vb_error *error);
