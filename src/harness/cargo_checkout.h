/* Makes a side's checkout build as the user's own does, wherever it lies. */
#ifndef HARNESS_CARGO_CHECKOUT_H
#define HARNESS_CARGO_CHECKOUT_H
#include "harness/site.h"

/* Queues a step that gives the workspace at `root` the lock file, configuration and vendored crates that git does not
 * carry over from the user's checkout. */
void cargo_borrow_untracked(struct site *site, const char *root);

const char *cargo_target_directory(const struct site *site);

/* Writes a RUSTC_WRAPPER that keeps the site's paths out of the programs, and returns its path. Discards a build that
 * was made for other paths. */
const char *cargo_write_wrapper(struct site *site, GError **error);
#endif
