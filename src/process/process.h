/* Child processes, each under benchgate-launch, which ends whatever a command leaves running. */
#ifndef PROCESS_PROCESS_H
#define PROCESS_PROCESS_H
#include <glib.h>
#include <stdbool.h>

#include "base/limits.h"
#include "process/launchers.h"
#include "process/transcript.h"

#define MAX_KEPT_OUTPUT (64 * MIB)

enum output_use {
    OUTPUT_DISCARD, /* costs the command nothing */
    OUTPUT_KEEP,    /* stdout and stderr whole, up to MAX_KEPT_OUTPUT each */
    OUTPUT_READ,    /* stdout whole; the tail of stderr */
    OUTPUT_LOG,     /* stdout joins stderr, of which the tail is kept */
};

/* Processes that share one CPU. */
struct duet {
    int cpu;
    int pipe[2]; /* -1 unless the CPU is to stay shared until all have ended */
};

/* Borrowed only while the process starts. */
struct launch {
    const char *command; /* for sh -c; or NULL, with `words` */
    const char *directory;
    GStrv environment; /* NULL: benchgate's own, less its tokens */
    double timeout;    /* seconds; 0 for none */
    enum output_use output;
    bool watched;            /* also measure its wait for a CPU */
    bool spares_daemons;     /* what it leaves running lives on, until process_end_daemons */
    const struct duet *duet; /* or NULL */
    const char *const *words;
    bool counted;               /* also count its instructions */
    const char *const *wrapper; /* words to go ahead of the shell, such as valgrind's; or NULL */
    const char *log_title;      /* if set, the command has a transcript */
    bool echoes;                /* that transcript also goes to stderr */
    struct process *companion;  /* borrowed until the end: its output keeps flowing while this one is waited for */
};

enum ending { STILL_RUNNING, ENDED, TIMED_OUT, TOO_MUCH_OUTPUT, INTERRUPTED };

typedef struct process {
    enum ending ending;
    struct usage measured; /* if it ENDED */
    GString *output, *errors;
    double timeout, deadline;
    enum output_use use;
    transcript *log; /* or NULL */
    struct process *companion;
    bool spares_daemons;
    int grace_milliseconds;   /* between SIGTERM and SIGKILL */
    struct launcher launcher; /* while it is STILL_RUNNING */
    int pipes[2];             /* stdout and stderr; -1 if unused or closed */
} process;

/* Fails if the launcher that comes with benchgate is missing. Call it once before any process starts. */
bool process_prepare(GError **error);

/* A command that cannot be started ends with status 127, and the cause in `errors`. */
process *process_start(const struct launch *launch);
/* Waits until one of them has ended, and returns its index. */
size_t process_wait_any(process *const *running, size_t count);
void process_finish(process *child);
/* Waits at most that long, and returns whether it has ended. */
bool process_ends_within(process *child, double seconds);
/* Keeps their output flowing until that time of seconds_now, or until all have ended. */
void process_attend_until(process *const *children, size_t count, double end);
/* Asks it to end, and kills it after its grace. */
void process_stop(process *child);
/* Keeps all their output flowing until the last has ended. */
void process_finish_all(process *const *children, size_t count);
/* Starts and finishes. */
process *process_run(const struct launch *launch);
void process_free(process *child);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(process, process_free)

/* `turn` picks the CPU among those that benchgate may use. Close the duet once its processes have started. */
struct duet duet_open(unsigned turn, bool stays_shared);
void duet_close(struct duet *duet);

/* Only while no process is running. */
void process_end_daemons(void);

bool process_succeeded(const process *child);
#endif
