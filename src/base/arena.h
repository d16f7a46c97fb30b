/* Memory that is freed all at once: a report and everything it points to. */
#ifndef BASE_ARENA_H
#define BASE_ARENA_H
#include <glib.h>

typedef struct arena arena;

arena *arena_new(void);
void arena_free(arena *memory);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(arena, arena_free)

/* An arena for another thread, freed with `memory`. Several threads may branch off at once. */
arena *arena_branch(arena *memory);

/* Takes over a block from g_malloc. */
void *arena_adopt(arena *memory, void *block);
/* Aligned for a double or a pointer. NULL if `count` is 0. */
void *arena_zeroed(arena *memory, size_t count, size_t size);
#define arena_array(memory, type, count) ((type *)arena_zeroed(memory, count, sizeof(type)))

/* NULL stays NULL. */
const char *arena_copy(arena *memory, const char *text);
/* One copy serves all equal texts, since the rows of a report repeat their figures and notes. */
const char *arena_share(arena *memory, const char *text);
/* A short result is shared. */
const char *arena_printf(arena *memory, const char *format, ...) G_GNUC_PRINTF(2, 3);
#endif
