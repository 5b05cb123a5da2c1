#include "baselines.h"

#include "base/memory.h"
#include "base/thread.h"
#include "job/delivery.h"
#include "job/job.h"

#include <inttypes.h>
#include <stb_ds.h>
#include <stdio.h>

enum { PIECE = 1 << 20 }; // stays in the cache

bool bench_parse_number(const char *text, uint64_t least, uint64_t most, uint64_t *number,
                        vb_error *error)
{
    char *end = NULL;
    *number = strtoull(text, &end, 10);
    return (end != text && !*end && *number >= least && *number <= most) ||
           vb_fail(error, VB_BAD_INPUT, "'%s' is no whole number from %" PRIu64 " to %" PRIu64,
                   text, least, most);
}

// Reads `from` unless it is NULL, and writes to `path` unless that is.
static bool move_bytes(vb_file *from, const char *path, uint64_t size, vb_error *error)
{
    static char piece[PIECE];
    memset(piece, 0x5a, sizeof piece);
    vb_file *to = path ? vb_file_create(path, error) : NULL;
    bool ok = !path || (to && vb_file_reserve(to, size, error));
    for (uint64_t done = 0; ok && done < size; done += PIECE) {
        size_t count = (size_t)VB_MIN(size - done, PIECE);
        ok = (!from || vb_file_read(from, done, piece, count, error)) &&
             (!to || vb_file_write(to, done, piece, count, error));
    }
    ok = ok && (!to || vb_file_commit(&to, 1, error));
    vb_file_close(to);
    return ok;
}

bool bench_context_write(char **arguments, vb_error *error)
{
    uint64_t size = 0;
    if (!bench_parse_number(arguments[1], 1, INT64_MAX, &size, error))
        return false;
    vb_gpu *gpu = vb_gpu_open(arguments[0], error);
    bool ok = gpu && move_bytes(NULL, arguments[2], size, error);
    vb_gpu_close(gpu);
    return ok;
}

bool bench_copy(char **arguments, vb_error *error)
{
    vb_file *from = vb_file_open(arguments[0], error);
    bool ok = from && move_bytes(from, arguments[1], vb_file_size(from), error);
    vb_file_close(from);
    return ok;
}

static bool bake_tuned(const char *device, const vb_bake_request *request, vb_delivery *delivery,
                       vb_error *error)
{
    vb_gpu *gpu = vb_gpu_open(device, error);
    vb_baker *baker = gpu ? vb_baker_create(gpu, request, error) : NULL;
    vb_sink *sink = baker ? vb_delivery_sink(delivery, NULL, error) : NULL;
    bool ok = sink && vb_baker_stream(baker, NULL, sink, error) &&
              vb_delivery_finish(delivery, error) &&
              vb_file_commit(vb_delivery_files(delivery), 1, error);
    if (ok)
        printf("{\"gpu_seconds\": %.6f}\n", vb_baker_report(baker)->gpu_seconds);
    vb_baker_destroy(baker);
    vb_gpu_close(gpu);
    return ok;
}

bool bench_untiled(char **arguments, vb_error *error)
{
    uint64_t lanes = 0;
    if (!bench_parse_number(arguments[1], 1, 1024, &lanes, error))
        return false;
    volbake_options options = {.outputs = {(const char *const *)&arguments[4], .path_count = 1}};
    if (!vb_size_parse_override(arguments[3], options.overrides.size, error))
        return false;
    volbake_error failure;
    volbake_job *job = volbake_open(&(volbake_subject){.path = arguments[2]}, &options, &failure);
    if (!job)
        return vb_fail_as(error, &failure);
    // Every layer is written out, as in a shader that someone pastes.
    vb_tuning tuning = {.lanes = (unsigned)lanes,
                        .longest_run = 1,
                        .single_step = true,
                        .tile_axes = 2,
                        .work_alone = UINT32_MAX,
                        .layer_code = UINT32_MAX};
    const vb_open_recipe *open = job->plan->producer.recipes;
    vb_bake_request request = {.recipe = open->recipe, .inputs = open->inputs, .tuning = &tuning};
    vb_delivery *delivery = vb_delivery_start(job->plan, 0, error);
    bool ok = delivery && bake_tuned(arguments[0], &request, delivery, error);
    vb_delivery_destroy(delivery);
    volbake_close(job);
    return ok;
}

static void blur(const float *from, float *to, int width, int height, int channels)
{
    static const float weights[3][3] = {{1, 3, 1}, {3, 1, 3}, {1, 3, 1}};
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            for (int channel = 0; channel < channels; channel++) {
                float sum = 0;
                for (int dy = -1; dy <= 1; dy++) {
                    for (int dx = -1; dx <= 1; dx++) {
                        int row = VB_MIN(VB_MAX(y + dy, 0), height - 1);
                        int column = VB_MIN(VB_MAX(x + dx, 0), width - 1);
                        sum += weights[dy + 1][dx + 1] *
                               from[(row * width + column) * channels + channel];
                    }
                }
                to[(y * width + x) * channels + channel] = sum / 17;
            }
        }
    }
}

bool bench_blur_loop(char **arguments, vb_error *error)
{
    vb_size size;
    uint64_t channels = 0;
    uint64_t passes = 0;
    if (!vb_size_parse(arguments[0], true, &size, error) ||
        !bench_parse_number(arguments[1], 1, 4, &channels, error) ||
        !bench_parse_number(arguments[2], 1, VB_MAX_REPEAT, &passes, error))
        return false;
    size_t count = (size_t)size.axis[0] * size.axis[1] * channels;
    float *images = vb_allocate(2 * count, sizeof *images, error);
    if (!images)
        return false;
    for (size_t i = 0; i < 2 * count; i++)
        images[i] = (float)(i % 251);
    double start = vb_now();
    for (uint64_t pass = 0; pass < passes; pass++)
        blur(images + pass % 2 * count, images + (pass + 1) % 2 * count, (int)size.axis[0],
             (int)size.axis[1], (int)channels);
    // Printing a pixel keeps the compiler from dropping the work.
    printf("{\"pass_seconds\": %.6f, \"first_pixel\": %.4f}\n", vb_now() - start,
           (double)images[passes % 2 * count]);
    free(images);
    return true;
}
