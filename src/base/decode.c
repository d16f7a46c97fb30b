#include "base/decode.h"

#include <string.h>

#include "base/error.h"
#include "base/files.h"
#include "base/gzip.h"
#include "base/text.h"

#define UTF8_BOM "\xef\xbb\xbf"

static void replace_with(GString **text, GString *replacement)
{
    g_string_free(*text, TRUE);
    *text = replacement;
}

static bool convert_utf16(GString **text, GError **error)
{
    gunichar2 *units = (void *)(*text)->str;
    size_t count = (*text)->len / 2;
    if (count == 0 || (units[0] != 0xfeff && units[0] != 0xfffe))
        return true;
    for (size_t i = units[0] == 0xfffe ? count : 0; i-- > 0;)
        units[i] = GUINT16_SWAP_LE_BE(units[i]);
    /* Not g_convert, which needs gconv modules that a bare container lacks. */
    g_autofree char *converted = g_utf16_to_utf8(units, (glong)count, NULL, NULL, NULL);
    if (!converted || (*text)->len % 2)
        return refuse(error, "the UTF-16 text is damaged or cut short");
    replace_with(text, g_string_new(converted));
    return true;
}

static const char *skip_colour_code(const char *at)
{
    if (at[0] != '\x1b')
        return at;
    if (text_after(at, "\x1b(B")) /* part of terminfo's reset, which Rust's test harness prints */
        return at + 3;
    const char *note = text_after(at, "\x1b[8mha:"); /* Jenkins hides its notes to itself in the log */
    if (note)
        return note + strcspn(note, "\x1b\n");
    if (at[1] != '[')
        return at;
    const char *end = at + 2 + strspn(at + 2, DIGITS ";:?");
    return g_ascii_isalpha(*end) ? end + 1 : at;
}

/* GitLab hides a section's marker by erasing it, and the line goes on. */
static bool erases_section_marker(const char *text, const char *line_end, const char *rest)
{
    enum { LONGEST_MARKER = 200 };
    const char *start = line_end;
    while (start > text && start[-1] != '\n' && line_end - start < LONGEST_MARKER)
        start--;
    return text_after(rest, "\x1b[0K") && g_strstr_len(start, line_end - start, "section_");
}

/* A BOM can also stand where two files were joined. */
static void drop_decoration(GString *text)
{
    if (!strchr(text->str, '\r') && !strchr(text->str, '\x1b') && !strchr(text->str, *UTF8_BOM))
        return;
    char *out = text->str;
    for (const char *at = text->str; *at;) {
        size_t plain = strcspn(at, "\r\x1b\xef");
        if (out != at)
            memmove(out, at, plain);
        out += plain;
        at += plain;
        if (*at == '\r') {
            at += strspn(at, "\r");
            if (*at != '\n' && !erases_section_marker(text->str, out, at))
                *out++ = '\n';
        } else if (text_after(at, UTF8_BOM)) {
            at += strlen(UTF8_BOM);
        } else if (skip_colour_code(at) != at) {
            at = skip_colour_code(at);
        } else if (*at) {
            *out++ = *at++;
        }
    }
    g_string_truncate(text, (size_t)(out - text->str));
}

static bool unwrap(GString **text, size_t limit, GError **error)
{
    if (gzip_detect(*text)) {
        GString *unpacked = gzip_unpack(*text, limit, error);
        if (!unpacked)
            return false;
        replace_with(text, unpacked);
    }
    return convert_utf16(text, error);
}

/* Whole blocks of it, which the compiler tests at once. With GLib's validation alone, comparing two Go logs takes 5%
 * longer. */
static size_t ascii_start_length(const GString *text)
{
    enum { BLOCK = 64 };
    size_t length = 0;
    for (signed char least = 1; length + BLOCK <= text->len; length += BLOCK) {
        for (size_t i = 0; i < BLOCK; i++)
            least = MIN(least, (signed char)text->str[length + i]);
        if (least <= 0)
            break;
    }
    return length;
}

decoded *decode_bytes(GString *bytes, const char *path, size_t limit, GError **error)
{
    g_autoptr(decoded) content = g_new0(decoded, 1);
    content->text = bytes;
    if (!unwrap(&content->text, limit, error)) {
        g_prefix_error(error, "%s: ", path);
        return NULL;
    }
    const char *bad;
    size_t plain = ascii_start_length(content->text);
    if (!g_utf8_validate_len(content->text->str + plain, content->text->len - plain, &bad)) {
        content->bad_line = line_number_at(content->text->str, bad);
        g_autofree char *valid = g_utf8_make_valid(content->text->str, (gssize)content->text->len);
        g_string_assign(content->text, valid);
    }
    drop_decoration(content->text);
    return g_steal_pointer(&content);
}

decoded *decode_file(const char *path, size_t limit, bool untrusted, GError **error)
{
    GString *bytes = file_read(path, limit, untrusted, error);
    return bytes ? decode_bytes(bytes, path, limit, error) : NULL;
}

void decoded_free(decoded *content)
{
    g_string_free(content->text, TRUE);
    g_free(content);
}

bool decoded_check_utf8(const decoded *content, const char *path, GError **error)
{
    return !content->bad_line ||
           refuse(error, "%s:%zu: this line is not UTF-8; save the file as UTF-8", path, content->bad_line);
}

size_t line_number_at(const char *text, const char *position)
{
    size_t number = 1;
    for (; (text = memchr(text, '\n', (size_t)(position - text))); text++)
        number++;
    return number;
}
