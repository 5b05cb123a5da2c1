// volbake-benchmark: times volbake against floors and peers.
#include "base/file.h"
#include "base/memory.h"
#include "base/process.h"
#include "base/startup.h"
#include "baselines.h"
#include "machine.h"
#include "topics.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const bench_topic *const topics[] = {
    &bench_headline,     &bench_batches,       &bench_library,     &bench_noise,  &bench_sizes,
    &bench_formats,      &bench_containers,    &bench_levelling,   &bench_passes, &bench_files,
    &bench_cold_presets, &bench_large_presets, &bench_all_presets,
};

static const struct {
    const char *name;
    int least_arguments;
    bool (*run)(char **arguments, vb_error *error);
    const char *arguments;
} baselines[] = {
    {"context-write", 3, bench_context_write, "DEVICE BYTES OUT"},
    {"untiled", 5, bench_untiled, "DEVICE VOXELS-IN-A-GROUP PRESET SIZE OUT"},
    {"library", 4, bench_through_library, "DEVICE PRESET SIZE CALLS"},
    {"copy", 1, bench_copy, "FILE [OUT]"},
    {"blur-loop", 3, bench_blur_loop, "WxH CHANNELS PASSES"},
    {"fastnoise2", 11, bench_fastnoise2,
     "LIBRARY best|avx2 SIZE FORMAT OUT|memory VOLUMES channels|cloud (KIND CELLS OCTAVES "
     "WARPED)..."},
};

static const char usage[] =
    "Usage: volbake-benchmark [OPTION]... [GROUP]...\n"
    "Times whole volbake commands against floors and peers, and prints Markdown tables.\n"
    "Run it on a quiet machine. With no group, all run.\n\n"
    "  --volbake PATH     the program to time; by default the one beside this\n"
    "  --earlier PATH     another volbake, to compare with\n"
    "  --device DEVICE    auto, gpu, cpu or a number, as for volbake\n"
    "  --fastnoise2 PATH  a shared library of FastNoise2 1.x, to compare with\n"
    "  --avx2             keeps FastNoise2 from using AVX-512\n"
    "  --dir FOLDER       where the scratch folder goes, which needs 6 GiB; by default TMPDIR\n"
    "  --runs N           timed runs of each command, after two warm-ups; by default 3\n"
    "  --patience N       a rival that takes over N seconds runs only once; by default 5\n"
    "  --only PATTERN     only the rows whose first cell matches this regular expression\n"
    "  --shrink N         divides every size by N, to try the benchmark itself\n"
    "  --help\n\n"
    "Groups:\n";

static void print_help(void)
{
    printf("%s", usage);
    for (size_t i = 0; i < VB_COUNT(topics); i++)
        printf("  %-12s %s\n", topics[i]->group, topics[i]->title);
    printf("\nThe baselines are subcommands, which the benchmark runs as children:\n");
    for (size_t i = 0; i < VB_COUNT(baselines); i++)
        printf("  %s %s\n", baselines[i].name, baselines[i].arguments);
}

typedef struct {
    const char *volbake;
    const char *earlier;
    const char *fastnoise2;
    const char *folder;
    const char *pattern;
    char **groups; // ends with NULL
    bool help;
} arguments;

static bool parse_count(const char *text, unsigned *count, vb_error *error)
{
    uint64_t number = 0;
    bool ok = bench_parse_number(text, 1, 10000, &number, error);
    *count = (unsigned)number;
    return ok;
}

static bool parse_options(int count, char **words, arguments *given, bench_setup *setup,
                          vb_error *error)
{
    static const struct option options[] = {
        {"volbake", required_argument, NULL, 'v'}, {"earlier", required_argument, NULL, 'e'},
        {"device", required_argument, NULL, 'g'},  {"fastnoise2", required_argument, NULL, 'f'},
        {"avx2", no_argument, NULL, 'a'},          {"dir", required_argument, NULL, 'd'},
        {"runs", required_argument, NULL, 'r'},    {"patience", required_argument, NULL, 'p'},
        {"only", required_argument, NULL, 'o'},    {"shrink", required_argument, NULL, 's'},
        {"help", no_argument, NULL, 'h'},          {0},
    };
    for (int option; (option = getopt_long(count, words, "", options, NULL)) != -1;) {
        if (option == 'v')
            given->volbake = optarg;
        else if (option == 'e')
            given->earlier = optarg;
        else if (option == 'g')
            setup->device = optarg;
        else if (option == 'f')
            given->fastnoise2 = optarg;
        else if (option == 'a')
            setup->avx2_at_most = true;
        else if (option == 'd')
            given->folder = optarg;
        else if (option == 'r')
            parse_count(optarg, &setup->runs, error);
        else if (option == 'p')
            parse_count(optarg, &setup->patience, error);
        else if (option == 'o')
            given->pattern = optarg;
        else if (option == 's')
            parse_count(optarg, &setup->shrink, error);
        else if (option == 'h')
            given->help = true;
        else
            vb_fail(error, VB_BAD_INPUT, "see --help");
    }
    given->groups = words + optind;
    return error->status == VB_OK;
}

static bool choose_topics(char **groups, bool chosen[VB_COUNT(topics)], vb_error *error)
{
    for (size_t i = 0; i < VB_COUNT(topics); i++)
        chosen[i] = !groups[0];
    for (; *groups; groups++) {
        bool known = false;
        for (size_t i = 0; i < VB_COUNT(topics); i++)
            if (strcmp(topics[i]->group, *groups) == 0)
                known = chosen[i] = true;
        if (!known)
            return vb_fail(error, VB_BAD_INPUT, "there is no group '%s'; see --help", *groups);
    }
    return true;
}

static bool print_topics(bench_setup *setup, const bool chosen[VB_COUNT(topics)], vb_error *error)
{
    unsigned rows = 0;
    for (size_t i = 0; i < VB_COUNT(topics); i++)
        rows += chosen[i] ? bench_print_topic(setup, topics[i]) : 0;
    if (bench_interrupted())
        return vb_fail(error, VB_FAILED, "interrupted");
    if (setup->failures)
        return vb_fail(error, VB_FAILED, "commands that failed: %u", setup->failures);
    return rows > 0 || vb_fail(error, VB_BAD_INPUT, "no row matches --only");
}

static bool run_benchmark(const arguments *given, bench_setup *setup, vb_error *error)
{
    bool chosen[VB_COUNT(topics)];
    if (!choose_topics(given->groups, chosen, error))
        return false;
    if (regcomp(&setup->filter, given->pattern, REG_EXTENDED | REG_NOSUB) != 0)
        return vb_fail(error, VB_BAD_INPUT, "'%s' is no regular expression", given->pattern);
    setup->self = vb_process_executable();
    bool ok = setup->self || vb_fail(error, VB_FAILED, "cannot find this program's own file");
    if (ok) {
        setup->volbake = given->volbake ? vb_path_absolute(given->volbake)
                                        : vb_path_beside(setup->self, "volbake");
        setup->earlier = given->earlier ? vb_path_absolute(given->earlier) : NULL;
        setup->fastnoise2 = given->fastnoise2 ? vb_path_absolute(given->fastnoise2) : NULL;
        ok = bench_scratch_enter(given->folder, error) && bench_introduce(setup, error) &&
             print_topics(setup, chosen, error);
    }
    bench_scratch_leave();
    regfree(&setup->filter);
    free(setup->self);
    free(setup->volbake);
    free(setup->earlier);
    free(setup->fastnoise2);
    return ok;
}

static bool run(int count, char **words, vb_error *error)
{
    for (size_t i = 0; count > 1 && i < VB_COUNT(baselines); i++) {
        if (strcmp(words[1], baselines[i].name) != 0)
            continue;
        if (count - 2 < baselines[i].least_arguments)
            return vb_fail(error, VB_BAD_INPUT, "%s takes %s", words[1], baselines[i].arguments);
        return baselines[i].run(words + 2, error);
    }
    const char *temporary = getenv("TMPDIR");
    arguments given = {.folder = temporary && *temporary ? temporary : "/tmp", .pattern = "^"};
    bench_setup setup = {.device = "auto", .runs = 3, .shrink = 1, .patience = 5};
    if (!parse_options(count, words, &given, &setup, error))
        return false;
    if (given.help)
        print_help();
    return given.help || run_benchmark(&given, &setup, error);
}

int main(int count, char **words)
{
    vb_startup_widen_llvmpipe();
    vb_error error = {0};
    if (run(count, words, &error))
        return 0;
    fprintf(stderr, "volbake-benchmark: %s\n", error.message);
    return (int)error.status;
}
