#include "build/cache.h"

#include <string.h>
#include <sys/stat.h>

#include "base/files.h"
#include "base/limits.h"
#include "build/cache_key.h"
#include "build/digest.h"
#include "environment/machine.h"

struct build_cache {
    char *directory; /* NULL until it is needed, and if it cannot be created */
    key_maker *before;
    GHashTable *keys;   /* of the builds that were not found */
    GHashTable *writes; /* the root of such a build, if it declares inputs, to its digest_of_writes */
};

build_cache *build_cache_new(void)
{
    build_cache *cache = g_new(build_cache, 1);
    *cache = (build_cache){NULL, key_maker_new(), g_hash_table_new_full(NULL, NULL, NULL, g_free),
                           g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free)};
    return cache;
}

void build_cache_free(build_cache *cache)
{
    key_maker_free(cache->before);
    g_hash_table_unref(cache->keys);
    g_hash_table_unref(cache->writes);
    g_free(cache->directory);
    g_free(cache);
}

/* A program that holds the path of its checkout may read from there, so it is kept for that checkout alone. */
static char *entry_path(const build_cache *cache, const char *key, const char *root)
{
    g_autofree char *both = g_strconcat(key, root, NULL);
    g_autofree char *name = g_compute_checksum_for_string(G_CHECKSUM_SHA256, both, -1);
    return g_build_filename(cache->directory, name, NULL);
}

static bool copy_out(const build_cache *cache, const char *key, const char *root, const struct build *build)
{
    g_autofree char *kept = entry_path(cache, key, root);
    const char *program = g_environ_getenv(build->environment, "BIN");
    g_autoptr(GString) bytes = file_read(kept, MAX_FILE_BYTES, true, NULL);
    if (!bytes || !file_replace(program, bytes->str, bytes->len, NULL) || chmod(program, 0755) != 0)
        return false;
    cache_space_touch(build->side->workspace->cache_space, kept);
    return true;
}

static const char *writes_in(const build_cache *cache, GHashTable *known, const char *root)
{
    g_autofree char *whole_cache = g_path_get_dirname(cache->directory);
    if (!g_hash_table_contains(known, root))
        g_hash_table_insert(known, (char *)root, digest_of_writes(root, whole_cache));
    return g_hash_table_lookup(known, root);
}

bool build_cache_fetch(build_cache *cache, const struct build *build)
{
    g_autofree char *key = build->benchmark->recipe->build ? cache_key_of(cache->before, build) : NULL;
    if (!key || (!cache->directory && !(cache->directory = machine_cache_directory("builds", NULL))))
        return false;
    if (copy_out(cache, key, NULL, build) || copy_out(cache, key, build_root(build), build))
        return true;
    g_hash_table_insert(cache->keys, (void *)build, g_steal_pointer(&key));
    if (build->benchmark->recipe->inputs)
        writes_in(cache, cache->writes, build_root(build));
    return false;
}

static bool holds_text(const GString *bytes, const char *text)
{
    return memmem(bytes->str, bytes->len, text, strlen(text)) != NULL;
}

static void copy_in(const build_cache *cache, const char *key, const struct build *build)
{
    g_autoptr(GPtrArray) products = directory_list(build->scratch, NULL);
    if (!products || products->len != 1) /* what it wrote beside $BIN would be lost */
        return;
    g_autoptr(GString) bytes = file_read(g_environ_getenv(build->environment, "BIN"), MAX_FILE_BYTES, true, NULL);
    if (!bytes)
        return;
    bool has_inputs = build->benchmark->recipe->inputs;
    if (has_inputs && holds_text(bytes, build->side->workspace->scratch)) /* that path ends with this session */
        return;
    g_autofree char *kept =
        entry_path(cache, key, has_inputs && holds_text(bytes, build_root(build)) ? build_root(build) : NULL);
    if (file_replace(kept, bytes->str, bytes->len, NULL))
        cache_space_touch(build->side->workspace->cache_space, kept);
}

void build_cache_store(build_cache *cache, const GPtrArray *built)
{
    g_autoptr(key_maker) after = key_maker_new();
    g_autoptr(GHashTable) writes = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    for (guint i = 0; i < built->len; i++) {
        const struct build *build = built->pdata[i];
        const char *key = g_hash_table_lookup(cache->keys, build), *root = build_root(build);
        /* A file that the command names may exist only now: a product that a fresh checkout would lack. */
        g_autofree char *key_now = key ? cache_key_of(after, build) : NULL;
        if (!key || !build_is_sound(build) || g_strcmp0(key, key_now) != 0)
            continue;
        /* Builds run at once, so a file written into the checkout could be a product of any of them. */
        if (!build->benchmark->recipe->inputs ||
            g_strcmp0(g_hash_table_lookup(cache->writes, root), writes_in(cache, writes, root)) == 0)
            copy_in(cache, key, build);
    }
}
