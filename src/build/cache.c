#include "build/cache.h"

#include <string.h>
#include <sys/stat.h>

#include "base/files.h"
#include "base/interrupt.h"
#include "base/limits.h"
#include "build/manifest.h"
#include "environment/machine.h"

/* The checkout that the program is tied to or "", its manifest, and its bytes. */
#define ENTRY_TYPE "(ay" MANIFEST_TYPE "ay)"
/* An entry is named by this much of its key, and then as much of its own digest. */
enum { DIGITS_IN_A_NAME = 24 };

static char *digest_of(GVariant *entry)
{
    char *digest = g_compute_checksum_for_data(G_CHECKSUM_SHA256, g_variant_get_data(entry), g_variant_get_size(entry));
    digest[DIGITS_IN_A_NAME] = '\0';
    return digest;
}

/* A damaged entry would read as an empty manifest, which always holds. */
static bool is_whole(const char *path, GVariant *entry)
{
    g_autofree char *digest = digest_of(entry);
    return g_str_has_suffix(path, digest);
}

static bool copy_out(inspector *known, const char *path, struct build *build)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    if (!file)
        return false;
    g_autoptr(GBytes) bytes = g_mapped_file_get_bytes(file);
    g_autoptr(GVariant) entry = g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(ENTRY_TYPE), bytes, FALSE));
    g_autoptr(GVariant) manifest = NULL, content = NULL;
    const char *top, *program = g_environ_getenv(build->environment, "BIN");
    g_variant_get(entry, "(^&ay@" MANIFEST_TYPE "@ay)", &top, &manifest, &content);
    if ((*top && !g_str_equal(top, build->side->top)) || !manifest_holds(known, build, manifest) ||
        !is_whole(path, entry) ||
        !file_replace(program, g_variant_get_data(content), g_variant_get_size(content), NULL) ||
        chmod(program, 0755) != 0)
        return false;
    build->footprint = footprint_new();
    manifest_add_to_footprint(build, manifest, build->footprint);
    cache_space_touch(build->side->workspace->cache_space, path);
    return true;
}

static bool fetch(inspector *known, const char *directory, const GPtrArray *names, struct build *build)
{
    g_autofree char *key = manifest_key(build);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *path = strncmp(names->pdata[i], key, DIGITS_IN_A_NAME) == 0
                                    ? g_build_filename(directory, names->pdata[i], NULL)
                                    : NULL;
        if (path && copy_out(known, path, build))
            return true;
    }
    return false;
}

GPtrArray *build_cache_fetch(const GPtrArray *builds)
{
    g_autofree char *directory = builds->len > 0 ? machine_cache_directory("builds", NULL) : NULL;
    g_autoptr(GPtrArray) names = directory ? directory_list(directory, NULL) : NULL;
    g_autoptr(inspector) known = inspector_new();
    GPtrArray *missing = g_ptr_array_new();
    for (guint i = 0; i < builds->len; i++) {
        struct build *build = builds->pdata[i];
        if (!names || !build->benchmark->recipe->build || interrupted() || !fetch(known, directory, names, build))
            g_ptr_array_add(missing, build);
    }
    return missing;
}

static bool holds_text(const GString *bytes, const char *text)
{
    return memmem(bytes->str, bytes->len, text, strlen(text)) != NULL;
}

/* A program that holds the path of its checkout may read from there, so it is kept for that checkout alone. */
static void store(inspector *known, const char *directory, const struct build *build, struct timespec began)
{
    const struct workspace *workspace = build->side->workspace;
    g_autoptr(GString) bytes = file_read(g_environ_getenv(build->environment, "BIN"), MAX_FILE_BYTES, true, NULL);
    GVariant *manifest = bytes && !holds_text(bytes, workspace->scratch) ? manifest_of(known, build, began) : NULL;
    if (!manifest)
        return;
    GVariant *content = g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, bytes->str, bytes->len, 1);
    g_autoptr(GVariant) entry = g_variant_ref_sink(g_variant_new(
        "(^ay@" MANIFEST_TYPE "@ay)", holds_text(bytes, build->side->top) ? build->side->top : "", manifest, content));
    g_autofree char *key = manifest_key(build), *digest = digest_of(entry);
    g_autofree char *path = g_strdup_printf("%s/%.*s-%s", directory, DIGITS_IN_A_NAME, key, digest);
    if (file_replace(path, g_variant_get_data(entry), g_variant_get_size(entry), NULL))
        cache_space_touch(workspace->cache_space, path);
}

void build_cache_store(const GPtrArray *builds, struct timespec began)
{
    g_autofree char *directory = builds->len > 0 ? machine_cache_directory("builds", NULL) : NULL;
    g_autoptr(inspector) known = inspector_new();
    for (guint i = 0; directory && i < builds->len && !interrupted(); i++) {
        const struct build *build = builds->pdata[i];
        if (build->benchmark->recipe->build && build_is_sound(build))
            store(known, directory, build, began);
    }
}
