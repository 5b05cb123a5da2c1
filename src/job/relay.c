#include "job/relay.h"

#include "base/memory.h"
#include "base/thread.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { CHUNK_BYTES = 8 << 20, COPY_PARTS = 4, LEAST_PART_BYTES = 1 << 20 };

typedef struct {
    unsigned level;
    uint64_t count;
    uint8_t rows[CHUNK_BYTES];
} chunk;

struct vb_relay_pool {
    vb_queue *spare;
    size_t capacity;
    size_t allocated; // only as needed, since fresh memory is slow to touch
};

vb_relay_pool *vb_relay_pool_create(uint64_t bytes, vb_error *error)
{
    vb_relay_pool *pool = vb_allocate(1, sizeof *pool, error);
    if (!pool)
        return NULL;
    pool->capacity = VB_MAX(bytes / CHUNK_BYTES, 2);
    pool->spare = vb_queue_create(pool->capacity, error);
    if (pool->spare)
        return pool;
    free(pool);
    return NULL;
}

void vb_relay_pool_destroy(vb_relay_pool *pool)
{
    if (!pool)
        return;
    for (void *spare; vb_queue_try_pop(pool->spare, &spare);)
        free(spare);
    vb_queue_destroy(pool->spare);
    free(pool);
}

static chunk *take_chunk(vb_relay_pool *pool, vb_error *error)
{
    void *spare = NULL;
    if (vb_queue_try_pop(pool->spare, &spare))
        return spare;
    if (pool->allocated == pool->capacity)
        return vb_queue_pop(pool->spare);
    spare = vb_allocate(1, sizeof(chunk), error);
    pool->allocated += spare != NULL;
    return spare;
}

typedef struct {
    vb_sink sink;
    vb_sink *next;
    vb_volume volume;
    vb_relay_pool *pool;
    vb_queue *waiting; // NULL ends the thread
    vb_thread *thread;
    atomic_bool failed;
    vb_error failure;
} relay;

static void pass_on(void *argument)
{
    relay *self = argument;
    for (chunk *next; (next = vb_queue_pop(self->waiting));) {
        if (!self->failed &&
            !self->next->write(self->next, next->level, next->rows, next->count, &self->failure))
            self->failed = true;
        vb_queue_push(self->pool->spare, next);
    }
}

typedef struct {
    uint8_t *to;
    const uint8_t *from;
    size_t size;
    size_t parts;
} copy;

static void copy_part(void *argument, size_t part)
{
    const copy *whole = argument;
    size_t start = whole->size * part / whole->parts;
    memcpy(whole->to + start, whole->from + start, whole->size * (part + 1) / whole->parts - start);
}

static bool write_rows(vb_sink *sink, unsigned level, const void *rows, uint64_t count,
                       vb_error *error)
{
    relay *self = (relay *)sink;
    uint64_t row_bytes = vb_row_bytes(&self->volume, level);
    for (uint64_t done = 0; done < count;) {
        if (self->failed)
            return vb_error_pass_on(&self->failure, error);
        chunk *next = take_chunk(self->pool, error);
        if (!next)
            return false;
        next->level = level;
        next->count = VB_MIN(count - done, CHUNK_BYTES / row_bytes);
        copy whole = {next->rows, (const uint8_t *)rows + done * row_bytes, next->count * row_bytes,
                      0};
        whole.parts = VB_MIN(vb_divide_up(whole.size, LEAST_PART_BYTES), COPY_PARTS);
        vb_parallel_for(whole.parts, copy_part, &whole);
        done += next->count;
        vb_queue_push(self->waiting, next);
    }
    return true;
}

static void stop(relay *self)
{
    if (self->thread)
        vb_queue_push(self->waiting, NULL);
    vb_thread_join(self->thread);
    self->thread = NULL;
}

static bool finish(vb_sink *sink, vb_error *error)
{
    relay *self = (relay *)sink;
    stop(self);
    return vb_error_pass_on(&self->failure, error) && self->next->finish(self->next, error);
}

static void destroy(vb_sink *sink)
{
    relay *self = (relay *)sink;
    stop(self);
    vb_queue_destroy(self->waiting);
    vb_sink_destroy(self->next);
    free(self);
}

vb_sink *vb_sink_relay(vb_sink *next, const vb_volume *volume, vb_relay_pool *pool, vb_error *error)
{
    relay *self = vb_allocate(1, sizeof *self, error);
    if (!self) {
        vb_sink_destroy(next);
        return NULL;
    }
    *self = (relay){{write_rows, finish, destroy}, next, *volume, .pool = pool};
    self->waiting = vb_queue_create(pool->capacity + 1, error);
    if (self->waiting && (self->thread = vb_thread_start(pass_on, self, error)))
        return &self->sink;
    destroy(&self->sink);
    return NULL;
}
