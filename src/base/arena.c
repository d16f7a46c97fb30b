#include "base/arena.h"

enum { PAGE_BYTES = 32768, LARGEST_SHARED_BLOCK = PAGE_BYTES / 16, USUAL_TEXT_BYTES = 256 };

struct arena {
    GStringChunk *strings;
    GPtrArray *blocks, *branches;
    char *unused; /* the rest of the page that small arrays are cut from */
    size_t unused_bytes;
};

arena *arena_new(void)
{
    arena *memory = g_new(arena, 1);
    *memory = (arena){g_string_chunk_new(16384), g_ptr_array_new_with_free_func(g_free),
                      .branches = g_ptr_array_new_with_free_func((GDestroyNotify)arena_free)};
    return memory;
}

void arena_free(arena *memory)
{
    g_string_chunk_free(memory->strings);
    g_ptr_array_unref(memory->blocks);
    g_ptr_array_unref(memory->branches);
    g_free(memory);
}

arena *arena_branch(arena *memory)
{
    static GMutex lock;
    arena *branch = arena_new();
    g_mutex_lock(&lock);
    g_ptr_array_add(memory->branches, branch);
    g_mutex_unlock(&lock);
    return branch;
}

void *arena_adopt(arena *memory, void *block)
{
    g_ptr_array_add(memory->blocks, block);
    return block;
}

void *arena_zeroed(arena *memory, size_t count, size_t size)
{
    if (count == 0 || count > LARGEST_SHARED_BLOCK / size)
        return arena_adopt(memory, g_malloc0_n(count, size));
    size_t bytes = (count * size + sizeof(double) - 1) / sizeof(double) * sizeof(double);
    if (bytes > memory->unused_bytes) {
        memory->unused = arena_adopt(memory, g_malloc0(PAGE_BYTES));
        memory->unused_bytes = PAGE_BYTES;
    }
    void *block = memory->unused;
    memory->unused += bytes;
    memory->unused_bytes -= bytes;
    return block;
}

const char *arena_copy(arena *memory, const char *text)
{
    return text ? g_string_chunk_insert(memory->strings, text) : NULL;
}

const char *arena_share(arena *memory, const char *text)
{
    return g_string_chunk_insert_const(memory->strings, text);
}

const char *arena_printf(arena *memory, const char *format, ...)
{
    char usual[USUAL_TEXT_BYTES];
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)g_vsnprintf(usual, sizeof usual, format, arguments);
    va_end(arguments);
    if (length < sizeof usual)
        return arena_share(memory, usual);
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return arena_adopt(memory, text);
}
