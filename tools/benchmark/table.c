#include "table.h"

#include "base/memory.h"

#include <math.h>
#include <stb_ds.h>
#include <stdarg.h>
#include <stdio.h>

void bench_note_failure(bench_setup *setup, const vb_error *error)
{
    setup->failures++;
    if (!bench_interrupted())
        fprintf(stderr, "volbake-benchmark: %s\n", error->message);
}

static int compare_numbers(const void *a, const void *b)
{
    double first = *(const double *)a;
    double second = *(const double *)b;
    return (first > second) - (first < second);
}

static double median_of(const bench_sample *samples, bench_metric metric)
{
    double *values = NULL;
    for (size_t i = 0; i < arrlenu(samples); i++)
        arrput(values, samples[i].value[metric]);
    if (!values)
        return NAN;
    size_t count = arrlenu(values);
    qsort(values, count, sizeof *values, compare_numbers);
    double median = (values[(count - 1) / 2] + values[count / 2]) / 2;
    arrfree(values);
    return median;
}

// The first run of a recipe compiles little, and the second may compile faster code.
enum { WARM_UPS = 2 };

// Returns whether the command takes part in later rounds.
static bool take_turn(bench_setup *setup, const bench_command *command, bool may_be_cut_short,
                      unsigned round, bench_sample **samples, bench_result *result)
{
    if (round < WARM_UPS && command->cold)
        return true;
    bench_sample sample = {0};
    vb_error error = {0};
    if (!bench_run(command, &sample, NULL, &error)) {
        // An earlier volbake refuses what it does not have yet.
        bool lacks_it = setup->earlier && strcmp(command->words[0], setup->earlier) == 0;
        if (!lacks_it)
            bench_note_failure(setup, &error);
        result->state = lacks_it ? BENCH_ABSENT : BENCH_FAILED;
        return false;
    }
    result->state = BENCH_MEASURED;
    result->single_run =
        round == 0 && may_be_cut_short && sample.value[BENCH_WALL] > setup->patience;
    if (round >= WARM_UPS || result->single_run)
        arrput(*samples, sample);
    return !result->single_run;
}

// The commands take turns, so that a change in the machine's load touches all of them.
static void measure(bench_setup *setup, const bench_row *row, bench_result results[BENCH_ROLES])
{
    bench_sample *samples[BENCH_ROLES] = {0};
    bool playing[BENCH_ROLES];
    for (unsigned role = 0; role < BENCH_ROLES; role++)
        playing[role] = row->commands[role].words && results[role].state == BENCH_ABSENT;
    for (unsigned round = 0; round < WARM_UPS + setup->runs; round++)
        for (unsigned role = 0; role < BENCH_ROLES; role++)
            playing[role] =
                playing[role] && take_turn(setup, &row->commands[role], role >= BENCH_PEER, round,
                                           &samples[role], &results[role]);
    for (unsigned role = 0; role < BENCH_ROLES; role++) {
        for (bench_metric metric = 0; samples[role] && metric < BENCH_METRICS; metric++)
            results[role].median.value[metric] = median_of(samples[role], metric);
        arrfree(samples[role]);
    }
}

static void measure_or_recall(bench_table *table, const bench_row *row,
                              bench_result results[BENCH_ROLES])
{
    vb_text lines[BENCH_ROLES] = {0};
    for (unsigned role = 0; role < BENCH_ROLES; role++) {
        const bench_command *command = &row->commands[role];
        for (size_t i = 0; command->shared && i < arrlenu(command->words); i++)
            vb_text_printf(&lines[role], "%s ", command->words[i]);
        results[role] =
            lines[role].data ? shget(table->shared, lines[role].data) : (bench_result){0};
    }
    measure(table->setup, row, results);
    for (unsigned role = 0; role < BENCH_ROLES; role++) {
        if (lines[role].data)
            shput(table->shared, lines[role].data, results[role]);
        vb_text_free(&lines[role]);
    }
}

static void print_three_digits(double value, const char *unit)
{
    printf("%.*f%s", fabs(value) < 10 ? 2 : fabs(value) < 100, value, unit);
}

static void print_quantity(bench_metric metric, double value)
{
    if (metric == BENCH_PEAK)
        printf("%.0f MiB", value / VB_MIB);
    else if (fabs(value) >= 1)
        print_three_digits(value, " s");
    else if (fabs(value) >= 1e-3)
        print_three_digits(value * 1e3, " ms");
    else
        print_three_digits(value * 1e6, " µs");
}

static void print_cell(const bench_column *column, const bench_result results[BENCH_ROLES])
{
    const bench_result *own = &results[column->role];
    const bench_result *other = column->operation == BENCH_ALONE ? own : &results[column->other];
    double value = own->median.value[column->metric];
    double other_value = other->median.value[column->metric];
    if (own->state == BENCH_ABSENT || other->state == BENCH_ABSENT)
        return;
    if (own->state == BENCH_FAILED || other->state == BENCH_FAILED)
        printf("failed");
    else if (column->operation == BENCH_OVER)
        print_three_digits(value / other_value, "x");
    else if (column->operation == BENCH_MINUS)
        print_quantity(column->metric, value - other_value);
    else {
        print_quantity(column->metric, value);
        printf("%s", own->single_run ? " †" : "");
    }
}

static void print_heading(const bench_table *table)
{
    printf("\n## %s\n\n%s\n\n| |", table->topic->title, table->topic->legend);
    for (size_t i = 0; i < arrlenu(table->columns); i++)
        printf(" %s |", table->columns[i].title);
    printf("\n|---|");
    for (size_t i = 0; i < arrlenu(table->columns); i++)
        printf("--:|");
    printf("\n");
}

static bool is_earlier(bench_role role)
{
    return role == BENCH_EARLIER || role == BENCH_EARLIER_COLD;
}

static void derive_command(const bench_table *table, bench_row *row, bench_role role)
{
    const bench_command *own = &row->commands[BENCH_VOLBAKE];
    bench_command *derived = &row->commands[role];
    if (derived->words || (role != BENCH_COLD && !is_earlier(role)) || !own->words ||
        strcmp(own->words[0], table->setup->volbake) != 0)
        return;
    for (size_t i = 0; i < arrlenu(own->words); i++)
        bench_add_word(derived, i == 0 && is_earlier(role) ? table->setup->earlier : own->words[i]);
    derived->cold = role != BENCH_EARLIER;
    derived->passes = own->passes;
}

bool bench_begin_row(bench_table *table, const char *format, ...)
{
    free(table->label);
    va_list arguments;
    va_start(arguments, format);
    if (vasprintf(&table->label, format, arguments) < 0)
        abort();
    va_end(arguments);
    return !bench_interrupted() && regexec(&table->setup->filter, table->label, 0, NULL, 0) == 0;
}

void bench_finish_row(bench_table *table, bench_row *row)
{
    for (size_t i = 0; i < arrlenu(table->columns); i++)
        derive_command(table, row, table->columns[i].role);
    bench_result results[BENCH_ROLES];
    measure_or_recall(table, row, results);
    for (unsigned role = 0; role < BENCH_ROLES; role++)
        bench_command_free(&row->commands[role]);
    if (bench_interrupted())
        return;
    if (table->rows++ == 0)
        print_heading(table);
    printf("| %s |", table->label);
    for (size_t i = 0; i < arrlenu(table->columns); i++) {
        printf(" ");
        print_cell(&table->columns[i], results);
        printf(" |");
    }
    printf("\n");
    fflush(stdout);
}

unsigned bench_print_topic(bench_setup *setup, const bench_topic *topic)
{
    bench_table table = {.setup = setup, .topic = topic};
    for (const bench_column *column = topic->columns; column->title; column++)
        if (setup->earlier || !is_earlier(column->role))
            arrput(table.columns, *column);
    bench_metric metric = topic->columns->metric;
    if (setup->earlier) {
        arrput(table.columns,
               ((bench_column){"Earlier", metric, BENCH_EARLIER, BENCH_ALONE, BENCH_EARLIER}));
        arrput(table.columns,
               ((bench_column){"Speed-up", metric, BENCH_EARLIER, BENCH_OVER, BENCH_VOLBAKE}));
    }
    sh_new_strdup(table.shared);
    topic->add_rows(&table);
    shfree(table.shared);
    free(table.label);
    arrfree(table.columns);
    return table.rows;
}
