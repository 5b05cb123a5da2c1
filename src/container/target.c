// Picks a route into the engine, and fits an output to it.
#include "container/target.h"

#include "base/memory.h"
#include "container/atlas.h"
#include "container/engine.h"
#include "container/slices.h"
#include "container/table.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

const vb_target *const vb_targets[] = {&vb_unity, &vb_unreal, &vb_godot,
                                       &vb_bevy,  &vb_three,  &vb_blender};
const size_t vb_target_count = VB_COUNT(vb_targets);

const vb_target *vb_target_named(const char *name, vb_error *error)
{
    for (size_t i = 0; i < vb_target_count; i++)
        if (strcasecmp(name, vb_targets[i]->name) == 0)
            return vb_targets[i];
    vb_text names = {0};
    for (size_t i = 0; i < vb_target_count; i++)
        vb_text_printf(&names, "%s%s", i ? ", " : "", vb_targets[i]->name);
    vb_fail(error, VB_BAD_INPUT, "there is no target '%s'; the targets are %s", name, names.data);
    vb_text_free(&names);
    return NULL;
}

bool vb_target_loads(const vb_target *target, const char *path)
{
    for (const vb_route *route = target->routes; route->container; route++)
        if (vb_output_is(&(vb_output){.path = path}, route->container))
            return true;
    return false;
}

static bool is_for(const vb_route *route, const vb_volume *volume)
{
    if (volume->size.axis[2] == 1)
        return route->flags & VB_FOR_FLAT;
    return route->flags & (volume->flipbook ? VB_FOR_FLIPBOOK : VB_FOR_DEEP);
}

static bool holds_field(const vb_route *route)
{
    return vb_container_with_extension(route->container)->flags & VB_IS_FIELD;
}

static const vb_format *format_in(const vb_route *route, const vb_volume *volume)
{
    const vb_format *format = volume->format;
    if (volume->srgb && format->channels == 4 && route->components[VB_UNORM8] == VB_UNORM8 &&
        !holds_field(route))
        return vb_format_for(4, VB_UNORM8);
    // Direct3D and WebGL want whole blocks.
    bool whole =
        volume->size.axis[0] % VB_BLOCK_SIDE == 0 && volume->size.axis[1] % VB_BLOCK_SIDE == 0;
    if (format->compressed && route->flags & VB_KEEPS_BC && whole)
        return format;
    return vb_format_for(format->channels, route->components[format->component]);
}

// An engine takes every tile of an atlas for a slice.
static bool check_full_grid(const vb_output *output, vb_error *error)
{
    if (!vb_output_is_deep(output) ||
        !(vb_container_for_path(output->path)->flags & VB_TAKES_COLUMNS))
        return true;
    uint32_t depth = output->volume.size.axis[2];
    vb_atlas_grid grid = vb_atlas_grid_of(output, error);
    return grid.columns * grid.rows == depth ||
           vb_fail(error, VB_BAD_INPUT,
                   "an engine would take the empty tiles in %s for slices: the columns must divide "
                   "the depth of %u, within %d pixels a side",
                   output->path, depth, VB_MAX_ATLAS_SIDE);
}

// Lower is better. A file that cannot be written is still better than one that loses values.
static unsigned cost_of(const vb_route *route, const vb_volume *volume)
{
    char *path = vb_string_printf(".%s", route->container);
    vb_output output = {.path = path, .volume = *volume};
    const vb_format *format = format_in(route, volume);
    bool loses_values = !volume->srgb && format->component != volume->format->component &&
                        format->component != VB_FLOAT;
    bool loses_mips = volume->levels > 1 && !(route->flags & (VB_LOADS_MIPS | VB_MAKES_MIPS));
    bool is_too_large = !check_full_grid(&output, &(vb_error){0});
    bool changes_format = !volume->srgb && format != volume->format;
    free(path);
    return 8U * loses_values + 4U * is_too_large + 2U * loses_mips + changes_format;
}

const char *vb_target_extension(const vb_target *target, const vb_volume *volume)
{
    const vb_route *best = NULL;
    for (const vb_route *route = target->routes; route->container; route++)
        if (is_for(route, volume) && !(route->flags & VB_ON_REQUEST) &&
            (!best || cost_of(route, volume) < cost_of(best, volume)))
            best = route;
    return (best ? best : target->routes)->container;
}

static const vb_route *route_of(const vb_target *target, const vb_output *output, vb_error *error)
{
    vb_text list = {0};
    const vb_route *found = NULL;
    for (const vb_route *route = target->routes; route->container; route++) {
        if (!is_for(route, &output->volume))
            continue;
        vb_text_printf(&list, "%s.%s", list.length ? ", " : "", route->container);
        if (vb_output_is(output, route->container) && !vb_is_slice_pattern(output->path))
            found = route;
    }
    if (!found)
        vb_fail(error, VB_BAD_INPUT, "--target %s needs a single file, %s%s, and not %s",
                target->name, list.data && strchr(list.data, ',') ? "one of " : "a ", list.data,
                output->path);
    vb_text_free(&list);
    return found;
}

static bool is_float(const vb_format *format)
{
    return vb_component_is_float(format->component);
}

static void fit_format(const vb_route *route, vb_volume *volume, vb_text *changes)
{
    const vb_format *old = volume->format;
    volume->format = format_in(route, volume);
    if (volume->srgb && (volume->format != vb_format_for(4, VB_UNORM8) || holds_field(route))) {
        volume->srgb = false;
        vb_text_printf(changes,
                       "no sRGB label: engines decode it only in an rgba8 texture, so decode %s in "
                       "the shader\n",
                       volume->format->name);
    }
    if (volume->format == old)
        return;
    const char *reason = old->compressed && route->flags & VB_KEEPS_BC
                             ? "BC needs a width and height in multiples of 4"
                             : route->reason;
    vb_text_printf(changes, "format %s instead of %s: %s", volume->format->name, old->name,
                   volume->srgb ? "a GPU decodes sRGB only from 8 bits" : reason);
    if (is_float(old) != is_float(volume->format))
        vb_text_printf(changes, " (values are %s clamped to 0..1)",
                       is_float(old) ? "now" : "no longer");
    vb_text_printf(changes, "\n");
}

bool vb_target_fit(const vb_target *target, vb_output *output, vb_text *changes, vb_error *error)
{
    const vb_route *route = route_of(target, output, error);
    if (!route)
        return false;
    const uint32_t *size = output->volume.size.axis;
    if (target->most_voxels && vb_output_is_deep(output) &&
        VB_MAX(VB_MAX(size[0], size[1]), size[2]) > target->most_voxels)
        return vb_fail(error, VB_BAD_INPUT, "--target %s takes volumes of at most %u voxels a side",
                       target->name, target->most_voxels);
    output->target = target;
    fit_format(route, &output->volume, changes);
    if (output->volume.levels > 1 && !(route->flags & VB_LOADS_MIPS)) {
        output->volume.levels = 1;
        output->engine_makes_mips = true;
        vb_text_printf(changes, "no mips in the file: the engine loads one level of a .%s%s\n",
                       route->container, route->flags & VB_MAKES_MIPS ? ", and makes its own" : "");
    }
    return vb_output_check(output, error) && check_full_grid(output, error) &&
           (!target->check || target->check(output, error));
}

void vb_target_advise(const vb_output *output, vb_text *advice)
{
    output->target->advise(output, advice);
}
