#include "harness/scripted.h"

#include <glib/gstdio.h>

#include "base/error.h"
#include "base/files.h"
#include "base/json.h"
#include "base/text.h"

struct scripted *scripted_create(struct site *site, const char *name, string_list assets, GError **error)
{
    for (string_list asset = assets; *asset; asset++)
        if (!site_write_asset(site, *asset, error))
            return NULL;
    const char *scratch = arena_printf(site->memory, "%s/scratch", site->work);
    tree_remove(scratch);
    if (!directory_create(scratch, error))
        return NULL;
    struct scripted *scripted = arena_array(site->memory, struct scripted, 1);
    *scripted = (struct scripted){.name = name, .script = assets[0]};
    site->state = scripted;
    return scripted;
}

static json_t *json_from_words(string_list words)
{
    return json_from_texts(words, words ? g_strv_length((char **)words) : 0);
}

static struct command_line command_for(arena *memory, const struct site *site, const char *script, const char *purpose,
                                       const struct run_request *request)
{
    const struct scripted *scripted = site->state;
    const struct recipe *recipe = site->recipe;
    g_autoptr(json_t) fields =
        json_pack("{ss sf sI so so so so so}", "purpose", purpose, "seconds", request->seconds, "iterations",
                  (json_int_t)request->iterations, "output", json_from_text(request->output), "home",
                  json_from_text(site->home), "targets", json_from_words(recipe->targets), "flags",
                  json_from_words(recipe->flags), "build_flags", json_from_words(recipe->build_flags));
    g_autofree char *text = json_to_text(fields);
    return (struct command_line){
        .words =
            words_join(memory, WORDS(scripted->interpreter, arena_printf(memory, "%s/%s", site->work, script), text)),
        .variables =
            words_join(memory, scripted->variables, WORDS(arena_printf(memory, "TMPDIR=%s", request->output)))};
}

struct command_line scripted_build_command(struct site *site, const char *script, const char *purpose)
{
    const struct run_request request = {.output = arena_printf(site->memory, "%s/scratch", site->work)};
    return command_for(site->memory, site, script, purpose, &request);
}

const char *scripted_answer(struct site *site, const char *output, const char *label)
{
    g_auto(GStrv) lines = g_strsplit(output, "\n", -1);
    for (char **line = lines; *line; line++)
        if (text_after(*line, label))
            return arena_copy(site->memory, text_after(*line, label));
    return NULL;
}

bool scripted_check_tools(struct site *site, const char *output, GError **error)
{
    const char *objection = scripted_answer(site, output, "toolchain: ");
    if (objection)
        error_set(error, ERROR_TOOLCHAIN, "%s", objection);
    return !objection;
}

static const char *listing_path(struct site *site)
{
    return arena_printf(site->memory, "%s/listing.json", site->work);
}

static void add_program(struct site *site, const json_t *rows)
{
    const struct scripted *scripted = site->state;
    struct program *program = site_add_program(site, scripted->name, site->directory);
    program->slow_to_start = true;
    program->takes_iterations = scripted->takes_iterations;
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const char *name = json_string_value(json_array_get(rows, i));
        if (name)
            site_add_row(site, program, name, name);
    }
}

/* A listing that was written stands, even if a row then failed or crashed. The runs will show that. */
static bool add_programs(struct site *site, const struct step_outcome *outcome, G_GNUC_UNUSED void *unused,
                         GError **error)
{
    g_autoptr(json_t) listing = json_load_file(listing_path(site), 0, NULL);
    if (!listing)
        return refuse(error, "%s", outcome->failure ? outcome->failure : "the harness did not list its benchmarks");
    if (json_array_size(json_at(listing, "rows")) > 0)
        add_program(site, json_at(listing, "rows"));
    const char *file;
    json_t *failure;
    json_object_foreach (json_at(listing, "broken"), file, failure)
        site_add_program(site, file, file)->failure = arena_copy(site->memory, json_string_value(failure));
    return true;
}

void scripted_queue_listing(struct site *site, string_list variables)
{
    const struct scripted *scripted = site->state;
    struct command_line command = scripted_build_command(site, scripted->script, "list");
    command.variables = words_join(site->memory, command.variables, variables);
    g_unlink(listing_path(site));
    site_queue(site, (struct step){"listing the benchmarks", command, add_programs, .may_fail = true});
}

struct command_line scripted_run_command(arena *memory, const struct site *site, const struct run_request *request,
                                         string_list variables)
{
    static const char *const purposes[] = {[PURPOSE_REHEARSE] = "rehearse",
                                           [PURPOSE_TIME] = "time",
                                           [PURPOSE_COUNT] = "count",
                                           [PURPOSE_PROFILE] = "profile"};
    const struct scripted *scripted = site->state;
    const char **rows = arena_array(memory, const char *, request->rows->len + 1);
    for (guint i = 0; i < request->rows->len; i++)
        rows[i] = ((const struct row *)request->rows->pdata[i])->id;
    struct command_line command = command_for(memory, site, scripted->script, purposes[request->purpose], request);
    command.words = words_join(memory, command.words, rows);
    command.variables = words_join(memory, command.variables, variables);
    command.results = arena_printf(memory, "%s/results.json", request->output);
    return command;
}
