#include "process/trace_calls.h"

#include <fcntl.h>
#include <glib.h>
#include <limits.h>
#include <seccomp.h>
#include <string.h>
#include <sys/file.h>
#include <sys/ipc.h>

#include "process/trace_paths.h"
#include "process/trace_sockets.h"

enum effect {
    LOOKS,
    RUNS,
    OPENS,
    OPENS_BY_STRUCT,
    WRITES,
    MAKES_DIRECTORY,
    MOVES, /* the first path's content appears at the second */
    LISTS,
    LOCKS,
    BINDS,
    LISTENS,
    CONNECTS,
    SENDS,
    SHARES_BY_KEY,
    USES_RING,
    CHANGES_VIEW,
    TRACES,
};

enum { HERE = -1, ANY = -1, FOREIGN_CALL = 0xffff };

/* The numbers are the places of arguments. A second path follows the first in the same way. */
static const struct call {
    const char *name;
    enum effect effect;
    int directory, path;
    int flags; /* in which AT_EMPTY_PATH makes it a call on a descriptor; or ANY */
} calls[] = {
    {"open", OPENS, HERE, 0, ANY},
    {"openat", OPENS, 0, 1, ANY},
    {"openat2", OPENS_BY_STRUCT, 0, 1, ANY},
    {"creat", WRITES, HERE, 0, ANY},
    {"execve", RUNS, HERE, 0, ANY},
    {"execveat", RUNS, 0, 1, ANY},
    {"stat", LOOKS, HERE, 0, ANY},
    {"lstat", LOOKS, HERE, 0, ANY},
    {"newfstatat", LOOKS, 0, 1, 3},
    {"statx", LOOKS, 0, 1, ANY}, /* Node passes AT_EMPTY_PATH along with real paths */
    {"access", LOOKS, HERE, 0, ANY},
    {"faccessat", LOOKS, 0, 1, ANY},
    {"faccessat2", LOOKS, 0, 1, ANY},
    {"readlink", LOOKS, HERE, 0, ANY},
    {"readlinkat", LOOKS, 0, 1, ANY},
    {"chdir", LOOKS, HERE, 0, ANY},
    {"getdents", LISTS, 0, 0, ANY},
    {"getdents64", LISTS, 0, 0, ANY},
    {"truncate", WRITES, HERE, 0, ANY},
    {"unlink", WRITES, HERE, 0, ANY},
    {"unlinkat", WRITES, 0, 1, ANY},
    {"rmdir", WRITES, HERE, 0, ANY},
    {"mknod", WRITES, HERE, 0, ANY},
    {"mknodat", WRITES, 0, 1, ANY},
    {"chmod", WRITES, HERE, 0, ANY},
    {"fchmodat", WRITES, 0, 1, ANY},
    {"symlink", WRITES, HERE, 1, ANY},
    {"symlinkat", WRITES, 1, 2, ANY},
    {"mkdir", MAKES_DIRECTORY, HERE, 0, ANY},
    {"mkdirat", MAKES_DIRECTORY, 0, 1, ANY},
    {"rename", MOVES, HERE, 0, ANY},
    {"renameat", MOVES, 0, 1, ANY},
    {"renameat2", MOVES, 0, 1, ANY},
    {"link", MOVES, HERE, 0, ANY},
    {"linkat", MOVES, 0, 1, ANY},
    {"flock", LOCKS, 0, 0, ANY},
    {"bind", BINDS, 0, 0, ANY},
    {"listen", LISTENS, 0, 0, ANY},
    {"connect", CONNECTS, 0, 0, ANY},
    {"sendto", SENDS, 0, 0, ANY},
    {"shmget", SHARES_BY_KEY, 0, 0, ANY},
    {"semget", SHARES_BY_KEY, 0, 0, ANY},
    {"msgget", SHARES_BY_KEY, 0, 0, ANY},
    {"mq_open", SHARES_BY_KEY, 0, 0, ANY},
    {"io_uring_setup", USES_RING, 0, 0, ANY},
    {"chroot", CHANGES_VIEW, 0, 0, ANY},
    {"pivot_root", CHANGES_VIEW, 0, 0, ANY},
    {"mount", CHANGES_VIEW, 0, 0, ANY},
    {"setns", CHANGES_VIEW, 0, 0, ANY},
    {"open_by_handle_at", CHANGES_VIEW, 0, 0, ANY},
    {"ptrace", TRACES, 0, 0, ANY},
};

static bool add_rule(scmp_filter_ctx filter, uint32_t index)
{
    const struct call *call = &calls[index];
    int number = seccomp_syscall_resolve_name(call->name);
    if (number < 0) /* this processor has only the newer form */
        return true;
    struct scmp_arg_cmp condition = call->effect == SENDS
                                        ? SCMP_A4(SCMP_CMP_NE, 0, 0)
                                        : SCMP_CMP((unsigned)call->flags, SCMP_CMP_MASKED_EQ, AT_EMPTY_PATH, 0);
    return seccomp_rule_add_array(filter, SCMP_ACT_TRACE(index), number, call->effect == SENDS || call->flags != ANY,
                                  &condition) == 0;
}

bool trace_calls_install(void)
{
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    bool is_whole = filter && seccomp_attr_set(filter, SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_TRACE(FOREIGN_CALL)) == 0;
    for (uint32_t i = 0; is_whole && i < G_N_ELEMENTS(calls); i++)
        is_whole = add_rule(filter, i);
    is_whole = is_whole && seccomp_load(filter) == 0;
    seccomp_release(filter);
    return is_whole;
}

static void record_path(pid_t process, const struct call *call, const uint64_t *arguments, enum trace_record use)
{
    char path[PATH_MAX + 1];
    size_t length = trace_peek(process, arguments[call->path], path, PATH_MAX);
    path[length] = '\0';
    if (length == 0 && arguments[call->path])
        trace_log(TRACE_INCOMPLETE, "keeps its memory from the tracer");
    int directory = call->directory == HERE ? AT_FDCWD : (int)arguments[call->directory];
    g_autofree char *whole = call->effect == MAKES_DIRECTORY && directory == AT_FDCWD && *path != '/'
                                 ? g_strdup_printf("/proc/%d/cwd/%s", process, path)
                                 : NULL;
    /* mkdir -p tries every parent. */
    if (call->effect == MAKES_DIRECTORY && (whole || *path == '/') &&
        g_file_test(whole ? whole : path, G_FILE_TEST_IS_DIR))
        use = TRACE_LOOKED;
    if (*path)
        trace_path(process, directory, path, use);
}

static void record_open(pid_t process, const struct call *call, const uint64_t *arguments)
{
    uint64_t flags = arguments[call->path + 1];
    if (call->effect == OPENS_BY_STRUCT)
        trace_peek(process, flags, &flags, sizeof flags);
    if (flags & (O_PATH | O_DIRECTORY)) { /* O_TMPFILE too */
        record_path(process, call, arguments, TRACE_LOOKED);
        return;
    }
    if ((flags & O_ACCMODE) != O_WRONLY && !(flags & (O_TRUNC | O_EXCL)))
        record_path(process, call, arguments, TRACE_READ);
    if (flags & (O_WRONLY | O_RDWR | O_CREAT | O_TRUNC))
        record_path(process, call, arguments, TRACE_WRITTEN);
}

/* Told not to use it for files, libuv keeps a ring only for its event loop. */
static bool is_node(pid_t process)
{
    g_autofree char *link = g_strdup_printf("/proc/%d/exe", process), *program = g_file_read_link(link, NULL);
    return program && g_str_has_suffix(program, "/node");
}

static void record_other_call(pid_t process, enum effect effect, const uint64_t *arguments)
{
    if (effect == LISTS)
        trace_path(process, (int)arguments[0], ".", TRACE_LISTED);
    else if (effect == LOCKS && arguments[1] & LOCK_EX)
        trace_path(process, (int)arguments[0], "", TRACE_WRITTEN);
    else if (effect == BINDS)
        trace_bind(process, arguments[1], arguments[2]);
    else if (effect == LISTENS)
        trace_listen(process, (int)arguments[0]);
    else if (effect == CONNECTS || effect == SENDS)
        trace_connect(process, arguments[effect == SENDS ? 4 : 1], arguments[effect == SENDS ? 5 : 2]);
    else if (effect == SHARES_BY_KEY && arguments[0] != IPC_PRIVATE)
        trace_log(TRACE_EXCLUSIVE, "shares memory, a semaphore or a queue by its key");
    else if (effect == USES_RING && !is_node(process))
        trace_log(TRACE_INCOMPLETE, "uses io_uring");
    else if (effect == CHANGES_VIEW)
        trace_log(TRACE_INCOMPLETE, "makes a file system of its own");
    else if (effect == TRACES)
        trace_log(TRACE_DISTURBED, "traces a process itself");
}

void trace_calls_record(pid_t process, uint32_t number, const uint64_t arguments[6])
{
    if (number >= G_N_ELEMENTS(calls)) {
        trace_log(TRACE_INCOMPLETE, "runs a program for another kind of processor");
        return;
    }
    const struct call *call = &calls[number];
    if (call->effect == OPENS || call->effect == OPENS_BY_STRUCT) {
        record_open(process, call, arguments);
    } else if (call->effect == MOVES) {
        record_path(process, call, arguments, TRACE_READ);
        if (g_str_has_prefix(call->name, "rename"))
            record_path(process, call, arguments, TRACE_WRITTEN);
        record_path(process, call, arguments + call->path + 1, TRACE_WRITTEN);
    } else if (call->effect < MOVES) {
        record_path(process, call, arguments,
                    call->effect == LOOKS  ? TRACE_LOOKED
                    : call->effect == RUNS ? TRACE_READ
                                           : TRACE_WRITTEN);
    } else {
        record_other_call(process, call->effect, arguments);
    }
}
