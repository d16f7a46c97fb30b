/* What sets a candidate's checkout apart from the base's, and what is known of their files. */
#ifndef REHEARSE_CHANGE_H
#define REHEARSE_CHANGE_H
#include "build/content.h"

/* Borrows the sides. */
typedef struct change {
    const built_side *base, *candidate;
    GPtrArray *files;    /* that differ, or that only one side has; each starts with a slash, at the checkout's top */
    GHashTable *by_name; /* a file's last part to the list of those files */
    GHashTable *used;    /* those of the files that a benchmark has used */
    GHashTable *answers; /* so that each pair of files is compared once */
} change;

/* It has no files if the sides share a checkout. */
change *change_between(const built_side *base, const built_side *candidate);
void change_free(change *found);

bool change_has_two_checkouts(const change *found);

/* The first few of the files that no benchmark has used, in words, for the caller to g_free; or NULL. */
char *change_name_unused_files(const change *found);

/* content_is_same, remembered. */
bool change_finds_same(change *found, const char *left, const places *left_own, const char *right,
                       const places *right_own);
#endif
