/* For the drivers of C++ harnesses: finds and builds the executables of a CMake or Meson project that use one. */
#ifndef HARNESS_CPP_CPP_H
#define HARNESS_CPP_CPP_H
#include "harness/harness.h"

/* The patterns are regular expressions. */
struct cpp_harness {
    const char *package; /* Debian's */
    const char *source;  /* matches a source file with benchmarks */
    const char *library; /* matches the word that links it; NULL if it may be only a header */
    /* Queues the steps that list the rows of a program that was just built. */
    void (*list)(struct site *site, struct program *program);
};

void cpp_find(project *tree, const struct cpp_harness *harness, GArray *sightings);
bool cpp_build(struct site *site, const struct cpp_harness *harness, GError **error);
#endif
