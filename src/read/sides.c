#include "read/sides.h"

#include "base/limits.h"
#include "base/parallel.h"
#include "base/text.h"
#include "read/expansion.h"
#include "read/side.h"
#include <sys/stat.h>

bool read_into(results **side, const char *path, const struct read_options *options, GError **error)
{
    results *found = read_side(path, options, error);
    if (found)
        sides_put(side, found);
    return found != NULL;
}

bool sides_do_without_base(sides *both, const GError *cause, bool is_allowed, GError **error)
{
    bool is_absent = error_is(cause, ERROR_ABSENT);
    both->base_is_absent = is_absent && is_allowed;
    return both->base_is_absent ||
           refuse(error, "%s%s", cause->message,
                  is_absent ? "; if there may be no baseline yet, add --allow-missing-baseline" : "");
}

static bool check_candidate_count(size_t count, GError **error)
{
    return count <= MAX_CANDIDATES ||
           refuse(error, "%zu candidates are more than the limit of %d", count, MAX_CANDIDATES);
}

static bool check_stdin_is_read_once(const char *const *paths, size_t count, GError **error)
{
    size_t readers = 0;
    for (size_t i = 0; i < count; i++)
        readers += g_str_equal(paths[i], "-");
    return readers <= 1 || refuse(error, "only one side can come from stdin");
}

static void read_candidates(sides *both, const struct read_options *options, GError **error)
{
    for (size_t i = 0; i < sides_candidate_count(both); i++) {
        results *found = read_side(sides_candidate_label(both, i), options, error);
        if (!found)
            return;
        sides_put_candidate(both, i, found);
    }
}

enum { THE_CANDIDATES, THE_BASE, READING_JOBS };

struct reading {
    sides *both;
    const char *base_path;
    const struct read_options *options;
    GError *errors[READING_JOBS];
};

static void do_reading_jobs(size_t start, size_t end, void *state)
{
    struct reading *reading = state;
    for (size_t job = start; job < end; job++)
        if (job == THE_BASE)
            read_into(&reading->both->base, reading->base_path, reading->options, &reading->errors[job]);
        else
            read_candidates(reading->both, reading->options, &reading->errors[job]);
}

/* A file's whole text is held while it is read, and several large ones at once would be most of the peak. */
static bool is_large_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && (size_t)status.st_size > 32 * MIB;
}

sides *read_paths(const char *const *paths, size_t count, const struct read_options *options, bool base_may_be_absent,
                  GError **error)
{
    g_autoptr(sides) both = sides_new(paths[0], paths[1]);
    if (!check_for_expanded_globs(paths, count, both->warnings, error) || !check_candidate_count(count - 1, error) ||
        !check_stdin_is_read_once(paths, count, error))
        return NULL;
    for (size_t i = 2; i < count; i++)
        sides_add_candidate(both, paths[i]);
    /* Reading is most of a comparison's time, and the sides are independent. */
    struct reading reading = {both, paths[0], .options = options};
    if (is_large_file(paths[0]))
        do_reading_jobs(0, READING_JOBS, &reading);
    else
        parallel_jobs(READING_JOBS, do_reading_jobs, &reading);

    g_autoptr(GError) base_error = reading.errors[THE_BASE], candidate_error = reading.errors[THE_CANDIDATES];
    if (base_error && !sides_do_without_base(both, base_error, base_may_be_absent, error))
        return NULL;
    bool is_whole = !candidate_error || refuse(error, "%s", candidate_error->message);
    for (size_t i = 1; is_whole && i < count; i++)
        is_whole = side_check_skipped(both->base, sides_candidate(both, i - 1), paths[0], false, error) &&
                   side_check_skipped(sides_candidate(both, i - 1), both->base, paths[i], false, error);
    return is_whole ? g_steal_pointer(&both) : NULL;
}

/* 0 unless every series belongs to a side. */
static size_t candidates_in(const results *whole)
{
    unsigned last = ROLE_CANDIDATE;
    for (guint i = 0; i < whole->series->len; i++) {
        if (results_at(whole, i)->role == ROLE_NONE)
            return 0;
        last = MAX(last, results_at(whole, i)->role);
    }
    return whole->series->len ? last - ROLE_BASE : 0;
}

/* The path is the same for all, so only their commands tell them apart. */
static void label_by_first_benchmark(sides *both)
{
    if (both->base->series->len > 0)
        text_replace(&both->base_label, results_at(both->base, 0)->name);
    for (size_t i = 0; i < sides_candidate_count(both); i++)
        if (sides_candidate(both, i)->series->len > 0)
            sides_label_candidate(both, i, results_at(sides_candidate(both, i), 0)->name);
}

sides *read_one_path(const char *path, const struct read_options *options, GError **error)
{
    g_autoptr(results) whole = read_side(path, options, error);
    if (!whole)
        return NULL;
    size_t count = candidates_in(whole);
    if (count == 0) {
        error_set(error, ERROR_INVALID,
                  "%s: does not hold two sides (baseline/ and candidate/, one hyperfine command for each side, or a "
                  "table's two value columns); give a base and a candidate",
                  path);
        return NULL;
    }
    if (!check_candidate_count(count, error)) {
        g_prefix_error(error, "%s: ", path);
        return NULL;
    }
    g_autoptr(sides) both = sides_new(path, path);
    while (sides_candidate_count(both) < count)
        sides_add_candidate(both, path);
    g_autoptr(GPtrArray) taken = results_take_series(whole);
    bool joined = true;
    for (guint i = 0; i < taken->len; i++) {
        struct series *series = taken->pdata[i];
        results *side = series->role == ROLE_BASE ? both->base : sides_candidate(both, series->role - ROLE_CANDIDATE);
        series_set_qualifiers(series, "");
        joined &= results_adopt(side, series, joined ? error : NULL);
    }
    if (count > 1)
        label_by_first_benchmark(both);
    return joined ? g_steal_pointer(&both) : NULL;
}
