#include "build/manifest.h"

#include <string.h>
#include <sys/stat.h>

#include "base/files.h"
#include "base/text.h"
#include "build/content.h"
#include "build/inputs.h"
#include "environment/machine.h"

/* These change from job to job or from side to side, and count only for a build that names them. */
#define VOLATILE_NAMES                                                                                                 \
    "SIDE|(GITHUB|RUNNER|ACTIONS|CI|GITLAB|JENKINS|HUDSON|SSH|XDG_SESSION|SYSTEMD|TERM|TMUX|BENCHGATE)_\\w+|"          \
    "BUILD_(ID|NUMBER|TAG|URL|DISPLAY_NAME)|(CHANGE|GIT)_(COMMIT|BRANCH|ID|URL|TITLE)|INVOCATION_ID|JOURNAL_STREAM|"   \
    "HOSTNAME"
#define SHELLS_OWN_NAMES "PWD|OLDPWD|SHLVL|_"

struct inspector {
    GHashTable *states;
    GRegex *named;
};

inspector *inspector_new(void)
{
    inspector *known = g_new(inspector, 1);
    *known = (inspector){g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                         g_regex_new("\\b(" VOLATILE_NAMES ")\\b", G_REGEX_RAW | G_REGEX_OPTIMIZE, 0, NULL)};
    return known;
}

void inspector_free(inspector *known)
{
    g_hash_table_unref(known->states);
    g_regex_unref(known->named);
    g_free(known);
}

static void add_text(GChecksum *sum, const char *text, const places *own)
{
    content_add_portably(sum, text ? text : "", text ? strlen(text) + 1 : 1, own);
}

char *manifest_key(const struct build *build)
{
    g_autoptr(places) own = places_of(build);
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    g_autoptr(digester) declared = digester_new();
    g_autofree char *inputs = build->benchmark->recipe->inputs ? inputs_digest(declared, build, NULL) : NULL;
    const char *texts[] = {"benchgate build 3", build->site.recipe->build, build_root(build), inputs,
                           machine_identity()};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        add_text(sum, texts[i], own);
    g_autoptr(GRegex) unkeyed = g_regex_new("^(" VOLATILE_NAMES "|" SHELLS_OWN_NAMES ")=", G_REGEX_RAW, 0, NULL);
    g_auto(GStrv) variables = g_strdupv(build->environment);
    qsort(variables, g_strv_length(variables), sizeof *variables, text_compare_naturally);
    for (char **variable = variables; *variable; variable++)
        if (!g_regex_match(unkeyed, *variable, 0, NULL))
            add_text(sum, *variable, own);
    return g_strdup(g_checksum_get_string(sum));
}

static char *digest_of_listing(const char *path)
{
    g_autoptr(GDir) listing = g_dir_open(path, 0, NULL);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; listing && (name = g_dir_read_name(listing));)
        if (!is_runtime_cache(name))
            g_ptr_array_add(names, g_strdup(name));
    g_ptr_array_sort(names, text_compare_naturally);
    g_ptr_array_add(names, NULL);
    g_autofree char *all = g_strjoinv("/", (char **)names->pdata);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, all, -1);
}

/* An input's own debug information can reach the product, so every byte counts here. */
static const char *state_of(inspector *known, const char *path, unsigned uses)
{
    char *question = g_strconcat(uses & USE_LISTED ? "listed" : "", path, NULL);
    const char *state = g_hash_table_lookup(known->states, question);
    if (state) {
        g_free(question);
        return state;
    }
    struct stat status = {0};
    stat(path, &status);
    g_autofree char *content = S_ISREG(status.st_mode) ? file_sha256(path, NULL)
                               : uses & USE_LISTED     ? digest_of_listing(path)
                                                       : NULL;
    char *found = g_strdup_printf("%o %s", status.st_mode & (S_IFMT | S_IXUSR), content ? content : "");
    g_hash_table_insert(known->states, question, found);
    return found;
}

static char *digest_of_variable(const struct build *build, const char *name)
{
    const char *value = g_environ_getenv(build->environment, name);
    return value ? g_compute_checksum_for_string(G_CHECKSUM_SHA256, value, -1) : g_strdup("");
}

static bool leaves_only_its_program(const struct build *build, const char *path, unsigned uses)
{
    struct stat status;
    return !(uses & USE_WRITTEN) || is_runtime_cache(path) ||
           (uses == USE_WRITTEN &&
            (lstat(path, &status) != 0 || same_file(path, g_environ_getenv(build->environment, "BIN"))));
}

/* Builds run at once, so one may have changed what another had read. */
static bool is_as_it_was(const char *path, unsigned uses, struct timespec began)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return uses == USE_MISSING;
    return !(uses & USE_MISSING) &&
           ((S_ISDIR(status.st_mode) && !(uses & USE_LISTED)) || !changed_since(&status, began));
}

static GVariant *paths_of(inspector *known, const struct build *build, struct timespec began, GHashTable *names)
{
    g_autoptr(places) own = places_of(build);
    g_auto(GVariantBuilder) paths = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a(uayus)"));
    g_autoptr(GList) sorted = g_list_sort(g_hash_table_get_keys(build->footprint->paths), (GCompareFunc)strcmp);
    for (const GList *each = sorted; each; each = each->next) {
        const char *path = each->data;
        unsigned uses = footprint_uses(build->footprint, path);
        struct placed placed = places_find(own, path);
        if (!leaves_only_its_program(build, path, uses))
            return NULL;
        /* The directories above a temporary path are gone in the next session. */
        if (uses & USE_WRITTEN || is_runtime_cache(path) ||
            (placed.place == PLACE_NONE && uses == USE_LOOKED && is_directory(path)))
            continue;
        if (!is_as_it_was(path, uses, began))
            return NULL;
        if (uses & USE_READ)
            content_find_names(path, known->named, names);
        g_variant_builder_add(&paths, "(u^ayus)", placed.place, placed.rest, uses, state_of(known, path, uses));
    }
    return g_variant_builder_end(&paths);
}

GVariant *manifest_of(inspector *known, const struct build *build, struct timespec began)
{
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GVariant *paths = build->footprint && !build->footprint->incomplete ? paths_of(known, build, began, names) : NULL;
    if (!paths)
        return NULL;
    const char *script = build->site.recipe->build;
    text_find_names(script, strlen(script), known->named, names);
    g_auto(GVariantBuilder) variables = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a(ss)"));
    g_autoptr(GList) sorted = g_list_sort(g_hash_table_get_keys(names), (GCompareFunc)strcmp);
    for (const GList *name = sorted; name; name = name->next) {
        g_autofree char *digest = digest_of_variable(build, name->data);
        g_variant_builder_add(&variables, "(ss)", name->data, digest);
    }
    return g_variant_new("(@a(uayus)a(ss))", paths, &variables);
}

bool manifest_holds(inspector *known, const struct build *build, GVariant *manifest)
{
    g_autoptr(places) own = places_of(build);
    g_autoptr(GVariantIter) paths = NULL, variables = NULL;
    g_variant_get(manifest, MANIFEST_TYPE, &paths, &variables);
    for (const char *name, *digest; g_variant_iter_next(variables, "(&s&s)", &name, &digest);) {
        g_autofree char *now = digest_of_variable(build, name);
        if (!g_str_equal(now, digest))
            return false;
    }
    guint32 place, uses;
    for (const char *rest, *state; g_variant_iter_next(paths, "(u^&ayu&s)", &place, &rest, &uses, &state);) {
        g_autofree char *path = places_path(own, (struct placed){MIN(place, PLACE_NONE), rest});
        if (!g_str_equal(state, state_of(known, path, uses)))
            return false;
    }
    return true;
}

void manifest_add_to_footprint(const struct build *build, GVariant *manifest, footprint *print)
{
    g_autoptr(places) own = places_of(build);
    g_autoptr(GVariantIter) paths = NULL;
    g_variant_get(manifest, MANIFEST_TYPE, &paths, NULL);
    guint32 place, uses;
    for (const char *rest; g_variant_iter_next(paths, "(u^&ayu&s)", &place, &rest, &uses, NULL);) {
        g_autofree char *path = places_path(own, (struct placed){MIN(place, PLACE_NONE), rest});
        footprint_add(print, path, uses);
    }
}
