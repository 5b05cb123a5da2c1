// The filters that leave voxels as they are.
#include "volume/filter.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    vb_sink sink;
    size_t count;
    vb_sink *sinks[];
} tee_sink;

static bool tee_write(vb_sink *sink, unsigned level, const void *rows, uint64_t count,
                      vb_error *error)
{
    tee_sink *tee = (tee_sink *)sink;
    for (size_t i = 0; i < tee->count; i++)
        if (!tee->sinks[i]->write(tee->sinks[i], level, rows, count, error))
            return false;
    return true;
}

static bool tee_finish(vb_sink *sink, vb_error *error)
{
    tee_sink *tee = (tee_sink *)sink;
    for (size_t i = 0; i < tee->count; i++)
        if (!tee->sinks[i]->finish(tee->sinks[i], error))
            return false;
    return true;
}

static void destroy_all(vb_sink *const *sinks, size_t count)
{
    for (size_t i = 0; i < count; i++)
        vb_sink_destroy(sinks[i]);
}

static void tee_destroy(vb_sink *sink)
{
    tee_sink *tee = (tee_sink *)sink;
    destroy_all(tee->sinks, tee->count);
    free(tee);
}

vb_sink *vb_sink_tee(vb_sink *const *sinks, size_t count, vb_error *error)
{
    tee_sink *tee = vb_allocate(1, sizeof *tee + count * sizeof(vb_sink *), error);
    if (!tee) {
        destroy_all(sinks, count);
        return NULL;
    }
    tee->sink = (vb_sink){tee_write, tee_finish, tee_destroy};
    tee->count = count;
    for (size_t i = 0; i < count; i++)
        tee->sinks[i] = sinks[i];
    return &tee->sink;
}

typedef struct {
    vb_source source;
    vb_source *whole;
    unsigned level;
} level_source;

static bool level_read(vb_source *source, unsigned level, uint64_t first, uint64_t count,
                       void *rows, vb_error *error)
{
    level_source *self = (level_source *)source;
    return self->whole->read(self->whole, self->level + level, first, count, rows, error);
}

static void level_destroy(vb_source *source)
{
    free(source);
}

vb_source *vb_source_level(vb_source *source, unsigned level, vb_error *error)
{
    if (level >= source->volume.levels) {
        vb_fail(error, VB_BAD_INPUT, "there is no level %u: the last is %u", level,
                source->volume.levels - 1);
        return NULL;
    }
    level_source *self = vb_allocate(1, sizeof *self, error);
    if (!self)
        return NULL;
    *self = (level_source){*source, source, level};
    self->source.volume.size = vb_level_size(source->volume.size, level);
    self->source.volume.levels = 1;
    if (level > 0)
        self->source.volume.space = (vb_space){0}; // it describes the voxels of level 0
    self->source.read = level_read;
    self->source.destroy = level_destroy;
    return &self->source;
}
