/* The names that reports show: the bare name, plus only those qualifiers that tell it from its namesakes. */
#ifndef MODEL_NAMES_H
#define MODEL_NAMES_H
#include "model/series.h"

typedef struct namesakes namesakes;

namesakes *namesakes_new(void);
void namesakes_free(namesakes *known);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(namesakes, namesakes_free)

/* Add every series before asking for a name. The series is borrowed. */
void namesakes_add(namesakes *known, const struct series *series);
char *namesakes_full_name(const namesakes *known, const struct series *series);
#endif
