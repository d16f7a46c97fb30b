#include "build/stand_in.h"

#include <stdio.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/files.h"

/* Its stdin ends when benchgate does. */
#define GUARD "read -r _; [ ! -e \"$1\" ] || mv -f \"$1\" \"$2\""

struct stand_in {
    char *path, *hidden;
    bool is_hidden;
    GPid guard;
    int lifeline;
};

stand_in *stand_in_new(const char *path)
{
    g_autofree char *directory = g_path_get_dirname(path), *name = g_path_get_basename(path);
    stand_in *place = g_new(stand_in, 1);
    *place = (stand_in){g_strdup(path), .hidden = g_strdup_printf("%s/.%s.before-benchgate", directory, name)};
    return place;
}

static void leave_the_session(G_GNUC_UNUSED void *unused)
{
    setsid();
}

static bool hide(stand_in *place)
{
    const char *words[] = {"/bin/sh", "-c", GUARD, "sh", place->hidden, place->path, NULL};
    if (!place->guard)
        g_spawn_async_with_pipes(NULL, (char **)words, (char **)(const char *[]){"PATH=/usr/bin:/bin", NULL},
                                 G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_CLOEXEC_PIPES | G_SPAWN_STDOUT_TO_DEV_NULL |
                                     G_SPAWN_STDERR_TO_DEV_NULL,
                                 leave_the_session, NULL, &place->guard, &place->lifeline, NULL, NULL, NULL);
    place->is_hidden = place->is_hidden || (place->guard && rename(place->path, place->hidden) == 0);
    return place->is_hidden;
}

bool stand_in_put(stand_in *place, const char *source)
{
    if (!hide(place))
        return false;
    unlink(place->path);
    return !source || file_link_or_copy(source, place->path);
}

void stand_in_restore(stand_in *place)
{
    if (!place->is_hidden)
        return;
    unlink(place->path); /* rename would do nothing if both were names of one file */
    place->is_hidden = rename(place->hidden, place->path) != 0;
}

void stand_in_free(stand_in *place)
{
    stand_in_restore(place);
    if (place->guard) {
        close(place->lifeline);
        waitpid(place->guard, NULL, 0);
    }
    g_free(place->path);
    g_free(place->hidden);
    g_free(place);
}
