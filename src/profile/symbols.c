#include "profile/symbols.h"

#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "base/text.h"
#include "process/process.h"

/* Clones that the optimiser made, and symbol versions. */
#define SUFFIXES "(\\.(constprop|isra|part|cold|lto_priv|llvm)(\\.[0-9]+)?)+$|@@?[A-Z][A-Z0-9_.]+$"
/* Rust's, which change with the crate's path and its dependencies. */
#define HASHES "::h[0-9a-f]{16}$|(?<=\\w)\\[[0-9a-f]{8,16}\\]"
enum { DEMANGLING_SECONDS = 20 };

static void erase(char **text, const GRegex *pattern)
{
    char *rest = g_regex_replace_literal(pattern, *text, -1, 0, "", 0, NULL);
    g_free(*text);
    *text = rest;
}

/* There are too many names for a command line, so c++filt takes them from a file. */
static void demangle(const GPtrArray *functions)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < functions->len; i++)
        g_string_append_printf(names, "%s\n", ((const struct function *)functions->pdata[i])->name);
    g_autofree char *path = NULL;
    int descriptor = functions->len ? g_file_open_tmp(NULL, &path, NULL) : -1;
    if (descriptor < 0)
        return;
    write_all(descriptor, names->str, names->len);
    close(descriptor);
    const char *const words[] = {"sh", "-c", "c++filt --no-verbose <\"$0\"", path, NULL};
    g_autoptr(process) child =
        process_run(&(struct launch){.timeout = DEMANGLING_SECONDS, .output = OUTPUT_READ, .words = words});
    unlink(path);
    char *cursor = child->output->str;
    const char *line;
    for (guint i = 0; process_succeeded(child) && i < functions->len && (line = text_next_line(&cursor)); i++)
        text_replace(&((struct function *)functions->pdata[i])->name, line);
}

void symbols_resolve_alias(profile *taken, const char *alias, const char *directory)
{
    for (guint i = 0; alias && i < taken->functions->len; i++) {
        struct function *function = taken->functions->pdata[i];
        const char *below = function->file ? path_within(function->file, alias) : NULL;
        g_autofree char *path = below ? g_build_filename(directory, below, NULL) : NULL;
        if (path)
            text_replace(&function->file, path);
    }
}

void symbols_tidy(profile *taken, const char *root)
{
    g_autofree char *quoted = g_regex_escape_string(root, -1), *in_root = g_strconcat(quoted, "/(\\./)?", NULL);
    g_autoptr(GRegex) suffixes = g_regex_new(SUFFIXES, G_REGEX_RAW, 0, NULL),
                      hashes = g_regex_new(HASHES, G_REGEX_RAW, 0, NULL),
                      inside = g_regex_new(in_root, G_REGEX_RAW, 0, NULL);
    g_autoptr(GPtrArray) mangled = g_ptr_array_new();

    for (guint i = 0; i < taken->functions->len; i++) {
        struct function *function = taken->functions->pdata[i];
        erase(&function->name, suffixes);
        if (text_after(function->name, "_Z") || text_after(function->name, "_R"))
            g_ptr_array_add(mangled, function);
    }
    demangle(mangled);
    for (guint i = 0; i < taken->functions->len; i++) {
        struct function *function = taken->functions->pdata[i];
        erase(&function->name, hashes);
        erase(&function->name, inside);
        if (function->file)
            erase(&function->file, inside);
    }
}
