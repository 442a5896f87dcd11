#include "common/media/gzip.h"

#define ZLIB_CONST
#include <zlib.h>

#include "common/base/file.h"

#define GZIP_ONLY (MAX_WBITS + 16)
#define CHUNK 65536U

bool gzip_has_signature(struct bytes file)
{
    return file.len > 2 && file.data[0] == 0x1F && file.data[1] == 0x8B &&
           file.data[2] == Z_DEFLATED;
}

bool gzip_unpack(struct bytes file, struct buf *out, const char *name, struct diag *diag)
{
    z_stream stream = { .next_in = file.data, .avail_in = (uInt)file.len };
    size_t start = out->len;
    int result = inflateInit2(&stream, GZIP_ONLY);
    while (result == Z_OK && out->len - start <= FILE_SIZE_LIMIT) {
        buf_reserve(out, CHUNK);
        stream.next_out = out->data + out->len;
        stream.avail_out = CHUNK;
        result = inflate(&stream, Z_NO_FLUSH);
        out->len += CHUNK - stream.avail_out;
        /* Members that follow one another make one file. */
        if (result == Z_STREAM_END &&
            gzip_has_signature((struct bytes){ stream.next_in, stream.avail_in }))
            result = inflateReset(&stream);
    }
    inflateEnd(&stream);
    if (out->len - start > FILE_SIZE_LIMIT) {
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
