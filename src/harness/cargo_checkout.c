#include "harness/cargo_checkout.h"

#include "base/files.h"
#include "base/limits.h"
#include "base/text.h"

/* A configuration that git merely does not track yet may be the very change under test, so it must be ignored. */
static const char borrow_script[] =
    "tracked() { git ls-files --error-unmatch -- \"$1\" >/dev/null 2>&1; }\n"
    "lent() { test -e \"$LENDER/$1\" && git -C \"$LENDER\" check-ignore -q \"$1\" && ! tracked \"$1\"; }\n"
    "set -e\n"
    "if test -f \"$LENDER/Cargo.lock\" && ! tracked Cargo.lock; then cp \"$LENDER/Cargo.lock\" .; fi\n"
    "for file in .cargo/config .cargo/config.toml; do\n"
    "    if lent $file; then mkdir -p .cargo; cp \"$LENDER/$file\" $file; fi\n"
    "done\n"
    "if lent vendor && ! test -e vendor; then ln -sfn \"$LENDER/vendor\" vendor; fi\n";

void cargo_borrow_untracked(struct site *site, const char *root)
{
    const char *lender = site->home;
    for (const char *at = site->directory; !same_file(at, root) && !g_str_equal(at, "/");) {
        at = arena_adopt(site->memory, g_path_get_dirname(at));
        lender = arena_adopt(site->memory, g_path_get_dirname(lender));
    }
    struct command_line line = {.script = borrow_script,
                                .directory = root,
                                .variables = WORDS(arena_printf(site->memory, "LENDER=%s", lender))};
    if (!same_file(lender, root) && is_directory(lender) && !g_str_equal(lender, "/"))
        site_queue(site, (struct step){.title = "copying what git ignores", .command = line});
}

static const char *top_of_checkout(arena *memory, const char *directory)
{
    for (const char *at = directory; !g_str_equal(at, "/"); at = arena_adopt(memory, g_path_get_dirname(at)))
        if (g_file_test(arena_printf(memory, "%s/.git", at), G_FILE_TEST_EXISTS))
            return at;
    return directory;
}

static const char *quoted(arena *memory, const char *word)
{
    return arena_adopt(memory, g_shell_quote(word));
}

const char *cargo_target_directory(const struct site *site)
{
    return arena_printf(site->memory, "%s/target", site->work);
}

/* Panic messages hold the full paths of vendored and generated sources. RUSTFLAGS would hide the flags in the project's
 * configuration, whereas a wrapper adds to them. Of the prefixes that match, rustc takes the last. */
const char *cargo_write_wrapper(struct site *site, GError **error)
{
    arena *memory = site->memory;
    const char *users = g_environ_getenv(site->environment, "RUSTC_WRAPPER");
    const char *script = arena_printf(
        memory,
        "#!/bin/sh\nexec %s \"$@\" --remap-path-prefix=%s=. --remap-path-prefix=%s=. --remap-path-prefix=%s=.\n",
        text_is_set(users) ? quoted(memory, users) : "", quoted(memory, top_of_checkout(memory, site->home)),
        quoted(memory, top_of_checkout(memory, site->directory)), quoted(memory, site->work));
    const char *path = arena_printf(memory, "%s/rustc-wrapper", site->work);
    /* Cargo goes by the times of files, and would take another checkout's build for this one's. */
    g_autoptr(GString) earlier = file_read(path, MAX_CONFIG_BYTES, true, NULL);
    if (earlier && g_str_equal(earlier->str, script))
        return path;
    tree_remove(cargo_target_directory(site));
    return g_file_set_contents_full(path, script, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0755, error) ? path : NULL;
}
