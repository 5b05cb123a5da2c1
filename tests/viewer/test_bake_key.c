// The bake key writes what `volbake bake` does, for every container and target in their tables.
#include "viewer/driving.h"

#include "base/file.h"
#include "base/memory.h"
#include "container/table.h"
#include "container/target.h"

#include <stdlib.h>

static bool succeeds(char *command)
{
    bool ok = system(command) == 0; // NOLINT(cert-env33-c): the command line is what is compared
    free(command);
    return ok;
}

// Returns whether both wrote files. They must also agree on what they refuse.
static bool compare(volbake_device *device, const char *output, const char *target)
{
    assert_true(succeeds(vb_string_printf("rm -rf viewer bake && mkdir viewer bake")));
    vb_view_request request = {
        .subject.path = "w.yaml",
        .options.outputs = {&output, output != NULL, .folder = "viewer", .target = target}};
    vb_app app;
    bool written = start(&app, device, request);
    if (written) {
        type_into(&app, VB_SLIDER_PARAMETER, "0.75");
        press(&app, "nwvs"); // a let and Invert change only the view
        written = settle(&app);
    }
    vb_app_close(&app);
    bool baked = succeeds(vb_string_printf("\"$VOLBAKE\" bake -q w.yaml --set k=0.75 --seed 1 "
                                           "--output-dir bake %s %s %s %s 2>/dev/null",
                                           output ? "-o" : "", output ? output : "",
                                           target ? "--target" : "", target ? target : ""));
    if (written != baked || !succeeds(vb_string_printf("diff -r viewer bake")))
        fail_msg("they differ for -o %s --target %s", output, target);
    return written;
}

// It names no format, so that each container and target has to choose one.
static void write_preset(void)
{
    write_text("w.yaml",
               "size: 8\nparams: {k: 0.5}\nlet: {n: value(cells=2)}\nchannels: {r: k * n}\n");
}

static void write_flow(void)
{
    write_text("w.yaml",
               "size: 8\nparams: {k: 0.5}\nlet: {n: curl(cells=2)}\nchannels: {rgb: k * n}\n");
}

static void every_container_gives_the_same_files(void **state)
{
    for (size_t i = 0; i < vb_container_count; i++) {
        if (!vb_containers[i].write)
            continue;
        char *output = vb_string_printf("w.%s", vb_containers[i].name);
        write_preset();
        if (!compare(*state, output, NULL)) {
            write_flow();
            bool holds_flow = compare(*state, output, NULL);
            write_text("w.yaml", "size: 8x8\nparams: {k: 0.5}\nchannels: {r: k * p.x}\n");
            if (!holds_flow && !compare(*state, output, NULL))
                fail_msg("nothing was written to %s", output);
        }
        free(output);
    }
}

static void every_target_gives_the_same_files(void **state)
{
    write_preset();
    assert_true(vb_target_count > 0);
    for (size_t i = 0; i < vb_target_count; i++)
        assert_true(compare(*state, NULL, vb_targets[i]->name));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_container_gives_the_same_files),
        cmocka_unit_test(every_target_gives_the_same_files),
    };
    return cmocka_run_group_tests(tests, open_device, close_device);
}
