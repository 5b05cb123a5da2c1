#include "job/claims.h"

#include "base/memory.h"

#include <stb_ds.h>
#include <strings.h>

typedef struct {
    char *identity;
    const char *path;
    bool is_written;
    size_t order;
} claim;

static void add(claim **claims, const char *path, bool is_written)
{
    if (!path || vb_path_is_null(path))
        return;
    char *identity = strcmp(path, "-") == 0 ? vb_string_printf("-") : vb_path_identity(path);
    claim entry = {identity, path, is_written, arrlenu(*claims)};
    arrput(*claims, entry);
}

// Claims on one file become neighbours, with those that read it first.
static int compare(const void *first, const void *second)
{
    const claim *a = first;
    const claim *b = second;
    int by_file = strcmp(a->identity, b->identity);
    if (by_file || a->is_written != b->is_written)
        return by_file ? by_file : a->is_written - b->is_written;
    return (a->order > b->order) - (a->order < b->order);
}

static bool check_neighbours(const claim *earlier, const claim *later, bool several_jobs,
                             vb_error *error)
{
    if (!later->is_written || strcmp(earlier->identity, later->identity) != 0)
        return true;
    if (!earlier->is_written)
        return vb_fail(error, VB_BAD_INPUT,
                       "writing %s would overwrite the source %s; name another file with -o",
                       later->path, earlier->path);
    return vb_fail(error, VB_BAD_INPUT, "two outputs would write the same file, %s%s", later->path,
                   several_jobs ? "; give several presets different names, and use --output-dir"
                                : "");
}

static bool has_source_extension(const char *path)
{
    const char *dot = strrchr(vb_path_base_name(path), '.');
    return dot && (vb_container_name(path) || !strcasecmp(dot, ".yaml") ||
                   !strcasecmp(dot, ".yml") || !strcasecmp(dot, ".glsl"));
}

// A preset has a key `channels`, and GLSL has a semicolon or a #define. No depfile has any of them.
static bool holds_source(const char *path, const char *start, size_t size)
{
    if (size == 0 || strncmp(start, "{\n  \"volbake\"", 13) == 0)
        return false;
    for (const char *at = start; (at = strstr(at, "channels")); at++)
        if (at[8 + strspn(at + 8, "\"' ")] == ':' &&
            (at == start || strchr("\n\r {,\"'\xBF", at[-1])))
            return true;
    return has_source_extension(path) || vb_looks_like_volume(start, size) ||
           strlen(start) < size || strchr(start, ';') || strstr(start, "#define");
}

// A forgotten file name makes the option take the next word, which is often a preset.
static bool spares_sources(const char *option, const char *path, vb_error *error)
{
    if (!path || strcmp(path, "-") == 0 || !vb_path_is_file(path))
        return true;
    char *identity = vb_path_identity(path);
    bool is_stream = strcmp(identity, "-") == 0;
    free(identity);
    if (is_stream)
        return true;
    vb_text start = {0};
    vb_file_read_all(path, VB_MIB, &start, &(vb_error){0}); // of a larger file, the start will do
    bool is_source = holds_source(path, start.data, start.length);
    vb_text_free(&start);
    return !is_source ||
           vb_fail(error, VB_BAD_INPUT,
                   "%s %s would overwrite a preset, GLSL, an image or a volume; give %s a file of "
                   "its own",
                   option, path, option);
}

bool vb_claim_paths(volbake_job *const *jobs, size_t count, const volbake_write_params *params,
                    vb_error *error)
{
    claim *claims = NULL;
    add(&claims, params->program, false);
    for (size_t i = 0; i < count; i++) {
        const volbake_description *job = &jobs[i]->plan->description;
        for (size_t j = 0; j < job->dependency_count; j++)
            add(&claims, job->dependencies[j], false);
        for (size_t j = 0; j < job->file_count; j++)
            add(&claims, job->files[j].path, true);
    }
    add(&claims, params->depfile, true);
    add(&claims, params->report, true);
    if (claims)
        qsort(claims, arrlenu(claims), sizeof *claims, compare);
    bool ok = true;
    for (size_t i = 1; ok && i < arrlenu(claims); i++)
        ok = check_neighbours(&claims[i - 1], &claims[i], count > 1, error);
    for (size_t i = 0; i < arrlenu(claims); i++)
        free(claims[i].identity);
    arrfree(claims);
    return ok && spares_sources("--depfile", params->depfile, error) &&
           spares_sources("--report", params->report, error);
}
