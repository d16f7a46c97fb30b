/* Carries out the steps that a build's driver asks for. */
#ifndef BUILD_STEPS_H
#define BUILD_STEPS_H
#include "build/side.h"

/* Runs the builds side by side. One that fails is marked so. Fails only if a candidate lacks its toolchain. */
bool run_build_steps(const GPtrArray *builds, unsigned width, GError **error);
#endif
