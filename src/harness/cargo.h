/* What criterion and divan share: finding and building the bench targets of a Cargo workspace. */
#ifndef HARNESS_CARGO_H
#define HARNESS_CARGO_H
#include "harness/harness.h"

/* A version of a crate as one number that sorts. */
#define CRATE_VERSION(major, minor, patch) ((major)*1000000U + (minor)*1000U + (patch))

struct cargo_harness {
    const char *crate;
    const char *mark;         /* a text that every program which runs this harness holds */
    unsigned oldest, too_new; /* the first version that is understood, and the first after it that is not */
    const char *understood;   /* those versions, in words */
    void (*list_rows)(struct site *site, struct program *program); /* queues steps */
};

/* The `detail` of a program. */
struct cargo_bench {
    const struct cargo_harness *harness;
    unsigned version; /* of the harness */
    const char *name, *source;
    const char *directory; /* of its package */
    string_list command;   /* the `cargo bench` that selects it */
    string_list variables; /* those that `cargo bench` gives it */
};

void cargo_find(const struct cargo_harness *harness, project *tree, GArray *sightings);
bool cargo_build(const struct cargo_harness *harness, struct site *site, GError **error);

/* Starts a program as `cargo bench` does, with the user's flags. Each of the `options` is "--name=value", and gives
 * way to a flag of the user's by that name, since both harnesses refuse one that comes twice. */
struct command_line cargo_command(arena *memory, const struct site *site, const struct program *program,
                                  string_list options, const char *filter);
#endif
