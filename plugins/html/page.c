#include "html/page.h"

#include <math.h>

static const unsigned char style[] = {
#include "page.css.inc"
};
static const unsigned char script[] = {
#include "page.js.inc"
};

static char *policy_hash(const unsigned char *text)
{
    guint8 digest[32];
    gsize length = sizeof digest;
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(checksum, text, -1);
    g_checksum_get_digest(checksum, digest, &length);
    return g_base64_encode(digest, length);
}

GString *html_begin(const char *title, const char *mood, const char *headline)
{
    g_autofree char *style_hash = policy_hash(style), *script_hash = policy_hash(script);
    GString *out = g_string_new("<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                                "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n");
    markup(out,
           "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'sha256-$'; "
           "script-src 'sha256-$'\">\n<title>$: $</title>\n",
           style_hash, script_hash, title, headline);
    g_string_append_printf(out, "<style>%s</style>\n</head>\n<body>\n<main>\n", (const char *)style);
    markup(out, "<header class=\"$\"><p>$</p><h1>$</h1></header>\n", mood, title, headline);
    return out;
}

bool html_end(const struct benchgate_host *host, GString *out)
{
    markup(out, "</main>\n<footer>benchgate $</footer>\n", host->version);
    g_string_append_printf(out, "<script>%s</script>\n</body>\n</html>\n", (const char *)script);
    return emit(host, out);
}

void html_context(GString *out, struct benchgate_pairs context)
{
    g_string_append(out, "<dl>");
    for (size_t i = 0; i < context.count; i++)
        markup(out, "<dt>$</dt><dd>$</dd>", context.keys[i], context.values[i]);
    g_string_append(out, "</dl>");
}

void html_remarks(GString *out, const char *kind, struct benchgate_texts texts)
{
    for (size_t i = 0; i < texts.count; i++)
        markup(out, "<p class=\"remark $\"><b>$:</b> $</p>\n", kind, kind, texts.items[i]);
}

void html_filter(GString *out, const char *kind_label)
{
    markup(out,
           "<div class=\"filter\" role=\"search\" hidden><label>Filter <input id=\"search\" type=\"search\" "
           "placeholder=\"name or metric\"></label>"
           "<label>$ <select id=\"kind\"><option value=\"\">all</option></select></label><output "
           "id=\"shown\"></output></div>\n",
           kind_label);
}

void html_table_begin(GString *out, const struct column *columns)
{
    g_string_append(out,
                    "<div class=\"scroll\" tabindex=\"0\" role=\"region\" aria-label=\"Results\"><table>\n<thead><tr>");
    for (; columns->title; columns++)
        markup(out,
               columns->sortable ? "<th scope=\"col\" class=\"$\"><button type=\"button\">$</button></th>"
                                 : "<th scope=\"col\" class=\"$\">$</th>",
               columns->style, columns->title);
    g_string_append(out, "</tr></thead>\n<tbody>\n");
}

void html_row_begin(GString *out, const struct benchgate_subject *subject, const char *kind)
{
    markup(out, "<tr data-kind=\"$\"><th scope=\"row\" class=\"name\">$ <small>$</small></th>", kind, subject->title,
           subject->metric);
}

void html_number_cell(GString *out, const char *style_class, double order, const char *text)
{
    char number[G_ASCII_DTOSTR_BUF_SIZE] = "";
    if (!isnan(order))
        g_ascii_formatd(number, sizeof number, "%.12g", CLAMP(order, -1e300, 1e300));
    markup(out, "<td class=\"number $\" data-order=\"$\">$</td>", style_class, number, text);
}

void html_table_end(GString *out)
{
    g_string_append(out, "</tbody>\n</table></div>\n");
}
