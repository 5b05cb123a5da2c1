#include "bake/input_planes.h"

#include "bake/quantiles.h"
#include "base/memory.h"

#include <float.h>
#include <math.h>
#include <stb_ds.h>
#include <stdlib.h>

enum { CHUNK_VOXELS = 1 << 16 }; // stays in the cache from the file to the texture

typedef struct {
    vb_source *source;
    const GLuint *planes; // 0 for a channel that nothing reads
    vb_box box;
    void *stored;
    float *decoded;
    float *plane;
} upload;

// Devices disagree on denormals, so none reaches one.
static void pick_channel(const upload *work, vb_box chunk, unsigned channel)
{
    size_t channels = work->source->volume.format->channels;
    size_t width = work->source->volume.size.axis[0];
    float *to = work->plane;
    for (size_t row = 0; row < (size_t)chunk.size.axis[1] * chunk.size.axis[2]; row++) {
        const float *from = work->decoded + (row * width + chunk.origin[0]) * channels + channel;
        for (size_t x = 0; x < chunk.size.axis[0]; x++) {
            float value = from[x * channels];
            *to++ = fabsf(value) < FLT_MIN ? 0 : value;
        }
    }
}

static bool upload_chunk(const upload *work, vb_box chunk, vb_error *error)
{
    const vb_volume *volume = &work->source->volume;
    uint64_t rows = (uint64_t)chunk.size.axis[1] * chunk.size.axis[2];
    uint64_t first = chunk.origin[1] + (uint64_t)chunk.origin[2] * volume->size.axis[1];
    if (!work->source->read(work->source, 0, first, rows, work->stored, error))
        return false;
    vb_format_decode(volume->format, work->stored, rows * volume->size.axis[0], work->decoded);
    for (unsigned channel = 0; channel < 4; channel++) {
        if (!work->planes[channel])
            continue;
        pick_channel(work, chunk, channel);
        glBindTexture(GL_TEXTURE_2D_ARRAY, work->planes[channel]);
        glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, (GLint)(chunk.origin[1] - work->box.origin[1]),
                        (GLint)(chunk.origin[2] - work->box.origin[2]), (GLsizei)chunk.size.axis[0],
                        (GLsizei)chunk.size.axis[1], (GLsizei)chunk.size.axis[2], GL_RED, GL_FLOAT,
                        work->plane);
    }
    return true;
}

static bool upload_box(vb_source *source, const GLuint planes[4], vb_box box, vb_error *error)
{
    const vb_volume *volume = &source->volume;
    vb_size rows = {{volume->size.axis[0], box.size.axis[1], box.size.axis[2]}};
    vb_size step = vb_plan_slab(rows, CHUNK_VOXELS, VB_MAX_SIZE);
    if (box.size.axis[1] < volume->size.axis[1])
        step.axis[2] = 1; // the rows of the next slice do not follow in the file
    uint64_t voxels = vb_size_voxels(step);
    upload work = {.source = source,
                   .planes = planes,
                   .box = box,
                   .stored = vb_allocate(voxels, volume->format->bytes, error),
                   .decoded = vb_allocate(voxels * volume->format->channels, sizeof(float), error),
                   .plane = vb_allocate(voxels, sizeof(float), error)};
    bool ok = work.stored && work.decoded && work.plane;
    for (vb_box chunk = {0}; ok && vb_next_box(box, step, &chunk);)
        ok = upload_chunk(&work, chunk, error);
    free(work.stored);
    free(work.decoded);
    free(work.plane);
    return ok;
}

static bool create_planes(const vb_session *session, GLuint planes[4], unsigned channels,
                          vb_size size, vb_error *error)
{
    glDeleteTextures(4, planes);
    bool ok = true;
    for (unsigned channel = 0; channel < 4; channel++) {
        planes[channel] = 0;
        if (ok && channels >> channel & 1)
            ok = vb_plane_ensure(session, &planes[channel], size, error);
    }
    return ok;
}

bool vb_input_planes_load_whole(vb_input_planes *inputs, vb_session *session, vb_error *error)
{
    const vb_sweep_plan *plan = &session->plan;
    for (size_t i = 0; i < arrlenu(plan->inputs); i++) {
        vb_box whole = {.size = plan->inputs[i].size};
        if (plan->inputs[i].streamed || !plan->input_channels[i])
            continue;
        if (!create_planes(session, inputs->planes[i], plan->input_channels[i], whole.size,
                           error) ||
            !upload_box(session->request.inputs[i], inputs->planes[i], whole, error))
            return false;
    }
    return true;
}

bool vb_input_planes_load_box(vb_input_planes *inputs, vb_session *session, vb_box box,
                              vb_error *error)
{
    const vb_sweep_plan *plan = &session->plan;
    bool grows = false;
    for (unsigned axis = 0; axis < 3; axis++)
        grows |= box.size.axis[axis] > inputs->streamed_capacity.axis[axis];
    for (size_t i = 0; i < arrlenu(plan->inputs); i++) {
        if (!plan->inputs[i].streamed || !plan->input_channels[i])
            continue;
        if (grows &&
            !create_planes(session, inputs->planes[i], plan->input_channels[i], box.size, error))
            return false;
        if (!upload_box(session->request.inputs[i], inputs->planes[i], box, error))
            return false;
    }
    if (grows)
        inputs->streamed_capacity = box.size;
    return true;
}

const uint32_t *vb_input_quantiles(vb_input_planes *inputs, const vb_session *session,
                                   uint32_t input, unsigned channel, vb_error *error)
{
    const vb_bake_request *request = &session->request;
    uint32_t **table = &inputs->quantiles[input][channel];
    if (!*table)
        *table = vb_quantiles_of(request->inputs[input], channel,
                                 request->recipe->inputs[input].path, error);
    return *table;
}

void vb_input_planes_free(vb_input_planes *inputs)
{
    for (unsigned i = 0; i < VB_MAX_INPUTS; i++) {
        glDeleteTextures(4, inputs->planes[i]);
        for (unsigned channel = 0; channel < 4; channel++)
            free(inputs->quantiles[i][channel]);
    }
    *inputs = (vb_input_planes){0};
}
