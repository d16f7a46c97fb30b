#include "config/suite.h"

#include <stddef.h>
#include <string.h>

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"
#include "config/values.h"
#include "model/design.h"

#define KEYS_OF_A_COMMAND "command build read each size validate same-output sanitizers profile isolate"
#define KEYS_OF_A_HARNESS "directory targets flags build-flags"
#define LEAVES_ITS_TREE "^/|(^|/)\\.\\.(/|$)"
#define SANITIZERS "address undefined thread memory"
#define OWN_VARIABLES "ROOT SIDE BIN IN D BENCHGATE_OPEN"
enum { MOST_RETRIES = 100, LONGEST_COMMAND_NAME = 200, SHA256_DIGITS = 64 };

enum value_kind { COMMAND, TEXT, FILES, PATHS, WORDS, FLAGS, VARIABLES, SWITCH, CHOICE, DURATION, LAYOUTS, COUNT };

struct key {
    const char *name;
    enum value_kind kind;
    size_t offset;
};

#define IN_RECIPE(field) offsetof(struct recipe, field)
static const struct key recipe_keys[] = {
    {"harness", TEXT, IN_RECIPE(harness)},
    {"directory", TEXT, IN_RECIPE(directory)},
    {"targets", WORDS, IN_RECIPE(targets)},
    {"flags", FLAGS, IN_RECIPE(flags)},
    {"build-flags", FLAGS, IN_RECIPE(build_flags)},
    {"command", COMMAND, IN_RECIPE(command)},
    {"build", COMMAND, IN_RECIPE(build)},
    {"prepare", COMMAND, IN_RECIPE(prepare)},
    {"validate", COMMAND, IN_RECIPE(validate)},
    {"profile", COMMAND, IN_RECIPE(profile)},
    {"service", COMMAND, IN_RECIPE(service)},
    {"ready", COMMAND, IN_RECIPE(ready)},
    {"read", TEXT, IN_RECIPE(read)},
    {"each", TEXT, IN_RECIPE(each)},
    {"size", TEXT, IN_RECIPE(size)},
    {"inputs", PATHS, IN_RECIPE(inputs)},
    {"data", WORDS, IN_RECIPE(data)},
    {"requires", PATHS, IN_RECIPE(requires)},
    {"env", VARIABLES, IN_RECIPE(env)},
    {"same-output", PATHS, IN_RECIPE(same_output)},
    {"sanitizers", WORDS, IN_RECIPE(sanitizers)},
    {"platforms", WORDS, IN_RECIPE(platforms)},
    {"isolate", SWITCH, IN_RECIPE(isolate)},
    {"duet", CHOICE, IN_RECIPE(duet)},
    {"timeout", DURATION, IN_RECIPE(timeout)},
    {"build-timeout", DURATION, IN_RECIPE(build_timeout)},
    {"ready-timeout", DURATION, IN_RECIPE(ready_timeout)},
    {"layouts", LAYOUTS, IN_RECIPE(layouts)},
    {"retries", COUNT, IN_RECIPE(retries)},
    {NULL, TEXT, 0},
};
static const struct key data_keys[] = {
    {"archive", TEXT, offsetof(struct data_set, archive)},
    {"sha256", TEXT, offsetof(struct data_set, sha256)},
    {"strip-prefix", TEXT, offsetof(struct data_set, strip_prefix)},
    {"manifest", FILES, offsetof(struct data_set, manifest)},
    {"platforms", WORDS, offsetof(struct data_set, platforms)},
    {NULL, TEXT, 0},
};
static const struct key suite_keys[] = {
    {"setup", COMMAND, offsetof(suite, setup)},
    {"from-candidate", PATHS, offsetof(suite, from_candidate)},
    {NULL, TEXT, 0},
};

static struct side_settings *add_side(suite *stated, const char *name)
{
    struct side_settings *side = arena_array(stated->memory, struct side_settings, 1);
    side->name = name;
    g_ptr_array_add(stated->sides, side);
    return side;
}

const struct side_settings *suite_side(const suite *stated, size_t index)
{
    return stated->sides->pdata[index];
}

static string_list keep_list(arena *memory, GStrv list)
{
    for (char **item = list; *item; item++)
        arena_adopt(memory, *item);
    return arena_adopt(memory, list);
}

/* Only commands reach a shell; elsewhere ${CC:-gcc} would quietly mean $CC. */
static bool check_expansions(const char *text, GError **error)
{
    return !g_regex_match_simple("\\$\\{\\w+[^\\w}]", text, 0, 0) ||
           refuse(error, "no shell reads this value, so only $NAME and ${NAME} are replaced");
}

static bool check_variable(const char *assignment, GError **error)
{
    g_autofree char *name = g_strndup(assignment, strcspn(assignment, "="));
    if (!g_regex_match_simple("^[A-Za-z_][A-Za-z0-9_]*=", assignment, 0, 0))
        return refuse(error, "\"%s\" is not NAME=VALUE", assignment);
    return !text_is_one_of(name, OWN_VARIABLES) || refuse(error, "benchgate sets $%s itself", name);
}

/* Semicolons part the assignments, and so does a blank before a further NAME=, as in a shell. */
static bool parse_variables(arena *memory, const char *text, string_list *out, GError **error)
{
    static const char boundary[] = "(?:\"[^\"]*\"|'[^']*')(*SKIP)(*FAIL)|\\s*;\\s*|\\s+(?=[A-Za-z_]\\w*=)";
    g_auto(GStrv) parts = g_regex_split_simple(boundary, text, 0, 0);
    g_autoptr(GRegex) padding = g_regex_new("^(\\w+)\\s*=\\s*(?|\"(.*)\"|'(.*)'|(.*))$", 0, 0, NULL);
    g_autoptr(GStrvBuilder) assignments = g_strv_builder_new();
    for (char **part = parts; *part; part++) {
        g_autofree char *assignment = g_regex_replace(padding, *part, -1, 0, "\\1=\\2", 0, NULL);
        if (*assignment && !check_variable(assignment, error))
            return false;
        if (*assignment)
            g_strv_builder_add(assignments, assignment);
    }
    *out = keep_list(memory, g_strv_builder_end(assignments));
    return true;
}

static bool parse_flags(arena *memory, const char *text, string_list *out, GError **error)
{
    GStrv words;
    if (!g_shell_parse_argv(text, NULL, &words, error))
        return false;
    *out = keep_list(memory, words);
    return true;
}

static bool set_field(arena *memory, enum value_kind kind, const struct ini_entry *entry, void *field, GError **error)
{
    if (!entry->value[strspn(entry->value, " ;,")])
        return refuse(error, "the value is empty");
    if (kind != COMMAND && !check_expansions(entry->value, error))
        return false;
    switch (kind) {
    case COMMAND:
        *(const char **)field = entry->verbatim;
        return true;
    case TEXT:
    case FILES:
        *(const char **)field = arena_adopt(memory, kind == FILES ? ini_list_value(entry) : g_strdup(entry->value));
        return true;
    case PATHS:
    case WORDS: {
        g_autofree char *list = ini_list_value(entry);
        *(string_list *)field = keep_list(memory, split_list(list, kind == PATHS ? ";" : ";, \t"));
        return true;
    }
    case FLAGS:
        return parse_flags(memory, entry->verbatim, field, error);
    case VARIABLES:
        return parse_variables(memory, entry->verbatim, field, error);
    case SWITCH:
        return parse_boolean(entry->value, field, error);
    case CHOICE:
        return parse_choice(entry->value, field, error);
    case DURATION:
        return parse_duration(entry->value, field, error);
    case LAYOUTS:
        return parse_count(entry->value, 1, MOST_LAYOUTS, field, error);
    default:
        return parse_count(entry->value, 0, MOST_RETRIES, field, error);
    }
}

static bool read_keys(arena *memory, const struct ini_section *section, const struct key *keys, void *target,
                      GError **error)
{
    for (guint i = 0; i < section->entries->len; i++) {
        const struct ini_entry *entry = section->entries->pdata[i];
        g_autoptr(GString) known = g_string_new(NULL);
        const struct key *key = keys;
        for (; key->name && !g_str_equal(key->name, entry->name); key++)
            g_string_append_printf(known, "%s%s", known->len ? ", " : "", key->name);
        if (!(key->name ? set_field(memory, key->kind, entry, (char *)target + key->offset, error)
                        : refuse(error, "unknown key; the keys are %s", known->str)))
            return ini_blame(section, entry, error);
    }
    return true;
}

static bool read_side_section(suite *stated, const struct ini_section *section, GError **error)
{
    if (!g_regex_match_simple("^[\\w.+-]+$", section->name, G_REGEX_RAW, 0))
        return refuse(error,
                      "a side is [side base], [side candidate], or has another name of letters, digits and . _ + -") ||
               ini_blame(section, NULL, error);
    if (stated->sides->len > MAX_CANDIDATES)
        return refuse(error, "more than the limit of %d candidates", MAX_CANDIDATES) || ini_blame(section, NULL, error);
    const char **variables = arena_array(stated->memory, const char *, section->entries->len + 1);
    struct side_settings *side = text_is_one_of(section->name, "base candidate")
                                     ? stated->sides->pdata[text_is_one_of(section->name, "base") ? BASE : CANDIDATE]
                                     : add_side(stated, section->name);
    side->variables = variables;
    for (guint i = 0; i < section->entries->len; i++) {
        const struct ini_entry *entry = section->entries->pdata[i];
        variables[i] = arena_printf(stated->memory, "%s=%s", entry->key, entry->value);
        if (!check_variable(variables[i], error) || !check_expansions(entry->value, error))
            return ini_blame(section, entry, error);
    }
    return true;
}

static bool check_data_set(const struct data_set *data, GError **error)
{
    if (!data->archive)
        return refuse(error, "archive: is needed, as a path or a URL");
    if (!text_consists_of(data->sha256, HEX_DIGITS) || strlen(data->sha256) != SHA256_DIGITS)
        return refuse(error, "sha256: is needed, as the 64 digits that sha256sum prints for the archive");
    if (data->strip_prefix && g_regex_match_simple(LEAVES_ITS_TREE, data->strip_prefix, 0, 0))
        return refuse(error, "strip-prefix: must be a directory inside the archive");
    return true;
}

static bool check_harness_keys(const struct recipe *recipe, GError **error)
{
    for (guint i = 0; i < recipe->section->entries->len; i++) {
        const char *key = ((const struct ini_entry *)recipe->section->entries->pdata[i])->name;
        if (recipe->harness && text_is_one_of(key, KEYS_OF_A_COMMAND))
            return refuse(error, "%s: cannot go with harness, whose driver builds and runs the benchmarks itself", key);
        if (!recipe->harness && text_is_one_of(key, KEYS_OF_A_HARNESS))
            return refuse(error, "%s: needs harness; with a command, write it into the command", key);
    }
    if (recipe->directory && g_regex_match_simple(LEAVES_ITS_TREE, recipe->directory, 0, 0))
        return refuse(error, "directory: must be a relative path inside the checkout");
    return true;
}

static bool check_recipe(const suite *stated, const struct recipe *recipe, GError **error)
{
    if (!check_harness_keys(recipe, error))
        return false;
    if (!recipe_has_runs(recipe) && !recipe->size)
        return refuse(error, "command: is needed, unless the benchmark names a harness or only has a size");
    if (!recipe->command && (recipe->read || recipe->profile || recipe->same_output || recipe->sanitizers))
        return refuse(error, "command: is needed for read, profile, same-output and sanitizers");
    if (recipe->service && !(recipe->ready && recipe_has_runs(recipe)))
        return refuse(
            error, "service: needs a command to measure, and ready, a command that succeeds once the service answers");
    if (!recipe->service && (recipe->ready || recipe->ready_timeout > 0))
        return refuse(error, "service: is needed for ready and ready-timeout");
    if (recipe->inputs && !*recipe->inputs)
        return refuse(error, "inputs: the value is empty");
    for (string_list glob = recipe->inputs; glob && *glob; glob++)
        if (**glob == '!')
            return refuse(error, "inputs: \"%s\" cannot leave files out; name those that count", *glob);
    for (string_list name = recipe->data; name && *name; name++)
        if (!suite_find_data(stated, *name))
            return refuse(error, "data: there is no [data %s]", *name);
    for (string_list name = recipe->sanitizers; name && *name; name++)
        if (!text_is_one_of(*name, SANITIZERS))
            return refuse(error, "sanitizers: \"%s\" is not one of " SANITIZERS, *name);
    if (recipe->sanitizers && !(recipe->build && strstr(recipe->build, "BIN")))
        return refuse(
            error, "sanitizers: needs a build that writes $BIN, or the instrumented program would be the one measured");
    return true;
}

static bool check_suite(const suite *stated, GError **error)
{
    for (string_list path = stated->from_candidate; path && *path; path++)
        if (g_regex_match_simple("^[/:]|(^|/)\\.\\.(/|$)|^[./*]*$", *path, G_REGEX_RAW, 0))
            return refuse(error,
                          "from-candidate: \"%s\" must be a relative path to a part of the checkout, such as bench",
                          *path);
    return true;
}

static bool read_section(suite *stated, const struct ini_section *section, GError **error)
{
    if (text_is_one_of(section->kind, "benchmark data") && !*section->name)
        return refuse(error, "needs a name, as in [%s NAME]", section->kind) || ini_blame(section, NULL, error);
    if (g_str_equal(section->kind, "benchmark")) {
        struct recipe *recipe = arena_array(stated->memory, struct recipe, 1);
        *recipe = (struct recipe){.section = section, .name = section->name};
        g_ptr_array_add(stated->recipes, recipe);
        return read_keys(stated->memory, section, recipe_keys, recipe, error);
    }
    if (g_str_equal(section->kind, "data")) {
        struct data_set *data = arena_array(stated->memory, struct data_set, 1);
        data->section = section;
        g_ptr_array_add(stated->data_sets, data);
        return read_keys(stated->memory, section, data_keys, data, error) &&
               (check_data_set(data, error) || ini_blame(section, NULL, error));
    }
    if (g_str_equal(section->kind, "side"))
        return read_side_section(stated, section, error);
    return !g_str_equal(section->kind, "suite") || (read_keys(stated->memory, section, suite_keys, stated, error) &&
                                                    (check_suite(stated, error) || ini_blame(section, NULL, error)));
}

suite *suite_from_sections(const GPtrArray *sections, GError **error)
{
    g_autoptr(suite) stated = g_new(suite, 1);
    *stated = (suite){arena_new(), NULL, ".", .recipes = g_ptr_array_new(), g_ptr_array_new(), g_ptr_array_new()};
    add_side(stated, "base");
    add_side(stated, "candidate");
    for (guint i = 0; i < sections->len; i++) {
        const struct ini_section *section = sections->pdata[i];
        stated->file = section->path;
        stated->directory = arena_adopt(stated->memory, g_path_get_dirname(section->path));
        if (!read_section(stated, section, error))
            return NULL;
    }
    /* Sides with names of their own take the place of a candidate that has no section. */
    if (stated->sides->len > 2 && !suite_side(stated, CANDIDATE)->variables)
        g_ptr_array_remove_index(stated->sides, CANDIDATE);
    for (guint i = 0; i < stated->recipes->len; i++) {
        const struct recipe *recipe = stated->recipes->pdata[i];
        if (!check_recipe(stated, recipe, error)) {
            ini_blame(recipe->section, NULL, error);
            return NULL;
        }
    }
    return g_steal_pointer(&stated);
}

void suite_free(suite *stated)
{
    arena_free(stated->memory);
    g_ptr_array_unref(stated->recipes);
    g_ptr_array_unref(stated->data_sets);
    g_ptr_array_unref(stated->sides);
    g_free(stated);
}

void suite_use_command(suite *stated, const char *command, const char *read)
{
    struct recipe *recipe = arena_array(stated->memory, struct recipe, 1);
    const char *name = arena_adopt(stated->memory, text_shorten(g_utf8_make_valid(command, -1), LONGEST_COMMAND_NAME));
    *recipe = (struct recipe){.name = name, .command = command, .read = read};
    g_ptr_array_set_size(stated->recipes, 0);
    g_ptr_array_add(stated->recipes, recipe);
}

void suite_use_commands(suite *stated, const char *base, string_list candidates, const char *read)
{
    suite_use_command(stated, candidates[1] ? base : candidates[0], read);
    ((struct side_settings *)stated->sides->pdata[BASE])->command = base;
    for (guint i = CANDIDATE; i < stated->sides->len || *candidates; i++) {
        struct side_settings *side = i < stated->sides->len
                                         ? stated->sides->pdata[i]
                                         : add_side(stated, arena_printf(stated->memory, "candidate-%u", i));
        side->command = *candidates ? *candidates++ : suite_side(stated, i - 1)->command;
    }
}

const struct data_set *suite_find_data(const suite *stated, const char *name)
{
    for (guint i = 0; i < stated->data_sets->len; i++)
        if (g_str_equal(((const struct data_set *)stated->data_sets->pdata[i])->section->name, name))
            return stated->data_sets->pdata[i];
    return NULL;
}

void suite_add_harness(suite *stated, const char *name, const char *harness, const char *directory)
{
    struct recipe *recipe = arena_array(stated->memory, struct recipe, 1);
    *recipe = (struct recipe){.name = arena_copy(stated->memory, name),
                              .harness = harness,
                              .directory = arena_copy(stated->memory, directory)};
    g_ptr_array_add(stated->recipes, recipe);
}

bool recipe_has_runs(const struct recipe *recipe)
{
    return recipe->command || recipe->harness;
}

bool recipe_reports_rows(const struct recipe *recipe)
{
    return recipe->read || recipe->harness;
}
