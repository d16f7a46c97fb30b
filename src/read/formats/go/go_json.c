/* go test -json, which wraps the usual text in events. One line of the text can span several of them. */
#include <string.h>

#include "base/text.h"
#include "read/formats/go/go.h"

static bool claims(const json_t *document)
{
    return json_text_at(document, "Action") &&
           (json_at(document, "Package") || json_at(document, "ImportPath") || json_at(document, "Output"));
}

static void free_string(void *text)
{
    g_string_free(text, TRUE);
}

/* Packages are tested in parallel, so their events interleave. */
static GPtrArray *output_by_package(const json_t *events)
{
    GPtrArray *texts = g_ptr_array_new_with_free_func(free_string);
    g_autoptr(GHashTable) by_package = g_hash_table_new(g_str_hash, g_str_equal);
    size_t i;
    json_t *event;
    json_array_foreach (events, i, event) {
        const char *package = json_text_at(event, "Package") ? json_text_at(event, "Package") : "";
        if (!g_str_equal(json_text_at(event, "Action"), "output") || !json_text_at(event, "Output"))
            continue;
        if (!g_hash_table_contains(by_package, package)) {
            g_ptr_array_add(texts, g_string_new(NULL));
            g_hash_table_insert(by_package, (char *)package, texts->pdata[texts->len - 1]);
        }
        g_string_append(g_hash_table_lookup(by_package, package), json_text_at(event, "Output"));
    }
    return texts;
}

static bool check_packages_end(const json_t *events, GError **error)
{
    g_autoptr(json_t) running = json_object();
    size_t i;
    json_t *event;
    json_array_foreach (events, i, event) {
        const char *package = json_text_at(event, "Package"), *action = json_text_at(event, "Action");
        if (package && g_str_equal(action, "start"))
            json_object_set_new(running, package, json_true());
        else if (package && !json_at(event, "Test") && text_is_one_of(action, "pass fail skip"))
            json_object_del(running, package);
    }
    return json_object_size(running) == 0 || refuse(error, "the events of %s are cut short; was go test interrupted?",
                                                    json_object_iter_key(json_object_iter(running)));
}

static bool read_events(const struct input *in, const json_t *events, results *out, GError **error)
{
    if (!check_packages_end(events, error))
        return false;
    g_autoptr(GPtrArray) texts = output_by_package(events);
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < texts->len; i++)
        g_string_append_printf(text, "%s\n", ((GString *)texts->pdata[i])->str);
    /* Before Go 1.24 a failed build was a plain line between the events. */
    for (const char *line = in->content->text->str; *line; line = strchrnul(line, '\n'), line += *line == '\n')
        if (text_after(line, "FAIL\t"))
            g_string_append_c(g_string_append_len(text, line, strchrnul(line, '\n') - line), '\n');
    return go_read_text(&(struct input){.path = "the text of its Output events"}, text->str, out, error);
}

const struct format format_go_json = {"go-json", .claims_json = claims, .read_json = read_events, .json_lines = true};
