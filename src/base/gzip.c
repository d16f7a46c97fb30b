#include "base/gzip.h"

#define ZLIB_CONST
#include <string.h>
#include <zlib.h>

#include "base/error.h"
#include "base/limits.h"

enum { GZIP_WINDOW = MAX_WBITS + 16, DEFAULT_MEMORY_LEVEL = 8 };

bool gzip_detect(const GString *bytes)
{
    return bytes->len >= 2 && memcmp(bytes->str, "\x1f\x8b", 2) == 0;
}

/* With no `out`, only checks the data and its size. */
static bool inflate_members(const GString *packed, size_t limit, GString *out, GError **error)
{
    z_stream stream = {.next_in = (const Bytef *)packed->str, .avail_in = (uInt)packed->len};
    int status = inflateInit2(&stream, GZIP_WINDOW);
    size_t total = 0;
    while (status == Z_OK && total <= limit) {
        char block[64 * KIB];
        stream.next_out = (Bytef *)block;
        stream.avail_out = sizeof block;
        status = inflate(&stream, Z_NO_FLUSH);
        size_t count = sizeof block - stream.avail_out;
        total += count;
        if (out)
            g_string_append_len(out, block, (gssize)count);
        if (status == Z_STREAM_END && stream.avail_in > 0)
            status = inflateReset(&stream);
    }
    inflateEnd(&stream);
    if (total > limit)
        return refuse(error, "larger than the limit of %zu MiB after decompression", limit / MIB);
    return status == Z_STREAM_END ||
           refuse(error, "the gzip data is %s", status == Z_BUF_ERROR ? "cut short" : "damaged");
}

GString *gzip_unpack(const GString *packed, size_t limit, GError **error)
{
    if (!inflate_members(packed, limit, NULL, error))
        return NULL;
    g_autoptr(GString) out = g_string_new(NULL);
    return inflate_members(packed, limit, out, error) ? g_steal_pointer(&out) : NULL;
}

GString *gzip_pack(const char *text)
{
    z_stream stream = {.next_in = (const Bytef *)text, .avail_in = (uInt)strlen(text)};
    if (deflateInit2(&stream, Z_BEST_COMPRESSION, Z_DEFLATED, GZIP_WINDOW, DEFAULT_MEMORY_LEVEL, Z_DEFAULT_STRATEGY))
        g_error("out of memory");
    GString *out = g_string_set_size(g_string_new(NULL), deflateBound(&stream, stream.avail_in));
    stream.next_out = (Bytef *)out->str;
    stream.avail_out = (uInt)out->len;
    deflate(&stream, Z_FINISH);
    g_string_truncate(out, stream.total_out);
    deflateEnd(&stream);
    return out;
}
