#include "build/cache_key.h"

#include <string.h>

#include "base/files.h"
#include "base/text.h"
#include "build/inputs.h"
#include "config/values.h"
#include "environment/variables.h"
#include "process/process.h"

/* Toolchains read these without the command naming them. */
#define IMPLICIT_VARIABLES                                                                                             \
    "$CC $CFLAGS $CPPFLAGS $CXXFLAGS $LDFLAGS $CPATH $C_INCLUDE_PATH $CPLUS_INCLUDE_PATH $LIBRARY_PATH "               \
    "$COMPILER_PATH $GCC_EXEC_PREFIX $RUSTFLAGS $GOFLAGS"
/* Beside compilers, the programs that are known to read only what they are told to. Any other, such as an
 * interpreter or make, may read the checkout unasked. */
#define PLAIN_TOOLS "ccache sccache as ld ar strip objcopy cat cp mv rm chmod mkdir touch echo printf true test"
/* With these a compiler reads this CPU, or a profile in the working directory. */
#define OPAQUE_WORDS "native -fprofile-use -fprofile-instr-use"
#define PROGRAM_FROM_DATA "(^|[;&|(\\n])\\s*\"?\\$\\{?(D|IN)\\b"
/* Words that only a shell can work out: $(...), ${NAME%...}, and the command's own variables. */
#define COMPUTED_WORD "\\$\\(|\\$\\{\\w+[^\\w}]|\\b(\\w+)(=| in ).*\\$\\{?\\1\\b"
#define WORD_BREAKS " \t\n;&|<>()\"'=,:"
/* A rebuilt compiler often keeps its version and its driver; what changes is cc1, or a library such as libLLVM. */
#define COMPILER_PROBE                                                                                                 \
    "$1 --version; "                                                                                                   \
    "parts=$(for part in cc1 cc1plus f951 lto1 as ld; do $1 -print-prog-name=$part 2>/dev/null; done); "               \
    "programs=$(for name in $1 $parts; do command -v -- $name; done | grep '^/'); "                                    \
    "cksum $programs $(ldd $programs 2>/dev/null | sed -n 's|^\t[^/]*\\(/.*\\) (.*|\\1|p' | LC_ALL=C sort -u)"
#define COMPILER_NAME "(cc|\\+\\+|clang|gfortran|rustc)(-[0-9.]+)?$"
#define PROBE_TIMEOUT 60.0

struct key_maker {
    digester *declared;
    GHashTable *digests; /* of files and of compilers' versions */
};

key_maker *key_maker_new(void)
{
    key_maker *maker = g_new(key_maker, 1);
    *maker = (key_maker){digester_new(), g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    return maker;
}

void key_maker_free(key_maker *maker)
{
    digester_free(maker->declared);
    g_hash_table_unref(maker->digests);
    g_free(maker);
}

/* The path of a checkout changes from session to session, and its content is covered. */
static void add_text(GString *inputs, const char *text, const struct build *build)
{
    g_autoptr(GString) portable = g_string_new(text);
    g_string_replace(portable, build_root(build), "%root%", 0);
    g_string_append_printf(inputs, "%s\n", portable->str);
}

static bool add_file(key_maker *maker, GString *inputs, const char *path)
{
    if (!g_hash_table_contains(maker->digests, path))
        g_hash_table_insert(maker->digests, g_strdup(path), file_sha256(path, NULL));
    const char *digest = g_hash_table_lookup(maker->digests, path);
    g_string_append_printf(inputs, "file %s\n", digest ? digest : "");
    return digest != NULL;
}

static bool add_compiler(key_maker *maker, GString *inputs, const struct build *build, const char *compiler)
{
    g_autofree char *search = variables_expand("$PATH $LD_LIBRARY_PATH $COMPILER_PATH", build->environment),
                    *question = g_strconcat("compiler ", compiler, " on ", search, " in ", build_root(build), NULL);
    if (!g_hash_table_contains(maker->digests, question)) {
        const char *words[] = {"/bin/sh", "-c", (COMPILER_PROBE), "sh", compiler, NULL};
        g_autoptr(process) child = process_run(&(struct launch){NULL, build_root(build), build->environment,
                                                                PROBE_TIMEOUT, .output = OUTPUT_LOG, .words = words});
        g_hash_table_insert(maker->digests, g_strdup(question),
                            child->ending == ENDED ? g_strdup(child->errors->str) : NULL);
    }
    const char *description = g_hash_table_lookup(maker->digests, question);
    add_text(inputs, description ? description : "", build);
    return description != NULL;
}

static char *find_program(const char *name, const struct build *build)
{
    g_autofree char *search = variables_expand("$PATH", build->environment);
    g_auto(GStrv) directories = split_list(search, ":");
    for (char **directory = directories; *directory && !strchr(name, '/'); directory++) {
        g_autofree char *relative = g_build_filename(*directory, name, NULL),
                        *path = g_canonicalize_filename(relative, build_root(build));
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return g_steal_pointer(&path);
    }
    return NULL;
}

static const char *without_option(const char *word)
{
    static const char *const options[] = {"@",        "-I",      "-L",         "-B",       "-T",
                                          "-isystem", "-iquote", "-idirafter", "-include", "-imacros"};
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++)
        if (g_str_has_prefix(word, options[i]))
            return word + strlen(options[i]);
    return word;
}

static bool is_in_checkout(const char *path, const struct build *build)
{
    const char *rest = text_after(path, build_root(build));
    return rest && (*rest == '/' || !*rest);
}

/* Returns false if the word leads to files that the key would not cover. */
static bool add_word(key_maker *maker, GString *inputs, const struct build *build, const char *word)
{
    bool is_declared = build->benchmark->recipe->inputs;
    const char *name = without_option(word);
    if (text_after(name, "%data%") && !strstr(name, ".."))
        return true;
    if (*name == '~' || text_is_one_of(word, OPAQUE_WORDS) ||
        (strpbrk(word, "*?[`") && (!is_declared || g_path_is_absolute(name))))
        return false;
    g_autofree char *path = g_canonicalize_filename(name, build_root(build)), *program = find_program(name, build);
    const char *file = *name && g_file_test(path, G_FILE_TEST_EXISTS) ? path : program;
    if (!file || text_after(file, "/dev/"))
        return true;
    if (is_in_checkout(file, build) && !is_declared)
        return false;
    if (!g_file_test(file, G_FILE_TEST_IS_REGULAR))
        return is_in_checkout(file, build);
    bool is_program = g_file_test(file, G_FILE_TEST_IS_EXECUTABLE);
    bool is_compiler = is_program && g_regex_match_simple(COMPILER_NAME, name, G_REGEX_RAW, 0);
    if (is_program && !is_compiler && !is_declared && !text_is_one_of(strrchr(file, '/') + 1, PLAIN_TOOLS) &&
        g_strcmp0(name, variables_compiler(build->environment)) != 0)
        return false;
    return add_file(maker, inputs, file) && (!is_compiler || add_compiler(maker, inputs, build, name));
}

static bool add_command(key_maker *maker, GString *inputs, const struct build *build)
{
    const char *command = build->benchmark->recipe->build;
    /* These three are covered by content; their paths change from session to session. */
    g_auto(GStrv) environment = g_strdupv(build->environment);
    variables_assign(&environment, (const char *[]){"IN=%in%", "BIN=%bin%", "D=%data%", "PWD=$ROOT", NULL});
    g_autofree char *whole = g_strconcat(command, " " IMPLICIT_VARIABLES, NULL),
                    *expanded = variables_expand(whole, environment);
    g_string_append_printf(inputs, "%s\n", command);
    add_text(inputs, expanded, build);

    g_autoptr(GRegex) redirection = g_regex_new(">>?\\s*(\"[^\"]*\"|[^\\s;&|]+)", G_REGEX_RAW, 0, NULL);
    g_autofree char *read_part = g_regex_replace_literal(redirection, expanded, -1, 0, " ", 0, NULL);
    g_auto(GStrv) words = split_list(read_part, WORD_BREAKS);
    for (char **word = words; *word; word++)
        if (!add_word(maker, inputs, build, *word))
            return false;
    return !g_regex_match_simple(COMPUTED_WORD, command, 0, 0) && !strchr(command, '`') &&
           (build->benchmark->recipe->inputs || !g_regex_match_simple(PROGRAM_FROM_DATA, command, 0, 0));
}

static bool add_sources(key_maker *maker, GString *inputs, const struct build *build)
{
    const struct benchmark *benchmark = build->benchmark;
    g_string_append_printf(inputs, "%s\n", benchmark->input ? benchmark->input : "");
    for (string_list name = benchmark->recipe->data; name && *name; name++) {
        const struct data_set *data = suite_find_data(build->side->workspace->suite, *name);
        g_string_append_printf(inputs, "data %s %s\n", data->sha256, data->strip_prefix ? data->strip_prefix : "");
    }
    if (!benchmark->recipe->inputs)
        return benchmark->recipe->data != NULL;
    /* A script among the inputs may read $SIDE, or what `setup` left elsewhere. */
    const char *setup = build->side->workspace->suite->setup;
    g_autofree char *declared = inputs_digest(maker->declared, build, NULL);
    g_string_append_printf(inputs, "%s %s %s\n", declared ? declared : "", build->side->settings->name,
                           setup ? setup : "");
    return declared != NULL;
}

static bool add_assignments(GString *inputs, string_list assignments, const struct build *build)
{
    for (; assignments && *assignments; assignments++) {
        g_autofree char *name = g_strndup(*assignments, strcspn(*assignments, "="));
        const char *value = g_environ_getenv(build->environment, name);
        if (!build->benchmark->recipe->inputs && strstr(*assignments, "ROOT"))
            return false;
        g_string_append_printf(inputs, "%s=", name);
        add_text(inputs, value, build);
    }
    return true;
}

char *cache_key_of(key_maker *maker, const struct build *build)
{
    const struct recipe *recipe = build->benchmark->recipe;
    g_autoptr(GString) inputs = g_string_new("benchgate build 2\n");
    g_string_append_printf(inputs, "%s\n", build->sanitizer ? build->sanitizer : "");
    bool is_known = add_sources(maker, inputs, build) && add_command(maker, inputs, build) &&
                    add_assignments(inputs, build->side->settings->variables, build) &&
                    add_assignments(inputs, recipe->env, build) &&
                    add_compiler(maker, inputs, build, variables_compiler(build->environment));
    return is_known ? g_compute_checksum_for_string(G_CHECKSUM_SHA256, inputs->str, (gssize)inputs->len) : NULL;
}
