// Brings a version 1 preset up to date as it loads, by writing out that version's defaults.
#pragma once

#include "expr/scope.h"
#include "preset/yaml_tree.h"

// Adds `vectors: none` to the root and `edge: wrap` to each pass, where those keys are absent.
bool vb_migrate_keys(vb_yaml_tree *tree, vb_yaml *root, vb_error *error);

// Adds the arguments that calls to a noise leave out, both to `expression`, which was parsed from
// `text`, and to the text that it returns. Release that with free().
char *vb_migrate_expression(const char *text, vb_expression *expression);
