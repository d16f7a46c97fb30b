/* All that comes before any run: each side's setup, the builds, and the checks of what must exist. */
#ifndef RUN_BUILD_H
#define RUN_BUILD_H
#include "run/session.h"

/* Sets the stages up. One that cannot be built is marked as failed, and does not stop the others. */
void build_all(session *work, unsigned jobs);
#endif
