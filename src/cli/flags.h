/* Every flag of every command. */
#ifndef CLI_FLAGS_H
#define CLI_FLAGS_H
#include <stddef.h>

enum flag_group {
    FLAGS_PLUGINS = 1 << 0,
    FLAGS_OUTPUT = 1 << 1,
    FLAGS_CONFIG = 1 << 2,
    FLAGS_INPUT = 1 << 3,
    FLAGS_POLICY = 1 << 4,
    FLAGS_GATE = 1 << 5,
    FLAGS_INSPECT = 1 << 6,
    FLAGS_CALIBRATE = 1 << 7,
    FLAGS_RUN = 1 << 8,
    FLAGS_COMPARE = 1 << 9,
    FLAGS_HISTORY_ADD = 1 << 10,
    FLAGS_MEASURE = 1 << 11, /* of both run and bisect */
    FLAGS_BISECT = 1 << 12,
    FLAGS_INIT = 1 << 13,
    /* Not a group of any command: the flag is also a key of [gate]. A checkout may come from a stranger's pull
     * request, so this is never set on what names a plugin directory, an output, an address or a token. */
    FLAG_IN_CONFIG = 1 << 20,
    FLAG_REPEATS = 1 << 21, /* nor is this: every value counts, not only the last */
    FLAG_COMMON = 1 << 22,  /* nor this: the help shows it first */
};

struct flag {
    const char *name;
    const char *value; /* its placeholder in the help; NULL for a switch */
    const char *help;
    unsigned groups;
    char letter;
};

extern const struct flag flags[];
extern const size_t flag_count;

const struct flag *flag_find(const char *name);
#endif
