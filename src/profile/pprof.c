/* What `go tool pprof -raw` prints of a CPU profile: samples that are lists of locations, and then the locations. */
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "profile/profile.h"

#define SAMPLE "^ *([0-9]+) +([0-9]+): ([0-9 ]+)$"
/* A line without a number is the function into which the one above it was inlined. */
#define LOCATION "^ *(?:([0-9]+): 0x\\w+ (?:M=[0-9]+ )?(?:\\[F\\] )?)?(.+?) (\\S+?):([0-9]+)(?::[0-9]+)? s=[0-9]+"

struct frame {
    struct function *function;
    char *file;
    unsigned line;
};

static void frame_clear(void *frame)
{
    g_free(((struct frame *)frame)->file);
}

/* Maps each location's number, as text, to its struct frame, the innermost first. */
static GHashTable *read_locations(char *text, profile *taken)
{
    GHashTable *locations = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    g_autoptr(GRegex) location = g_regex_new(LOCATION, G_REGEX_RAW, 0, NULL);
    GArray *frames = NULL;
    for (const char *line; (line = text_next_line(&text));) {
        g_auto(GStrv) parts = g_regex_split(location, line, 0);
        if (g_strv_length(parts) < 5)
            continue;
        if (*parts[1]) {
            frames = g_array_new(FALSE, FALSE, sizeof(struct frame));
            g_array_set_clear_func(frames, frame_clear);
            g_hash_table_insert(locations, g_strdup(parts[1]), frames);
        }
        if (!frames)
            continue;
        struct frame frame = {profile_function(taken, parts[2]), g_strdup(parts[3]),
                              (unsigned)strtoul(parts[4], NULL, 10)};
        g_array_append_val(frames, frame);
    }
    return locations;
}

static void add_sample(char *numbers, double seconds, GHashTable *locations, profile *taken)
{
    g_autoptr(GPtrArray) stack = g_ptr_array_new();
    g_auto(GStrv) ids = g_strsplit(g_strstrip(numbers), " ", -1);
    for (char **id = ids; *id; id++) {
        const GArray *frames = g_hash_table_lookup(locations, *id);
        for (guint i = 0; frames && i < frames->len; i++) {
            const struct frame *frame = &g_array_index(frames, struct frame, i);
            function_place(frame->function, frame->file, frame->line, stack->len ? 0 : seconds);
            g_ptr_array_add(stack, frame->function);
        }
    }
    if (stack->len > 0)
        profile_add_stack(taken, stack, true, seconds);
}

bool read_pprof(char *text, profile *taken, GError **error)
{
    char *second_part = strstr(text, "\nLocations\n");
    if (!second_part)
        return refuse(error, "pprof printed no locations");
    *second_part = '\0';
    g_autoptr(GHashTable) locations = read_locations(second_part + 1, taken);
    g_autoptr(GRegex) sample = g_regex_new(SAMPLE, G_REGEX_RAW, 0, NULL);
    for (const char *line; (line = text_next_line(&text));) {
        g_auto(GStrv) parts = g_regex_split(sample, line, 0);
        if (g_strv_length(parts) < 4)
            continue;
        double seconds = 1e-9 * g_ascii_strtod(parts[2], NULL);
        taken->cost_of_a_sample = seconds / MAX(1, g_ascii_strtod(parts[1], NULL));
        add_sample(parts[3], seconds, locations, taken);
    }
    return true;
}
