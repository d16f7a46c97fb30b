#include "process/trace_paths.h"

#include <fcntl.h>
#include <glib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/uio.h>

#define SHAREABLE_DEVICES "^/dev/(null|zero|full|u?random|tty|ptmx|pts/.*)$"
/* These differ from run to run whatever the code, or stand for descriptors that the process has already. */
#define KERNEL_PATHS "^/(proc|sys|dev/fd|dev/std(in|out|err))(/|$)"

static FILE *log_file;
static GHashTable *written, *asked;
static GRegex *kernel_paths;
static bool is_full;

bool trace_log_open(const char *path)
{
    written = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    asked = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    kernel_paths = g_regex_new(KERNEL_PATHS, G_REGEX_RAW, 0, NULL);
    return (log_file = fopen(path, "we")) != NULL;
}

void trace_log(enum trace_record kind, const char *text)
{
    char *record = g_strdup_printf("%c%s", kind, text);
    if (g_hash_table_add(written, record))
        fwrite(record, strlen(record) + 1, 1, log_file);
}

bool trace_log_close(void)
{
    return fclose(log_file) == 0;
}

bool trace_log_is_full(void)
{
    return is_full;
}

void trace_log_give_up(const char *reason)
{
    trace_log(TRACE_INCOMPLETE, reason);
    is_full = true;
}

size_t trace_peek(pid_t process, uint64_t address, void *out, size_t size)
{
    ssize_t count =
        process_vm_readv(process, &(struct iovec){out, size}, 1, &(struct iovec){(void *)address, size}, 1, 0);
    return count > 0 ? (size_t)count : 0;
}

static char *absolute_path(pid_t process, int directory, const char *path)
{
    if (g_str_has_prefix(path, "/proc/self/"))
        return g_strdup_printf("/proc/%d/%s", process, path + strlen("/proc/self/"));
    if (*path == '/')
        return g_strdup(path);
    g_autofree char *link = directory == AT_FDCWD ? g_strdup_printf("/proc/%d/cwd", process)
                                                  : g_strdup_printf("/proc/%d/fd/%d", process, directory);
    g_autofree char *start = g_file_read_link(link, NULL);
    return start && *start == '/' ? g_build_filename(start, path, NULL) : NULL;
}

/* A file that is about to be created has no real path yet, but its directory does. */
static char *resolved_path(const char *path)
{
    char *real = realpath(path, NULL);
    if (real)
        return real;
    g_autofree char *directory = g_path_get_dirname(path), *name = g_path_get_basename(path);
    g_autofree char *real_directory = realpath(directory, NULL);
    return g_canonicalize_filename(real_directory ? name : path, real_directory ? real_directory : "/");
}

static void record_device(const char *path, enum trace_record use)
{
    if (use == TRACE_LOOKED || g_regex_match_simple(SHAREABLE_DEVICES, path, G_REGEX_RAW, 0))
        return;
    g_autofree char *words = g_strconcat("uses the device ", path, NULL);
    trace_log(TRACE_EXCLUSIVE, words);
}

static void record(const char *path, enum trace_record use)
{
    if (g_pattern_match_simple("/proc/*/status", path))
        trace_log(TRACE_DISTURBED, "reads whether it is traced");
    if (g_str_has_prefix(path, "/dev/") && g_regex_match(kernel_paths, path, 0, NULL))
        return;
    g_autofree char *real = resolved_path(path), *plain = g_canonicalize_filename(path, "/");
    if (g_regex_match(kernel_paths, real, 0, NULL))
        return;
    struct stat status;
    bool exists = stat(real, &status) == 0;
    if (exists && (S_ISCHR(status.st_mode) || S_ISBLK(status.st_mode))) {
        record_device(real, use);
        return;
    }
    if (exists && use == TRACE_READ && S_ISFIFO(status.st_mode))
        use = TRACE_WRITTEN; /* what one process reads, another no longer can */
    if (exists && use == TRACE_READ && S_ISREG(status.st_mode) && status.st_mode & (S_ISUID | S_ISGID))
        trace_log(TRACE_DISTURBED, "runs a program with another user's rights");
    if (exists && use == TRACE_READ && S_ISDIR(status.st_mode))
        use = TRACE_LOOKED;
    trace_log(exists || use == TRACE_WRITTEN ? use : TRACE_MISSING, real);
    if (!g_str_equal(real, plain) && !g_regex_match(kernel_paths, plain, 0, NULL))
        trace_log(use == TRACE_WRITTEN || use == TRACE_LISTED ? use : exists ? TRACE_LOOKED : TRACE_MISSING, plain);
}

void trace_path(pid_t process, int directory, const char *path, enum trace_record use)
{
    g_autofree char *absolute = absolute_path(process, directory, path);
    if (!absolute || !g_hash_table_add(asked, g_strdup_printf("%c%s", use, absolute)))
        return;
    if (g_hash_table_size(asked) > MOST_TRACED_PATHS)
        trace_log_give_up("uses too many files to follow");
    else
        record(absolute, use);
}
