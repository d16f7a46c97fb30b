/* What benchgate knows of one benchmark harness: how to find, build, list, run and profile its benchmarks.
 * An operation returns or queues a command line, and never starts one. */
#ifndef HARNESS_HARNESS_H
#define HARNESS_HARNESS_H
#include "harness/project.h"
#include "harness/site.h"
#include "profile/profile.h"

enum purpose {
    PURPOSE_REHEARSE, /* each row as briefly as the harness can, but with results; the time is not judged */
    PURPOSE_TIME,
    PURPOSE_COUNT, /* one row, under an instruction counter, with as little else going on as can be */
    PURPOSE_PROFILE,
};

/* One process. All borrowed. */
struct run_request {
    enum purpose purpose;
    const struct program *program;
    const GPtrArray *rows; /* some of the program's; just one, unless it is `slow_to_start` */
    double seconds;        /* for which each row is to be measured, beside any warm-up that it needs */
    guint64 iterations;    /* in place of `seconds`, for one row of a program that `takes_iterations`; else 0 */
    const char *output;    /* an empty directory for what the run writes */
};

/* The profiler of a runtime, which a run with PURPOSE_PROFILE turns on. */
struct runtime_profiler {
    const char *name, *unit; /* the unit of its costs is "s", or "" for samples */
    /* Optional: a command that prints the profile in the request's `output` as text. Without it, the text is the file
     * `output`/profile. */
    struct command_line (*print)(arena *memory, const struct site *site, const struct run_request *request);
    bool (*read)(char *text, profile *taken, GError **error);
};

/* For counting the rows of a program that cannot be told its iterations. Only the last stretch between the two
 * functions counts. They are valgrind's patterns for mangled names. */
struct counted_loop {
    const char *start, *end;
    /* Of that stretch, from what the run wrote. NAN if it does not say. */
    double (*iterations)(const struct run_request *request);
};

/* A project's benchmarks of one harness, as its files show them. */
struct sighting {
    const char *directory;   /* where its build tool is called: "." or a relative path */
    const char *packages;    /* the Debian packages of its tools, for a CI job */
    const char *github_step; /* YAML that gives GitHub's runner the tools that it lacks, or NULL */
};

/* Adds it, unless its directory is there already. */
void sightings_add(GArray *sightings, struct sighting seen);

struct harness {
    const char *name;  /* the value of the key `harness` */
    const char *title; /* as its makers spell it */
    /* How long a timed run measures each row. A tight budget shortens that, but only to where results stay the same. */
    double usual_seconds, shortest_seconds;

    /* Appends a struct sighting for each project that seems to use the harness. It only looks at files. */
    void (*find)(project *tree, GArray *sightings);
    /* Queues the first steps of the build. When the last has ended, the site has its programs and their rows. A
     * checkout without such benchmarks, as an older commit may be, has no programs, and that is no error. */
    bool (*build)(struct site *site, GError **error);
    /* The command lives in `memory`. It writes nothing outside the request's `output`, so that sides can overlap. */
    struct command_line (*run)(arena *memory, const struct site *site, const struct run_request *request);

    const struct runtime_profiler *profiler; /* NULL for native code, which perf or callgrind profiles */
    const struct counted_loop *loop;         /* or NULL */
};

/* The drivers that the key `harness` can name. Ends with NULL. */
extern const struct harness *const harnesses[];

/* The driver of a benchmark that states its own `build` and `command`. Its one program lists no rows. A request names
 * those that earlier runs reported, or has NULL for all. */
extern const struct harness harness_command;

/* NULL if there is none of that name. */
const struct harness *harness_named(const char *name);
#endif
