#include "process/footprint.h"

#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "base/home.h"
#include "base/limits.h"
#include "process/trace_log.h"

#define TRACER "benchgate-trace"

footprint *footprint_new(void)
{
    footprint *print = g_new(footprint, 1);
    *print = (footprint){.paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    return print;
}

void footprint_free(footprint *print)
{
    g_hash_table_unref(print->paths);
    g_free(print->exclusive);
    g_free(print->connection);
    g_free(print->broken_pipeline);
    g_free(print->incomplete);
    g_free(print);
}

const char *const *footprint_wrapper(arena *memory, const char *log)
{
    const char **words = arena_array(memory, const char *, 3);
    words[0] = arena_adopt(memory, companion_program(TRACER));
    words[1] = arena_copy(memory, log);
    return words[0] ? words : NULL;
}

unsigned footprint_uses(const footprint *print, const char *path)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(print->paths, path));
}

void footprint_add(footprint *print, const char *path, enum use use)
{
    unsigned before = footprint_uses(print, path);
    bool replaces_it_unread = use == USE_WRITTEN && !(before & (USE_READ | USE_LISTED));
    if (replaces_it_unread || !(before & USE_WRITTEN))
        g_hash_table_insert(print->paths, g_strdup(path), GUINT_TO_POINTER(replaces_it_unread ? use : before | use));
}

static void keep_first(char **reason, const char *start, const char *text)
{
    if (!*reason)
        *reason = g_strconcat(start, text, NULL);
}

static void add_record(footprint *print, enum trace_record kind, const char *text)
{
    static const char path_records[] = {TRACE_MISSING, TRACE_LOOKED, TRACE_READ, TRACE_LISTED, TRACE_WRITTEN};
    const char *place = memchr(path_records, (int)kind, sizeof path_records);
    if (place)
        footprint_add(print, text, 1U << (place - path_records));
    if (kind == TRACE_EXCLUSIVE)
        keep_first(&print->exclusive, "", text);
    if (kind == TRACE_CONNECTED)
        keep_first(&print->connection, "", text);
    if (kind == TRACE_CONNECTED || kind == TRACE_INCOMPLETE)
        keep_first(&print->incomplete, kind == TRACE_CONNECTED ? "talks to another process on " : "", text);
    if (kind == TRACE_BROKEN_PIPELINE)
        keep_first(&print->broken_pipeline, "", text);
    if (kind == TRACE_END)
        print->tracer_seconds += g_ascii_strtod(text, NULL);
    print->was_disturbed |= kind == TRACE_DISTURBED;
    print->was_refused |= kind == TRACE_REFUSED;
}

void footprint_add_log(footprint *print, const char *log)
{
    g_autoptr(GString) bytes = file_read(log, MAX_FILE_BYTES, true, NULL);
    unlink(log);
    char last = 0;
    for (size_t at = 0; bytes && at < bytes->len; at += strlen(bytes->str + at) + 1)
        if ((last = bytes->str[at]))
            add_record(print, (enum trace_record)last, bytes->str + at + 1);
    if (last != TRACE_END)
        keep_first(&print->incomplete, "", "could not be traced to its end");
}
