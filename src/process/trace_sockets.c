#include "process/trace_sockets.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <glib.h>
#include <stddef.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <unistd.h>

#include "process/launch_proc.h"
#include "process/trace_paths.h"

/* The same on every processor, and missing from the headers of glibc 2.28. */
enum { PIDFD_OPEN = 434, PIDFD_GETFD = 438 };

union address {
    struct sockaddr any;
    struct sockaddr_in inet;
    struct sockaddr_in6 inet6;
    struct sockaddr_un local;
    char ended[sizeof(struct sockaddr_un) + 1];
};

static GHashTable *own_addresses(void)
{
    static GHashTable *addresses;
    if (!addresses)
        addresses = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return addresses;
}

static union address address_at(pid_t process, uint64_t place, uint64_t length)
{
    union address address = {.ended = {0}};
    trace_peek(process, place, &address, MIN(length, sizeof address.local));
    return address;
}

static bool is_inet(const union address *address)
{
    return address->any.sa_family == AF_INET || address->any.sa_family == AF_INET6;
}

static bool is_file(const union address *address)
{
    return address->any.sa_family == AF_UNIX && *address->local.sun_path;
}

/* NULL for what has no name yet, and for the kernel's own sockets. The port lies at one place in both families. */
static char *name_of(const union address *address)
{
    const char *path = address->ended + offsetof(struct sockaddr_un, sun_path);
    if (is_inet(address))
        return address->inet.sin_port ? g_strdup_printf("port %u", ntohs(address->inet.sin_port)) : NULL;
    if (address->any.sa_family != AF_UNIX || !(path[0] || path[1]))
        return NULL;
    return g_strconcat("the socket ", *path ? path : "@", *path ? "" : path + 1, NULL);
}

void trace_bind(pid_t process, uint64_t place, uint64_t length)
{
    union address address = address_at(process, place, length);
    char *name = name_of(&address);
    if (!name)
        return;
    g_autofree char *words = g_strconcat("listens on ", name, NULL);
    g_hash_table_add(own_addresses(), name);
    if (is_file(&address))
        trace_path(process, AT_FDCWD, address.local.sun_path, TRACE_WRITTEN);
    else
        trace_log(TRACE_EXCLUSIVE, words);
}

/* A port that the kernel chose, as for the link between JMH and its fork, shows only on the socket itself. */
void trace_listen(pid_t thread, int socket)
{
    int process, parent;
    int handle = proc_family(thread, &process, &parent) ? (int)syscall(PIDFD_OPEN, process, 0) : -1;
    if (handle < 0)
        return;
    int copy = (int)syscall(PIDFD_GETFD, handle, socket, 0);
    close(handle);
    if (copy < 0)
        return;
    union address address = {.ended = {0}};
    socklen_t length = sizeof address.local;
    char *name = getsockname(copy, &address.any, &length) == 0 ? name_of(&address) : NULL;
    close(copy);
    if (name)
        g_hash_table_add(own_addresses(), name);
}

static bool is_this_machine(const union address *address)
{
    const struct in6_addr *long_form = &address->inet6.sin6_addr;
    if (!is_inet(address))
        return true;
    if (address->any.sa_family == AF_INET6 && !IN6_IS_ADDR_V4MAPPED(long_form))
        return IN6_IS_ADDR_LOOPBACK(long_form) || IN6_IS_ADDR_UNSPECIFIED(long_form);
    uint32_t number =
        ntohl(address->any.sa_family == AF_INET ? address->inet.sin_addr.s_addr : long_form->s6_addr32[3]);
    return number == INADDR_ANY || number >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET;
}

/* The C library asks for the cache of user names, which is rarely there. */
static bool is_absent_or_harmless(pid_t process, const union address *address)
{
    const char *path = address->local.sun_path;
    g_autofree char *whole = *path == '/' ? g_strdup(path) : g_strdup_printf("/proc/%d/cwd/%s", process, path);
    trace_path(process, AT_FDCWD, path, TRACE_LOOKED);
    return access(whole, F_OK) != 0 || g_str_has_suffix(path, "/nscd/socket") ||
           g_str_has_prefix(path, "/run/systemd/userdb/");
}

void trace_connect(pid_t process, uint64_t place, uint64_t length)
{
    union address address = address_at(process, place, length);
    g_autofree char *name = name_of(&address);
    if (name && !(is_this_machine(&address) && g_hash_table_contains(own_addresses(), name)) &&
        !(is_file(&address) && is_absent_or_harmless(process, &address)))
        trace_log(TRACE_CONNECTED, name);
}
