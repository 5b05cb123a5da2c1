// Measures rows of commands against each other, and prints them as a Markdown table.
#pragma once

#include "bench.h"
#include "command.h"

// The parts that a command can play in a row.
typedef enum {
    BENCH_VOLBAKE,
    BENCH_FLOOR,
    BENCH_CONTEXT_WRITE,
    BENCH_PLAIN, // volbake without the feature that the row is about
    BENCH_COLD,  // these three follow from volbake's command, where a column asks for them
    BENCH_EARLIER,
    BENCH_EARLIER_COLD,
    BENCH_PEER, // from here on, a slow command runs only once
    BENCH_PER_INVOCATION,
    BENCH_PER_GROUP,
    BENCH_ROLES,
} bench_role;

typedef struct {
    const char *title; // NULL ends a list
    bench_metric metric;
    bench_role role;
    enum { BENCH_ALONE, BENCH_OVER, BENCH_MINUS } operation;
    bench_role other;
} bench_column;

typedef struct {
    bench_command commands[BENCH_ROLES];
} bench_row;

typedef struct {
    enum { BENCH_ABSENT, BENCH_FAILED, BENCH_MEASURED } state;
    bool single_run; // because it is slow
    bench_sample median;
} bench_result;

typedef struct bench_table bench_table;

typedef struct {
    const char *group;
    const char *title;
    const char *legend;
    const bench_column *columns;
    void (*add_rows)(bench_table *table);
} bench_topic;

struct bench_table {
    bench_setup *setup;
    const bench_topic *topic;
    bench_column *columns; // stb_ds array: the topic's, for the contenders that are there
    char *label;           // of the row that has begun
    unsigned rows;
    struct {
        char *key;
        bench_result value;
    } * shared; // stb_ds map from command lines
};

// Returns the number of rows that it printed.
unsigned bench_print_topic(bench_setup *setup, const bench_topic *topic);

// Names the next row, and returns whether it is wanted.
bool bench_begin_row(bench_table *table, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
// Measures the row, prints it, and frees its commands.
void bench_finish_row(bench_table *table, bench_row *row);

// Prints and counts a failure. The other rows still run.
void bench_note_failure(bench_setup *setup, const vb_error *error);
