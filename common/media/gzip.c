/* Unpacks gzip files, and the same data in zlib's own wrapping. */
#include "common/media/media.h"

#define ZLIB_CONST
#include <zlib.h>

#define GZIP_ONLY (MAX_WBITS + 16)
#define CHUNK 65536U

bool gzip_has_signature(struct bytes file)
{
    return file.len > 2 && file.data[0] == 0x1F && file.data[1] == 0x8B &&
           file.data[2] == Z_DEFLATED;
}

/* Appends until the stream ends or fails, or `out` is longer than `limit`. Gives zlib's result. */
static int inflate_into(z_stream *stream, struct buf *out, size_t limit)
{
    int result = Z_OK;
    while (result == Z_OK && out->len <= limit) {
        buf_reserve(out, CHUNK);
        stream->next_out = out->data + out->len;
        stream->avail_out = CHUNK;
        result = inflate(stream, Z_NO_FLUSH);
        out->len += CHUNK - stream->avail_out;
    }
    return result;
}

bool zlib_unpack(struct bytes packed, struct buf *out)
{
    z_stream stream = { .next_in = packed.data, .avail_in = (uInt)packed.len };
    size_t limit = out->len + FILE_SIZE_LIMIT;
    bool ok = inflateInit(&stream) == Z_OK && inflate_into(&stream, out, limit) == Z_STREAM_END;
    inflateEnd(&stream);
    return ok && out->len <= limit;
}

bool gzip_unpack(struct bytes file, struct buf *out, const char *name, struct diag *diag)
{
    z_stream stream = { .next_in = file.data, .avail_in = (uInt)file.len };
    size_t limit = out->len + FILE_SIZE_LIMIT;
    int result = inflateInit2(&stream, GZIP_ONLY);
    while (result == Z_OK && out->len <= limit) {
        result = inflate_into(&stream, out, limit);
        /* Members that follow one another make one file. */
        if (result == Z_STREAM_END &&
            gzip_has_signature((struct bytes){ stream.next_in, stream.avail_in }))
            result = inflateReset(&stream);
    }
    inflateEnd(&stream);
    if (out->len > limit) {
        diag_file_error(diag, STATUS_BAD_INPUT, name,
                        "the gzip archive unpacks to more than the limit of %u MiB",
                        FILE_SIZE_LIMIT >> 20);
        return false;
    }
    if (result != Z_STREAM_END)
        diag_file_error(diag, STATUS_BAD_INPUT, name, "the gzip archive is %s at offset %zu",
                        result == Z_BUF_ERROR ? "cut off" : "damaged", file.len - stream.avail_in);
    return result == Z_STREAM_END;
}
