#include "rehearse/same_work.h"

#include <string.h>
#include <sys/stat.h>

#include "base/files.h"
#include "base/text.h"
#include "environment/git.h"

/* What git ignores and was there before the session is the user's own, and no part of the change. If a side uses such
 * a file, that file is compared by itself. */
static bool is_clutter(const struct witness *side, const char *directory, const char *name)
{
    if (g_str_equal(name, ".git") || is_runtime_cache(name))
        return true;
    g_autofree char *path = g_build_filename(directory, name, NULL);
    struct stat status;
    return !side->build->side->tree && lstat(path, &status) == 0 &&
           !changed_since(&status, side->build->side->workspace->began) &&
           git_succeeded(git(directory, NULL, "check-ignore", "--", path, NULL));
}

static bool lists_nothing_more(const struct witness *side, const char *directory, const char *other)
{
    g_autoptr(GDir) listing = g_dir_open(directory, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *own = g_build_filename(directory, name, NULL), *theirs = g_build_filename(other, name, NULL);
        struct stat mine, match;
        bool has_a_match =
            lstat(own, &mine) == 0 && lstat(theirs, &match) == 0 && (mine.st_mode & S_IFMT) == (match.st_mode & S_IFMT);
        if (!has_a_match && !is_clutter(side, directory, name))
            return false;
    }
    return listing != NULL;
}

static bool links_agree(const struct witness *self, const char *mine, const struct witness *other, const char *theirs)
{
    g_autofree char *first = g_file_read_link(mine, NULL), *second = g_file_read_link(theirs, NULL);
    return !first || !second || g_str_equal(places_find(self->own, first).rest, places_find(other->own, second).rest);
}

/* The group's and others' permissions follow the umask of whoever made the checkout, so they do not count. */
static bool is_same_on_both(change *between, const struct witness *self, const struct witness *other,
                            struct placed placed, unsigned uses)
{
    g_autofree char *mine = places_path(self->own, placed), *theirs = places_path(other->own, placed);
    struct stat first, second;
    bool has_mine = stat(mine, &first) == 0, has_theirs = stat(theirs, &second) == 0;
    if (!links_agree(self, mine, other, theirs) || has_mine != has_theirs)
        return false;
    if (!has_mine) /* it may have removed what it used */
        return uses == USE_MISSING;
    if (g_str_has_suffix(placed.rest, "/.git") &&
        uses == USE_LOOKED) /* a file in a work tree, a directory in a clone */
        return true;
    if ((first.st_mode & (S_IFMT | S_IXUSR)) != (second.st_mode & (S_IFMT | S_IXUSR)))
        return false;
    if (S_ISREG(first.st_mode))
        return change_finds_same(between, mine, self->own, theirs, other->own);
    return !(uses & USE_LISTED) || (lists_nothing_more(self, mine, theirs) && lists_nothing_more(other, theirs, mine));
}

static bool finds_the_same(change *between, const struct witness *self, const struct witness *other, const char *path,
                           unsigned uses)
{
    if (uses == USE_WRITTEN || is_runtime_cache(path))
        return true;
    if (uses & USE_WRITTEN) /* what it held when it was read is gone */
        return false;
    struct placed mine, theirs;
    find_owner(self, other, path, &mine, &theirs);
    bool is_shared = footprint_uses(other->print, path) != 0;
    if (is_shared)
        return true;
    if (mine.place != PLACE_NONE)
        return is_same_on_both(between, self, other, mine, uses);
    /* The directories above the two checkouts are searched in vain, and have different names. */
    return theirs.place != PLACE_NONE ? is_same_on_both(between, other, self, theirs, uses)
                                      : !g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

static bool all_is_the_same(change *between, const struct witness *self, const struct witness *other)
{
    GHashTableIter paths;
    void *path, *uses;
    for (g_hash_table_iter_init(&paths, self->print->paths); g_hash_table_iter_next(&paths, &path, &uses);)
        if (!finds_the_same(between, self, other, path, GPOINTER_TO_UINT(uses))) {
            g_debug("%s is not the same for both sides", (const char *)path);
            return false;
        }
    return true;
}

static bool lists_are_equal(string_list left, string_list right)
{
    return left && right ? g_strv_equal(left, right) : !(left && *left) && !(right && *right);
}

/* A driver's runs do not get $SIDE, but what sets them up does. */
static bool may_ask_for_its_side(const struct witness *side)
{
    const struct recipe *recipe = side->build->benchmark->recipe;
    g_autoptr(GRegex) name = g_regex_new("\\bSIDE\\b", G_REGEX_RAW | G_REGEX_OPTIMIZE, 0, NULL);
    g_autoptr(GHashTable) found = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(arena) memory = arena_new();
    for (string_list text = words_join(memory, WORDS(side->build->site.script, recipe->prepare), WORDS(recipe->service),
                                       recipe->env, side->build->side->settings->variables);
         *text; text++)
        text_find_names(*text, strlen(*text), name, found);
    GHashTableIter paths;
    void *path, *uses;
    for (g_hash_table_iter_init(&paths, side->print->paths);
         !recipe->harness && g_hash_table_iter_next(&paths, &path, &uses);)
        if (GPOINTER_TO_UINT(uses) & USE_READ)
            content_find_names(path, name, found);
    return g_hash_table_size(found) > 0;
}

static bool is_told_the_same(const struct build *base, const struct build *candidate)
{
    return g_str_equal(base->site.script, candidate->site.script) &&
           lists_are_equal(base->side->settings->variables, candidate->side->settings->variables);
}

bool did_the_same_work(change *between, const struct witness *base, const struct witness *candidate)
{
    return change_has_two_checkouts(between) && is_told_the_same(base->build, candidate->build) &&
           all_is_the_same(between, base, candidate) && all_is_the_same(between, candidate, base) &&
           !may_ask_for_its_side(base);
}
