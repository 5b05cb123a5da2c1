// A checked recipe: a preset with its overrides applied, ready to bake.
#pragma once

#include "expr/graph.h"
#include "volume/volume.h"

#include <volbake.h>

enum {
    VB_MAX_PRESET_BYTES = 1 << 20, // as written, and as stored
    VB_MAX_PARAMETERS = 1024,
    VB_MAX_INPUTS = 32,
    VB_MAX_INCLUDES = 256,
    VB_MAX_PASSES = 256,
    VB_MAX_REPEAT = 1000000,
    VB_MAX_FRAMES = 16384,
};

typedef enum { VB_EDGE_WRAP, VB_EDGE_CLAMP } vb_edge;

// One sweep of expressions over the volume: the top-level `channels`, or one pass.
typedef struct {
    vb_graph graph;
    vb_node_id channels[4]; // VB_NO_NODE where the stage sets nothing
    uint32_t repeat;        // may be 0
    vb_edge edge;
} vb_stage;

typedef struct {
    char *name;
    double value;
    bool has_min;
    bool has_max;
    double min;
    double max;
} vb_parameter;

typedef struct {
    char *name;
    char *path; // as this process opens it
    vb_layout layout;
    vb_volume volume; // filled by vb_input_opener, with an uncompressed format
    char digest[40];  // also filled by vb_input_opener
} vb_input;

// A piece of the preset's own GLSL, and where it came from.
typedef struct {
    char *text;
    char *file;
    unsigned first_line;
    unsigned indent; // columns of the file that precede each line of `text`
} vb_glsl_piece;

// The lists are stb_ds arrays.
typedef struct {
    char *name; // the stem of the default output
    char *description;
    vb_volume volume;      // before orientation
    bool vectors_unknown;  // the channels draw on vectors in a way that cannot be turned
    bool lost_proportions; // an override of one number replaced a size whose sides differ
    vb_orientation orientation;
    uint32_t seed;
    uint32_t frames;      // of one loop; 0 for a still
    uint32_t first_frame; // those to bake
    uint32_t end_frame;
    const char *look; // or NULL
    char **lets;      // their names, except those of lists
    vb_parameter *parameters;
    vb_input *inputs;
    vb_glsl_piece *glsl;
    vb_stage *stages; // `channels` first, then the passes
    char **files;     // the preset and its includes, for depfiles and the viewer
    char *text;       // normalised and versioned, as stored in volumes
} vb_recipe;

typedef volbake_overrides vb_overrides;

// Parses N, WxH or WxHxD into the overrides' form, in which N stays one number.
bool vb_size_parse_override(const char *text, uint32_t size[3], vb_error *error);

// Parses "A:B", of which either end may be left out, or "A" for A:A+1. A missing end is 0.
bool vb_range_parse(const char *text, uint32_t *first, uint32_t *end);

// What a stored recipe calls a file: its name with no folder, unless it is slices that only their
// folder names, as in "cloud/{slice}.png". Release it with free().
char *vb_short_name(const char *path);

// Called once for each input, in order, to fill in its volume and digest.
typedef struct {
    bool (*open)(void *context, vb_input *input, vb_error *error);
    void *context;
} vb_input_opener;

// Called once, when all but the stored text is known. It may change the volume's format and levels
// to suit the outputs, and the stored text then says so. `names_format` is false where neither the
// preset nor an override names one.
typedef struct {
    bool (*fit)(void *context, vb_recipe *recipe, bool names_format, vb_error *error);
    void *context;
} vb_output_fitter;

typedef struct {
    const char *text; // any encoding that libyaml reads; NULL for no preset, only overrides
    size_t length;
    const char *label; // what messages call it: a path, a built-in name, "<stdin>"
    const char *path;  // the file that paths are relative to, or NULL for the working folder
    const vb_overrides *overrides; // may be NULL
    vb_input_opener opener;
    vb_output_fitter fitter; // may be empty
} vb_recipe_request;

vb_recipe *vb_recipe_load(const vb_recipe_request *request, vb_error *error);
void vb_recipe_destroy(vb_recipe *recipe);

// The stored text for one volume of a batch or loop. NULL leaves that key as it is. Release it with
// free().
char *vb_recipe_text_for(const char *stored_text, const uint32_t *seed, const uint32_t *frame);

// Reads from a recipe that a file carries what its container may have no room for: the volume's
// colour, vectors, grids and voxel size, whether it is a flipbook, and its look or NULL. Leaves
// what the recipe does not state. Opens no file. Returns false if the vectors are unknown.
bool vb_recipe_read_labels(const char *stored_text, vb_volume *volume, const char **look);

// Fails unless the volume's vectors, if it may have any, can follow that orientation.
bool vb_check_turn(const vb_volume *volume, bool vectors_unknown, vb_orientation orientation,
                   vb_error *error);
