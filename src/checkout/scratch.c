#include "checkout/scratch.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/files.h"
#include "base/text.h"

#define PREFIX "benchgate-"
#define ANNEX "annex"
#define ANNEX_MARK "bg"
#define LOCK "in-use.lock"

char *scratch_create(int *lock, GError **error)
{
    g_autofree char *made = g_dir_make_tmp(PREFIX "XXXXXX", error);
    if (!made)
        return NULL;
    char *path = g_canonicalize_filename(made, NULL);
    /* The lock gets its name only once it is held, or another run could take it for an abandoned one. */
    g_autofree char *fresh = g_build_filename(path, "new.lock", NULL), *held = g_build_filename(path, LOCK, NULL);
    *lock = open(fresh, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (*lock >= 0 && flock(*lock, LOCK_EX) == 0)
        rename(fresh, held);
    return path;
}

/* The same name in every session lets a build tool's cache serve. Another session may be using it, though. */
static bool make_annex(char *pattern, const char *model)
{
    g_autofree char *usual = g_strdup(pattern), *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, model, -1);
    memcpy(usual + strlen(usual) - strlen("XXXXXX"), digest, strlen("XXXXXX"));
    if (mkdir(usual, S_IRWXU) != 0)
        return g_mkdtemp(pattern) != NULL;
    g_strlcpy(pattern, usual, strlen(usual) + 1);
    return true;
}

char *scratch_place_like(const char *scratch, const char *model)
{
    g_autofree char *parent = g_path_get_dirname(scratch), *link = g_build_filename(scratch, ANNEX, NULL);
    size_t shortest = strlen(parent) + strlen("/" ANNEX_MARK "XXXXXX");
    if (strlen(model) < shortest)
        return NULL;
    const char *tail = strchrnul(model + shortest, '/');
    g_autofree char *filler = g_strnfill((size_t)(tail - model) - shortest, '_');
    g_autofree char *annex = g_strconcat(parent, "/" ANNEX_MARK, filler, "XXXXXX", NULL);
    if (!make_annex(annex, model))
        return NULL;
    if (symlink(annex, link) == 0)
        return g_strconcat(annex, tail, NULL);
    rmdir(annex);
    return NULL;
}

void scratch_remove(const char *path)
{
    g_autofree char *link = g_build_filename(path, ANNEX, NULL), *annex = g_file_read_link(link, NULL);
    if (annex && scratch_holds(annex))
        tree_remove(annex);
    tree_remove(path);
}

static bool clear_if_abandoned(const char *path)
{
    struct stat status;
    if (lstat(path, &status) != 0 || !S_ISDIR(status.st_mode) || status.st_uid != geteuid())
        return false;
    g_autofree char *name = g_build_filename(path, LOCK, NULL);
    int lock = open(name, O_RDWR | O_CLOEXEC | O_NOFOLLOW);
    if (lock < 0)
        return false;
    bool is_abandoned = flock(lock, LOCK_EX | LOCK_NB) == 0;
    if (is_abandoned)
        scratch_remove(path);
    close(lock);
    return is_abandoned;
}

bool scratch_clear_abandoned(void)
{
    g_autoptr(GDir) directory = g_dir_open(g_get_tmp_dir(), 0, NULL);
    bool found = false;
    for (const char *name; directory && (name = g_dir_read_name(directory));) {
        g_autofree char *path = g_build_filename(g_get_tmp_dir(), name, NULL);
        found |= g_pattern_match_simple(PREFIX "??????", name) && clear_if_abandoned(path);
    }
    return found;
}

bool scratch_holds(const char *path)
{
    g_autofree char *temporary = g_canonicalize_filename(g_get_tmp_dir(), NULL);
    const char *inside = text_after(path, temporary);
    return g_regex_match_simple("/" PREFIX "\\w{6}/\\w+$", path, G_REGEX_RAW, 0) ||
           (inside && g_regex_match_simple("^/" ANNEX_MARK "_*[[:alnum:]]{6}(/|$)", inside, G_REGEX_RAW, 0));
}
