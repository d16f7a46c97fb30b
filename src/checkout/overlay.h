/* [suite] from-candidate: gives an older commit's work tree the candidate's benchmarks. */
#ifndef CHECKOUT_OVERLAY_H
#define CHECKOUT_OVERLAY_H
#include "build/side.h"

/* Replaces the suite's paths in `side` with those in the workspace's home. A side that is not a temporary work tree is
 * the user's own, and is left alone. */
bool overlay_from_candidate(const built_side *side, GError **error);
#endif
