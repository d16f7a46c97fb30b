/* Memory that is freed all at once: a report and everything it points to. */
#ifndef BASE_ARENA_H
#define BASE_ARENA_H
#include <glib.h>

typedef struct arena arena;

arena *arena_new(void);
void arena_free(arena *memory);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(arena, arena_free)

/* Takes over a block from g_malloc. */
void *arena_adopt(arena *memory, void *block);
#define arena_array(memory, type, count) ((type *)arena_adopt(memory, g_new0(type, count)))

/* NULL stays NULL. */
const char *arena_copy(arena *memory, const char *text);
const char *arena_printf(arena *memory, const char *format, ...) G_GNUC_PRINTF(2, 3);
#endif
