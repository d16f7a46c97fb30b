#include "read/formats/go/go_line.h"

#include <math.h>
#include <string.h>

#include "base/text.h"

const char *go_skip_blanks(const char *at)
{
    while (*at == ' ' || *at == '\t')
        at++;
    return at;
}

static bool ends_field(char c)
{
    return c <= ' ' && (c == ' ' || c == '\t' || c == '\n' || c == '\0');
}

const char *go_skip_field(const char *at)
{
    while (!ends_field(*at))
        at++;
    return at;
}

bool go_starts_with_name(const char *line)
{
    const char *name = text_after(line, GO_PREFIX);
    return name && !ends_field(*name) && !g_ascii_islower(*name);
}

bool go_is_plain_result(const char *line, const char *end)
{
    size_t length = (size_t)(end - line);
    if (length <= strlen(GO_PREFIX) || memcmp(line, GO_PREFIX, strlen(GO_PREFIX)) != 0 ||
        (memcmp(end - strlen("/op"), "/op", strlen("/op")) != 0 &&
         memcmp(end - strlen("B/s"), "B/s", strlen("B/s")) != 0))
        return false;
    const char *tab = memchr(line, '\t', length);
    return tab && g_ascii_isdigit(*go_skip_blanks(tab));
}

char *go_find_name(char *line)
{
    char *tab = strchr(line, '\t'), *end = tab;
    while (end && end > line && end[-1] == ' ')
        end--;
    char *space = end ? memrchr(line, ' ', (size_t)(end - line)) : NULL;
    char *name = end ? strstr(space ? space : line, GO_PREFIX) : NULL;
    return name && name < end && go_starts_with_name(name) ? name : NULL;
}

bool go_stops_in_unit(const char *line)
{
    static const char *const units[] = {"ns/op", "MB/s", "B/op", "allocs/op"};
    const char *space = strrchr(line, ' ');
    for (size_t i = 0; space && space[1] && i < G_N_ELEMENTS(units); i++)
        if (text_is_set(text_after(units[i], space + 1)))
            return true;
    return false;
}

static const char *scan_value(const char *at, struct decimal *out)
{
    const char *end = decimal_scan(at, out);
    if (end)
        return end;
    *out = (struct decimal){NAN, 0};
    return text_after(at, "NaN") || text_after(at, "+Inf") || text_after(at, "-Inf") ? go_skip_field(at) : NULL;
}

size_t go_scan_result(const char *at, struct go_pair pairs[GO_MOST_PAIRS])
{
    const char *iterations = at = go_skip_blanks(at);
    while (g_ascii_isdigit(*at))
        at++;
    if (at == iterations || !ends_field(*at))
        return 0;
    size_t count = 0;
    for (at = go_skip_blanks(at); !ends_field(*at); at = go_skip_blanks(at)) {
        if (count == GO_MOST_PAIRS || !(at = scan_value(at, &pairs[count].number)) || !ends_field(*at))
            return 0;
        const char *unit = go_skip_blanks(at);
        at = go_skip_field(unit);
        if (at == unit || (g_ascii_isdigit(*unit) && g_ascii_isdigit(at[-1])))
            return 0;
        pairs[count].unit = unit;
        pairs[count++].unit_length = (size_t)(at - unit);
    }
    return count;
}

size_t go_scan_result_after_output(const char *text, struct go_pair pairs[GO_MOST_PAIRS])
{
    const char *time = strstr(text, " ns/op"), *tab = time ? memrchr(text, '\t', (size_t)(time - text)) : NULL;
    return tab && tab > text ? go_scan_result(tab - 1, pairs) : 0;
}

char *go_cut_field(char *at)
{
    char *end = (char *)go_skip_field(at);
    if (*end)
        *end++ = '\0';
    return end;
}

bool go_is_header(const char *line)
{
    const char *end = go_skip_field(line);
    return g_ascii_islower(*line) && end[-1] == ':';
}
