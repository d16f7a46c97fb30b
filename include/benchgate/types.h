/* What all kinds of report are made of. These structs are held by value, and so never change.
 *
 * All text is UTF-8 and never NULL unless a comment says so. Names, causes and contexts come from the files that were
 * read, which may be a stranger's: they can hold any character, and the plugin must escape them for its medium.
 *
 * SPDX-License-Identifier: GPL-3.0-or-later */
#ifndef BENCHGATE_TYPES_H
#define BENCHGATE_TYPES_H
#include <stdbool.h>
#include <stddef.h>

/* A number, and the text that every output prints for it. An unknown number is NAN. */
struct benchgate_number {
    double value;
    const char *text;
};

struct benchgate_texts {
    size_t count;
    const char *const *items;
};

/* keys[i] has values[i]. */
struct benchgate_pairs {
    size_t count;
    const char *const *keys, *const *values;
};

/* Which benchmark and metric a row is about. */
struct benchgate_subject {
    const char *name;   /* with the metric, unique in its report */
    const char *title;  /* what to show: the name, or a rule's label */
    const char *metric; /* "time", "throughput", "memory", "allocations", "value", or the producer's own */
    const char *unit;   /* "s", "B", "ops/s", "B/s", "allocs", "", or the producer's own */
    const char *better; /* "lower", "higher" or "unknown" */
};
#endif
