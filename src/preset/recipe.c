#include "preset/recipe.h"

#include "base/file.h"
#include "base/memory.h"
#include "preset/loader.h"
#include "preset/migrate.h"
#include "preset/yaml_reader.h"

#include <math.h>
#include <stb_ds.h>
#include <stdlib.h>
#include <string.h>

// Before the other keys, since a newer version may have some that this one does not know.
static bool read_version(vb_loader *loader)
{
    const vb_yaml *value = vb_yaml_find(loader->root, vb_preset_keys.keys[VB_KEY_VERSION].name);
    loader->stored[VB_KEY_VERSION] = vb_store_number(&loader->store, VB_PRESET_VERSION);
    if (!value)
        return true;
    double version = 0;
    if (!vb_yaml_expect_text(value, "version", loader->error))
        return false;
    if (!vb_number_parse(value->text, &version) || version < 1 || version != floor(version))
        return vb_yaml_fail(value, loader->error,
                            "version is that of the preset format, %d, and not '%.80s'",
                            VB_PRESET_VERSION, value->text);
    if (version > VB_PRESET_VERSION)
        return vb_yaml_fail(value, loader->error,
                            "this preset needs a newer volbake: it is version %g, and this "
                            "release reads up to version %d",
                            version, VB_PRESET_VERSION);
    loader->is_version_1 = version == 1;
    return true;
}

static bool read_preset(vb_loader *loader)
{
    const vb_recipe_request *request = loader->request;
    vb_yaml *root = NULL;
    if (request->text) {
        root = vb_yaml_read(&loader->tree, request->label ? request->label : "<preset>",
                            request->text, request->length, loader->error);
        if (!root)
            return false;
    }
    loader->root = root;
    return read_version(loader) &&
           (!loader->is_version_1 || vb_migrate_keys(&loader->tree, root, loader->error)) &&
           vb_keys_read(&vb_preset_keys, root, loader->values, loader->error);
}

static bool load_description(vb_loader *loader)
{
    const vb_yaml *node = loader->values[VB_KEY_DESCRIPTION];
    bool given = !vb_yaml_is_null(node);
    if (given && !vb_yaml_expect_text(node, "description", loader->error))
        return false;
    const char *text = vb_token_read(given ? node->text : "").start;
    size_t length = strlen(text);
    while (length > 0 && vb_is_space(text[length - 1]))
        length--;
    loader->recipe->description = vb_string_printf("%.*s", (int)length, text);
    if (length)
        loader->stored[VB_KEY_DESCRIPTION] =
            vb_store_text(&loader->store, loader->recipe->description);
    return true;
}

// A let is shown by itself, so all that speaks of the channels goes.
static bool set_channels_aside(vb_loader *loader)
{
    vb_overrides *overrides = &loader->overrides;
    if (!overrides->shown_let)
        return true;
    static const vb_preset_key keys[] = {VB_KEY_CHANNELS, VB_KEY_PASSES,  VB_KEY_FORMAT,
                                         VB_KEY_SRGB,     VB_KEY_VECTORS, VB_KEY_GRIDS};
    for (size_t i = 0; i < VB_COUNT(keys); i++)
        loader->values[keys[i]] = NULL;
    overrides->format = overrides->channel_order = NULL;
    overrides->vectors = "none";
    overrides->srgb = VOLBAKE_UNCHANGED;
    overrides->channel_count = 0;
    return true;
}

static char *default_name(const vb_recipe_request *request)
{
    const char *label = request->label;
    bool named = request->text && label && (request->path || label[0] != '<');
    return vb_path_stem(named ? label : "volume");
}

static bool load(vb_loader *loader)
{
    vb_recipe *recipe = loader->recipe;
    recipe->name = default_name(loader->request);
    if (loader->request->path)
        arrput(recipe->files, vb_string_printf("%s", loader->request->path));
    // Each step needs those before it: expressions name parameters, GLSL functions and lets, and
    // lowering them takes the inputs' shapes and the size.
    bool ok = read_preset(loader) && set_channels_aside(loader) && load_description(loader) &&
              vb_load_look(loader) && vb_declare_names(loader) && vb_load_parameters(loader) &&
              vb_load_glsl(loader) && vb_load_lets(loader) && vb_load_inputs(loader) &&
              vb_load_size(loader) && vb_load_seed(loader) && vb_load_frames(loader) &&
              vb_load_mips(loader) && vb_load_orientation(loader) && vb_load_stages(loader) &&
              vb_check_unused_lets(&loader->scope) &&
              (loader->overrides.shown_let || vb_check_overridden_names(loader)) &&
              vb_load_format(loader) && vb_load_labels(loader) && vb_load_world(loader) &&
              vb_fit_to_outputs(loader) && vb_check_orientation(loader);
    if (!ok)
        return false;
    vb_store_needed_glsl(loader);
    recipe->text = vb_store_finish(&loader->store, loader->stored, loader->error);
    return recipe->text != NULL;
}

vb_recipe *vb_recipe_load(const vb_recipe_request *request, vb_error *error)
{
    vb_loader loader = {.request = request, .error = error};
    loader.recipe = vb_allocate(1, sizeof *loader.recipe, error);
    if (!loader.recipe)
        return NULL;
    if (request->overrides)
        loader.overrides = *request->overrides;
    vb_scope_init(&loader.scope, vb_report_expression_error, error);
    vb_store_init(&loader.store);
    bool ok = load(&loader);
    arrfree(loader.parameters);
    arrfree(loader.inputs);
    vb_channel_texts_clear(&loader.last_channels);
    vb_store_free(&loader.store);
    vb_scope_free(&loader.scope);
    vb_yaml_tree_free(&loader.tree);
    if (ok)
        return loader.recipe;
    vb_recipe_destroy(loader.recipe);
    return NULL;
}

void vb_recipe_destroy(vb_recipe *recipe)
{
    if (!recipe)
        return;
    for (size_t i = 0; i < arrlenu(recipe->parameters); i++)
        free(recipe->parameters[i].name);
    for (size_t i = 0; i < arrlenu(recipe->inputs); i++) {
        free(recipe->inputs[i].name);
        free(recipe->inputs[i].path);
    }
    for (size_t i = 0; i < arrlenu(recipe->glsl); i++) {
        free(recipe->glsl[i].text);
        free(recipe->glsl[i].file);
    }
    for (size_t i = 0; i < arrlenu(recipe->stages); i++)
        vb_graph_free(&recipe->stages[i].graph);
    for (size_t i = 0; i < arrlenu(recipe->files); i++)
        free(recipe->files[i]);
    vb_strings_free(recipe->lets);
    arrfree(recipe->parameters);
    arrfree(recipe->inputs);
    arrfree(recipe->glsl);
    arrfree(recipe->stages);
    arrfree(recipe->files);
    free(recipe->name);
    free(recipe->description);
    free(recipe->text);
    free(recipe);
}
