#include "read/side.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/files.h"
#include "base/limits.h"
#include "base/log.h"
#include "base/text.h"
#include "model/origins.h"
#include "model/statistic.h"
#include "read/checks.h"
#include "read/ci_jobs.h"
#include "read/formats.h"

#define NAMED_LIKE_RESULTS "holds no results, though other files of such a name do; did that run fail?"
#define UNLIKE_RATIO 3.0
#define RESULT_EXTENSIONS "json jsonl txt csv tsv xml gz"

struct walk {
    const struct read_options *options;
    size_t root_length; /* paths are relative to the side from here on */
    results *side;
    size_t files, bytes, samples;
};

/* parse-3.txt.gz is "parse" and run3.txt is nothing, but sha256.txt stays whole. */
static char *stem_of(const char *path)
{
    static const char pattern[] = "((^|[-_. ]+)(run[-_. ]?)?[0-9]+)?(\\.(?!gz$)[a-z][a-z0-9]*)?(\\.gz)?$";
    g_autoptr(GRegex) ending = g_regex_new(pattern, G_REGEX_CASELESS, 0, NULL);
    g_autofree char *base = g_path_get_basename(path), *name = g_utf8_make_valid(base, -1);
    g_autofree char *stem = g_regex_replace_literal(ending, name, -1, 0, "", 0, NULL);
    return text_is_set(stem) ? g_steal_pointer(&stem) : NULL;
}

static char *kind_of(const char *path)
{
    g_autofree char *stem = stem_of(path), *name = g_path_get_basename(path);
    return g_strconcat(stem ? stem : "", "/", strrchr(name, '.'), NULL);
}

bool side_check_skipped(results *side, const results *like, const char *label, bool untrusted, GError **error)
{
    for (guint i = 0; i < side->skipped->len; i++) {
        const char *file = side->skipped->pdata[i];
        g_autofree char *kind = kind_of(file);
        if (!g_hash_table_contains(like->file_kinds, kind))
            continue;
        if (!untrusted)
            return refuse(error, "%s: %s " NAMED_LIKE_RESULTS, label, file);
        remark(side->problems, "%s: " NAMED_LIKE_RESULTS, file);
        remark(side->unreadable, "%s", file);
    }
    return true;
}

static results *read_decoded(decoded *content, const char *path, const char *stem, const struct read_options *options,
                             GError **error)
{
    return content ? read_input_or_log(&(struct input){path, stem, content, options, NULL}, error) : NULL;
}

static results *as_whole_side(results *side)
{
    if (side)
        drop_needless_origins(side);
    return side;
}

results *read_bytes(GString *bytes, const char *label, const struct read_options *options, GError **error)
{
    g_autoptr(decoded) content = decode_bytes(bytes, label, MAX_FILE_BYTES, error);
    return as_whole_side(read_decoded(content, label, NULL, options, error));
}

static bool has_result_extension(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && text_is_one_of(dot + 1, RESULT_EXTENSIONS);
}

static void warn_of_mixed_commits(results *side, const results *found, const char *path)
{
    const char *known = results_context(side, CONTEXT_COMMIT), *commit = results_context(found, CONTEXT_COMMIT);
    if (!known || !commit || g_str_equal(known, commit))
        return;
    if (found->shards->len > 0) {
        remark(side->problems, "it mixes shards of the commits %.12s and %.12s; measure them all again", known, commit);
        return;
    }
    log_warning("%s: is from commit %.12s, but an earlier file of its side is from %.12s", path, commit, known);
    remark(side->notes, "it mixes results of commits %.12s and %.12s", known, commit);
}

/* sort_10.txt and sort_1000.txt are taken for two runs of sort. */
static void warn_of_unlike_lists(results *side, const results *found, const char *path)
{
    const struct series *list = traits_of(found).is_named_by_file ? results_at(found, 0) : NULL;
    const struct series *known = list ? results_find(side, list->name, NULL, list->metric) : NULL;
    double ratio = known && known->length ? series_median(list) / known->samples[0] : 1;
    if (known && (ratio > UNLIKE_RATIO || ratio < 1 / UNLIKE_RATIO))
        remark(side->notes,
               "%s was taken for more runs of \"%s\", but is far from the others; if its number is a size, "
               "not a run's, put a letter after it",
               path, list->name);
}

static bool absorb_file(struct walk *walk, results *found, const char *path, GError **error)
{
    const char *source = text_intern(path + walk->root_length);
    for (guint i = 0; i < found->series->len; i++) {
        results_at(found, i)->source = source;
        walk->samples += results_at(found, i)->length;
    }
    warn_of_mixed_commits(walk->side, found, path);
    warn_of_unlike_lists(walk->side, found, path);
    g_hash_table_add(walk->side->file_kinds, kind_of(path));
    if (results_absorb(walk->side, found, error))
        return true;
    g_prefix_error(error, "%s: ", path);
    return false;
}

static bool add_file(struct walk *walk, const char *path, GError **error)
{
    bool untrusted = walk->options->untrusted;
    g_autoptr(decoded) content =
        decode_file(path, untrusted ? MAX_UNTRUSTED_FILE_BYTES : MAX_FILE_BYTES, untrusted, error);
    if (!content)
        return false;
    walk->bytes += content->text->len;
    /* An empty result file is a run that died, and a stranger's JSON that is no result is an invalid one. */
    bool must_hold_results = (has_result_extension(path) && text_is_blank(content->text->str)) ||
                             (untrusted && g_str_has_suffix(path, ".json"));
    g_autofree char *stem = stem_of(path);
    g_autoptr(GError) cause = NULL;
    g_autoptr(results) found = read_decoded(content, path, stem, walk->options, &cause);
    if (found)
        return absorb_file(walk, found, path, error);
    if (error_is(cause, ERROR_UNRELATED) && !must_hold_results) {
        log_warning("%s; skipped", cause->message);
        g_ptr_array_add(walk->side->skipped, g_strdup(path + walk->root_length));
        return true;
    }
    return refuse(error, "%s", cause->message);
}

static bool add_path(struct walk *walk, const char *path, unsigned depth, GError **error);

static bool add_directory(struct walk *walk, const char *path, unsigned depth, GError **error)
{
    if (depth > MAX_NESTING)
        return refuse(error, "%s: directories nest deeper than the limit of %d", path, MAX_NESTING);
    g_autoptr(GPtrArray) names = directory_list(path, error);
    for (guint i = 0; names && i < names->len; i++) {
        g_autofree char *child = g_build_filename(path, names->pdata[i], NULL);
        if (!is_byproduct(child) && !add_path(walk, child, depth + 1, error))
            return false;
    }
    return names != NULL;
}

static bool check_limits(struct walk *walk, const char *path, GError **error)
{
    if (++walk->files > MAX_FILES)
        return refuse(error, "%s: its side holds more than the limit of %zu files", path, MAX_FILES);
    if (walk->options->untrusted && walk->bytes > MAX_UNTRUSTED_SIDE_BYTES)
        return refuse(error, "%s: its side is larger than the limit of %zu MiB", path, MAX_UNTRUSTED_SIDE_BYTES / MIB);
    return (walk->samples <= MAX_SAMPLES && walk->side->series->len <= MAX_SERIES) ||
           results_check_size(walk->side, path, error);
}

static bool add_path(struct walk *walk, const char *path, unsigned depth, GError **error)
{
    if (!check_limits(walk, path, error))
        return false;
    bool untrusted = walk->options->untrusted;
    struct stat link, target;
    bool exists = lstat(path, &link) == 0 && stat(path, &target) == 0;
    if (exists && (S_ISDIR(link.st_mode) || (!untrusted && depth <= 1 && S_ISDIR(target.st_mode))))
        return add_directory(walk, path, depth, error);
    if (exists && target.st_ctim.tv_sec * G_USEC_PER_SEC + target.st_ctim.tv_nsec / 1000 < walk->options->not_before)
        return true;
    if (exists && !untrusted && !S_ISREG(target.st_mode)) {
        log_warning("%s: not a regular file; skipped", path);
        return true;
    }
    g_autoptr(GError) cause = NULL;
    if (add_file(walk, path, &cause))
        return true;
    if (!untrusted)
        return refuse(error, "%s", cause->message);
    const char *detail = text_after(cause->message, path);
    remark(walk->side->problems, "%s%s", detail ? path + walk->root_length : "", detail ? detail : cause->message);
    remark(walk->side->unreadable, "%s", path + walk->root_length);
    return true;
}

static bool add_matches(struct walk *walk, const char *pattern, GError **error)
{
    glob_t matches;
    if (glob(pattern, GLOB_BRACE, NULL, &matches) != 0) {
        error_set(error, ERROR_ABSENT, "%s: no file matches", pattern);
        return false;
    }
    qsort(matches.gl_pathv, matches.gl_pathc, sizeof(char *), text_compare_naturally);
    bool read = true;
    for (size_t i = 0; read && i < matches.gl_pathc; i++)
        read = add_path(walk, matches.gl_pathv[i], 0, error);
    globfree(&matches);
    return read;
}

results *read_side(const char *path, const struct read_options *options, GError **error)
{
    bool is_glob = !g_file_test(path, G_FILE_TEST_EXISTS) && strpbrk(path, "*?[{");
    if (!is_glob && !is_directory(path)) {
        g_autoptr(decoded) content = decode_file(path, MAX_FILE_BYTES, options->untrusted, error);
        return as_whole_side(read_decoded(content, g_str_equal(path, "-") ? "stdin" : path, NULL, options, error));
    }
    g_autoptr(results) side = results_new();
    struct walk walk = {options, is_glob ? 0 : strlen(path) + !g_str_has_suffix(path, "/"), .side = side};
    if (!(is_glob ? add_matches(&walk, path, error) : add_directory(&walk, path, 0, error)) ||
        !results_check_size(side, path, error) || !side_check_skipped(side, side, path, options->untrusted, error))
        return NULL;
    if (side->series->len > 0 || side->problems->len > 0 || side->shards->len > 0)
        return as_whole_side(g_steal_pointer(&side));
    error_set(error, walk.files ? ERROR_INVALID : ERROR_ABSENT, "%s: holds no benchmark results", path);
    return NULL;
}
