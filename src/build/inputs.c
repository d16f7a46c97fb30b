#include "build/inputs.h"

#include "base/error.h"
#include "base/files.h"
#include "base/interrupt.h"
#include "base/text.h"
#include "environment/variables.h"

static bool add_glob(digester *known, const struct build *build, const char *glob, GString *out, GError **error)
{
    g_autofree char *expanded = variables_expand(glob, build->environment);
    const char *rest = text_after(expanded, build_root(build));
    g_autofree char *relative = rest && (*rest == '/' || !*rest) ? g_strconcat(".", rest, NULL) : NULL;
    g_autofree char *digest = digest_of_glob(known, build_root(build), relative ? relative : expanded, error);
    if (digest)
        g_string_append(out, digest);
    else
        g_prefix_error(error, "\"%s\" in the %s: ", glob, build->side->settings->name);
    return digest != NULL;
}

char *inputs_digest(digester *known, const struct build *build, GError **error)
{
    const struct benchmark *benchmark = build->benchmark;
    g_autoptr(GString) digests = g_string_new(NULL);
    if (benchmark->input && !benchmark->data_directory && !add_glob(known, build, "$IN", digests, error))
        return NULL;
    for (string_list glob = benchmark->recipe->inputs; *glob; glob++)
        if (!add_glob(known, build, *glob, digests, error))
            return NULL;
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, digests->str, -1);
}

void inputs_take_digests(built_side *side)
{
    g_autoptr(digester) known = digester_new();
    for (guint i = 0; i < side->builds->len; i++) {
        struct build *build = side_build(side, i);
        if (!build->benchmark->recipe->inputs || !build_is_sound(build))
            continue;
        g_autoptr(GError) error = NULL;
        g_free(build->inputs_digest);
        build->inputs_digest = inputs_digest(known, build, &error);
        if (error && !interrupted())
            remark(build->notes, "its inputs were not compared: %s", error->message);
    }
}
