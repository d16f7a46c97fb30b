#include "build/digest.h"

#include <errno.h>
#include <fnmatch.h>
#include <fts.h>
#include <string.h>
#include <sys/stat.h>

#include "base/error.h"
#include "base/files.h"
#include "base/interrupt.h"
#include "base/text.h"

enum { MOST_ENTRIES = 1000000, MOST_SPELLINGS = 1000 };

struct digester {
    GHashTable *files, *globs;
};

struct search {
    digester *known;
    const char *root;
    GTree *found; /* a name to all else that counts of it */
    size_t entries;
};

struct wanted {
    const char *start;   /* the part of the glob that has no wildcard */
    const char *pattern; /* the rest */
    int depth;           /* of its deepest match */
};

digester *digester_new(void)
{
    digester *known = g_new(digester, 1);
    *known = (digester){g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    return known;
}

void digester_free(digester *known)
{
    g_hash_table_unref(known->files);
    g_hash_table_unref(known->globs);
    g_free(known);
}

/* Each alternative in braces may start its search elsewhere, so it becomes a glob of its own. */
static bool spell_out(const char *glob, GPtrArray *spellings)
{
    g_auto(GStrv) braces = g_regex_split_simple("(?s)^(.*)\\{([^{}]*,[^{}]*)\\}(.*)$", glob, G_REGEX_RAW, 0);
    if (g_strv_length(braces) <= 1) {
        g_ptr_array_add(spellings, g_strdup(glob));
        return spellings->len <= MOST_SPELLINGS;
    }
    g_auto(GStrv) choices = g_strsplit(braces[2], ",", -1);
    for (char **choice = choices; *choice; choice++) {
        g_autofree char *plainer = g_strconcat(braces[1], *choice, braces[3], NULL);
        if (!spell_out(plainer, spellings))
            return false;
    }
    return true;
}

/* The same glob in fnmatch's extended syntax, where *(X) is any number of X. */
static char *extended_pattern(char **parts)
{
    static const char *const rewrites[][2] = {{"\\(", "("}, {"(", "\\("}, {"**/", "*(*/)"}, {"**", "*(*/)*"}};
    g_autofree char *glob = g_strjoinv("/", parts);
    GString *pattern = g_string_new(glob);
    for (size_t i = 0; i < G_N_ELEMENTS(rewrites); i++)
        g_string_replace(pattern, rewrites[i][0], rewrites[i][1], 0);
    return g_string_free(pattern, FALSE);
}

static GStrv parts_of(const char *path)
{
    g_autoptr(GStrvBuilder) parts = g_strv_builder_new();
    g_auto(GStrv) all = g_strsplit(path, "/", -1);
    for (char **part = all; *part; part++)
        if (**part && !g_str_equal(*part, "."))
            g_strv_builder_add(parts, *part);
    return g_strv_builder_end(parts);
}

static const char *content_of(digester *known, const char *path, GError **error)
{
    char *digest = g_hash_table_lookup(known->files, path);
    if (!digest && (digest = file_sha256(path, error)))
        g_hash_table_insert(known->files, g_strdup(path), digest);
    return digest;
}

/* The group's and others' permissions follow the umask of whoever made the checkout, so they do not count. */
static bool record(struct search *search, const FTSENT *entry, const char *name, GError **error)
{
    const char *content = entry->fts_info == FTS_F ? content_of(search->known, entry->fts_path, error) : "";
    g_autofree char *target = g_file_read_link(entry->fts_path, NULL);
    if (content)
        g_tree_insert(search->found, g_strdup(name),
                      g_strdup_printf("%o %s %s", entry->fts_statp->st_mode & (S_IFMT | S_IRWXU), content,
                                      target && *name ? target : ""));
    return content != NULL;
}

static bool visit(struct search *search, FTS *walk, FTSENT *entry, const struct wanted *wanted, GError **error)
{
    if (++search->entries > MOST_ENTRIES || interrupted())
        return refuse(error, "leads to more than the limit of %d files", MOST_ENTRIES);
    const char *below = entry->fts_path + strlen(wanted->start);
    /* What lies in a matching directory matches too. */
    bool matches = (entry->fts_level > 0 && entry->fts_parent->fts_number) ||
                   ((entry->fts_level > 0 || !*wanted->pattern) &&
                    fnmatch(wanted->pattern, below + (*below == '/'), FNM_PATHNAME | FNM_EXTMATCH) == 0);
    entry->fts_number = matches;
    if ((!matches && entry->fts_level >= wanted->depth) ||
        (entry->fts_level > 0 && g_str_equal(entry->fts_name, ".git"))) {
        fts_set(walk, entry, FTS_SKIP);
        return true;
    }
    if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_NS || entry->fts_info == FTS_ERR) {
        errno = entry->fts_errno;
        return (entry->fts_level == 0 && errno == ENOENT) || refuse_errno(error, entry->fts_path, "read");
    }
    size_t root_length = g_str_has_prefix(entry->fts_path, search->root) ? strlen(search->root) : 0;
    return !matches || record(search, entry, entry->fts_path + root_length, error);
}

/* Follows symlinks; fts finds those that lead in a circle. */
static bool search_from(struct search *search, const struct wanted *wanted, GError **error)
{
    const char *start = wanted->start;
    FTS *walk = fts_open((char *[]){(char *)start, NULL}, FTS_LOGICAL | FTS_NOCHDIR, NULL);
    if (!walk)
        return refuse_errno(error, start, "read");
    bool is_whole = true;
    for (FTSENT *entry; is_whole && (errno = 0, entry = fts_read(walk));)
        is_whole = entry->fts_info == FTS_DP || visit(search, walk, entry, wanted, error);
    is_whole = is_whole && (errno == 0 || refuse_errno(error, start, "read"));
    fts_close(walk);
    return is_whole;
}

static bool search_glob(struct search *search, const char *glob, bool is_literal, GError **error)
{
    g_auto(GStrv) parts = parts_of(glob);
    g_autoptr(GString) start = g_string_new(g_path_is_absolute(glob) ? "" : search->root);
    char **rest = parts;
    for (; *rest && (is_literal || !strpbrk(*rest, "*?[\\")); rest++)
        g_string_append_printf(start, "/%s", *rest);
    g_autofree char *pattern = extended_pattern(rest);
    struct wanted wanted = {start->len ? start->str : "/", pattern,
                            strstr(glob, "**") ? G_MAXINT : (int)g_strv_length(rest)};
    return !*glob || search_from(search, &wanted, error);
}

static gboolean add_entry(void *name, void *facts, void *sum)
{
    g_checksum_update(sum, name, (gssize)strlen(name) + 1);
    g_checksum_update(sum, facts, (gssize)strlen(facts) + 1);
    return FALSE;
}

static char *digest_of_map(GTree *found)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    g_tree_foreach(found, add_entry, sum);
    return g_strdup(g_checksum_get_string(sum));
}

char *digest_of_glob(digester *known, const char *root, const char *glob, GError **error)
{
    g_autofree char *question = g_strconcat(root, "\n", glob, NULL);
    if (g_hash_table_contains(known->globs, question))
        return g_strdup(g_hash_table_lookup(known->globs, question));
    g_autoptr(GTree) found = text_map_new();
    struct search search = {known, root, .found = found};
    g_autoptr(GPtrArray) spellings = g_ptr_array_new_with_free_func(g_free);
    bool is_whole = spell_out(glob, spellings) || refuse(error, "has more than %d alternatives", MOST_SPELLINGS);
    /* A file's own name may hold characters that mean something in a glob, as pages/[id].js does. */
    is_whole = is_whole && (!strpbrk(glob, "[{\\") || search_glob(&search, glob, true, error));
    for (guint i = 0; is_whole && i < spellings->len; i++)
        is_whole = search_glob(&search, spellings->pdata[i], false, error);
    if (!is_whole || (g_tree_nnodes(found) == 0 && !refuse(error, "matches nothing")))
        return NULL;
    char *digest = digest_of_map(found);
    g_hash_table_insert(known->globs, g_steal_pointer(&question), g_strdup(digest));
    return digest;
}
