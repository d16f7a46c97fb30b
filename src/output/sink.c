#include "output/sink.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"

/* /dev/fd/3 may lead to a regular file, but one that somebody else has open. */
static bool is_stream(const char *path)
{
    struct stat status;
    bool names_descriptor = text_after(path, "/dev/fd/") || text_after(path, "/dev/std") || text_after(path, "/proc/");
    return stat(path, &status) == 0 && (names_descriptor || !S_ISREG(status.st_mode));
}

bool sink_open(struct sink *sink, const char *path, GError **error)
{
    *sink = (struct sink){g_strdup(path), path ? -1 : STDOUT_FILENO};
    if (!path)
        return true;
    if (!is_stream(path))
        return file_check_replaceable(path, error);
    sink->descriptor = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
    return sink->descriptor >= 0 || refuse_errno(error, path, "write");
}

bool sink_write(const struct sink *sink, const GString *bytes, GError **error)
{
    if (sink->descriptor < 0)
        return file_replace(sink->path, bytes->str, bytes->len, error);
    return write_all(sink->descriptor, bytes->str, bytes->len) ||
           refuse_errno(error, sink->path ? sink->path : "stdout", "write");
}

void sink_close(struct sink *sink)
{
    if (sink->path && sink->descriptor >= 0)
        close(sink->descriptor);
    g_free(sink->path);
}

bool write_stdout(const GString *bytes, GError **error)
{
    return sink_write(&(struct sink){NULL, STDOUT_FILENO}, bytes, error);
}
