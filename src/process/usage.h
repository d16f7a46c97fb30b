/* What passes between benchgate and benchgate-launch. */
#ifndef PROCESS_USAGE_H
#define PROCESS_USAGE_H
#include <stdbool.h>
#include <stddef.h>

/* The launcher's end of a socket, on which it gets a launch_request and answers with a launch_report. */
enum { LAUNCH_SOCKET = 3 };

/* The descriptors that come with a request. The last two come only with LAUNCH_STAND_IN. */
enum {
    OUTPUT_DESCRIPTOR,
    ERROR_DESCRIPTOR,
    PARTNERS_DESCRIPTOR, /* at its end of file, all the commands of a duet have ended */
    RUNNING_DESCRIPTOR,  /* the other end of that pipe */
    MOST_DESCRIPTORS,
};

/* Bits of a request's mode. */
enum {
    LAUNCH_WATCH = 1,    /* tell waiting for a CPU from sleeping */
    LAUNCH_PIN = 2,      /* to the request's CPU */
    LAUNCH_STAND_IN = 4, /* once the command ends, keep its share of that CPU busy until its partners end */
    LAUNCH_SPARE_DAEMONS = 8,
    LAUNCH_COUNT = 16, /* instructions, with the CPU's counters */
};

/* `size` bytes of strings follow it, each ended with a NUL: the directory, the words, and the variables. */
struct launch_request {
    int mode, cpu;
    size_t word_count, variable_count, size;
};

struct usage {
    int wait_status;
    double started; /* by the monotonic clock */
    double wall_seconds, cpu_seconds, peak_bytes;
    /* These are NAN unless the command was watched, on a kernel that tells. */
    double unwaited_seconds; /* wall time, less the wait for a CPU that others held */
    double asleep_seconds;   /* in which none of its threads wanted a CPU */
    double parallelism;      /* how many CPUs it would keep busy while awake */
    double instructions;     /* outside the kernel; NAN unless they were asked for, and the CPU counted all of them */
};

struct launch_report {
    struct usage usage;
    bool takes_another; /* nothing of the command is left, and the launcher waits for the next request */
};
#endif
