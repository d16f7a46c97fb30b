#include "assets/assets.h"

#include <glib.h>

static const struct {
    const char *name;
    const unsigned char *text;
} assets[] = {
#include "assets/assets.inc"
};

const char *asset_text(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(assets); i++)
        if (g_str_equal(assets[i].name, name))
            return (const char *)assets[i].text;
    g_error("the file %s is not embedded", name);
}
