#include "checkout/cache_space.h"

#include <fcntl.h>
#include <fts.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "config/values.h"
#include "environment/machine.h"

#define SIZE_VARIABLE "BENCHGATE_CACHE_SIZE"
#define DEFAULT_SIZE "2GiB"

struct cache_space {
    double limit; /* bytes */
    bool was_used;
    GHashTable *held; /* a directory to the descriptor that holds its shared lock */
};

struct entry {
    char *path;
    double bytes, used;
};

static void close_held(void *descriptor)
{
    close(GPOINTER_TO_INT(descriptor));
}

cache_space *cache_space_new(GError **error)
{
    const char *size = text_is_set(g_getenv(SIZE_VARIABLE)) ? g_getenv(SIZE_VARIABLE) : DEFAULT_SIZE, *unit;
    double limit;
    if (!parse_amount(size, &limit, &unit, NULL) || (limit > 0 && !g_str_equal(unit, "B"))) {
        error_set(error, ERROR_INVALID, SIZE_VARIABLE ": \"%s\" is not a size such as 500MB or 10GiB", size);
        return NULL;
    }
    cache_space *space = g_new(cache_space, 1);
    *space = (cache_space){limit, .held = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, close_held)};
    return space;
}

void cache_space_touch(cache_space *space, const char *path)
{
    space->was_used = true;
    utimensat(AT_FDCWD, path, NULL, 0);
}

static bool lock_directory(cache_space *space, const char *directory, int kind)
{
    if (g_hash_table_contains(space->held, directory))
        return true;
    int descriptor = open(directory, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    /* Where there are no locks, nothing is removed either, so sharing is still safe. */
    bool may_use = flock(descriptor, kind) == 0 || kind == LOCK_SH;
    struct stat locked, named;
    if (!may_use || fstat(descriptor, &locked) != 0 || stat(directory, &named) != 0 || locked.st_ino != named.st_ino) {
        close(descriptor); /* another session has it, or removed it while this waited */
        return false;
    }
    g_hash_table_insert(space->held, g_strdup(directory), GINT_TO_POINTER(descriptor));
    cache_space_touch(space, directory);
    return true;
}

bool cache_space_hold(cache_space *space, const char *directory)
{
    return lock_directory(space, directory, LOCK_SH);
}

bool cache_space_claim(cache_space *space, const char *directory)
{
    return lock_directory(space, directory, LOCK_EX | LOCK_NB);
}

/* Returns the bytes in all the entries of one part of the cache. */
static double list_entries(const char *part, GArray *entries)
{
    g_autofree char *directory = machine_cache_directory(part, NULL);
    FTS *walk =
        directory ? fts_open((char *[]){directory, NULL}, FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR, NULL) : NULL;
    if (!walk)
        return 0;
    double total = 0;
    for (FTSENT *found; (found = fts_read(walk));) {
        bool is_file = found->fts_info == FTS_F;
        if (found->fts_level == 0 || (!is_file && found->fts_info != FTS_D) ||
            (found->fts_level == 1 && is_file && g_str_has_suffix(found->fts_name, LOCK_SUFFIX)))
            continue;
        const struct stat *status = found->fts_statp;
        if (found->fts_level == 1) {
            struct entry entry = {g_strdup(found->fts_path),
                                  .used = (double)status->st_mtim.tv_sec + (double)status->st_mtim.tv_nsec / 1e9};
            g_array_append_val(entries, entry);
        }
        double bytes = is_file ? (double)status->st_size : 0;
        g_array_index(entries, struct entry, entries->len - 1).bytes += bytes;
        total += bytes;
    }
    fts_close(walk);
    return total;
}

static int try_lock(const char *path, int flags)
{
    int descriptor = open(path, flags | O_CLOEXEC, 0666);
    if (descriptor < 0 || flock(descriptor, LOCK_EX | LOCK_NB) == 0)
        return descriptor;
    close(descriptor);
    return -1;
}

/* The directory loses its name before its first file, so nobody finds half of it. */
static bool remove_data(const char *path)
{
    bool is_partial = g_str_has_suffix(path, PARTIAL_SUFFIX);
    g_autofree char *target = g_strndup(path, strlen(path) - (is_partial ? strlen(PARTIAL_SUFFIX) : 0));
    g_autofree char *lock_path = g_strconcat(target, LOCK_SUFFIX, NULL),
                    *partial = g_strconcat(target, PARTIAL_SUFFIX, NULL);
    int making = try_lock(lock_path, O_RDWR | O_CREAT);
    if (making < 0)
        return false;
    tree_remove(partial);
    int unused = is_partial ? -1 : try_lock(target, O_RDONLY);
    bool is_gone = is_partial || (unused >= 0 && rename(target, partial) == 0);
    tree_remove(partial);
    if (unused >= 0)
        close(unused);
    close(making);
    return is_gone;
}

static int compare_use(const void *left, const void *right)
{
    double a = ((const struct entry *)left)->used, b = ((const struct entry *)right)->used;
    return (a > b) - (a < b);
}

/* A build needs no lock: a session that is copying it has it open, and one that comes too late builds again. */
static void trim(double limit)
{
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(struct entry));
    double total = list_entries("builds", entries);
    total += list_entries("data", entries);
    total += list_entries("work", entries);
    g_array_sort(entries, compare_use);
    for (guint i = 0; i < entries->len; i++) {
        struct entry entry = g_array_index(entries, struct entry, i);
        if (total > limit && (is_directory(entry.path) ? remove_data(entry.path)
                                                       : unlink(entry.path) == 0 || access(entry.path, F_OK) != 0))
            total -= entry.bytes;
        g_free(entry.path);
    }
}

void cache_space_free(cache_space *space)
{
    if (space->was_used)
        trim(space->limit);
    g_hash_table_unref(space->held);
    g_free(space);
}
