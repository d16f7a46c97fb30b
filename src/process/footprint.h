/* What a traced command used and changed. It owns its texts. */
#ifndef PROCESS_FOOTPRINT_H
#define PROCESS_FOOTPRINT_H
#include <glib.h>
#include <stdbool.h>

#include "base/arena.h"

/* Bits. What a command wrote before it read it is its own, and has only USE_WRITTEN. */
enum use {
    USE_MISSING = 1, /* it looked for the path, and found nothing */
    USE_LOOKED = 2,
    USE_READ = 4, /* or ran */
    USE_LISTED = 8,
    USE_WRITTEN = 16,
};

/* The reasons finish the sentence "it …". */
typedef struct footprint {
    GHashTable *paths;     /* absolute, to their uses */
    char *exclusive;       /* why two of it cannot run at once, whatever their files; or NULL */
    char *connection;      /* an address at which it met a process that was not traced; or NULL */
    char *incomplete;      /* why it may have used more than this shows, a connection too; or NULL */
    char *broken_pipeline; /* the program that failed unnoticed in one; or NULL */
    bool was_refused;      /* this system does not allow tracing */
    bool was_disturbed;    /* it may have behaved differently for being traced */
    double tracer_seconds, peak_bytes;
} footprint;

footprint *footprint_new(void);
void footprint_free(footprint *print);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(footprint, footprint_free)

/* The words that go ahead of a command to trace it into the file `log`. They live in `memory`. */
const char *const *footprint_wrapper(arena *memory, const char *log);

/* Adds what the tracer wrote there, and removes the file. */
void footprint_add_log(footprint *print, const char *log);

void footprint_add(footprint *print, const char *path, enum use use);
/* 0 if it never touched the path. */
unsigned footprint_uses(const footprint *print, const char *path);
#endif
