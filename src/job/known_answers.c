#include "job/known_answers.h"

#include "bake/bake.h"
#include "bake/tiers.h"
#include "base/file.h"
#include "base/memory.h"
#include "base/thread.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

typedef struct {
    const char *subject;
    const char *preset;
    vb_tier tier;
    uint32_t kibibytes; // of memory: so little that it takes several slabs and transfers
    uint64_t checksum;
} known_answer;

// A GPU's driver takes 0.1 to 0.5 s over each program, so each recipe covers as much as it can with
// as few. Sizes that stay odd, for one, need only one program for all their mips.
static const known_answer known_answers[] = {
    {"noise",
     "size: 33x20x9\n"
     "format: rgba32f\n"
     "channels:\n"
     "  r: value(cells=3, octaves=2)\n"
     "  g: perlin(cells=5, at=p + 0.1 * white())\n"
     "  b: simplex(cells=2)\n"
     "  a: pow(p.x, 1.5) / (1 + p.y)\n",
     VB_TIER_COMPACT, 256, 0x9d7f50b2caded352},
    {"cells and mips",
     "size: 63x63x63\n"
     "format: rgba8\n"
     "mips: true\n"
     "channels:\n"
     "  r: worley(cells=2)\n"
     "  gba: p\n",
     VB_TIER_FASTEST, 2048, 0xb348f42e5e1bd93f},
    {"levelling and a pass",
     "size: 27x19x7\n"
     "format: r16f\n"
     "channels:\n"
     "  r: equalize(p.x + p.y * p.z) + autolevel(p.y)\n"
     "passes:\n"
     "  - channels:\n"
     "      r: fetch(prev, -1, 0, 1).r + blur(prev, sigma=0.8).r\n",
     VB_TIER_LOOPED, 24, 0x1b52b8a71c83abf3},
    {"an input",
     "format: r8\n"
     "inputs: {ramp: ramp}\n"
     "channels: {r: ramp.r * p.z}\n",
     VB_TIER_COMPACT, 8, 0x057d42286b39cbd6},
};

static bool read_ramp(vb_source *source, unsigned level, uint64_t first, uint64_t count, void *rows,
                      vb_error *error)
{
    (void)error;
    uint64_t width = vb_row_bytes(&source->volume, level);
    for (uint64_t i = 0; i < count * width; i++)
        ((uint8_t *)rows)[i] = (uint8_t)((first * width + i) % 251);
    return true;
}

static bool open_ramp(void *context, vb_input *input, vb_error *error)
{
    (void)error;
    vb_source *ramp = context;
    input->volume =
        (vb_volume){.size = {{41, 36, 5}}, .format = vb_format_named("r8"), .levels = 1};
    *ramp = (vb_source){.volume = input->volume, .read = read_ramp};
    return true;
}

// Adds up a hash of each row and its place, so the order in which mip levels arrive does not count.
typedef struct {
    vb_sink sink;
    const vb_volume *volume;
    uint64_t rows_seen[VB_MAX_LEVELS];
    uint64_t checksum;
} checksum_sink;

static bool add_rows(vb_sink *sink, unsigned level, const void *rows, uint64_t count,
                     vb_error *error)
{
    (void)error;
    checksum_sink *self = (checksum_sink *)sink;
    uint64_t bytes = vb_row_bytes(self->volume, level);
    for (uint64_t row = 0; row < count; row++) {
        uint64_t place = self->rows_seen[level]++ * VB_MAX_LEVELS + level;
        self->checksum += XXH3_64bits_withSeed((const char *)rows + row * bytes, bytes, place);
    }
    return true;
}

static bool bake_checksum(vb_gpu *gpu, const known_answer *known, uint64_t *checksum,
                          vb_error *error)
{
    vb_source ramp = {0};
    char *text = vb_string_printf("version: 1\n%s", known->preset);
    vb_recipe_request preset = {
        .text = text, .length = strlen(text), .label = "<known>", .opener = {open_ramp, &ramp}};
    vb_recipe *recipe = vb_recipe_load(&preset, error);
    free(text);
    if (!recipe)
        return false;
    vb_tuning tuning = vb_tier_tuning(vb_gpu_device(gpu), known->tier);
    vb_bake_request request = {.recipe = recipe,
                               .inputs = (vb_source *[]){&ramp},
                               .max_memory = (uint64_t)known->kibibytes * 1024,
                               .tuning = &tuning};
    checksum_sink sum = {.sink = {.write = add_rows}, .volume = &recipe->volume};
    vb_baker *baker = vb_baker_create(gpu, &request, error);
    bool ok = baker && vb_baker_stream(baker, NULL, &sum.sink, error);
    vb_baker_destroy(baker);
    vb_recipe_destroy(recipe);
    *checksum = sum.checksum;
    return ok;
}

bool vb_known_answers_check(vb_gpu *gpu, vb_error *error)
{
    for (size_t i = 0; i < VB_COUNT(known_answers); i++) {
        const known_answer *known = &known_answers[i];
        vb_error failure = {0};
        uint64_t checksum = 0;
        if (!bake_checksum(gpu, known, &checksum, &failure))
            return vb_fail(error, VB_FAILED, "it could not bake %s: %.*s", known->subject,
                           (int)strcspn(failure.message, "\n"), failure.message);
        if (checksum != known->checksum)
            return vb_fail(error, VB_FAILED,
                           "it baked wrong bytes for %s (checksum %016" PRIx64 ", not %016" PRIx64
                           ")",
                           known->subject, checksum, known->checksum);
    }
    return true;
}

// A success is a file in the cache folder that holds `driver` and is named by its hash.
static bool check_once(vb_gpu *gpu, double *seconds, vb_error *error)
{
    const vb_device *device = vb_gpu_device(gpu);
    if (strncmp(device->renderer, "llvmpipe", strlen("llvmpipe")) == 0)
        return true;
    char *driver = vb_string_printf("%s\nOpenGL %s\nvolbake %s\n", device->renderer,
                                    device->version, VOLBAKE_VERSION);
    char *folder = vb_path_cache_folder();
    char *path = NULL;
    if (folder)
        path = vb_string_printf("%s/checked-%016" PRIx64, folder,
                                (uint64_t)XXH3_64bits(driver, strlen(driver)));
    bool passed = path && vb_path_is_file(path);
    if (!passed) {
        double started = vb_now();
        passed = vb_known_answers_check(gpu, error);
        if (passed && path)
            vb_file_keep_in_cache(folder, path, driver);
        *seconds += vb_now() - started;
    }
    free(path);
    free(folder);
    free(driver);
    return passed;
}

vb_gpu *vb_gpu_open_checked(const char *choice, vb_text *notes, double *check_seconds,
                            vb_error *error)
{
    vb_text failures = {0};
    uint64_t failed = 0;
    vb_gpu *gpu = vb_gpu_open(choice, error);
    for (vb_error reason = {0}; gpu && !check_once(gpu, check_seconds, &reason);
         reason = (vb_error){0}) {
        const vb_device *device = vb_gpu_device(gpu);
        vb_text_printf(&failures, "device %u, %s, failed the check of known answers: %s\n",
                       device->number, device->renderer, reason.message);
        failed |= (uint64_t)1 << device->number;
        vb_gpu_close(gpu);
        gpu = vb_gpu_choice_is_auto(choice) ? vb_gpu_open_next(failed, &(vb_error){0}) : NULL;
        if (!gpu)
            vb_fail(error, VB_NO_DEVICE, "%sUpdate the driver, or bake on llvmpipe: %s",
                    failures.data, vb_how_to_get_llvmpipe);
    }
    if (gpu && failures.length)
        vb_text_append(notes, failures.data, failures.length);
    vb_text_free(&failures);
    return gpu;
}
