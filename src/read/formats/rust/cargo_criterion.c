/* cargo criterion --message-format=json: one message to a line, among cargo's own. */
#include "read/format.h"

static bool claims(const json_t *document)
{
    return g_strcmp0(json_text_at(document, "reason"), "benchmark-complete") == 0;
}

static bool read_message(G_GNUC_UNUSED const struct input *in, const json_t *document, results *out, GError **error)
{
    const char *name = json_text_at(document, "id");
    if (!name || !json_text_at(document, "unit"))
        return refuse(error, "a benchmark-complete message has no \"id\" or no \"unit\"");
    struct unit unit = unit_parse(json_text_at(document, "unit"));
    unit.better = BETTER_LOWER;
    return add_quotients(results_get(out, name, NULL, NULL, unit), json_at(document, "measured_values"),
                         json_at(document, "iteration_count"), unit.scale, error);
}

const struct format format_cargo_criterion = {"cargo-criterion", .claims_json = claims, .read_json = read_message};
