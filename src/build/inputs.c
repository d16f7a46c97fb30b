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

static void add_lines(GString *out, string_list lines)
{
    for (; lines && *lines; lines++)
        g_string_append_printf(out, "%s\n", *lines);
    g_string_append_c(out, '\n');
}

/* As they are written, so that $ROOT and $BIN read the same on every side. */
static GString *settings_of(const struct build *build)
{
    const struct recipe *recipe = build->benchmark->recipe;
    GString *settings = g_string_new(NULL);
    const char *commands[] = {build->side->workspace->suite->setup,
                              recipe->build,
                              recipe->prepare,
                              recipe->service,
                              recipe->ready,
                              build_command(build)};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        add_lines(settings, (const char *[]){commands[i], NULL});
    add_lines(settings, build->side->settings->variables);
    add_lines(settings, recipe->env);
    return settings;
}

static char *fingerprint_of(digester *known, const struct build *build, GError **error)
{
    g_autofree char *files = inputs_digest(known, build, error);
    g_autofree char *products = files ? digest_of_glob(known, build->scratch, ".", error) : NULL;
    if (!products)
        return NULL;
    g_autoptr(GString) all = settings_of(build);
    if (g_regex_match_simple("\\bSIDE\\b", all->str, G_REGEX_RAW, 0)) {
        error_set(error, ERROR_INVALID,
                  "a command or a variable names $SIDE, so the sides may differ in more than their files");
        return NULL;
    }
    /* The temporary directory's name ties it to this session: another may have had other tools and variables. */
    add_lines(all, (const char *[]){files, products, build->benchmark->name, build->side->workspace->scratch, NULL});
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, all->str, -1);
}

void inputs_take_fingerprints(built_side *side)
{
    g_autoptr(digester) known = digester_new();
    for (guint i = 0; i < side->builds->len; i++) {
        struct build *build = side_build(side, i);
        if (!build->benchmark->recipe->inputs || !build_is_sound(build))
            continue;
        g_autoptr(GError) error = NULL;
        g_free(build->fingerprint);
        build->fingerprint = fingerprint_of(known, build, &error);
        if (error && !interrupted())
            remark(build->notes, "its inputs were not compared: %s", error->message);
    }
}

bool inputs_are_same(built_side *const *all, size_t count, size_t benchmark)
{
    const struct build *base = side_build(all[BASE], benchmark);
    if (!base->fingerprint || !recipe_has_runs(base->benchmark->recipe) || all[BASE]->workspace->skips_nothing)
        return false;
    for (size_t i = 0; i < count; i++) {
        const struct build *build = side_build(all[i], benchmark);
        if (!build_is_sound(build) || g_strcmp0(build->fingerprint, base->fingerprint) != 0)
            return false;
        for (size_t earlier = 0; earlier < i; earlier++)
            if (same_file(all[earlier]->root, all[i]->root))
                return false;
    }
    return true;
}
