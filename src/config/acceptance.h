/* A slowdown that its author vouches for, in a commit's trailer or with --accept. */
#ifndef CONFIG_ACCEPTANCE_H
#define CONFIG_ACCEPTANCE_H
#include "model/series.h"

#define ACCEPTANCE_TRAILER "Benchgate-Accept"

struct acceptance {
    char *text; /* as it was written */
    GStrv patterns;
    double most;      /* a fraction of the base, or an amount if there is a unit */
    const char *unit; /* or NULL */
    char *reason;
};

/* A list that owns its struct acceptance. */
GPtrArray *acceptances_new(void);
/* `text` is "GLOB up to N%: reason". */
bool acceptances_add(GPtrArray *list, const char *text, GError **error);
/* Adds those in a commit's message. */
bool acceptances_add_trailers(GPtrArray *list, const char *message, GError **error);

bool acceptance_matches(const struct acceptance *acceptance, const struct series *series);
/* One that a saved session holds, and that was found good when it was measured. */
bool acceptances_add_stored(GPtrArray *list, const char *text, GError **error);

#endif
