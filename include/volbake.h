// volbake: bakes tiling 3D noise textures into memory or files.
//
// Open a device once, and a job for each preset or volume. Then bake the job to a callback, or
// write its files. What holds for every call:
//
// - Start each struct from zeros: a field that is 0 or NULL takes its default.
// - A call that fails returns false or NULL, and fills in `error` unless that is NULL.
// - Strings are UTF-8. The library copies what it keeps.
// - Any thread may call. A job serves one call at a time; a device serves any number in turn.
// - The work runs on the library's own threads, and so do the callbacks: one at a time, and never
//   after the call has returned. A callback may only describe. The caller's OpenGL
//   context, locale, floating-point mode, signal handlers and environment stay as they are.
#ifndef VOLBAKE_H
#define VOLBAKE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// The first four are also the program's exit statuses.
typedef enum {
    VOLBAKE_OK = 0,
    VOLBAKE_FAILED = 1,    // the bake or a file failed
    VOLBAKE_BAD_INPUT = 2, // an argument, an option or the preset is wrong
    VOLBAKE_NO_DEVICE = 3, // there is no usable OpenGL 4.3 device
    VOLBAKE_CANCELLED = 4, // a callback returned false
} volbake_status;

typedef struct {
    volbake_status status;
    bool located;       // the message starts with "file:line:column: error: "
    char message[4096]; // for people; it calls options by their names on the command line
} volbake_error;

// Such as "0.2.0".
const char *volbake_version(void);

// ---- Devices

typedef struct volbake_device volbake_device;

typedef struct {
    // "auto" (the default: a GPU, else a software renderer), "gpu", "cpu", or a number below
    // volbake_device_count().
    const char *choice;
    // Leaves starting OpenGL, and its errors, to the first call that needs it.
    bool on_first_use;
} volbake_device_params;

typedef struct {
    const char *renderer; // NULL until OpenGL has started
    const char *opengl;   // its version
    bool software;
    const char *notes;    // lines about devices that were passed over, or ""
    double start_seconds; // to start OpenGL
    double check_seconds; // to check a driver that was not seen before
} volbake_device_info;

unsigned volbake_device_count(void);

// Opens a context that needs no display. A driver that this user has not baked on before must first
// give known answers. `params` may be NULL.
volbake_device *volbake_device_open(const volbake_device_params *params, volbake_error *error);

// Bakes the known answers now, even on a driver that has given them before. Wrong bytes are
// VOLBAKE_FAILED, and nothing bakes on the device afterwards.
bool volbake_device_check(volbake_device *device, volbake_error *error);

// Valid until the device is closed.
const volbake_device_info *volbake_device_describe(const volbake_device *device);

// Takes NULL. No other call may be using the device, or a job that was baked on it. Those jobs stay
// open.
void volbake_device_close(volbake_device *device);

// ---- Jobs

// A preset or a volume file with its options resolved: one volume, or a batch or loop of them.
typedef struct volbake_job volbake_job;

// What a raw file or another program's atlas does not say about itself.
typedef struct {
    uint32_t size[3];
    const char *format;   // also "rgb8", "rgb16", "rgb16f" and "rgb32f"
    uint64_t offset;      // bytes before the voxels
    uint32_t columns;     // slices in each row of an atlas
    uint32_t row_align;   // rows start at multiples of this many bytes
    uint32_t slice_align; // and slices of this many
} volbake_layout;

// What to take from a volume file.
typedef enum {
    VOLBAKE_USE_EITHER, // its recipe if it has one and the overrides change it, else its voxels
    VOLBAKE_USE_RECIPE, // bakes it again, as `volbake bake` does
    VOLBAKE_USE_VOXELS, // converts it, as `volbake convert` does; a preset is an error
} volbake_use;

// A preset or a volume; the content tells which. With neither `path` nor `data`, the overrides are
// the whole recipe.
typedef struct {
    // A file, a folder or a {slice} pattern of images, the name of a built-in preset, or "-" for
    // standard input. With `data` it is not read: it names the job, and the preset's own paths are
    // relative to it.
    const char *path;
    const void *data;
    size_t size; // of `data`
    volbake_use use;
    volbake_layout layout;
} volbake_subject;

typedef struct {
    const char *name;
    double value;
} volbake_named_number;

typedef struct {
    const char *name;
    const char *text;
} volbake_named_text;

typedef enum { VOLBAKE_UNCHANGED, VOLBAKE_ON, VOLBAKE_OFF } volbake_switch;

// Changes to the voxels. A volume's voxels take only those down to `vectors`.
typedef struct {
    const char *format; // "r8", "rg32f", "bc4", ...
    volbake_switch mips;
    volbake_switch srgb;       // whether r, g and b are encoded colour
    const char *axes;          // the order of the axes: "xzy"
    const char *flip;          // the axes to mirror: "y"
    const char *channel_order; // the channels to keep: "r", "bgra"
    const char *vectors;       // the channels that turn with the axes: "rgb", "none"

    // {N} is a cube, or a square if the preset is 2D. {W, H} is a 2D texture.
    uint32_t size[3];
    double scale; // multiplies the size, keeping its proportions
    bool has_seed;
    uint32_t seed;
    uint32_t seed_count; // makes a batch: one volume for each seed from `seed` on
    uint32_t frames;     // makes a loop of this many
    // Only the loop's frames `first_frame` to `end_frame` - 1. An end of 0 is the loop's.
    bool some_frames;
    uint32_t first_frame;
    uint32_t end_frame;
    const char *shown_let; // bakes this let, as floats, in place of the channels and passes
    const char *edge;      // "wrap" or "clamp"
    const volbake_named_number *parameters;
    size_t parameter_count;
    const volbake_named_text *channels; // a channel or a run, and its expression
    size_t channel_count;
    const volbake_named_text *inputs; // an input, and the path of its file
    size_t input_count;
} volbake_overrides;

// The files that volbake_write makes. They can change the voxels too: a preset that names no format
// gets 8 bits for a PNG, and a target gets what its engine loads.
typedef struct {
    // The extension picks the container; "-" is raw on standard output. With no paths there is one
    // file, named after the subject. {seed}, {frame} and {slice} stand for numbers: a batch needs
    // the first, and a loop the second, unless it is 2D and its frames are to be one flipbook.
    const char *const *paths;
    size_t path_count;
    const char *folder;    // for the relative paths; created if it is missing
    const char *extension; // of that one file; by default the target's, else "ktx2"
    const char *target;    // an engine: "unity", "godot", ...
    bool no_recipe;        // leaves the recipe out of the files
    uint32_t zstd_level;   // 1 to 22 compresses KTX2 files
    uint32_t columns;      // slices in each row of an atlas
    uint32_t row_align;    // pads a raw file's rows to multiples of this many bytes
    uint32_t slice_align;  // and its slices
    // Only slices `first_slice` to `end_slice` - 1, as raw without mips. An end of 0 is the depth.
    bool some_slices;
    uint32_t first_slice;
    uint32_t end_slice;
} volbake_outputs;

typedef struct {
    volbake_overrides overrides;
    volbake_outputs outputs;
} volbake_options;

// Reads the subject and its inputs, and resolves the options, which may be NULL. Finds every
// mistake but those inside a preset's own GLSL. Needs no device and creates no file.
volbake_job *volbake_open(const volbake_subject *subject, const volbake_options *options,
                          volbake_error *error);

// Replaces all the options, without reading the subject again. After a failure the job is as it
// was. A new seed, or new parameters that set no size or cell count, compile no shader.
bool volbake_set_options(volbake_job *job, const volbake_options *options, volbake_error *error);

// Takes NULL.
void volbake_close(volbake_job *job);

// ---- Descriptions

typedef struct {
    uint32_t size[3]; // depth 1 is a 2D texture. Each level halves it, rounding down to at least 1.
    const char *format;
    unsigned channels;
    unsigned levels;
    bool srgb;      // r, g and b are encoded colour
    uint64_t bytes; // of all levels, tightly packed
} volbake_shape;

typedef struct {
    const char *name;
    double value;
    double min; // infinite where the preset sets no limit
    double max;
} volbake_parameter;

typedef struct {
    const char *name;
    volbake_shape shape;
} volbake_input;

typedef struct {
    const char *path;
    bool is_side_file; // such as an engine's import settings
    uint64_t bytes;    // once it is written
} volbake_file;

// volbake_write fails if more than this share of a channel is clipped by a UNORM format that the
// library chose for the outputs' sake.
#define VOLBAKE_NOTABLE_CLIPPING 0.01

// The phases overlap, so they do not add up to the total.
typedef struct {
    double compile_seconds;
    double gpu_seconds;      // in dispatches, by the device's clock
    double pass_seconds;     // the part of that in `passes`
    double readback_seconds; // waiting for voxels
    double write_seconds;    // compressing and writing, or in the callback
    double total_seconds;
    uint64_t slabs;
    double clipped[4]; // the share of each channel that a UNORM format clamped, in the worst volume
} volbake_result;

typedef struct {
    const char *name;    // the stem of the default output
    volbake_shape shape; // as it is delivered: oriented, and fitted to the outputs
    bool bakes_recipe;   // and does not convert a volume's voxels
    bool has_own_glsl;
    const char *recipe;  // the preset that gives exactly these voxels, or NULL; for the first seed
    const char *look;    // how the preset asks to be drawn: "cloud", "smoke", ...; or NULL
    const char *vectors; // the channels that hold vectors, as the override says it; or NULL
    uint32_t seed;       // the first
    uint32_t seed_count; // at least 1
    uint32_t first_frame;
    uint32_t frame_count;    // of volumes for each seed; 0 for a still or a flipbook
    bool is_flipbook;        // its slices are frames
    const char *const *lets; // lists are left out
    size_t let_count;
    const volbake_parameter *parameters;
    size_t parameter_count;
    const volbake_input *inputs;
    size_t input_count;
    const char *const *dependencies; // the files that were read
    size_t dependency_count;
    const volbake_file *files; // those that volbake_write makes
    size_t file_count;
    const char *notes;       // lines on what was changed or left out, or ""
    const char *advice;      // lines on what to set in the target engine, or ""
    const char *frames_done; // a line on the frames that the latest write has put in place, or ""
    volbake_result result;   // of the latest bake or write
} volbake_description;

// Valid until the job's options change or it is closed.
const volbake_description *volbake_describe(const volbake_job *job);

// ---- Baking

// Told many times a second what share of a job is done. Returning false cancels the call.
typedef bool volbake_progress(void *context, const volbake_job *job, double done);

typedef struct {
    unsigned level;
    uint32_t origin[3];
    uint32_t size[3];
} volbake_box;

// Tightly packed rows along x, numbered y + z * height within the box. In a BC format they are rows
// of 4x4 blocks. Each level's rows come in order, but levels may alternate.
typedef struct {
    unsigned level;
    uint64_t first;
    uint64_t count;
    uint64_t row_bytes;
    // Of the first row, in a buffer that holds the box, or all levels from the largest down.
    uint64_t offset;
    const void *data; // valid during the callback
} volbake_rows;

typedef struct {
    const volbake_box *box; // NULL for the whole volume with all its levels
    // Gives BC4 and BC5 as the r8 and rg8 that they decode to. Without it, a box must hold whole
    // blocks.
    bool decode_blocks;
    uint32_t seed;  // counted from the description's first
    uint32_t frame; // likewise
    size_t input;   // reads this input, counted from 1, instead of the result
    // Required. Returning false cancels the call.
    bool (*receive)(void *context, const volbake_rows *rows);
    volbake_progress *progress;
    void *context;       // for both callbacks
    uint64_t max_memory; // bounds the slab buffers
} volbake_bake_params;

// Streams the voxels that the job's files would hold. The device keeps the results of the job's
// passes and levelling until it bakes another job, so further boxes are quick. `device` may be NULL
// for a volume that keeps its format and levels.
bool volbake_bake(volbake_device *device, volbake_job *job, const volbake_bake_params *params,
                  volbake_error *error);

typedef struct {
    const char *depfile;        // where to write the outputs' dependencies, for Make or Ninja
    bool depfile_is_absolute;   // names each file from the root, and not as it was given
    const char *depfile_target; // stands in the depfile for the outputs
    const char *program;        // a file that every output also depends on: the caller's executable
    const char *report;         // where to write the device and the times, as JSON
    volbake_progress *progress;
    void *context;
    uint64_t max_memory;
} volbake_write_params;

// Makes the files of all the jobs, and never replaces a file that one of them reads. The files
// appear whole and together, or not at all, except that each frame of a loop appears when it is
// done. `params` may be NULL, and `device` as for volbake_bake.
bool volbake_write(volbake_device *device, volbake_job *const *jobs, size_t job_count,
                   const volbake_write_params *params, volbake_error *error);

#ifdef __cplusplus
}
#endif

#endif
