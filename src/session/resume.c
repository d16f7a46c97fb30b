#include "session/resume.h"

#include <string.h>

#include "base/files.h"
#include "base/text.h"
#include "build/content.h"
#include "environment/git.h"
#include "environment/machine.h"
#include "environment/variables.h"
#include "measure/collect.h"
#include "read/directory.h"
#include "read/side.h"

enum { DIGITS_IN_A_PART = 12 };

static void add_part(GString *fingerprint, const GString *facts)
{
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, facts->str, (gssize)facts->len);
    g_string_append_printf(fingerprint, "%s%.*s", fingerprint->len ? "-" : "", DIGITS_IN_A_PART, digest);
}

static void add_fact(GString *facts, const char *text)
{
    g_string_append_printf(facts, "%zu %s\n", text ? strlen(text) : 0, text ? text : "");
}

static void add_facts(GString *facts, string_list texts)
{
    for (; texts && *texts; texts++)
        add_fact(facts, *texts);
}

static char *fingerprint_of_code(built_side *const *all, size_t count)
{
    g_autoptr(GString) facts = g_string_new(NULL);
    for (size_t i = 0; i < count; i++) {
        if (i > 0 && g_str_equal(all[i]->root, all[i - 1]->root))
            continue;
        g_autofree char *commit = git(all[i]->root, NULL, "rev-parse", "--verify", "HEAD", NULL);
        g_autofree char *edits = commit ? git(all[i]->root, NULL, "diff", "--no-ext-diff", "--no-textconv",
                                              "--full-index", "HEAD", "--", NULL)
                                        : NULL;
        add_fact(facts, commit);
        add_fact(facts, edits);
    }
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, facts->str, (gssize)facts->len);
}

/* A program that was built by hand, as in --base ./old, is in no commit. */
static void add_named_programs(GString *facts, const struct build *build)
{
    if (!build_command(build) || build->benchmark->recipe->build || build->side->workspace->suite->setup)
        return;
    g_auto(GStrv) words = g_strsplit_set(build_command(build), " \t\"';&|()", -1);
    for (char **word = words; *word; word++) {
        g_autofree char *path = variables_path(*word, build->environment, build_root(build));
        g_autofree char *digest =
            g_file_test(path, G_FILE_TEST_IS_REGULAR) && g_file_test(path, G_FILE_TEST_IS_EXECUTABLE)
                ? file_sha256(path, NULL)
                : NULL;
        add_fact(facts, digest);
    }
}

/* A file that git does not track can be part of a program. */
static void add_built_programs(GString *facts, const struct batch_side *side)
{
    g_autoptr(places) own = places_of(side->build);
    g_auto(GStrv) words = g_strsplit_set(side->build->site.script, " \t\"';&|()", -1);
    g_autoptr(arena) memory = arena_new();
    for (string_list word =
             words_join(memory, WORDS("$BIN", side->program ? side->program->path : NULL), (string_list)words);
         *word; word++) {
        g_autofree char *path = variables_path(*word, side->build->environment, build_root(side->build));
        g_autofree char *digest = content_is_program(path) ? content_digest(path, own) : NULL;
        add_fact(facts, digest);
    }
}

static char *fingerprint_of(const struct batch *batch, const char *code)
{
    g_autoptr(GString) sources = g_string_new(code), commands = g_string_new(NULL), machine = g_string_new(NULL),
                       programs = g_string_new(NULL);
    for (size_t i = 0; i < batch->side_count; i++) {
        const struct build *build = batch->sides[i].build;
        const suite *stated = build->side->workspace->suite;
        const struct recipe *recipe = build->benchmark->recipe;
        add_named_programs(sources, build);
        add_built_programs(programs, &batch->sides[i]);
        const char *texts[] = {build_command(build),
                               stated->setup,
                               recipe->build,
                               recipe->prepare,
                               recipe->read,
                               g_getenv("CC"),
                               g_getenv("CFLAGS"),
                               build->benchmark->input,
                               recipe->isolate ? "isolated" : NULL};
        for (size_t j = 0; j < G_N_ELEMENTS(texts); j++)
            add_fact(commands, texts[j]);
        add_facts(commands, (const char *[]){recipe->service, recipe->ready, NULL});
        add_facts(commands, stated->from_candidate);
        add_facts(commands, recipe->env);
        add_facts(commands, (const char *[]){recipe->harness, recipe->directory, NULL});
        add_facts(commands, recipe->flags);
        add_facts(commands, recipe->build_flags);
        add_facts(commands, build->side->settings->variables);
        for (string_list name = recipe->data; name && *name; name++)
            add_fact(commands, suite_find_data(stated, *name)->sha256);
    }
    add_fact(machine, machine_identity());
    GString *fingerprint = g_string_new(NULL);
    add_part(fingerprint, sources);
    add_part(fingerprint, commands);
    add_part(fingerprint, machine);
    add_part(fingerprint, programs);
    g_string_append_printf(fingerprint, "-%.*s", DIGITS_IN_A_PART, code);
    return g_string_free(fingerprint, FALSE);
}

static bool check_fingerprint(const struct measurement *measurement, const char *saved, GError **error)
{
    static const char *const parts[] = {"other code (a commit, an edit or a program)", "other commands",
                                        "another machine", "another program"};
    size_t count =
        G_N_ELEMENTS(parts) - (strlen(saved) < strlen(measurement->design.fingerprint)); /* 1.1 saved no last one */
    for (size_t i = 0, at = 0; i < count; i++, at += DIGITS_IN_A_PART + 1)
        if (strlen(saved) <= at || strncmp(saved + at, measurement->design.fingerprint + at, DIGITS_IN_A_PART) != 0)
            return refuse(error, "--resume: the saved rounds of \"%s\" are of %s; leave out --resume to start again",
                          measurement->batch->benchmark->name, parts[i]);
    return true;
}

static bool check_resumable(const results *side, const char *path, GError **error)
{
    if (side->unreadable->len > 0)
        return refuse(error, "--resume: %s: %s", path, (const char *)side->problems->pdata[0]);
    for (guint i = 0; i < side->series->len; i++)
        if (results_at(side, i)->rounds &&
            !(results_at(side, i)->design->fingerprint && results_at(side, i)->design->benchmark))
            return refuse(error, "--resume: %s does not record what it measured, so nothing can be added to it", path);
    return true;
}

sides *resume_load(const char *directory, size_t side_count, GError **error)
{
    g_autoptr(sides) saved = sides_new("", "");
    g_autoptr(GArray) further = further_candidates_in(directory);
    for (size_t i = 0; i < side_count; i++) {
        g_autofree char *part = i == BASE ? g_strdup(BASE_DIRECTORY) : candidate_directory_name(i - CANDIDATE);
        g_autofree char *path = g_build_filename(directory, part, NULL);
        g_autoptr(GError) cause = NULL;
        g_autoptr(results) side = read_side(path, &(struct read_options){0}, &cause);
        if (i == BASE && error_is(cause, ERROR_ABSENT))
            return NULL;
        if (!side || further->len != side_count - 2) {
            error_set(error, ERROR_INVALID, "--resume: %s",
                      side ? "the saved session has another number of sides" : cause->message);
            return NULL;
        }
        if (!check_resumable(side, path, error))
            return NULL;
        if (i > CANDIDATE)
            sides_add_candidate(saved, "");
        if (i == BASE)
            sides_put(&saved->base, g_steal_pointer(&side));
        else
            sides_put_candidate(saved, i - CANDIDATE, g_steal_pointer(&side));
    }
    return g_steal_pointer(&saved);
}

static unsigned last_round(const struct series *series)
{
    unsigned last = series->rounds->len ? g_array_index(series->rounds, guint, series->rounds->len - 1) : 0;
    return series->duet ? MAX(last, last_round(series->duet)) : last;
}

static void drop_last_qualifier(struct series *series)
{
    const char *last = strrchr(series->qualifiers, '\t');
    g_autofree char *rest = g_strndup(series->qualifiers, last ? (size_t)(last - series->qualifiers) : 0);
    series_set_qualifiers(series, rest);
}

static bool resume_measurement(struct measurement *measurement, const sides *saved, GError **error)
{
    for (size_t index = 0; index < measurement->side_count; index++) {
        const results *side = results_of_side(saved, index);
        for (guint i = 0; i < side->series->len; i++) {
            const struct series *series = results_at(side, i);
            if (!series->rounds || !batch_owns(measurement->batch, index, series))
                continue;
            if (!check_fingerprint(measurement, series->design->fingerprint, error))
                return false;
            measurement->is_resumed = measurement->task.is_admitted = true;
            measurement->design.is_relay = series->design->is_relay;
            measurement->wishes.layouts = MAX(1, series->design->layouts);
            measurement->design.session = series->design->session;
            measurement->task.stop = series->design->stop;
            measurement->task.rounds = MAX(measurement->task.rounds, last_round(series));
            struct series *copy = series_copy(series);
            if (qualifies_its_rows(measurement->batch->benchmark))
                drop_last_qualifier(copy);
            results_adopt(measurement->sides[index].measured, copy, NULL);
        }
        if (measurement->batch->benchmark->recipe->read && qualifies_its_rows(measurement->batch->benchmark))
            results_name_the_unnamed(measurement->sides[index].measured, measurement->batch->benchmark->name);
    }
    return true;
}

static bool is_lined_up(const lineup *lined_up, size_t side, const struct series *series)
{
    for (guint i = 0; i < lined_up->batches->len; i++) {
        const struct batch *batch = lined_up->batches->pdata[i];
        /* A failure of a driver's build is no row that a later session could carry on. */
        bool is_its_failure = !series->design && batch->benchmark->recipe->harness &&
                              g_str_has_prefix(series->name, batch->benchmark->name) && series->status == SERIES_FAILED;
        if (is_its_failure || batch_owns(batch, side, series) ||
            (side != CANDIDATE && batch_owns(batch, CANDIDATE, series)) || batch_owns(batch, BASE, series))
            return true;
    }
    return false;
}

static bool check_the_rest(const lineup *lined_up, const sides *saved, const char *code, GError **error)
{
    g_autofree char *ending = g_strdup_printf("-%.*s", DIGITS_IN_A_PART, code);
    const char *left_out = NULL;
    bool is_same_code = false;
    for (guint i = 0; i < saved->candidate->series->len; i++) {
        const struct series *series = results_at(saved->candidate, i);
        is_same_code |=
            series->design && series->design->fingerprint && g_str_has_suffix(series->design->fingerprint, ending);
        if (!is_lined_up(lined_up, CANDIDATE, series))
            left_out = benchmark_of_series(series);
    }
    return !left_out || is_same_code ||
           refuse(error,
                  "--resume: the saved results of \"%s\" may be of other code; leave out --resume to start again",
                  left_out);
}

bool resume_prepare(const lineup *lined_up, built_side *const *all, size_t count, const sides *saved, GError **error)
{
    g_autofree char *code = fingerprint_of_code(all, count);
    for (guint i = 0; i < lined_up->measurements->len; i++) {
        struct measurement *measurement = lined_up->measurements->pdata[i];
        if (!recipe_has_runs(measurement->batch->benchmark->recipe))
            continue;
        g_autofree char *fingerprint = fingerprint_of(measurement->batch, code);
        measurement->design.fingerprint = text_intern(fingerprint);
        if (saved && !resume_measurement(measurement, saved, error))
            return false;
    }
    return !saved || check_the_rest(lined_up, saved, code, error);
}

void resume_carry_over(const lineup *lined_up, const sides *saved, sides *both)
{
    for (size_t index = 0; index <= sides_candidate_count(both); index++) {
        const results *side = results_of_side(saved, index);
        for (guint i = 0; i < side->series->len; i++)
            if (!is_lined_up(lined_up, index, results_at(side, i)))
                results_adopt(results_of_side(both, index), series_copy(results_at(side, i)), NULL);
    }
}
