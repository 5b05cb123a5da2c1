// What info knows about one file, and the ways to print it.
#pragma once

#include "base/text.h"
#include "volume/statistics.h"

typedef struct {
    const char *path;
    vb_volume volume;
    char *recipe;
    vb_text advice;
    vb_statistics statistics;
} cli_facts;

// facts.c
void cli_facts_describe(const cli_facts *file, vb_text *text);
void cli_facts_to_json(const cli_facts *file, vb_text *json);
// The table of channels. A row's label has at most 7 characters.
void cli_describe_channel_heading(vb_text *text);
void cli_describe_channel(const char *label, const vb_channel_statistics *channel, vb_text *text);

// comparison.c
void cli_comparison_describe(const cli_facts files[2], vb_text *text);
void cli_comparison_to_json(const cli_facts files[2], vb_text *json);
