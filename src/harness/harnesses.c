/* The table of drivers. */
#include "harness/harness.h"

extern const struct harness harness_go, harness_gbench, harness_catch2, harness_criterion, harness_divan,
    harness_pytest, harness_vitest, harness_jmh;

const struct harness *const harnesses[] = {
    &harness_go,        &harness_gbench, &harness_catch2,
    &harness_criterion, &harness_divan,  &harness_pytest,
    &harness_vitest,    &harness_jmh,    NULL,
};

const struct harness *harness_named(const char *name)
{
    for (const struct harness *const *each = harnesses; *each; each++)
        if (g_ascii_strcasecmp((*each)->name, name) == 0)
            return *each;
    return NULL;
}

void sightings_add(GArray *sightings, struct sighting seen)
{
    for (guint i = 0; i < sightings->len; i++)
        if (g_str_equal(g_array_index(sightings, struct sighting, i).directory, seen.directory))
            return;
    g_array_append_val(sightings, seen);
}
