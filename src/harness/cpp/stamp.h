/* What a build tree was configured from. Both tools keep the first value that they saw for an option, a compiler or a
 * flag, so a tree from another commit would hide a changed default. */
#ifndef HARNESS_CPP_STAMP_H
#define HARNESS_CPP_STAMP_H
#include "harness/cpp/tree.h"

enum tree_state {
    TREE_UNUSABLE, /* absent, half configured, or made for another checkout, compiler or flags */
    TREE_OUTDATED, /* a build file has changed: its objects are of use, but not its options */
    TREE_CURRENT,
};

/* Also removes the stamp, which only a finished configuration writes again. */
enum tree_state cpp_stamp_take(const struct cpp_tree *tree);
bool cpp_stamp_write(const struct cpp_tree *tree, const GPtrArray *build_files, GError **error);
#endif
