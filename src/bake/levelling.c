#include "bake/levelling.h"

#include "bake/rank_table.h"
#include "base/memory.h"
#include "codegen/glsl.h"
#include "codegen/interface.h"

#include <stb_ds.h>
#include <stdlib.h>

// Mirrors shaders/emit/planes.glsl.
enum { FIRST_TIE_WORD = 1 };

_Static_assert(VB_HISTOGRAM_WORDS * sizeof(uint32_t) <= 1 << 24,
               "a histogram must fit the smallest storage block that OpenGL 4.3 allows");

typedef struct {
    vb_kernel *kernel;
    const vb_measurement *measurement;
    vb_frame_setup setup;
    vb_kernel_operands *operands;
    vb_kernel_targets targets;
    vb_device_status status;
    GLuint counts;
    unsigned counted;    // how many histograms `counts` holds, one after another
    unsigned results[4]; // for each histogram, which of the sweep's results it counts
    vb_rank_histogram histograms[4];
    uint32_t *words; // VB_BINS of them, on their way to or from the device
} measuring;

static GLintptr word_offset(unsigned histogram, size_t word)
{
    return (GLintptr)(((size_t)histogram * VB_HISTOGRAM_WORDS + word) * sizeof(uint32_t));
}

static void clear_words(const measuring *work, unsigned histogram, size_t first, size_t count)
{
    glBindBuffer(GL_SHADER_STORAGE_BUFFER, work->counts);
    glClearBufferSubData(GL_SHADER_STORAGE_BUFFER, GL_R32UI, word_offset(histogram, first),
                         (GLsizeiptr)(count * sizeof(uint32_t)), GL_RED_INTEGER, GL_UNSIGNED_INT,
                         NULL);
}

// Moves the device's 32-bit counts into the 64-bit ones.
static void collect_counts(measuring *work, unsigned index)
{
    vb_rank_histogram *histogram = &work->histograms[index];
    uint32_t least = work->status.least[work->results[index]] >> VB_BIN_BITS;
    uint32_t most = work->status.most[work->results[index]] >> VB_BIN_BITS;
    size_t first = VB_BINS;
    size_t count = (size_t)histogram->crowded * VB_KEYS_IN_BIN;
    if (!work->targets.counting_again) {
        first = histogram->first_bin = least;
        count = histogram->bin_count = least <= most ? most - least + 1 : 1;
    }
    vb_buffer_read(work->counts, (size_t)word_offset(index, first), count * sizeof(uint32_t),
                   work->words);
    for (size_t i = 0; i < count; i++) {
        if (work->words[i]) // pages that stay untouched take no memory
            histogram->counts[first + i] += work->words[i];
    }
    clear_words(work, index, first, count);
}

static bool sweep_frame(measuring *work, vb_error *error)
{
    vb_session *session = work->kernel->session;
    vb_box whole = {.size = work->kernel->code.source.size};
    vb_size step = vb_plan_slab(whole.size, INT32_MAX, VB_MAX_SIZE);
    for (unsigned i = 0; i < work->counted; i++)
        glBindBufferRange(GL_SHADER_STORAGE_BUFFER, VB_BUFFER_TABLE + i, work->counts,
                          word_offset(i, 0), word_offset(1, 0));
    for (vb_box part = {0}; vb_next_box(whole, step, &part);) {
        if (!vb_kernel_run(work->kernel, work->operands, part, &work->targets, error) ||
            !vb_session_check(session, &work->status, error))
            return false;
        for (unsigned i = 0; i < work->counted; i++)
            collect_counts(work, i);
    }
    return true;
}

static bool sweep(measuring *work, vb_error *error)
{
    vb_session *session = work->kernel->session;
    uint32_t selected = session->frame;
    bool ok = true;
    for (uint32_t frame = 0; ok && frame < work->measurement->frames; frame++) {
        session->frame = frame;
        ok = (!work->setup.run || work->setup.run(work->setup.context, error)) &&
             sweep_frame(work, error);
    }
    session->frame = selected;
    return ok;
}

static bool prepare_histograms(measuring *work, vb_error *error)
{
    for (unsigned result = 0; result < 4; result++) {
        if (!(work->kernel->code.sweep.counted >> result & 1))
            continue;
        work->results[work->counted] = result;
        uint64_t *counts = vb_allocate(VB_HISTOGRAM_WORDS, sizeof *counts, error);
        if (!counts)
            return false;
        work->histograms[work->counted++].counts = counts;
    }
    if (!work->counted)
        return true;
    vb_buffer_fill(GL_SHADER_STORAGE_BUFFER, &work->counts, NULL,
                   (size_t)word_offset(work->counted, 0));
    for (unsigned i = 0; i < work->counted; i++)
        clear_words(work, i, 0, VB_BINS);
    work->words = vb_allocate(VB_BINS, sizeof *work->words, error);
    return work->words != NULL;
}

static bool count_crowded_bins(measuring *work, vb_error *error)
{
    for (unsigned i = 0; i < work->counted; i++) {
        vb_rank_histogram *histogram = &work->histograms[i];
        vb_rank_histogram_find_crowded(histogram, work->words);
        if (!histogram->crowded)
            continue;
        clear_words(work, i, VB_BINS, (size_t)histogram->crowded * VB_KEYS_IN_BIN);
        glBufferSubData(GL_SHADER_STORAGE_BUFFER, word_offset(i, histogram->first_bin),
                        (GLsizeiptr)(histogram->bin_count * sizeof(uint32_t)), work->words);
        work->targets.counting_again = true;
    }
    if (!work->targets.counting_again)
        return true;
    work->kernel->session->voxels_due += work->measurement->voxels;
    return sweep(work, error);
}

// Scaling by a power of two is exact. It keeps a huge range from overflowing, and the differences
// within a tiny one from being flushed to 0.
static void set_autolevel_numbers(uint32_t least_key, uint32_t most_key, uint32_t numbers[3])
{
    double least = vb_float_of_key(least_key);
    double range = vb_float_of_key(most_key) - least;
    double scale = 1;
    if (range > 0x1p127)
        scale = 0.5;
    else if (range > 0 && range < 0x1p-64)
        scale = 0x1p64;
    numbers[0] = vb_float_bits(least * scale);
    numbers[1] = vb_float_bits(range * scale);
    numbers[2] = vb_float_bits(scale);
}

static void set_equalize_numbers(const measuring *work, unsigned histogram, size_t table_start,
                                 uint32_t numbers[3])
{
    uint32_t least = work->status.least[work->results[histogram]];
    uint32_t most = work->status.most[work->results[histogram]];
    uint32_t ties[2] = {0};
    vb_buffer_read(work->counts, (size_t)word_offset(histogram, FIRST_TIE_WORD), sizeof ties, ties);
    numbers[0] =
        (uint32_t)table_start << 2 | (uint32_t)(ties[1] == most) << 1 | (ties[0] == ~least);
    numbers[1] = least;
    numbers[2] = VB_MAX(least, most); // they are the wrong way round if no value was finite
}

static bool record_levellings(const measuring *work, uint32_t **ranks, vb_error *error)
{
    const vb_measurement *measurement = work->measurement;
    vb_levels *levels = work->operands->levels;
    vb_levelling *levellings = &levels->levellings[levels->count];
    levels->count += measurement->count;
    for (unsigned i = 0; i < measurement->count; i++) {
        levellings[i].node = measurement->nodes[i];
        set_autolevel_numbers(work->status.least[i], work->status.most[i], levellings[i].numbers);
    }
    for (unsigned i = 0; i < work->counted; i++) {
        const vb_rank_histogram *histogram = &work->histograms[i];
        set_equalize_numbers(work, i, arrlenu(*ranks), levellings[work->results[i]].numbers);
        size_t words = vb_rank_table_words(histogram);
        if ((arrlenu(*ranks) + words) * sizeof(uint32_t) >
            work->kernel->session->limits.storage_bytes)
            return vb_fail(error, VB_FAILED,
                           "the tables of one stage's equalize calls are too large for this "
                           "device; spread them over passes");
        vb_rank_table_fill(histogram, arraddnptr(*ranks, words));
    }
    if (work->counted)
        vb_buffer_fill(GL_SHADER_STORAGE_BUFFER, &levels->ranks, *ranks,
                       arrlenu(*ranks) * sizeof(uint32_t));
    return true;
}

bool vb_measure_levellings(vb_kernel *kernel, const vb_measurement *measurement,
                           vb_frame_setup setup, vb_kernel_targets targets,
                           vb_kernel_operands *operands, uint32_t **ranks, vb_error *error)
{
    measuring work = {.kernel = kernel,
                      .measurement = measurement,
                      .setup = setup,
                      .operands = operands,
                      .targets = targets};
    // Clearing the status would hide a loop that an earlier pass ran out of.
    if (!vb_session_check(kernel->session, &work.status, error))
        return false;
    vb_session_clear_status(kernel->session);
    bool ok =
        prepare_histograms(&work, error) && sweep(&work, error) && count_crowded_bins(&work, error);
    ok = ok && record_levellings(&work, ranks, error);
    glDeleteBuffers(1, &work.counts);
    for (unsigned i = 0; i < work.counted; i++)
        free(work.histograms[i].counts);
    free(work.words);
    return ok;
}
