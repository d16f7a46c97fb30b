/* Small string helpers. Returned strings are the caller's to free unless they are const. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H
#include <glib.h>
#include <stdbool.h>

/* Valid UTF-8 on one line: control and text-direction characters become visible escapes such as \n and \x1b. */
char *text_visible(const char *text);

/* text_visible, with the command markers of GitHub's and Azure's log scanners broken up. */
char *text_for_log(const char *text);

/* Cuts `text` in place to at most `limit` bytes (4 or more), between characters, ending it with an ellipsis. */
char *text_shorten(char *text, size_t limit);

/* Ends the line at `*cursor` in place and returns it, moving the cursor past it. NULL at the end of the text. */
char *text_next_line(char **cursor);

/* The rest of `text` after `prefix`, or NULL if it does not start with it. Inline: readers call it for each line. */
static inline const char *text_after(const char *text, const char *prefix)
{
    for (; *prefix; prefix++, text++)
        if (*text != *prefix)
            return NULL;
    return text;
}

/* "" or the rest from a slash on, if `path` is `directory` or lies in it; else NULL. */
const char *path_within(const char *path, const char *directory);

bool text_is_set(const char *text);
bool text_is_blank(const char *text);
bool text_consists_of(const char *text, const char *allowed);

/* Whether `word` is in the space-separated `list`, ignoring ASCII case. */
bool text_is_one_of(const char *word, const char *list);

/* Frees `*slot` and stores a copy of `text`, which may be NULL. */
void text_replace(char **slot, const char *text);

/* The one lasting copy of this text, so that equal texts have equal addresses. NULL stays NULL. Safe across threads. */
const char *text_intern(const char *text);

/* For g_ptr_array_sort on strings: numbers inside the text sort by value, so run-2 precedes run-10. */
int text_compare_naturally(const void *left, const void *right);

/* A sorted map that owns its keys and values, both strings. */
GTree *text_map_new(void);

const char *plural(size_t count);

/* Parts the lines of a log inside a one-line message. An output that has room shows them as lines again. */
#define LINE_BREAK " ⏎ "

#define DIGITS "0123456789"
#define HEX_DIGITS "0123456789abcdefABCDEF"
/* As one word of a command, in quotes only if it needs them. For the caller to g_free. */
char *text_for_shell(const char *text);

#endif
