#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"

static bool refuse_size(const char *path, size_t limit, GError **error)
{
    return refuse(error, "%s: larger than the limit of %zu %s", path, limit / (limit < MIB ? KIB : MIB),
                  limit < MIB ? "KiB" : "MiB");
}

static GString *read_descriptor(int descriptor, const char *path, size_t limit, GError **error)
{
    struct stat status;
    size_t expected = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) ? (size_t)status.st_size : 0;
    if (expected > limit) {
        refuse_size(path, limit, error);
        return NULL;
    }
    g_autoptr(GString) bytes = g_string_sized_new(expected + 1);
    for (size_t length = 0;;) {
        size_t room = length <= expected && expected > 0 ? expected + 1 - length : 64 * KIB;
        ssize_t count = read(descriptor, g_string_set_size(bytes, length + room)->str + length, room);
        length += (size_t)MAX(count, 0);
        g_string_truncate(bytes, length);
        if (count == 0)
            return g_steal_pointer(&bytes);
        if (count < 0 && errno == EINTR)
            continue;
        if (count < 0) {
            error_set_from_errno(error, path, "read");
            return NULL;
        }
        if (length >= limit + (expected > 0)) {
            refuse_size(path, limit, error);
            return NULL;
        }
    }
}

GString *file_read(const char *path, size_t limit, bool untrusted, GError **error)
{
    if (g_str_equal(path, "-"))
        return read_descriptor(STDIN_FILENO, "stdin", limit, error);

    struct stat status;
    if (untrusted && lstat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        error_set(error, ERROR_INVALID, "%s: a symlink or special file, which is not read", path);
        return NULL;
    }
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | (untrusted ? O_NOFOLLOW | O_NONBLOCK : 0));
    if (descriptor < 0) {
        error_set_from_errno(error, path, "read");
        return NULL;
    }
    GString *bytes = read_descriptor(descriptor, path, limit, error);
    close(descriptor);
    return bytes;
}

char *file_sha256(const char *path, GError **error)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, error);
    return file ? g_compute_checksum_for_data(G_CHECKSUM_SHA256, (const guchar *)g_mapped_file_get_contents(file),
                                              g_mapped_file_get_length(file))
                : NULL;
}

bool write_all(int descriptor, const char *bytes, size_t length)
{
    while (length > 0) {
        ssize_t count = write(descriptor, bytes, length);
        if (count < 0 && errno == EINTR)
            continue;
        if (count < 0)
            return false;
        bytes += count;
        length -= (size_t)count;
    }
    return true;
}

/* g_file_set_contents would leave a visible, half-written NAME.XXXXXX behind a kill, to be read as a damaged result. */
static int open_hidden_sibling(const char *target, char **sibling)
{
    g_autofree char *directory = g_path_get_dirname(target);
    *sibling = g_build_filename(directory, ".benchgate-XXXXXX", NULL);
    if (is_directory(target) || g_str_has_suffix(target, "/")) {
        errno = EISDIR;
        return -1;
    }
    return g_mkdir_with_parents(directory, 0777) == 0 ? g_mkstemp_full(*sibling, O_WRONLY | O_CLOEXEC, 0666) : -1;
}

bool file_replace(const char *path, const char *bytes, size_t length, GError **error)
{
    g_autofree char *resolved = realpath(path, NULL);
    const char *target = resolved ? resolved : path;
    g_autofree char *sibling = NULL;
    int descriptor = open_hidden_sibling(target, &sibling);
    if (descriptor < 0)
        return refuse_errno(error, path, "write");

    struct stat old;
    if (stat(target, &old) == 0) /* a private report stays private */
        fchmod(descriptor, old.st_mode & 0777);
    bool written = write_all(descriptor, bytes, length) && fsync(descriptor) == 0 && rename(sibling, target) == 0;
    if (!written) {
        error_set_from_errno(error, path, "write");
        unlink(sibling);
    }
    close(descriptor);
    return written;
}

bool file_check_replaceable(const char *path, GError **error)
{
    g_autofree char *resolved = realpath(path, NULL);
    g_autofree char *sibling = NULL;
    int descriptor = open_hidden_sibling(resolved ? resolved : path, &sibling);
    if (descriptor < 0)
        return refuse_errno(error, path, "write");
    close(descriptor);
    unlink(sibling);
    return true;
}

bool directory_create(const char *path, GError **error)
{
    return g_mkdir_with_parents(path, 0777) == 0 || refuse_errno(error, path, "create the directory");
}

GPtrArray *directory_list(const char *path, GError **error)
{
    g_autoptr(GDir) directory = g_dir_open(path, 0, NULL);
    if (!directory) {
        error_set_from_errno(error, path, "read the directory");
        return NULL;
    }
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; (name = g_dir_read_name(directory));)
        if (name[0] != '.')
            g_ptr_array_add(names, g_strdup(name));
    g_ptr_array_sort(names, text_compare_naturally);
    return names;
}

static int allow_writing(const char *path, const struct stat *status, int kind, G_GNUC_UNUSED struct FTW *walk)
{
    if (kind == FTW_D || kind == FTW_DNR)
        chmod(path, status->st_mode | S_IRWXU);
    return 0;
}

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status, G_GNUC_UNUSED int kind,
                        G_GNUC_UNUSED struct FTW *walk)
{
    remove(path);
    return 0;
}

void tree_remove(const char *path)
{
    nftw(path, allow_writing, 16, FTW_PHYS);
    nftw(path, remove_entry, 16, FTW_PHYS | FTW_DEPTH);
}

bool is_directory(const char *path)
{
    return g_file_test(path, G_FILE_TEST_IS_DIR);
}

bool same_file(const char *left, const char *right)
{
    struct stat a, b;
    if (stat(left, &a) == 0 && stat(right, &b) == 0)
        return a.st_dev == b.st_dev && a.st_ino == b.st_ino;
    g_autofree char *full_left = g_canonicalize_filename(left, NULL);
    g_autofree char *full_right = g_canonicalize_filename(right, NULL);
    return g_str_equal(full_left, full_right);
}

bool files_are_equal(const char *left, const char *right)
{
    g_autoptr(GMappedFile) first =
        g_file_test(left, G_FILE_TEST_IS_REGULAR) ? g_mapped_file_new(left, FALSE, NULL) : NULL;
    g_autoptr(GMappedFile) second =
        g_file_test(right, G_FILE_TEST_IS_REGULAR) ? g_mapped_file_new(right, FALSE, NULL) : NULL;
    g_autoptr(GBytes) before = first ? g_mapped_file_get_bytes(first) : NULL,
                      after = second ? g_mapped_file_get_bytes(second) : NULL;
    return before && after && g_bytes_equal(before, after);
}

bool changed_since(const struct stat *status, struct timespec then)
{
    struct timespec changed = status->st_ctim;
    return changed.tv_sec != then.tv_sec ? changed.tv_sec > then.tv_sec : changed.tv_nsec > then.tv_nsec;
}

struct timespec file_system_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    /* A file's time comes from a clock that ticks at 100 Hz or more, and lags until its next tick. */
    for (struct timespec tick = {0}; !changed_since(&(struct stat){.st_ctim = tick}, now); g_usleep(500))
        clock_gettime(CLOCK_REALTIME_COARSE, &tick);
    return now;
}

bool file_link_or_copy(const char *source, const char *path)
{
    if (link(source, path) == 0)
        return true;
    g_autoptr(GMappedFile) file = g_mapped_file_new(source, FALSE, NULL);
    return file && file_replace(path, g_mapped_file_get_contents(file), g_mapped_file_get_length(file), NULL) &&
           chmod(path, 0755) == 0;
}
