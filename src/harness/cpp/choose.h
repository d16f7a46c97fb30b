/* Picks from a configured project what its benchmarks need. */
#ifndef HARNESS_CPP_CHOOSE_H
#define HARNESS_CPP_CHOOSE_H
#include "harness/cpp/cpp.h"
#include "harness/cpp/tool.h"

/* The project's own executables that use the harness, by name, as struct cpp_target. */
GPtrArray *cpp_choose_targets(const struct cpp_tree *tree, const struct cpp_model *model,
                              const struct cpp_harness *harness);

/* Adds to `flags` the -D flags for options that build benchmarks, but none that is there already or that the user has
 * set. `widely` also takes those that may, such as the options for tests. */
void cpp_choose_switches(const struct cpp_tree *tree, const struct cpp_model *model, bool widely, GPtrArray *flags);
#endif
