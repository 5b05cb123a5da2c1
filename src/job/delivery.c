#include "job/delivery.h"

#include "base/memory.h"
#include "base/thread.h"
#include "volume/filter.h"

#include <stb_ds.h>

struct vb_delivery {
    const vb_job_plan *plan;
    vb_output *outputs; // stb_ds array
    char *recipe;
    vb_thread *opening;
    vb_error opening_error;
    vb_sink *sink;
    vb_file **files;
};

static vb_sink *open_outputs(const vb_output *outputs, vb_file ***files, vb_error *error)
{
    vb_sink **sinks = NULL;
    vb_sink *sink = NULL;
    for (size_t i = 0; i < arrlenu(outputs) && (sink = vb_output_open(&outputs[i], files, error));
         i++)
        arrput(sinks, sink);
    if (!sink)
        for (size_t i = 0; i < arrlenu(sinks); i++)
            sinks[i]->destroy(sinks[i]);
    else if (arrlenu(sinks) > 1)
        sink = vb_sink_tee(sinks, arrlenu(sinks), error);
    arrfree(sinks);
    return sink;
}

static void create_files(void *argument)
{
    vb_delivery *delivery = argument;
    delivery->sink = open_outputs(delivery->outputs, &delivery->files, &delivery->opening_error);
}

vb_delivery *vb_delivery_start(const vb_job_plan *plan, size_t index, vb_error *error)
{
    vb_delivery *delivery = vb_allocate(1, sizeof *delivery, error);
    if (!delivery)
        return NULL;
    delivery->plan = plan;
    delivery->outputs = vb_plan_outputs_of(plan, index, &delivery->recipe);
    delivery->opening = vb_thread_start(create_files, delivery, error);
    if (delivery->opening)
        return delivery;
    vb_delivery_destroy(delivery);
    return NULL;
}

vb_sink *vb_delivery_sink(vb_delivery *delivery, vb_relay_pool *pool, vb_error *error)
{
    vb_thread_join(delivery->opening);
    delivery->opening = NULL;
    vb_error_pass_on(&delivery->opening_error, error);
    delivery->sink =
        vb_producer_filter(&delivery->plan->producer, NULL, pool, delivery->sink, error);
    return delivery->sink;
}

bool vb_delivery_finish(vb_delivery *delivery, vb_error *error)
{
    bool ok = delivery->sink->finish(delivery->sink, error);
    delivery->sink->destroy(delivery->sink); // its buffers go now, not after the other presets
    delivery->sink = NULL;
    return ok;
}

vb_file *const *vb_delivery_files(const vb_delivery *delivery)
{
    return delivery->files;
}

void vb_delivery_destroy(vb_delivery *delivery)
{
    if (!delivery)
        return;
    vb_thread_join(delivery->opening);
    vb_sink_destroy(delivery->sink);
    for (size_t i = 0; i < arrlenu(delivery->files); i++)
        vb_file_close(delivery->files[i]);
    arrfree(delivery->files);
    arrfree(delivery->outputs);
    free(delivery->recipe);
    free(delivery);
}
