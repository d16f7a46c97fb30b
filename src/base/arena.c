#include "base/arena.h"

struct arena {
    GStringChunk *strings;
    GPtrArray *blocks;
    GString *scratch;
};

arena *arena_new(void)
{
    arena *memory = g_new(arena, 1);
    *memory = (arena){g_string_chunk_new(16384), g_ptr_array_new_with_free_func(g_free), g_string_new(NULL)};
    return memory;
}

void arena_free(arena *memory)
{
    g_string_chunk_free(memory->strings);
    g_ptr_array_unref(memory->blocks);
    g_string_free(memory->scratch, TRUE);
    g_free(memory);
}

void *arena_adopt(arena *memory, void *block)
{
    g_ptr_array_add(memory->blocks, block);
    return block;
}

const char *arena_copy(arena *memory, const char *text)
{
    return text ? g_string_chunk_insert(memory->strings, text) : NULL;
}

const char *arena_printf(arena *memory, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_string_vprintf(memory->scratch, format, arguments);
    va_end(arguments);
    return arena_copy(memory, memory->scratch->str);
}
