/* gzip, on zlib. */
#ifndef BASE_GZIP_H
#define BASE_GZIP_H
#include <glib.h>
#include <stdbool.h>

bool gzip_detect(const GString *bytes);

/* Unpacks every member. Past `limit` bytes it refuses, without having allocated them. */
GString *gzip_unpack(const GString *packed, size_t limit, GError **error);

/* The same text always gives the same bytes. */
GString *gzip_pack(const char *text);
#endif
