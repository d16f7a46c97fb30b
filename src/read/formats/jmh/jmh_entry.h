/* One benchmark of JMH's console text, gathered as an entry of its JSON so that both read alike. */
#ifndef READ_FORMATS_JMH_ENTRY_H
#define READ_FORMATS_JMH_ENTRY_H
#include <math.h>

#include "read/formats/console.h"

extern const struct format format_jmh;

struct jmh_score {
    struct decimal number; /* NAN if it is not one */
    bool is_rough;         /* too small for three decimals, so only its power of ten is printed; the number is 0 */
    const char *unit;      /* interned */
};

struct jmh_entry {
    json_t *json; /* NULL if none is open */
    double tick;
    const char *failure;
};

GStrv jmh_words(const char *text);

/* From "[count] score [± error] unit". The decimal mark follows the locale, and any encoding may have spoilt the signs.
 */
bool jmh_scan_score(const char *text, struct jmh_score *out);

/* Whether a benchmark's own score can have this unit. Early releases print a single shot's without "/op". */
bool jmh_unit_fits(const struct jmh_entry *entry, const char *unit);

void jmh_entry_open(struct jmh_entry *entry, const char *name, const char *mode);

/* `label` is NULL for the benchmark's own score. `fork` counts from 1, and is 0 for the mean of all forks. */
void jmh_entry_add(struct jmh_entry *entry, const char *label, size_t fork, struct jmh_score score);

bool jmh_entry_close(struct jmh_entry *entry, const struct input *in, results *out, GError **error);
#endif
