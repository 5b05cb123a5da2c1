// Finds the numbered files of a folder or a pattern.
#include "base/memory.h"
#include "container/slices.h"
#include "container/table.h"

#include <ctype.h>
#include <stb_ds.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_DIGITS = 18 };

// What stands around the number in every name: the start and the end of `model`.
typedef struct {
    const char *model;
    size_t prefix, suffix;
} name_shape;

typedef struct {
    const char *name;
    uint64_t number;
    int digits;
} numbered_name;

static bool same_letter(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

// Narrows the shape to what `name` shares with it. Letter case does not count, as on Windows.
static name_shape shared_shape(name_shape shape, const char *name)
{
    size_t length = strlen(name);
    const char *end = shape.model + strlen(shape.model);
    name_shape shared = {shape.model, 0, 0};
    while (shared.prefix < shape.prefix &&
           same_letter(shape.model[shared.prefix], name[shared.prefix]))
        shared.prefix++;
    while (shared.suffix < VB_MIN(shape.suffix, length) &&
           same_letter(*(end - 1 - shared.suffix), name[length - 1 - shared.suffix]))
        shared.suffix++;
    return shared;
}

static bool read_number(name_shape shape, const char *name, numbered_name *found)
{
    name_shape shared = shared_shape(shape, name);
    size_t length = strlen(name);
    if (shared.prefix != shape.prefix || shared.suffix != shape.suffix ||
        length <= shape.prefix + shape.suffix)
        return false;
    size_t digits = length - shape.prefix - shape.suffix;
    *found = (numbered_name){name, 0, (int)digits};
    for (const char *at = name + shape.prefix; at < name + shape.prefix + digits; at++) {
        if (!isdigit((unsigned char)*at) || digits > MOST_DIGITS)
            return false;
        found->number = 10 * found->number + (uint64_t)(*at - '0');
    }
    return true;
}

// The shape around the first run of digits in which two names differ.
static name_shape shape_of(const char *model, const char *other)
{
    size_t length = strlen(model);
    size_t prefix = shared_shape((name_shape){model, length, 0}, other).prefix;
    while (prefix > 0 && isdigit((unsigned char)model[prefix - 1]))
        prefix--;
    return (name_shape){model, prefix, length - prefix - strspn(model + prefix, "0123456789")};
}

// Not a hidden file, nor the settings that an engine keeps beside an image.
static bool is_image(const char *name)
{
    const vb_container *kind = vb_container_for_path(name);
    return name[0] != '.' && kind && kind != VB_RAW_CONTAINER && kind->read;
}

static int by_name(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static int by_number(const void *a, const void *b)
{
    const numbered_name *x = a, *y = b;
    return x->number == y->number ? strcmp(x->name, y->name) : x->number > y->number ? 1 : -1;
}

static bool number_images(const char *folder, char **names, name_shape *shape,
                          numbered_name **found, vb_error *error)
{
    const char **images = NULL;
    for (size_t i = 0; i < arrlenu(names); i++)
        if (is_image(names[i]))
            arrput(images, names[i]);
    size_t count = arrlenu(images);
    if (count > 1)
        *shape = shape_of(images[(count - 1) / 2], images[(count - 1) / 2 + 1]);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        numbered_name slice = {.name = images[i]};
        ok = count == 1 || read_number(*shape, images[i], &slice) ||
             vb_fail(
                 error, VB_FAILED,
                 "cannot read %s: the names of its images, such as %s and %s, differ in more "
                 "than a number; name the slices with a pattern, as in 'noise_" VB_SLICE_PLACEHOLDER
                 ".png'",
                 folder, images[i], images[i] == shape->model ? images[i + 1] : shape->model);
        arrput(*found, slice);
    }
    arrfree(images);
    return ok;
}

static bool fail_missing(const char *path, name_shape shape, numbered_name near, uint64_t number,
                         vb_error *error)
{
    int digits = near.name[shape.prefix] == '0' ? near.digits : 1;
    return vb_fail(error, VB_FAILED, "cannot read %s: the slice %.*s%0*" PRIu64 "%s is missing",
                   path, (int)shape.prefix, near.name, digits, number,
                   near.name + shape.prefix + near.digits);
}

static bool check_numbers(const char *path, name_shape shape, const numbered_name *found,
                          size_t count, bool any_start, vb_error *error)
{
    if (count > VB_MAX_SIZE)
        return vb_fail(error, VB_FAILED, "cannot read %s: it has %zu slices, and the limit is %d",
                       path, count, VB_MAX_SIZE);
    if (!any_start && found[0].number > 1)
        return vb_fail(error, VB_FAILED,
                       "cannot read %s: the slices before %s are missing; if it is the first, give "
                       "the volume's size with --input-size (in a preset, the input's size)",
                       path, found[0].name);
    for (size_t i = 1; i < count; i++) {
        if (found[i].number == found[i - 1].number)
            return vb_fail(error, VB_FAILED, "cannot read %s: %s and %s have the same number", path,
                           found[i - 1].name, found[i].name);
        if (found[i].number != found[i - 1].number + 1)
            return fail_missing(path, shape, found[i - 1], found[i - 1].number + 1, error);
    }
    return true;
}

// A shell completes a folder's name with a separator.
static char *in_folder(const char *folder, const char *name)
{
    return *vb_path_base_name(folder) ? vb_path_in_folder(folder, name)
                                      : vb_path_beside(folder, name);
}

char **vb_slices_list(const char *path, bool any_start, vb_error *error)
{
    const char *pattern = vb_path_base_name(path);
    const char *placeholder = strstr(pattern, VB_SLICE_PLACEHOLDER);
    char *folder = placeholder ? vb_path_beside(path, ".") : vb_string_printf("%s", path);
    char **names = vb_folder_list(folder, error);
    if (names)
        qsort(names, arrlenu(names), sizeof *names, by_name);
    name_shape shape = {pattern, 0, 0};
    if (placeholder)
        shape = (name_shape){pattern, (size_t)(placeholder - pattern),
                             strlen(placeholder) - strlen(VB_SLICE_PLACEHOLDER)};
    numbered_name *found = NULL;
    numbered_name slice;
    for (size_t i = 0; placeholder && i < arrlenu(names); i++)
        if (read_number(shape, names[i], &slice))
            arrput(found, slice);
    bool ok = placeholder || number_images(path, names, &shape, &found, error);
    if (ok && !found)
        vb_fail(error, VB_FAILED, "cannot read %s: %s", path,
                placeholder ? "no file has such a name" : "it is a folder with no images");
    char **paths = NULL;
    if (ok && found) {
        qsort(found, arrlenu(found), sizeof *found, by_number);
        ok = check_numbers(path, shape, found, arrlenu(found), any_start, error);
        for (size_t i = 0; ok && i < arrlenu(found); i++)
            arrput(paths, placeholder ? vb_path_beside(path, found[i].name)
                                      : in_folder(path, found[i].name));
    }
    arrfree(found);
    vb_strings_free(names);
    free(folder);
    return paths;
}
