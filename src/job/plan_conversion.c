// Plans the conversion of a volume's voxels. They are copied or looked up in a table where they can
// be. Floats in a new format, more channels and new mips go through the baker, so that clipping,
// rounding and averaging are those of a bake.
#include "base/memory.h"
#include "job/plan.h"
#include "volume/filter.h"

#include <stb_ds.h>

typedef struct {
    vb_job_plan *plan;
    const vb_job_subject *subject;
    const volbake_overrides *overrides;
    vb_volume old; // as the file holds it, after --channels
    bool makes_mips;
} conversion;

// The subject's source outlives every plan that is made of it.
typedef struct {
    vb_source source;
    vb_source *lender;
} borrowed_source;

static bool read_borrowed(vb_source *source, unsigned level, uint64_t first, uint64_t count,
                          void *rows, vb_error *error)
{
    vb_source *lender = ((borrowed_source *)source)->lender;
    return lender->read(lender, level, first, count, rows, error);
}

static void give_back(vb_source *source)
{
    free(source);
}

static vb_source *borrow(vb_source *lender, vb_error *error)
{
    borrowed_source *self = vb_allocate(1, sizeof *self, error);
    if (!self)
        return NULL;
    *self = (borrowed_source){
        {.volume = lender->volume, .read = read_borrowed, .destroy = give_back}, lender};
    return &self->source;
}

// Whether the new voxels are the old ones, give or take their order and block compression.
static bool is_copy(const conversion *self)
{
    const vb_format *old = self->old.format;
    const vb_format *new = self->plan->producer.volume.format;
    return old->channels == new->channels && old->component == new->component && !self->makes_mips;
}

static bool read_labels(const conversion *self, vb_volume *volume, vb_error *error)
{
    const char *recipe = self->subject->volume->recipe;
    bool clear = !recipe || vb_recipe_read_labels(recipe, volume, &self->plan->look);
    if (self->overrides->srgb != VOLBAKE_UNCHANGED)
        volume->srgb = self->overrides->srgb == VOLBAKE_ON;
    if (self->overrides->vectors) {
        if (!vb_vectors_parse(self->overrides->vectors, &volume->vectors, error))
            return false;
        return volume->vectors.first + volume->vectors.count <= volume->format->channels ||
               vb_fail(error, VB_BAD_INPUT, "--vectors %s names a channel that %s lacks",
                       self->overrides->vectors, volume->format->name);
    }
    return vb_check_turn(volume, !clear, self->plan->producer.orientation, error);
}

static bool open_source(conversion *self, vb_error *error)
{
    const volbake_overrides *overrides = self->overrides;
    vb_producer *producer = &self->plan->producer;
    producer->orientation = VB_UPRIGHT;
    vb_swizzle swizzle = {0};
    if ((overrides->axes &&
         !vb_orientation_parse_axes(overrides->axes, &producer->orientation, error)) ||
        (overrides->flip &&
         !vb_orientation_parse_flip(overrides->flip, &producer->orientation, error)) ||
        (overrides->channel_order &&
         !vb_swizzle_parse(overrides->channel_order, &swizzle, error)) ||
        !(producer->source = borrow(self->subject->volume, error)) ||
        !read_labels(self, &producer->source->volume, error) ||
        !(producer->source = vb_source_swizzle(producer->source, swizzle, error)))
        return false;
    self->old = producer->source->volume;
    return true;
}

static bool choose_volume(conversion *self, const volbake_outputs *outputs, vb_error *error)
{
    const volbake_overrides *overrides = self->overrides;
    vb_volume *volume = &self->plan->producer.volume;
    *volume = self->old;
    if (overrides->format && !(volume->format = vb_format_named(overrides->format)))
        return vb_fail(
            error, VB_BAD_INPUT,
            "--format takes r, rg or rgba, then 8, 16, 16f or 32f, or else bc4 or bc5; not '%s'",
            overrides->format);
    if (overrides->mips != VOLBAKE_UNCHANGED)
        volume->levels = overrides->mips == VOLBAKE_ON ? vb_full_level_count(volume->size) : 1;
    unsigned channels = volume->format->channels;
    if (channels < self->old.format->channels)
        vb_text_printf(&self->plan->notes,
                       "%s keeps only the first %u of %u channels; --channels picks others\n",
                       volume->format->name, channels, self->old.format->channels);
    volume->grey &= channels == self->old.format->channels;
    if (volume->vectors.first + volume->vectors.count > channels)
        volume->vectors = (vb_vectors){0};
    if (!vb_plan_fit_outputs(self->plan, outputs, true, error))
        return false;
    // volbake's own mips came from unrounded voxels, so making them again would only lose.
    bool has_our_mips = self->subject->volume->recipe && self->old.levels == volume->levels;
    self->makes_mips = overrides->mips == VOLBAKE_ON && volume->levels > 1 && !has_our_mips;
    return vb_vectors_check_turn(volume, self->plan->producer.orientation, error);
}

// Whether baking the old recipe with this conversion's changes gives exactly the new voxels.
static bool recipe_follows(const conversion *self, const vb_recipe *old)
{
    const vb_producer *producer = &self->plan->producer;
    if (!vb_orientation_is_upright(old->orientation)) {
        // A bake orients last, and only once.
        bool rounds_turned_vectors = old->volume.vectors.count > 0 && !is_copy(self);
        if (!vb_orientation_is_upright(producer->orientation) || self->makes_mips ||
            rounds_turned_vectors || self->overrides->vectors ||
            (old->volume.vectors.count > 0 && self->overrides->channel_order))
            return false;
    }
    bool is_flipbook = old->volume.size.axis[2] == 1 && old->end_frame > old->first_frame + 1;
    // New labels on old mips are not those of a bake, which averages by the label.
    if (producer->volume.levels > 1 &&
        (is_flipbook || (self->overrides->srgb && !self->makes_mips)))
        return false;
    // Passes may keep working state in the channels that the file lacks.
    return arrlenu(old->stages) == 1 ||
           producer->volume.format->channels <= self->old.format->channels;
}

static void carry_changed_recipe(const conversion *self)
{
    vb_job_plan *plan = self->plan;
    const vb_volume *new = &plan->producer.volume;
    volbake_overrides changes = *self->overrides;
    changes.format = new->format->name;
    changes.mips = new->levels > 1 ? VOLBAKE_ON : VOLBAKE_OFF;
    // Voxels that were already rounded give other results than the recipe's floats.
    const vb_format *stored = self->subject->volume->volume.format;
    bool exact = is_copy(self) ? !stored->compressed : stored->component == VB_FLOAT;

    vb_open_recipe old = {0};
    vb_open_recipe changed = {0};
    char **files = NULL;
    vb_error why = {0};
    vb_output_fitter none = {0};
    if (exact && vb_open_recipe_load(&old, self->subject, NULL, none, &files, &why) &&
        recipe_follows(self, old.recipe) &&
        vb_open_recipe_load(&changed, self->subject, &changes, none, &files, &(vb_error){0}))
        plan->recipe = vb_string_printf("%s", changed.recipe->text);
    else
        vb_text_printf(&plan->notes, "the recipe of %s is left out: %s%.*s\n",
                       vb_job_subject_label(self->subject),
                       why.status ? "it does not load: " : "it would not give these voxels",
                       (int)strcspn(why.message, "\n"), why.message);
    vb_strings_free(files);
    vb_open_recipe_close(&old);
    vb_open_recipe_close(&changed);
}

static void carry_recipe(const conversion *self)
{
    const vb_source *file = self->subject->volume;
    const vb_producer *producer = &self->plan->producer;
    if (file->volume.format == producer->volume.format &&
        file->volume.levels == producer->volume.levels && !self->overrides->channel_order &&
        !self->overrides->vectors && !self->overrides->srgb &&
        vb_orientation_is_upright(producer->orientation))
        self->plan->recipe = vb_string_printf("%s", file->recipe);
    else
        carry_changed_recipe(self);
}

static bool describe_input(void *context, vb_input *input, vb_error *error)
{
    (void)error;
    input->volume = ((const vb_source *)context)->volume;
    return true;
}

// Adds a recipe that gives one level of the source in the new format, and perhaps mips of it.
static bool add_recipe(const conversion *self, unsigned level, vb_error *error)
{
    vb_producer *producer = &self->plan->producer;
    vb_source *input = vb_source_level(producer->source, level, error);
    if (!input)
        return false;
    input->volume.grey &= !producer->volume.grey; // a volume that stays grey keeps its channels
    arrput(producer->recipes, (vb_open_recipe){0});
    vb_open_recipe *open = &arrlast(producer->recipes);
    arrput(open->inputs, input);
    const vb_volume *new = &producer->volume;
    int channels = (int)new->format->channels;
    char *text = vb_string_printf("{format: %s, mips: %d, srgb: %d, inputs: {source: source}, "
                                  "channels: {%.*s: source.%.*s}}",
                                  new->format->name, self->makes_mips, self->old.srgb, channels,
                                  "rgba", channels, "rgba");
    vb_recipe_request request = {.text = text,
                                 .length = strlen(text),
                                 .label = "<convert>",
                                 .opener = {describe_input, input}};
    open->recipe = vb_recipe_load(&request, error);
    free(text);
    return open->recipe != NULL;
}

static bool choose_route(const conversion *self, vb_error *error)
{
    vb_producer *producer = &self->plan->producer;
    const vb_format *format = producer->volume.format;
    if (is_copy(self) && self->old.format == format &&
        vb_orientation_is_upright(producer->orientation))
        return true;
    if (is_copy(self) && self->old.format->compressed && format->compressed)
        vb_text_printf(
            &self->plan->notes,
            "moving voxels means compressing their blocks again, which loses a little\n");
    producer->source = vb_source_decompress(producer->source, error);
    bool recodes = !is_copy(self) && !self->makes_mips && vb_can_recode(self->old.format, format);
    if (recodes)
        producer->source = vb_source_recode(producer->source, format, error);
    bool ok = producer->source != NULL;
    unsigned recipes = is_copy(self) || recodes ? 0
                       : self->makes_mips       ? 1
                                                : producer->volume.levels;
    for (unsigned level = 0; ok && level < recipes; level++)
        ok = add_recipe(self, level, error);
    return ok;
}

bool vb_plan_conversion(vb_job_plan *plan, const vb_job_subject *subject,
                        const volbake_options *options, vb_error *error)
{
    conversion self = {.plan = plan, .subject = subject, .overrides = &options->overrides};
    if (!open_source(&self, error) || !choose_volume(&self, &options->outputs, error))
        return false;
    if (subject->volume->recipe && !options->outputs.no_recipe)
        carry_recipe(&self);
    return choose_route(&self, error);
}
