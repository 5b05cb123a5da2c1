// Writes NRRD, after Teem's "Definition of NRRD File Format".
#include "container/nrrd.h"
#include "container/row_writer.h"
#include "container/table.h"

#include <stdlib.h>
#include <string.h>

static void append_escaped(vb_text *header, const char *text)
{
    static const char special[] = "\\\n\r";
    for (; *text; text++) {
        const char *found = strchr(special, *text);
        if (found)
            vb_text_printf(header, "\\%c", "\\nr"[found - special]);
        else
            vb_text_append(header, text, 1);
    }
}

static void append_header(const vb_output *output, vb_text *header)
{
    static const char *const types[] = {
        [VB_UNORM8] = "uint8", [VB_UNORM16] = "uint16", [VB_FLOAT] = "float"};
    const uint32_t *size = output->volume.size.axis;
    unsigned channels = output->volume.format->channels;
    const double *thickness = output->volume.space.directions[2];
    unsigned axes =
        size[2] > 1 || thickness[0] != 0 || thickness[1] != 0 || thickness[2] != 0 ? 3 : 2;
    vb_text_printf(header, VB_NRRD_SIGNATURE "4\ntype: %s\ndimension: %u\n",
                   types[output->volume.format->component], axes + (channels > 1));
    // VTK needs the sizes before the space's dimension.
    vb_text_printf(header, "sizes:");
    if (channels > 1)
        vb_text_printf(header, " %u", channels);
    for (unsigned i = 0; i < axes; i++)
        vb_text_printf(header, " %u", size[i]);
    vb_text_printf(header, "\n");
    vb_nrrd_append_space(&output->volume, axes, header);
    vb_vectors vectors = output->volume.vectors;
    const char *kind = vectors.count == channels && vectors.zero == 0 ? "2-vector " : "vector ";
    vb_text_printf(header, "kinds: %sdomain domain%s\nendian: little\nencoding: raw\n",
                   channels > 1 ? kind : "", axes == 3 ? " domain" : "");
    if (vectors.count) {
        char *text = vb_vectors_text(vectors);
        vb_text_printf(header, VB_VECTORS_KEY ":=%s\n", text);
        free(text);
    }
    if (output->recipe) {
        vb_text_printf(header, VB_RECIPE_KEY ":=");
        append_escaped(header, output->recipe);
        vb_text_printf(header, "\n");
    }
}

vb_sink *vb_nrrd_write(const vb_output *output, vb_file *file, vb_file ***files, vb_error *error)
{
    (void)files;
    vb_text header = {0};
    append_header(output, &header);
    vb_text_printf(&header, "\n");
    return vb_row_writer_open_packed(&header, &output->volume, file, error);
}

bool vb_nhdr_check(const vb_output *output, vb_error *error)
{
    return !strpbrk(vb_path_base_name(output->path), "\n\r%") ||
           vb_fail(error, VB_BAD_INPUT,
                   "cannot write %s: a NRRD header cannot name a data file with %% or a line break "
                   "in its name; rename it, or use .nrrd",
                   output->path);
}

char *vb_nhdr_data_path(const char *path)
{
    return vb_string_printf("%.*s.raw", (int)(strrchr(path, '.') - path), path);
}

vb_sink *vb_nhdr_write(const vb_output *output, vb_file *file, vb_file ***files, vb_error *error)
{
    char *data_path = vb_nhdr_data_path(output->path);
    vb_text header = {0};
    append_header(output, &header);
    // With "./", no name can be taken for the word LIST or lose a leading space.
    vb_text_printf(&header, "data file: ./%s\n", vb_path_base_name(data_path));
    vb_file *data = vb_file_write(file, 0, header.data, header.length, error)
                        ? vb_output_add_file(data_path, files, error)
                        : NULL;
    vb_text_free(&header);
    free(data_path);
    return data ? vb_row_writer_open_packed(&(vb_text){0}, &output->volume, data, error) : NULL;
}
