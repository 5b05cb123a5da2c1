// A device of the library: an OpenGL context on a thread of its own, which serves calls in turn.
// No other thread's context is ever touched.
#pragma once

#include "bake/bake.h"

#include <stdatomic.h>
#include <volbake.h>

typedef bool vb_work(void *argument, vb_error *error);

volbake_device *vb_device_create(const char *choice, vb_error *error);
void vb_device_destroy(volbake_device *device);

// Runs `work` on the device's thread, or for NULL on a new one, and waits for it.
bool vb_device_call(volbake_device *device, vb_work *work, void *argument, vb_error *error);

// Where a device says that it holds a recipe's baker. NULL while none does.
typedef _Atomic(volbake_device *) vb_baker_holder;

// Has the holder free that baker. It must be called before the recipe goes.
void vb_device_release(vb_baker_holder *holder);

// The rest is for the device's thread only.

// Starts OpenGL on first use. A NULL device is an error.
vb_gpu *vb_device_gpu(volbake_device *device, vb_error *error);
bool vb_device_check(volbake_device *device, vb_error *error);

// A device keeps one baker, with its passes and levelling, until another recipe needs the memory.
vb_baker *vb_device_baker(volbake_device *device, const vb_bake_request *request,
                          vb_baker_holder *holder, vb_error *error);
void vb_device_drop_baker(volbake_device *device); // takes NULL
