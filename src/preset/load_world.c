// The keys for programs that place a volume in a scene: `voxel-size` and `grids`.
#include "preset/loader.h"

#include <stb_ds.h>

static bool read_voxel_size(const vb_yaml *node, double size[3], vb_error *error)
{
    bool is_list = node->kind == VB_YAML_LIST;
    size_t count = is_list ? arrlenu(node->items) : 1;
    if (count != 1 && count != 3)
        return vb_yaml_fail(node, error, "voxel-size has one number or three, not %zu", count);
    for (size_t axis = 0; axis < 3; axis++)
        if (!vb_yaml_read_number(is_list ? node->items[axis % count] : node, "voxel-size",
                                 &size[axis], error))
            return false;
    return true;
}

static bool read_grids(const vb_yaml *map, vb_volume *volume, vb_error *error)
{
    if (!vb_yaml_expect_map(map, "grids", error))
        return false;
    for (size_t i = 0; i < arrlenu(map->items); i += 2) {
        const vb_yaml *name = map->items[i + 1];
        if (!vb_yaml_expect_text(name, "a grid's name", error))
            return false;
        if (!vb_volume_name_grid(volume, map->items[i]->text, name->text, error))
            return vb_yaml_locate_error(map->items[i], error);
    }
    return true;
}

// --scale changes the resolution, and not how large the volume is in the world.
static bool load_voxel_size(vb_loader *loader, const vb_yaml *node)
{
    double size[3] = {0};
    if (!read_voxel_size(node, size, loader->error))
        return false;
    int *stored = &loader->stored[VB_KEY_VOXEL_SIZE];
    *stored = vb_store_list(&loader->store, true);
    for (size_t axis = 0; axis < 3; axis++) {
        size[axis] /= loader->voxels_scaled[axis];
        vb_store_append(&loader->store, *stored, vb_store_number(&loader->store, size[axis]));
    }
    return vb_volume_set_voxel_size(&loader->recipe->volume, size, loader->error) ||
           vb_yaml_locate_error(node, loader->error);
}

// The names are those of the preset's channels, and follow them through --channels.
static bool load_grids(vb_loader *loader, const vb_yaml *map)
{
    vb_volume *volume = &loader->recipe->volume;
    vb_volume named = *volume;
    if (loader->channel_order.count)
        named.format = vb_format_for(4, VB_FLOAT);
    if (!read_grids(map, &named, loader->error))
        return false;
    named = vb_swizzled_volume(&named, loader->channel_order);
    memcpy(volume->grids, named.grids, sizeof named.grids);
    for (int first = 0, count = 0; first < 4; first += count) {
        const char *name = volume->grids[first];
        for (count = 1; first + count < 4 && strcmp(name, volume->grids[first + count]) == 0;)
            count++;
        char *run = vb_string_printf("%.*s", count, &"rgba"[first]);
        if (*name)
            vb_store_put(&loader->store, &loader->stored[VB_KEY_GRIDS], run,
                         vb_store_text(&loader->store, name));
        free(run);
    }
    return true;
}

bool vb_load_world(vb_loader *loader)
{
    const vb_yaml *size = loader->values[VB_KEY_VOXEL_SIZE];
    const vb_yaml *grids = loader->values[VB_KEY_GRIDS];
    return (!size || load_voxel_size(loader, size)) && (!grids || load_grids(loader, grids));
}

void vb_read_stored_world(const vb_yaml *root, vb_volume *volume)
{
    vb_error ignored = {0};
    const vb_yaml *grids = vb_yaml_find(root, "grids");
    if (grids)
        read_grids(grids, volume, &ignored);

    const vb_yaml *node = vb_yaml_find(root, "voxel-size");
    const vb_yaml *axes = vb_yaml_find(root, "axes");
    vb_orientation orientation = VB_UPRIGHT;
    double size[3] = {0};
    if (!node || volume->space.dimension > 0 || !read_voxel_size(node, size, &ignored))
        return;
    if (axes && axes->text)
        vb_orientation_parse_axes(axes->text, &orientation, &ignored);
    const unsigned *from = orientation.axes;
    vb_volume_set_voxel_size(volume, (double[]){size[from[0]], size[from[1]], size[from[2]]},
                             &ignored);
}
