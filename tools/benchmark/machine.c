#include "machine.h"

#include "base/thread.h"
#include "subject.h"

#include <stdio.h>
#include <string.h>

// Runs and frees the command.
static bool ask(bench_command command, vb_text *answer, vb_error *error)
{
    bool ok = bench_run(&command, &(bench_sample){0}, answer, error);
    bench_command_free(&command);
    return ok;
}

static void print_string(const char *before, const vb_text *report, const char *key)
{
    const char *value = bench_reported(report, key);
    value += *value == '"';
    printf("%s%.*s", before, (int)strcspn(value, "\""), value);
}

static void print_processor(void)
{
    char name[256] = "unknown";
    char line[256];
    FILE *file = fopen("/proc/cpuinfo", "r");
    while (file && fgets(line, sizeof line, file))
        if (sscanf(line, "model name : %255[^\n]", name) == 1)
            break;
    if (file)
        fclose(file);
    printf("\n- CPU: %s, %u cores", name, vb_core_count());
}

static void print_method(const bench_setup *setup)
{
    if (!setup->has_zstd)
        printf("\n- There is no zstd command, so its columns are empty.");
    if (setup->shrink > 1)
        printf("\n- **Every size is divided by %u: these times mean nothing.**", setup->shrink);
    printf("\n\nWhole commands: the median of %u run%s after two warm-ups, taking turns. † is the "
           "only run of a rival that took over %u s.\n"
           "The floor is volbake's own pipeline on a constant recipe: start a context, store, read "
           "back, write. Rows of one size and format share it.\n"
           "Context + write starts a context, then reserves and writes as many bytes from memory.\n"
           "GPU time is spent in dispatches, and peak memory is the largest resident set.\n",
           setup->runs, setup->runs > 1 ? "s" : "", setup->patience);
}

bool bench_introduce(bench_setup *setup, vb_error *error)
{
    bench_command zstd = {0};
    bench_add_words(&zstd, "zstd --version");
    setup->has_zstd = ask(zstd, NULL, &(vb_error){0});

    bench_subject tiny = {&bench_value_worley, "32", "rg32f"};
    vb_text report = {0};
    bool ok = ask(bench_floor(setup, tiny), &report, error) &&
              (!setup->fastnoise2 || ask(bench_peer(setup, tiny), &report, error));
    if (ok) {
        setup->software = *bench_reported(&report, "software") == 't';
        print_string("# volbake ", &report, "volbake");
        print_string("\n\n- Device: ", &report, "device");
        print_string(", OpenGL ", &report, "opengl");
        print_processor();
        print_string(setup->fastnoise2 ? "\n- FastNoise2: all cores, "
                                       : "\n- FastNoise2: not given",
                     &report, "simd");
        print_method(setup);
        fflush(stdout);
    }
    vb_text_free(&report);
    return ok;
}
