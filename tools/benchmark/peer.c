// Bakes with FastNoise2. Every core fills chunks of the file, a cache-sized block at a time, while
// one more thread writes them with the calls that volbake uses.
#include "baselines.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/thread.h"
#include "container/container.h"
#include "fastnoise.h"
#include "pack.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCK_VOXELS = 2048, CHUNK_BYTES = 1 << 20, CHUNKS_FOR_EACH_CORE = 8 };

typedef struct {
    bench_planes planes;
    _Alignas(64) char voxels[CHUNK_BYTES];
    uint64_t offset;
    size_t size;
} chunk;

typedef struct {
    vb_volume volume;
    const void *nodes[BENCH_MOST_LAYERS];
    unsigned node_count;
    bool is_cloud;
    uint64_t chunk_rows;
    vb_queue *empty;
    vb_queue *full; // NULL ends it
    vb_file *file;
    char *memory;    // in place of the file
    vb_error *error; // the writer's, until it is joined
} peer_bake;

static void fill_block(const peer_bake *bake, vb_box box, bench_planes *planes, void *voxels)
{
    const uint32_t *size = bake->volume.size.axis;
    const vb_format *format = bake->volume.format;
    float step = 1 / (float)VB_MAX(size[0], VB_MAX(size[1], size[2]));
    if (format->channels == 1 && format->component == VB_FLOAT && !bake->is_cloud) {
        bench_fastnoise_generate(bake->nodes[0], box, step, voxels);
        return;
    }
    for (unsigned i = 0; i < bake->node_count; i++)
        bench_fastnoise_generate(bake->nodes[i], box, step, planes->plane[i]);
    if (bake->is_cloud)
        bench_mix_cloud(planes, vb_size_voxels(box.size));
    bench_pack(planes, vb_size_voxels(box.size), format, voxels);
}

// Returns the size of the chunk's rows.
static size_t fill_rows(const peer_bake *bake, size_t index, bench_planes *planes, char *voxels)
{
    uint32_t width = bake->volume.size.axis[0];
    uint32_t height = bake->volume.size.axis[1];
    uint64_t row_bytes = vb_row_bytes(&bake->volume, 0);
    uint64_t first = index * bake->chunk_rows;
    uint64_t end = VB_MIN(first + bake->chunk_rows, vb_row_count(&bake->volume, 0));
    for (uint64_t row = first; row < end;) {
        uint32_t y = (uint32_t)(row % height);
        uint32_t rows =
            (uint32_t)VB_MIN(VB_MIN(end - row, height - y), vb_divide_up(BLOCK_VOXELS, width));
        vb_box box = {{0, y, (uint32_t)(row / height)}, {{width, rows, 1}}};
        fill_block(bake, box, planes, voxels + (row - first) * row_bytes);
        row += rows;
    }
    return (end - first) * row_bytes;
}

static void fill_chunk(void *argument, size_t index)
{
    const peer_bake *bake = argument;
    chunk *part = vb_queue_pop(bake->empty);
    uint64_t offset = index * bake->chunk_rows * vb_row_bytes(&bake->volume, 0);
    part->offset = offset;
    part->size =
        fill_rows(bake, index, &part->planes, bake->memory ? bake->memory + offset : part->voxels);
    vb_queue_push(bake->memory ? bake->empty : bake->full, part);
}

static void write_chunks(void *argument)
{
    const peer_bake *bake = argument;
    bool ok = vb_file_reserve(bake->file, vb_level_bytes(&bake->volume, 0), bake->error);
    for (chunk *part; (part = vb_queue_pop(bake->full));) {
        ok = ok && vb_file_write(bake->file, part->offset, part->voxels, part->size, bake->error);
        vb_queue_push(bake->empty, part);
    }
}

static bool fill_file(peer_bake *bake, const char *path, uint64_t chunks, vb_error *error)
{
    bake->file = vb_file_create(path, error);
    vb_thread *writer = bake->file ? vb_thread_start(write_chunks, bake, error) : NULL;
    if (writer) {
        vb_parallel_for(chunks, fill_chunk, bake);
        vb_queue_push(bake->full, NULL);
        vb_thread_join(writer);
    }
    bool ok = error->status == VB_OK && vb_file_commit(&bake->file, 1, error);
    vb_file_close(bake->file);
    return ok;
}

// Gives the mean time of a volume. In memory, the first only touches the buffer.
static double fill_volumes(peer_bake *bake, const char *output, uint64_t volumes, vb_error *error)
{
    uint64_t rows = vb_row_count(&bake->volume, 0);
    bake->chunk_rows = VB_MIN(CHUNK_BYTES / vb_row_bytes(&bake->volume, 0),
                              vb_divide_up(rows, CHUNKS_FOR_EACH_CORE * vb_core_count()));
    uint64_t chunk_count = vb_divide_up(rows, bake->chunk_rows);
    size_t count = 2 * vb_core_count() + 2;
    chunk *chunks = aligned_alloc(_Alignof(chunk), count * sizeof *chunks);
    bake->empty = vb_queue_create(count, error);
    bake->full = vb_queue_create(count, error);
    bool ok = (chunks || vb_fail(error, VB_FAILED, "out of memory")) && bake->empty && bake->full;
    for (size_t i = 0; ok && i < count; i++)
        vb_queue_push(bake->empty, &chunks[i]);
    if (ok && bake->memory)
        vb_parallel_for(chunk_count, fill_chunk, bake);
    double began = vb_now();
    for (uint32_t i = 0; ok && i < volumes; i++) {
        char *path = vb_name_with_number(output, "{seed}", i);
        if (bake->memory)
            vb_parallel_for(chunk_count, fill_chunk, bake);
        else
            ok = fill_file(bake, path, chunk_count, error);
        free(path);
    }
    double seconds = (vb_now() - began) / (double)volumes;
    vb_queue_destroy(bake->empty);
    vb_queue_destroy(bake->full);
    free(chunks);
    return seconds;
}

// Each layer is four words: kind, cells, octaves and warp.
static bool add_layers(peer_bake *bake, char **words, vb_error *error)
{
    for (; words[0] && words[1] && words[2] && words[3] && bake->node_count < BENCH_MOST_LAYERS;
         words += 4) {
        uint64_t numbers[3];
        for (unsigned i = 0; i < 3; i++)
            if (!bench_parse_number(words[i + 1], 0, VB_MAX_SIZE, &numbers[i], error))
                return false;
        bench_layer layer = {words[0], (unsigned)numbers[0], (unsigned)numbers[1],
                             (bench_warp)numbers[2]};
        if (!(bake->nodes[bake->node_count++] = bench_fastnoise_node(&layer, error)))
            return false;
    }
    unsigned needed = bake->is_cloud ? BENCH_MOST_LAYERS : bake->volume.format->channels;
    return (!words[0] && bake->node_count == needed) ||
           vb_fail(error, VB_BAD_INPUT, "this needs %u layers of four words each", needed);
}

bool bench_fastnoise2(char **arguments, vb_error *error)
{
    peer_bake bake = {.volume = {.format = vb_format_named(arguments[3]), .levels = 1},
                      .is_cloud = strcmp(arguments[6], "cloud") == 0,
                      .error = error};
    if (!bake.volume.format || bake.volume.format->compressed)
        return vb_fail(error, VB_BAD_INPUT, "'%s' is no uncompressed format", arguments[3]);
    uint64_t volumes = 0;
    bool ok = vb_size_parse(arguments[2], false, &bake.volume.size, error) &&
              bench_parse_number(arguments[5], 1, UINT16_MAX, &volumes, error) &&
              bench_fastnoise_load(arguments[0], strcmp(arguments[1], "avx2") == 0, error) &&
              add_layers(&bake, arguments + 7, error) &&
              (strcmp(arguments[4], "memory") != 0 ||
               (bake.memory = vb_allocate(vb_level_bytes(&bake.volume, 0), 1, error)));
    double seconds = ok ? fill_volumes(&bake, arguments[4], volumes, error) : 0;
    if (error->status == VB_OK)
        printf("{\"simd\": \"%s\", \"pass_seconds\": %.6f}\n", bench_fastnoise_simd(bake.nodes[0]),
               seconds);
    free(bake.memory);
    return error->status == VB_OK;
}
