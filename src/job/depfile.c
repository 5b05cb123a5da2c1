#include "job/depfile.h"

#include <ctype.h>
#include <stb_ds.h>

static bool append_path(vb_text *text, const char *path, vb_error *error)
{
    size_t backslashes = 0;
    for (const char *at = path; *at; at++) {
        // Make would run what follows a semicolon or a line break as a command.
        if (iscntrl((unsigned char)*at) || *at == ';' || *at == '|' || (*at == '\\' && !at[1]))
            return vb_fail(error, VB_BAD_INPUT,
                           "a depfile cannot name '%s': it has no way to write ';', '|', a control "
                           "character or a final backslash",
                           path);
        if (*at == ' ' || *at == '#' || (*at == ':' && at >= path + vb_path_root_length(path)))
            for (size_t i = 0; i <= backslashes; i++)
                vb_text_append(text, "\\", 1);
        if (*at == '$')
            vb_text_append(text, "$", 1);
        vb_text_append(text, at, 1);
        backslashes = *at == '\\' ? backslashes + 1 : 0;
    }
    return true;
}

// Appends each path between `before` and `after`.
static bool append_paths(vb_text *text, char *const *paths, bool absolute, const char *before,
                         const char *after, vb_error *error)
{
    for (size_t i = 0; i < arrlenu(paths); i++) {
        vb_text_printf(text, "%s", i > 0 ? before : "");
        char *whole = absolute ? vb_path_absolute(paths[i]) : NULL;
        bool ok = append_path(text, whole ? whole : paths[i], error);
        free(whole);
        if (!ok)
            return false;
        vb_text_printf(text, "%s", after);
    }
    return true;
}

bool vb_depfile_format(volbake_job *const *jobs, size_t count, const volbake_write_params *params,
                       vb_text *text, vb_error *error)
{
    // With a rule of its own, a file that has since been deleted does not stop Make.
    vb_text own_rules = {0};
    bool absolute = params->depfile_is_absolute;
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        const vb_job_plan *plan = jobs[i]->plan;
        char **sources = NULL;
        for (size_t j = 0; j < arrlenu(plan->dependencies); j++)
            arrput(sources, plan->dependencies[j]);
        if (params->program)
            arrput(sources, (char *)params->program);
        char **outputs = NULL;
        if (params->depfile_target)
            arrput(outputs, (char *)params->depfile_target);
        for (size_t j = 0; !params->depfile_target && j < arrlenu(plan->files); j++)
            if (!plan->files[j].is_side_file)
                arrput(outputs, (char *)plan->files[j].path);
        ok = append_paths(text, outputs, absolute, " ", "", error);
        vb_text_printf(text, sources ? ": " : ":");
        ok = ok && append_paths(text, sources, absolute, " \\\n  ", "", error) &&
             append_paths(&own_rules, sources, absolute, "", ":\n", error);
        vb_text_printf(text, "\n");
        arrfree(sources);
        arrfree(outputs);
    }
    vb_text_append(text, own_rules.data, own_rules.length);
    vb_text_free(&own_rules);
    return ok;
}
