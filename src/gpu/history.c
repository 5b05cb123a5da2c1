#include "gpu/history.h"

#include "base/file.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

enum { RECORDS = 1024 }; // files, each with the hash of the latest program that fell to it

static bool is_set_to(const char *variable, const char *value)
{
    const char *setting = getenv(variable);
    return setting && strcmp(setting, value) == 0;
}

// Beside the driver's cache, so that both are kept or lost together. NULL if there is none.
static char *history_folder(const vb_device *device)
{
    bool is_mesa = strstr(device->version, "Mesa") != NULL;
    if (is_mesa ? is_set_to("MESA_SHADER_CACHE_DISABLE", "true") ||
                      is_set_to("MESA_SHADER_CACHE_DISABLE", "1")
                : is_set_to("__GL_SHADER_DISK_CACHE", "0"))
        return NULL;
    const char *moved = getenv(is_mesa ? "MESA_SHADER_CACHE_DIR" : "__GL_SHADER_DISK_CACHE_PATH");
    if (moved && *moved)
        return vb_path_in_folder(moved, "volbake");
    return vb_path_cache_folder();
}

bool vb_program_was_wanted(const vb_gpu *gpu, const char *text)
{
    const vb_device *device = vb_gpu_device(gpu);
    char *folder = history_folder(device);
    if (!folder)
        return false;
    uint64_t hash = 0;
    const char *parts[] = {device->renderer, device->version, text};
    for (size_t i = 0; i < 3; i++)
        hash = XXH3_64bits_withSeed(parts[i], strlen(parts[i]), hash);
    char *record = vb_string_printf("%016" PRIx64 "\n", hash);
    char *path = vb_string_printf("%s/wanted-%" PRIu64, folder, hash % RECORDS);
    vb_text found = {0};
    bool wanted = vb_path_is_file(path) && vb_file_read_all(path, 64, &found, &(vb_error){0}) &&
                  found.data && strcmp(found.data, record) == 0;
    if (!wanted)
        vb_file_keep_in_cache(folder, path, record);
    vb_text_free(&found);
    free(path);
    free(record);
    free(folder);
    return wanted;
}
