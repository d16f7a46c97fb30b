/* One benchmark on one side, as its driver sees it. Everything here lives in the site's `memory`. */
#ifndef HARNESS_SITE_H
#define HARNESS_SITE_H
#include "base/arena.h"
#include "config/suite.h"

/* What is scheduled, filtered and sharded. */
struct row {
    /* As the reader of the results names it, the same on all sides, and unique in its program. */
    const char *name;
    const char *id; /* what the driver selects it by */
    bool is_group;  /* the harness cannot list or select what is inside, and the results have names of their own */
};

struct command_line {
    string_list words;
    const char *script;    /* for the shell, in place of `words` */
    const char *directory; /* absolute; NULL for the site's */
    string_list variables; /* NAME=VALUE, taken as they are; or NULL */
    const char *results;   /* of a run: "-" for stdout, or a file or directory; NULL if the process itself is timed */
};

/* What one command line runs: an executable, a test file, a jar. */
struct program {
    const char *name;         /* the same on all sides, and unique in its site: a package, a target, a relative path */
    const char *path;         /* for the driver */
    const void *detail;       /* for the driver */
    GPtrArray *rows;          /* struct row */
    struct command_line link; /* makes it again if it is removed; no words unless it is native */
    const char *failure;      /* why it could not be built, or why its rows could not all be listed; or NULL */
    bool takes_iterations;    /* a run can be told how often to repeat a row */
    bool slow_to_start;       /* so one process runs many rows. It must have no groups */
};

struct site;

struct step_outcome {
    char *output;        /* its stdout, which may be cut up; it does not outlive the call */
    const char *failure; /* NULL unless the step `may_fail` and did; in words for the report */
    double seconds;
};

/* One command of a build. The steps of a site run one after another. */
struct step {
    const char *title; /* as in "go list failed (exit status 1): …" */
    struct command_line command;
    /* Optional. It may queue further steps, which go to the end. Its error ends the build. */
    bool (*then)(struct site *site, const struct step_outcome *outcome, void *subject, GError **error);
    void *subject;
    bool may_fail;      /* else its failure ends the build */
    const char *advice; /* what to try if it fails, or NULL */
};

struct site {
    arena *memory;
    const struct recipe *recipe; /* the user's `targets`, `flags` and `build-flags` */
    const char *directory;       /* the recipe's, in the side's checkout */
    /* The same in the user's own checkout, which holds what git ignores, such as .venv and node_modules. A base's
     * checkout has only tracked files. Nothing is written here, and the base must get none of its code from here. */
    const char *home;
    const char *work;   /* this site's own, outside the checkout. It may hold an earlier build, of any commit */
    const char *alias;  /* what profiles call `directory`, such as a Go module's name; NULL for its path */
    const char *script; /* of a plain command: what this side runs */
    GStrv environment;
    unsigned jobs;
    void *state;         /* for the driver */
    GPtrArray *programs; /* struct program */
    GQueue steps;
};

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* A lasting copy of the lists, one after another. Any of them may be NULL. */
#define words_join(memory, ...)                                                                                        \
    words_join_lists(memory, (const string_list[]){__VA_ARGS__}, G_N_ELEMENTS(((const string_list[]){__VA_ARGS__})))
string_list words_join_lists(arena *memory, const string_list *lists, size_t count);

/* Copies the step's words and variables. */
void site_queue(struct site *site, struct step step);

/* These two copy their texts. A row whose id the program has already is not added again. */
struct program *site_add_program(struct site *site, const char *name, const char *path);
struct row *site_add_row(struct site *site, struct program *program, const char *name, const char *id);

/* Whether the key `targets` lets in a program of this name. */
bool site_wants(const struct site *site, const char *name);

/* The path of a tool on the site's PATH, or NULL. */
const char *site_find_tool(struct site *site, const char *name);
/* The same, or else an ERROR_TOOLCHAIN that says to install `package`. */
const char *site_need_tool(struct site *site, const char *name, const char *package, GError **error);

/* Writes a file of src/assets/ into `work`, unless it is there already, and returns its path. */
const char *site_write_asset(struct site *site, const char *name, GError **error);

/* `text` as a regular expression that matches it literally, in the dialects of POSIX, Go, Rust, Java and JavaScript. */
const char *regex_for_text(arena *memory, const char *text);

void site_clear(struct site *site);
#endif
