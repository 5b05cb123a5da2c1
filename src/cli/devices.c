#include "base/startup.h"
#include "cli/commands.h"

#include <stdio.h>

// Returns the status that this device alone would give.
static volbake_status list_device(unsigned number)
{
    char choice[16];
    snprintf(choice, sizeof choice, "%u", number);
    volbake_error error;
    volbake_device *device =
        volbake_device_open(&(volbake_device_params){choice, .on_first_use = true}, &error);
    bool passed = device && volbake_device_check(device, &error);
    const volbake_device_info *info = volbake_device_describe(device);
    bool usable = info && info->renderer;
    if (usable)
        printf("%u: %s (%s)\n   OpenGL %s\n   known-answer bake: %s%s\n", number, info->renderer,
               info->software ? "cpu" : "gpu", info->opengl,
               passed ? "ok" : "FAILED: ", error.message);
    else
        printf("%u: not usable: %s\n", number, error.message);
    volbake_device_close(device);
    return !usable ? VOLBAKE_NO_DEVICE : passed ? VOLBAKE_OK : VOLBAKE_FAILED;
}

bool cli_devices(const cli_options *options, vb_error *error)
{
    (void)options;
    vb_startup_widen_llvmpipe();
    unsigned counts[VOLBAKE_NO_DEVICE + 1] = {0};
    for (unsigned number = 0, count = volbake_device_count(); number < count; number++)
        counts[list_device(number)]++;
    fflush(stdout);
    if (counts[VOLBAKE_FAILED] > 0)
        return vb_fail(error, VB_FAILED, "not every device bakes the expected bytes");
    return counts[VOLBAKE_OK] > 0 ||
           vb_fail(error, VB_NO_DEVICE,
                   "there is no usable OpenGL 4.3 device; Mesa's llvmpipe needs no GPU");
}
