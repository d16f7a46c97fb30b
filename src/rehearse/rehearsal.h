/* What the footprints of all sides' untimed runs show, taken together. */
#ifndef REHEARSE_REHEARSAL_H
#define REHEARSE_REHEARSAL_H
#include "build/batches.h"
#include "process/footprint.h"
#include "rehearse/change.h"

enum { MOST_DUETS_AT_ONCE = 4 };

/* It owns its texts. The reasons finish the sentence "it takes turns, since …". */
struct rehearsal {
    bool was_refused; /* nothing could be traced */
    bool runs_a_jvm;
    bool is_self_contained; /* it writes only temporary files of its own, and leaves memory for several like it */
    bool is_same;           /* as far as the traces go */
    char *incomplete;       /* why they do not go all the way, or NULL */
    char *clash;            /* what the sides would fight over if they ran at once, or NULL */
    char **faults; /* for each side, what its exit status did not show, such as that it ran the base's code; or NULL */
    size_t side_count;
};

/* `prints` has one for each side, and NULL for a side that did not run. `changes` has one for each candidate. */
struct rehearsal rehearsal_of(const struct batch *batch, footprint *const *prints, const GPtrArray *changes);
void rehearsal_clear(struct rehearsal *seen);
#endif
