/* Makes a profile's names readable, and the same on both sides. */
#ifndef PROFILE_SYMBOLS_H
#define PROFILE_SYMBOLS_H
#include "profile/profile.h"

/* Files under `alias`, which may be NULL, get their paths under `directory`. */
void symbols_resolve_alias(profile *taken, const char *alias, const char *directory);
/* Takes `root` off the paths and the compiler's suffixes off the names, and demangles C++ and Rust with c++filt. */
void symbols_tidy(profile *taken, const char *root);
#endif
