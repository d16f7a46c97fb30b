/* One run's profile: call stacks and what each cost, whichever profiler made it. */
#ifndef PROFILE_PROFILE_H
#define PROFILE_PROFILE_H
#include <glib.h>
#include <stdbool.h>

struct function {
    char *name;
    char *file; /* or NULL */
    unsigned line;
    double cost_of_line; /* so that the costliest line stands */
};

struct stack {
    guint first, depth; /* in `frames`, the outermost caller first */
    double cost;
};

typedef struct profile {
    GPtrArray *functions;
    GHashTable *by_name;
    GPtrArray *frames; /* struct function, borrowed */
    GArray *stacks;
    double total;
    double cost_of_a_sample; /* 0 if the costs are exact */
} profile;

profile *profile_new(void);
void profile_free(profile *taken);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(profile, profile_free)

/* Finds or adds it. */
struct function *profile_function(profile *taken, const char *name);
/* `frames` holds struct function. Returns the stack's index. */
guint profile_add_stack(profile *taken, const GPtrArray *frames, bool innermost_first, double cost);
void profile_add_cost(profile *taken, guint stack, double cost);
void function_place(struct function *function, const char *file, unsigned line, double cost);

/* Each reader cuts `text` up in place, and adds to the profile. */
bool read_callgrind(char *text, profile *taken, GError **error);
/* Lines of "a;b;c 12". */
bool read_folded(char *text, profile *taken, GError **error);
/* What go tool pprof -raw prints. */
bool read_pprof(char *text, profile *taken, GError **error);
/* What perf script -F period,ip,sym,dso prints. */
bool read_perf_script(char *text, profile *taken, GError **error);
#endif
