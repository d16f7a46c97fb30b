#include "process/trace_links.h"

#include <elf.h>
#include <fcntl.h>
#include <glib.h>
#include <link.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "process/trace_log.h"

#define SYSTEM_LINKERS "(^|[/-])ld(\\.(bfd|gold|lld|mold))?$"
#ifdef __aarch64__
#define GO_TEXT_START 0x11000
#else
#define GO_TEXT_START 0x401000
#endif

enum { GO_HEADER_BYTES = 4096, GO_FUNCTION_ALIGNMENT = 32 };

struct link {
    const char *directory;
    char *program, *working_directory;
    GStrv words, environment;
    unsigned layouts;
};

static GStrv list_in(pid_t process, const char *name)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/%s", process, name), *bytes = NULL;
    g_autoptr(GStrvBuilder) list = g_strv_builder_new();
    size_t length = 0;
    g_file_get_contents(path, &bytes, &length, NULL);
    for (size_t at = 0; at < length; at += strlen(bytes + at) + 1)
        g_strv_builder_add(list, bytes + at);
    return g_strv_builder_end(list);
}

static char *target_of(pid_t process, const char *name)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/%s", process, name);
    return g_file_read_link(path, NULL);
}

static char *file_named(const struct link *link, const char *kind, unsigned layout)
{
    static unsigned serial;
    serial += layout == 0;
    return g_strdup_printf("%s/%s%d-%u.%u", link->directory, kind, getpid(), serial, layout);
}

static char *padding_of(const char *directory, unsigned layout)
{
    return g_strdup_printf("%s/padding.%u.o", directory, layout);
}

/* `more` goes in ahead of the word at `place`. Every linker obeys the last -o, but Go's takes no flag after its input.
 */
static bool link_again(const struct link *link, guint place, const char **more, const char *output, bool is_go)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, link->program);
    for (guint i = 0; link->words[i]; i++) {
        if (i == place)
            g_strv_builder_addv(builder, more);
        if (i == place && is_go)
            g_strv_builder_add_many(builder, "-o", output, NULL);
        g_strv_builder_add(builder, link->words[i]);
    }
    if (!is_go)
        g_strv_builder_add_many(builder, "-o", output, NULL);
    g_auto(GStrv) words = g_strv_builder_end(builder);
    int status = 1;
    g_spawn_sync(link->working_directory, words, link->environment,
                 G_SPAWN_FILE_AND_ARGV_ZERO | G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, NULL,
                 NULL, &status, NULL);
    if (status != 0)
        unlink(output);
    return status == 0;
}

static void vary_system_link(const struct link *link)
{
    bool has_worked = true;
    for (unsigned layout = 0; has_worked && layout < link->layouts; layout++) {
        g_autofree char *output = file_named(link, SHIFTED_LINK, layout),
                        *padding = padding_of(link->directory, layout);
        has_worked =
            link_again(link, 1, (const char *[]){layout ? padding : NULL, "-u", PADDING_SYMBOL, NULL}, output, false);
    }
}

/* Told to start its text inside a page, Go's linker leaves that text where it was in the file, and so unloadable. */
static bool move_go_text(const char *path)
{
    g_autofree char *bytes = NULL;
    size_t length = 0;
    if (!g_file_get_contents(path, &bytes, &length, NULL) || length < GO_HEADER_BYTES)
        return false;
    const ElfW(Ehdr) *file = (const void *)bytes;
    ElfW(Phdr) *segments = (void *)(bytes + file->e_phoff), *end = segments + file->e_phnum, *text = segments;
    while (text < end && text->p_type != PT_LOAD)
        text++;
    if (text + 1 >= end || text->p_offset != (ElfW(Off)) - GO_FUNCTION_ALIGNMENT || text->p_filesz > text[1].p_offset)
        return false;
    for (ElfW(Phdr) *header = segments; header < text; header++)
        header->p_paddr = header->p_vaddr -= GO_FUNCTION_ALIGNMENT;
    text->p_offset = 0;
    memmove(bytes + GO_HEADER_BYTES + GO_FUNCTION_ALIGNMENT, bytes + GO_HEADER_BYTES,
            text->p_filesz - GO_HEADER_BYTES - GO_FUNCTION_ALIGNMENT);
    return g_file_set_contents_full(path, bytes, (gssize)length, G_FILE_SET_CONTENTS_NONE, 0755, NULL);
}

/* A function has just two places in a cache line, so one further link is enough. In later versions of Go, aligned
 * routines of the runtime absorb a shift, but those versions can give every function the same place. */
static void vary_go_link(const struct link *link)
{
    guint place = g_strv_length(link->words) - 1;
    g_autofree char *plain = g_build_filename(link->directory, "plain", NULL),
                    *other = g_build_filename(link->directory, "other", NULL);
    g_autofree char *shift = g_strdup_printf("-T=%d", GO_TEXT_START + GO_FUNCTION_ALIGNMENT);
    bool aligns = link_again(link, place, (const char *[]){"-funcalign=64", NULL}, other, true);
    bool has_worked =
        (aligns || (link_again(link, place, (const char *[]){shift, NULL}, other, true) && move_go_text(other))) &&
        link_again(link, place, (const char *[]){NULL}, plain, true);
    for (unsigned layout = 0; has_worked && layout < link->layouts; layout++) {
        g_autofree char *output = file_named(link, aligns ? ALIGNED_LINK : SHIFTED_LINK, layout);
        has_worked = linkat(AT_FDCWD, (aligns ? layout > 0 : layout % 2) ? other : plain, AT_FDCWD, output, 0) == 0;
    }
    unlink(plain);
    unlink(other);
}

static unsigned count_layouts(const char *directory)
{
    for (unsigned count = 1;; count++) {
        g_autofree char *padding = padding_of(directory, count);
        if (!g_file_test(padding, G_FILE_TEST_EXISTS))
            return count;
    }
}

void trace_link(pid_t process)
{
    const char *directory = g_getenv(RELINK_VARIABLE);
    g_auto(GStrv) words = directory ? list_in(process, "cmdline") : NULL;
    if (!words || g_strv_length(words) < 2)
        return;
    const char *const *all = (const char *const *)words;
    bool is_go = g_str_has_suffix(words[0], "/link") && g_strv_contains(all, "-importcfg");
    if (!is_go && (!g_regex_match_simple(SYSTEM_LINKERS, words[0], G_REGEX_RAW, 0) || g_strv_contains(all, "-r")))
        return;
    g_autofree char *program = target_of(process, "exe"), *working_directory = target_of(process, "cwd");
    g_auto(GStrv) environment = list_in(process, "environ");
    struct link link = {directory, program, working_directory, words, environment, count_layouts(directory)};
    if (program)
        (is_go ? vary_go_link : vary_system_link)(&link);
}
