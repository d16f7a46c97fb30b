/* The steps of a build: configure, turn on options until the benchmarks appear, and compile only those. */
#include "base/files.h"
#include "harness/cpp/choose.h"
#include "harness/cpp/stamp.h"

static const struct cpp_tool *const tools[] = {&cpp_cmake, &cpp_meson, NULL};

struct cpp_build {
    const struct cpp_harness *harness;
    const struct cpp_tool *const *tool; /* in `tools` */
    struct cpp_tree tree;
    bool is_reused;             /* so a failure may be the fault of what an earlier build left */
    string_list changes;        /* the -D flags given since the first configuration. */
    struct cpp_target *targets; /* those to compile; ends with one that has no name */
};

static bool configured(struct site *site, const struct step_outcome *outcome, void *subject, GError **error);

static void queue_configuration(struct cpp_build *build, struct command_line line)
{
    struct site *site = build->tree.site;
    const char *advice = arena_printf(site->memory,
                                      "install what the project needs (the harness is Debian's %s), or set its "
                                      "options with the key build-flags",
                                      build->harness->package);
    site_queue(site, (struct step){(*build->tool)->name, line, configured, build, build->is_reused, advice});
}

static bool configure(struct cpp_build *build, enum tree_state state, GError **error)
{
    const struct cpp_tool *tool = *build->tool;
    const struct cpp_tree *tree = &build->tree;
    struct command_line line = {0};
    build->is_reused = state != TREE_UNUSABLE;
    build->changes = NULL;
    if (state == TREE_CURRENT) {
        line.words = tool->reconfiguration(tree);
    } else {
        tree_remove(build->is_reused ? arena_printf(tree->site->memory, "%s/%s", tree->build, tool->cache)
                                     : tree->build);
        if (!tool->first_configuration(tree, &line, error))
            return false;
    }
    queue_configuration(build, line);
    return true;
}

static bool has_build_file(struct site *site, const struct cpp_tool *tool)
{
    return g_file_test(arena_printf(site->memory, "%s/%s", site->directory, tool->build_file), G_FILE_TEST_IS_REGULAR);
}

/* A project may have the files of both tools, and benchmarks in only one. Another tool need not be installed. */
static bool try_tools_from(struct cpp_build *build, const struct cpp_tool *const *first, GError **error)
{
    struct site *site = build->tree.site;
    for (build->tool = first; *build->tool; build->tool++)
        if (has_build_file(site, *build->tool) && (*build->tool)->check(site, NULL)) {
            build->tree = cpp_tree_named(site, (*build->tool)->name);
            return configure(build, cpp_stamp_take(&build->tree), error);
        }
    for (const struct cpp_tool *const *tool = first; first == tools && *tool; tool++)
        if (has_build_file(site, *tool))
            return (*tool)->check(site, error);
    return true;
}

struct compiled_program {
    const struct cpp_harness *harness;
    struct program *program;
};

static bool compiled_one(struct site *site, const struct step_outcome *outcome, void *subject,
                         G_GNUC_UNUSED GError **error)
{
    const struct compiled_program *compiled = subject;
    compiled->program->failure = arena_copy(site->memory, outcome->failure);
    if (!outcome->failure)
        compiled->harness->list(site, compiled->program);
    return true;
}

static struct step compiling_step(const struct cpp_build *build, string_list names,
                                  bool (*then)(struct site *, const struct step_outcome *, void *, GError **),
                                  void *subject)
{
    string_list words = words_join(build->tree.site->memory, (*build->tool)->compilation(&build->tree), names);
    return (struct step){"the build", {.words = words}, then, subject, .may_fail = true};
}

static bool compiled_all(struct site *site, const struct step_outcome *outcome, void *subject, GError **error)
{
    struct cpp_build *build = subject;
    if (outcome->failure && build->is_reused)
        return configure(build, TREE_UNUSABLE, error);
    for (const struct cpp_target *target = build->targets; target->name; target++) {
        struct compiled_program *compiled = arena_array(site->memory, struct compiled_program, 1);
        *compiled = (struct compiled_program){build->harness, site_add_program(site, target->name, target->executable)};
        compiled->program->link = compiling_step(build, WORDS(target->name), NULL, NULL).command;
        if (outcome->failure && build->targets[1].name)
            site_queue(site, compiling_step(build, WORDS(target->name), compiled_one, compiled));
        else
            compiled_one(site, outcome, compiled, error);
    }
    return true;
}

/* All at once, so that they compile in parallel. */
static void compile(struct cpp_build *build, const GPtrArray *targets)
{
    struct site *site = build->tree.site;
    const char **names = arena_array(site->memory, const char *, targets->len + 1);
    build->targets = arena_array(site->memory, struct cpp_target, targets->len + 1);
    for (guint i = 0; i < targets->len; i++) {
        build->targets[i] = *(struct cpp_target *)targets->pdata[i];
        names[i] = build->targets[i].name;
    }
    site_queue(site, compiling_step(build, names, compiled_all, build));
}

static void queue_changes(struct cpp_build *build)
{
    const struct cpp_tool *tool = *build->tool;
    struct site *site = build->tree.site;
    string_list words = tool->reconfiguration(&build->tree);
    if (tool->option_setter)
        site_queue(
            site, (struct step){tool->name, .command.words = words_join(site->memory, tool->option_setter(&build->tree),
                                                                        build->changes)});
    else
        words = words_join(site->memory, words, build->changes);
    queue_configuration(build, (struct command_line){.words = words});
}

/* One option may bring others to light, so this can happen several times. */
static bool reconfigure_if_needed(struct cpp_build *build, const struct cpp_model *model, bool has_targets)
{
    arena *memory = build->tree.site->memory;
    g_autoptr(GPtrArray) flags = g_ptr_array_new();
    for (string_list flag = build->changes; flag && *flag; flag++)
        g_ptr_array_add(flags, (char *)*flag);
    guint given = flags->len;
    cpp_choose_switches(&build->tree, model, false, flags);
    if (flags->len == given && !has_targets)
        cpp_choose_switches(&build->tree, model, true, flags);
    for (guint i = 0; i < model->corrections->len; i++)
        if (!g_ptr_array_find_with_equal_func(flags, model->corrections->pdata[i], g_str_equal, NULL))
            g_ptr_array_add(flags, model->corrections->pdata[i]);
    if (flags->len == given)
        return false;
    g_ptr_array_add(flags, NULL);
    build->changes = words_join(memory, (string_list)flags->pdata);
    queue_changes(build);
    return true;
}

static bool described(G_GNUC_UNUSED struct site *site, const struct step_outcome *outcome, void *subject,
                      GError **error)
{
    struct cpp_build *build = subject;
    g_autoptr(GHashTable) all_targets = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) switches = g_ptr_array_new(), corrections = g_ptr_array_new(), files = g_ptr_array_new();
    struct cpp_model model = {all_targets, switches, corrections, files};
    if (!(*build->tool)->describe(&build->tree, outcome->output, &model, error))
        return false;
    g_autoptr(GPtrArray) targets = cpp_choose_targets(&build->tree, &model, build->harness);
    if (reconfigure_if_needed(build, &model, targets->len > 0))
        return true;
    if (!cpp_stamp_write(&build->tree, files, error))
        return false;
    if (targets->len == 0)
        return try_tools_from(build, build->tool + 1, error);
    compile(build, targets);
    return true;
}

static bool configured(struct site *site, const struct step_outcome *outcome, void *subject, GError **error)
{
    struct cpp_build *build = subject;
    if (outcome->failure)
        return configure(build, TREE_UNUSABLE, error);
    if (!(*build->tool)->inquiry)
        return described(site, outcome, build, error);
    string_list words = (*build->tool)->inquiry(&build->tree);
    site_queue(site, (struct step){words[0], {.words = words}, described, .subject = build});
    return true;
}

bool cpp_build(struct site *site, const struct cpp_harness *harness, GError **error)
{
    struct cpp_build *build = arena_array(site->memory, struct cpp_build, 1);
    *build = (struct cpp_build){harness, .tree.site = site};
    return try_tools_from(build, tools, error);
}
