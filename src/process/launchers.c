#include "process/launchers.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/error.h"
#include "base/home.h"

#define LAUNCHER "benchgate-launch"

static char *program;
static GArray *idle; /* struct launcher */

bool launchers_prepare(GError **error)
{
    if (!idle) {
        idle = g_array_new(FALSE, FALSE, sizeof(struct launcher));
        atexit(launchers_dismiss);
    }
    if (!program)
        program = companion_program(LAUNCHER);
    return program ||
           refuse(error, LAUNCHER " is missing from the directory of benchgate's plugins; reinstall benchgate");
}

static bool take_idle(struct launcher *taken)
{
    if (!idle || idle->len == 0)
        return false;
    *taken = g_array_index(idle, struct launcher, idle->len - 1);
    g_array_set_size(idle, idle->len - 1);
    return true;
}

void launchers_dismiss(void)
{
    for (struct launcher launcher; take_idle(&launcher);)
        launcher_end(launcher);
}

static int spawn(int socket, GPid *id)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, socket, LAUNCH_SOCKET);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);

    sigset_t ignored_here;
    sigemptyset(&ignored_here);
    sigaddset(&ignored_here, SIGPIPE);
    sigaddset(&ignored_here, SIGXFSZ);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &ignored_here);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);

    /* It has no variables, so that a command finds none in its parent that it was not given itself. */
    int cause = posix_spawn(id, program, &actions, &attributes, (char *[]){program, NULL}, (char *[]){NULL});
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return cause;
}

static int start_new(struct launcher *started)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return errno;
    int cause = spawn(ends[1], &started->id);
    close(ends[1]);
    if (cause)
        close(ends[0]);
    started->socket = ends[0];
    return cause;
}

static size_t append_strings(GString *bytes, const char *const *strings)
{
    size_t count = 0;
    for (; strings[count]; count++)
        g_string_append_len(bytes, strings[count], (gssize)strlen(strings[count]) + 1);
    return count;
}

static GString *request_for(const struct errand *errand)
{
    struct launch_request request = {.mode = errand->mode, .cpu = errand->cpu};
    GString *bytes = g_string_set_size(g_string_new(NULL), sizeof request);
    append_strings(bytes, (const char *[]){errand->directory, NULL});
    request.word_count = append_strings(bytes, (const char *const *)errand->words);
    request.variable_count = append_strings(bytes, (const char *const *)errand->variables);
    request.size = bytes->len - sizeof request;
    memcpy(bytes->str, &request, sizeof request);
    return bytes;
}

static int send_request(int socket, const struct errand *errand)
{
    g_autoptr(GString) bytes = request_for(errand);
    size_t size = sizeof(int) * (errand->mode & LAUNCH_STAND_IN ? MOST_DESCRIPTORS : PARTNERS_DESCRIPTOR);
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof errand->descriptors)] = {0};
    struct iovec rest = {bytes->str, bytes->len};
    struct msghdr message = {
        .msg_iov = &rest, .msg_iovlen = 1, .msg_control = control, .msg_controllen = CMSG_SPACE(size)};
    struct cmsghdr *rights = CMSG_FIRSTHDR(&message);
    *rights = (struct cmsghdr){.cmsg_len = CMSG_LEN(size), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
    memcpy(CMSG_DATA(rights), errand->descriptors, size);
    while (rest.iov_len > 0) {
        ssize_t sent = sendmsg(socket, &message, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR)
            return errno;
        if (sent > 0) {
            rest = (struct iovec){(char *)rest.iov_base + sent, rest.iov_len - (size_t)sent};
            message.msg_controllen = 0;
        }
    }
    return 0;
}

int launcher_engage(const struct errand *errand, struct launcher *engaged)
{
    for (; take_idle(engaged); launcher_end(*engaged)) /* one may have been killed while it waited */
        if (send_request(engaged->socket, errand) == 0)
            return 0;
    int cause = start_new(engaged);
    if (!cause && (cause = send_request(engaged->socket, errand)))
        launcher_end(*engaged);
    return cause;
}

void launcher_release(struct launcher launcher)
{
    g_array_append_val(idle, launcher);
}

int launcher_end(struct launcher launcher)
{
    kill(-launcher.id, SIGKILL);
    int status = 0;
    while (waitpid(launcher.id, &status, 0) < 0 && errno == EINTR)
        continue;
    close(launcher.socket);
    return status;
}
