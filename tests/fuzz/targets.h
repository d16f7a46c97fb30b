/* Everything that parses input, as functions of bytes. libFuzzer drives them, and a unit test replays what it found. */
#ifndef FUZZ_TARGETS_H
#define FUZZ_TARGETS_H
#include <stdbool.h>
#include <stddef.h>

/* `target` is a format's name, "any" (recognise the format), "config" or "noise". Returns whether the input was
 * accepted. Aborts if a refusal has no message, or if accepted results do not survive saving and judging. */
bool fuzz_one(const char *target, const char *bytes, size_t length);
#endif
