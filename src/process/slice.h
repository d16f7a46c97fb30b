/* How long the kernel lets this thread run at a stretch. A shorter slice also lets it in sooner when it wakes. */
#ifndef PROCESS_SLICE_H
#define PROCESS_SLICE_H

#include <stdint.h>

#define DEFAULT_SLICE 0
#define PROMPT_SLICE_NANOSECONDS 100000

/* Linux 6.12 and later grant it; earlier ones ignore it. */
void ask_for_slice(uint64_t nanoseconds);

#endif
