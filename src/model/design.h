/* How a session of `run` measured a benchmark. All its series point to the one design. */
#ifndef MODEL_DESIGN_H
#define MODEL_DESIGN_H
#include <stdbool.h>

/* What ended the measuring while rows were open. */
enum stop { STOP_UNKNOWN, STOP_MAX_RUNS, STOP_BUDGET, STOP_NO_PROSPECT, STOP_COUNT };

enum { USUAL_LAYOUTS = 4, MOST_LAYOUTS = 16 };

/* A text is NULL where the file names none. */
struct design {
    const char *session;     /* rounds pair up only within one session */
    const char *benchmark;   /* of the suite */
    const char *fingerprint; /* of the code, the commands and the machine, for resuming */
    unsigned looks;          /* above 0 if its runs were judged while they came, which takes a stricter level */
    bool times_the_command;  /* a sample is the whole run's wall time, and not the harness's own */
    bool suits_a_duet;       /* it took turns only because nobody vouched for what its trace could not show */
    bool is_relay;           /* in its overlapped rounds the sides did not share a CPU, but were paused in turn */
    unsigned layouts;        /* that its rounds went through, or 0 if it ran only as built */
    bool is_aligned;         /* all layouts but the first align every function, so only those count toward the mean */
    enum stop stop;
};

/* The one lasting copy, so that equal designs have equal addresses. Safe across threads. */
const struct design *design_intern(struct design design);

/* The design of runs that were put together. Either may be NULL. */
const struct design *design_joined(const struct design *earlier, const struct design *later);

/* As files spell it; NULL for STOP_UNKNOWN. */
const char *stop_name(enum stop stop);
/* Two rounds running have one layout, so that each side goes first in it. 0 is the build as the user made it. */
unsigned design_layout_in(const struct design *design, unsigned round);

#endif
