/* The parts of the Go reader that `go test -json` and the naming of benchmarks share. */
#ifndef READ_FORMATS_GO_H
#define READ_FORMATS_GO_H
#include "read/format.h"

/* Reads the text of `go test -bench`, cutting it up in place. */
bool go_read_text(const struct input *in, char *text, results *out, GError **error);

/* Takes the -N that Go appends for GOMAXPROCS off the names, where the file shows that it is one. */
bool go_strip_cpu_counts(results *out, GError **error);
#endif
