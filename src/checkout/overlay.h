/* [suite] from-candidate: gives an older commit's work tree the candidate's benchmarks. */
#ifndef CHECKOUT_OVERLAY_H
#define CHECKOUT_OVERLAY_H
#include "checkout/checkout.h"
#include "checkout/workspace.h"

/* Replaces the suite's paths in `tree` with those in the workspace's home. NULL stands for a side that is the user's
 * own, and is left alone. */
bool overlay_from_candidate(const struct workspace *workspace, const checkout *tree, GError **error);
#endif
