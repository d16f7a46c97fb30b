/* Finds the benchmarks of a checkout, by asking every driver. */
#ifndef HARNESS_SURVEY_H
#define HARNESS_SURVEY_H
#include "harness/harness.h"

struct surveyed {
    const struct harness *harness;
    const char *name; /* for its section: the harness's, and the directory if that is not the root */
    struct sighting sighting;
};

/* Returns struct surveyed, whose texts live as long as the project. */
GArray *survey_harnesses(project *tree);

/* The same for the checkout at `root`. `tree` gets the project, for the caller to free. */
GArray *survey_checkout(const char *root, project **tree, GError **error);

bool survey_has(const GArray *found, const struct recipe *recipe);
#endif
