/* Finds the JSON documents in a text that may also hold log lines. The one loader in front of jansson. */
#ifndef READ_DOCUMENTS_H
#define READ_DOCUMENTS_H
#include "base/json.h"

/* Returns an array of every object and array in it, even after text on its line. Bare NaN and Infinity become
 * null, and all numbers are reals. If something was clearly meant as JSON but is broken, `damage` says where. */
json_t *documents_find(const char *text, const char *path, GError **damage);

/* A file that is one document and nothing else of note. */
json_t *document_load(const char *path, size_t limit, bool untrusted, GError **error);
#endif
