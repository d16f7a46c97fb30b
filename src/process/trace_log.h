/* What benchgate-trace writes: records of one letter and a text, each ended with a NUL, in the order of the events. */
#ifndef PROCESS_TRACE_LOG_H
#define PROCESS_TRACE_LOG_H
enum trace_record {
    /* The text is an absolute path. One that leads through a symlink is recorded both as asked and as resolved. */
    TRACE_MISSING = 'M',
    TRACE_LOOKED = 'L',
    TRACE_READ = 'R', /* or run */
    TRACE_LISTED = 'D',
    TRACE_WRITTEN = 'W', /* or created, removed or locked */

    /* The text says in words what happened. */
    TRACE_EXCLUSIVE = 'X',  /* it took something of which there is only one, such as a port */
    TRACE_CONNECTED = 'C',  /* to a process that was not traced; the text is the address */
    TRACE_INCOMPLETE = 'I', /* it did something else that the trace does not show */
    TRACE_DISTURBED = 'T',  /* it may behave differently for being traced */

    TRACE_BROKEN_PIPELINE = 'P', /* a program that the command itself pipes into another failed; the text names it */

    TRACE_REFUSED = 'F', /* the only record: the command ran without being traced */
    TRACE_END = 'E',     /* the last record; the text is the CPU seconds of the tracer */
};

/* Past these the trace is incomplete, and the command runs on unwatched. */
enum { MOST_TRACED_PATHS = 100000, MOST_TRACED_PROCESSES = 50000 };
/* If this variable names a directory, each link is repeated there, as NAME.0 unchanged and as NAME.K with the
 * directory's padding.K.o ahead of its code, for K from 1 on. A NAME that starts with ALIGNED_LINK has all its
 * functions aligned instead. */
#define RELINK_VARIABLE "BENCHGATE_RELINK"
#define PADDING_SYMBOL "benchgate_padding"
#define SHIFTED_LINK "shifted-"
#define ALIGNED_LINK "aligned-"

#endif
