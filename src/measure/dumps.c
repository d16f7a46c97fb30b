#include "measure/dumps.h"

#include <glib.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/inotify.h>
#include <unistd.h>

static GMutex lock;
static GHashTable *directories; /* by their watches */
static int notifier;

static void rename_dump(const struct inotify_event *event)
{
    static unsigned serial;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&lock);
    const char *directory = g_hash_table_lookup(directories, GINT_TO_POINTER(event->wd));
    if (!directory || event->len == 0 || !strchr(event->name, '.'))
        return;
    g_autofree char *path = g_build_filename(directory, event->name, NULL);
    g_autofree char *kept = g_strdup_printf("%s/0.%u", directory, ++serial);
    rename(path, kept);
}

static void *follow(G_GNUC_UNUSED void *unused)
{
    _Alignas(struct inotify_event) char events[sizeof(struct inotify_event) + NAME_MAX + 1];
    for (ssize_t count; (count = read(notifier, events, sizeof events)) != 0;)
        for (ssize_t at = 0; at < count;) {
            const struct inotify_event *event = (const void *)(events + at);
            rename_dump(event);
            at += (ssize_t)(sizeof *event + event->len);
        }
    return NULL;
}

void dumps_watch(const char *directory)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&lock);
    if (!directories) {
        directories = g_hash_table_new_full(NULL, NULL, NULL, g_free);
        if ((notifier = inotify_init1(IN_CLOEXEC)) >= 0)
            g_thread_unref(g_thread_new("dumps", follow, NULL));
    }
    g_hash_table_insert(directories, GINT_TO_POINTER(inotify_add_watch(notifier, directory, IN_CLOSE_WRITE)),
                        g_strdup(directory));
}

static gboolean forget_if_it_is(void *watch, void *directory, void *wanted)
{
    if (!g_str_equal(directory, wanted))
        return FALSE;
    inotify_rm_watch(notifier, GPOINTER_TO_INT(watch));
    return TRUE;
}

void dumps_stop_watching(const char *directory)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&lock);
    g_hash_table_foreach_remove(directories, forget_if_it_is, (char *)directory);
}
