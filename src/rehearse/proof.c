#include "rehearse/proof.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/files.h"
#include "base/text.h"
#include "build/building.h"
#include "build/redirect.h"
#include "environment/variables.h"

static const char *name_of(const struct witness *side)
{
    return side->is_base ? "base" : "candidate";
}

/* With its bytecode at hand, Python only looks at a source. */
static bool is_run_or_read(const char *path, unsigned uses)
{
    return (uses & USE_READ || (uses & USE_LOOKED && g_str_has_suffix(path, ".py"))) && !is_runtime_cache(path) &&
           !strstr(path, "/.git/") && g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

/* The variable whose value comes closest to the path, or NULL. */
static char *variable_leading_to(const struct build *build, const char *path)
{
    char *name = NULL;
    size_t longest = 0;
    for (char **variable = build->environment; *variable; variable++) {
        g_autofree char *own_name = g_strndup(*variable, strcspn(*variable, "="));
        if (text_is_one_of(own_name, "HOME PWD OLDPWD TMPDIR _") || !(*variable)[strlen(own_name)])
            continue;
        g_auto(GStrv) entries = g_strsplit(*variable + strlen(own_name) + 1, ":", -1);
        for (char **entry = entries; *entry; entry++)
            if (strlen(*entry) > MAX(longest, 1) && path_within(path, *entry)) {
                longest = strlen(*entry);
                text_replace(&name, own_name);
            }
    }
    return name;
}

static char *way_to(const struct witness *self, const char *path)
{
    GHashTableIter paths;
    void *asked;
    for (g_hash_table_iter_init(&paths, self->print->paths); g_hash_table_iter_next(&paths, &asked, NULL);)
        if (!g_str_equal(asked, path) && same_file(asked, path))
            return g_strdup_printf("through a link, as %s", (const char *)asked);
    if (strstr(self->build->site.script, path))
        return g_strdup("because the command names it");
    g_autofree char *variable = variable_leading_to(self->build, path);
    return variable ? g_strdup_printf("through $%s", variable)
                    : g_strdup("by its absolute path, as an installed package or a script would");
}

static char *blame(const struct witness *self, const char *path, const char *what_it_is)
{
    g_autofree char *way = way_to(self, path);
    return g_strdup_printf("the sides did not each run their own code: the %s used %s, %s, %s", name_of(self), path,
                           what_it_is, way);
}

static bool was_built_now(const struct witness *side, const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && changed_since(&status, side->build->side->workspace->began);
}

/* A file that the side has no version of, such as a virtualenv or a download, is nobody's code unless it was just
 * built. */
static char *check_borrowed(change *between, const struct witness *self, const struct witness *other, const char *path,
                            struct placed theirs)
{
    g_autofree char *own = places_path(self->own, theirs),
                    *words = g_strdup_printf("which is the %s's version", name_of(other));
    bool is_foreign = g_file_test(own, G_FILE_TEST_EXISTS)
                          ? !change_finds_same(between, own, self->own, path, other->own)
                          : was_built_now(other, path) && content_is_program(path);
    return is_foreign ? blame(self, path, words) : NULL;
}

static char *check_copies(change *between, const struct witness *self, const struct witness *other, const char *path)
{
    const GPtrArray *namesakes = g_hash_table_lookup(between->by_name, strrchr(path, '/'));
    for (guint i = 0; namesakes && i < namesakes->len; i++) {
        struct placed changed = {PLACE_CHECKOUT, namesakes->pdata[i]};
        g_autofree char *own = places_path(self->own, changed), *theirs = places_path(other->own, changed);
        struct stat status;
        if (stat(own, &status) != 0 || stat(path, &status) != 0 || status.st_size == 0 ||
            footprint_uses(self->print, own) & USE_READ || !files_are_equal(path, theirs) || files_are_equal(path, own))
            continue;
        g_autofree char *words = g_strdup_printf("which is a copy of the %s's %s", name_of(other), changed.rest + 1);
        return blame(self, path, words);
    }
    return NULL;
}

/* Only building again shows whether the sides put different programs at this one path. */
static char *check_shared_product(change *between, const struct witness *base, const struct witness *candidate,
                                  const char *path)
{
    if (!(footprint_uses(candidate->print, path) & USE_READ) || !was_built_now(base, path) || !content_is_program(path))
        return NULL;
    if (!g_hash_table_contains(between->answers, path)) {
        g_autofree char *before = build_again(base->build) ? content_digest(path, base->own) : NULL;
        g_autofree char *after = build_again(candidate->build) ? content_digest(path, candidate->own) : NULL;
        g_hash_table_insert(between->answers, g_strdup(path), GINT_TO_POINTER(g_strcmp0(before, after) == 0));
    }
    return g_hash_table_lookup(between->answers, path)
               ? NULL
               : blame(base, path, "which both sides build, so that the later build replaces the earlier");
}

static char *check_side(change *between, const struct witness *self, const struct witness *other)
{
    g_autoptr(GList) paths = g_list_sort(g_hash_table_get_keys(self->print->paths), (GCompareFunc)strcmp);
    char *fault = NULL;
    for (const GList *each = paths; each && !fault; each = each->next) {
        const char *path = each->data;
        if (!is_run_or_read(path, footprint_uses(self->print, path)))
            continue;
        struct placed mine, theirs;
        find_owner(self, other, path, &mine, &theirs);
        if (theirs.place != PLACE_NONE)
            fault = check_borrowed(between, self, other, path, theirs);
        else if (mine.place == PLACE_NONE)
            fault = check_copies(between, self, other, path);
        if (!fault && self->is_base && theirs.place == PLACE_NONE)
            fault = check_shared_product(between, self, other, path);
    }
    return fault;
}

char *find_mixed_code(change *between, const struct witness *base, const struct witness *candidate)
{
    char *fault = check_side(between, base, candidate);
    return fault ? fault : check_side(between, candidate, base);
}

void guess_footprint(const struct build *build, footprint *print)
{
    g_auto(GStrv) environment = g_strdupv(build->environment),
                  words = g_strsplit_set(build->site.script, " \t\"';&|()<", -1);
    redirect_search_paths(build->side, &environment);
    g_autoptr(arena) memory = arena_new();
    struct site searcher = {memory, .directory = build_root(build), .environment = environment};
    for (char **word = words; *word; word++) {
        g_autofree char *named = variables_path(*word, environment, build_root(build));
        const char *found =
            g_file_test(named, G_FILE_TEST_EXISTS) || !**word ? named : site_find_tool(&searcher, *word);
        g_autofree char *real = found ? realpath(found, NULL) : NULL;
        if (real)
            footprint_add(print, real, USE_READ);
    }
}
