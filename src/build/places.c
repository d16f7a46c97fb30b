#include "build/places.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

places *places_of(const struct build *build)
{
    const char *data = build->benchmark->data_directory;
    const char *paths[] = {build->side->top, build->site.work, build->scratch, data ? data : build->scratch};
    places *own = g_new(places, 1);
    for (size_t i = 0; i < PLACE_COUNT; i++) {
        g_autofree char *real = realpath(paths[i], NULL);
        own->given[i] = g_strdup(paths[i]);
        own->real[i] = g_strdup(real ? real : paths[i]);
    }
    return own;
}

void places_free(places *own)
{
    for (size_t i = 0; i < PLACE_COUNT; i++) {
        g_free(own->given[i]);
        g_free(own->real[i]);
    }
    g_free(own);
}

struct placed places_find(const places *own, const char *path)
{
    struct placed found = {PLACE_NONE, path};
    for (enum place place = 0; place < PLACE_COUNT; place++) {
        const char *rest = path_within(path, own->real[place]);
        rest = rest ? rest : path_within(path, own->given[place]);
        if (rest && rest >= found.rest)
            found = (struct placed){place, rest};
    }
    return found;
}

char *places_path(const places *own, struct placed placed)
{
    return g_strconcat(placed.place == PLACE_NONE ? "" : own->real[placed.place], placed.rest, NULL);
}
