/* What cargo and Rust's runtime print around the results of a harness: which program runs, and how it died. */
#ifndef READ_FORMATS_CARGO_LOG_H
#define READ_FORMATS_CARGO_LOG_H
#include "read/formats/console.h"
#include "read/programs.h"

extern const struct format format_criterion_text, format_divan, format_gungraun, format_libtest;

struct cargo_log {
    results *process, *file; /* of the current process, and of those before it */
    programs *seen;
    struct series *panicked; /* its cause is on the next line */
    bool has_failure;        /* so that cargo's own report of it tells nothing new */
};

bool cargo_starts_program(const char *line);

/* From "Running benches/all.rs (target/release/deps/codec-0123abcd)". Crates share sources' names; the hash changes. */
const char *cargo_target_of(const char *line);

struct cargo_log cargo_log_start(results *file);

void cargo_log_clear(struct cargo_log *log);

bool cargo_log_end_process(struct cargo_log *log, GError **error);

/* The part of a line that says that the program died, or NULL. */
const char *cargo_death_in(const char *line);

/* `running` is the benchmark that had started, or NULL. */
void cargo_log_death(struct cargo_log *log, const char *death, struct series *running);

/* Whether the line was the message of a panic. */
bool cargo_log_take_cause(struct cargo_log *log, char *line);

/* One cargo bench may run several harnesses, and none of their results may be lost. Leaves the text as it is. */
bool cargo_read_other_harnesses(const struct format *own, const struct input *in, results *out, GError **error);
#endif
