/* The one loop of rounds and looks, which timing, counting and profiling share. It keeps the budget. */
#ifndef MEASURE_ROUNDS_H
#define MEASURE_ROUNDS_H
#include <glib.h>
#include <stdbool.h>

#include "model/design.h"

enum { PLAYS_ALONE };

/* Something that is measured in rounds. The first member of the instrument's own struct. */
struct task {
    bool is_open, is_warm;
    bool is_admitted;        /* the budget has room for its least rounds */
    unsigned company;        /* only tasks with the same one play their next rounds at once */
    bool is_urgent;          /* it goes on ahead of the tasks that have not begun */
    unsigned rounds, target; /* it plays up to the target, and then waits for a look */
    double seconds_per_round;
    double
        fair_seconds; /* of a round if no candidate is slower than the base, so that a slowdown cannot crowd it out */
    enum stop stop;
};

/* The first member of the instrument's own struct. */
struct rounds {
    const char *doing; /* for the progress line */
    GPtrArray *tasks;
    unsigned least, first_look, most; /* rounds */
    unsigned proper; /* the rounds for which a task needs room to begin, unless nothing else is running */
    unsigned width;  /* how many tasks play at once */
    double deadline; /* on the scale of seconds_now; the operations may move it */
    bool admits_all; /* even past the deadline */

    void (*warm_up)(struct rounds *self, struct task *task); /* estimates its seconds, or closes it */
    void (*announce)(struct rounds *self);                   /* optional: once the first tasks are admitted */
    void (*play)(struct rounds *self, const GPtrArray *due); /* one round of each */
    void (*look)(struct rounds *self);                       /* closes admitted tasks, or raises their targets */
};

/* Afterwards no task is open. One that the budget had no room for is not admitted, and has STOP_BUDGET. */
void rounds_play(struct rounds *loop);

double rounds_seconds_left(const struct rounds *loop);
/* For that many rounds of every open task. Those that are not warm are taken to be like the others. */
double rounds_seconds_needed(const struct rounds *loop, unsigned rounds);
void task_close(struct task *task, enum stop why);
#endif
