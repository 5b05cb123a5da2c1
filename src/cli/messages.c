#include "cli/messages.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/process.h"
#include "base/thread.h"

#include <stdarg.h>
#include <string.h>

enum { BAR_WIDTH = 30 };
static const double bar_delay = 0.5;
static const double bar_interval = 0.1;

static bool is_quiet;
static struct {
    const volbake_job *job;
    double start;
    double next_draw;
    bool visible;
} bar;

void cli_set_quiet(bool quiet)
{
    is_quiet = quiet;
}

static void erase_bar(void)
{
    if (bar.visible)
        fputs("\r\033[K", stderr);
    bar.visible = false;
}

void cli_print_error(const vb_error *error)
{
    erase_bar();
    size_t length = strlen(error->message);
    fprintf(stderr, "%s%s%s", error->located ? "" : "volbake: error: ", error->message,
            length > 0 && error->message[length - 1] == '\n' ? "" : "\n");
}

void cli_note(const char *format, ...)
{
    if (is_quiet)
        return;
    erase_bar();
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
}

void cli_note_lines(const char *lines)
{
    if (*lines)
        cli_note("%.*s", (int)strlen(lines) - 1, lines);
}

void cli_print(vb_text *text)
{
    if (text->length > 0)
        fwrite(text->data, 1, text->length, stdout);
    vb_text_free(text);
}

void cli_show_progress(const volbake_job *job, double done)
{
    double now = vb_now();
    if (job != bar.job) {
        bar.job = job;
        bar.start = now;
        if (!bar.visible)
            bar.next_draw = now + bar_delay;
    }
    if (is_quiet || now < bar.next_draw || !vb_is_terminal(stderr))
        return;
    bar.next_draw = now + bar_interval;
    bar.visible = true;
    char cells[BAR_WIDTH + 1] = {0};
    for (int i = 0; i < BAR_WIDTH; i++)
        cells[i] = i + 0.5 < done * BAR_WIDTH ? '#' : '-';
    cli_label left = {{0}};
    if (done > 0.02)
        snprintf(left.text, sizeof left.text, ", %.0f s left", (now - bar.start) * (1 / done - 1));
    fprintf(stderr, "\r%.24s [%s] %3.0f%%%s\033[K",
            vb_path_base_name(volbake_describe(job)->files[0].path), cells, 100 * done, left.text);
}

const char *cli_farewell(void)
{
    return vb_is_terminal(stderr) ? "\nvolbake: interrupted\n" : "volbake: interrupted\n";
}

cli_label cli_size_label(const uint32_t size[3])
{
    cli_label label;
    int length = snprintf(label.text, sizeof label.text, "%ux%u", size[0], size[1]);
    if (size[2] > 1)
        snprintf(label.text + length, sizeof label.text - (size_t)length, "x%u", size[2]);
    return label;
}

cli_label cli_shape_label(const volbake_shape *shape)
{
    cli_label label;
    int length = snprintf(label.text, sizeof label.text, "%s %s", cli_size_label(shape->size).text,
                          shape->format);
    if (shape->levels > 1)
        snprintf(label.text + length, sizeof label.text - (size_t)length, ", %u levels",
                 shape->levels);
    return label;
}

cli_label cli_bytes_label(uint64_t bytes)
{
    static const char *const units[] = {"bytes", "KiB", "MiB", "GiB", "TiB"};
    double amount = (double)bytes;
    size_t unit = 0;
    for (; amount >= 1024 && unit + 1 < VB_COUNT(units); unit++)
        amount /= 1024;
    cli_label label;
    snprintf(label.text, sizeof label.text, "%.*f %s", unit > 0, amount, units[unit]);
    return label;
}
