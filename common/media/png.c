/* Writes PNG files. Rows are not filtered: a screen of flat colours packs to little anyway. */
#include "common/media/media.h"

#include <zlib.h>

#define BITS_PER_SAMPLE 8
#define TRUE_COLOUR 2
#define INDEXED_COLOUR 3
#define NO_FILTER 0
#define OUTPUT_STEP 16384

static void add_be32(struct buf *out, size_t value)
{
    buf_add_be16(out, (unsigned)(value >> 16) & 0xFFFF);
    buf_add_be16(out, (unsigned)value & 0xFFFF);
}

static void add_chunk(struct buf *out, const char *name, struct bytes contents)
{
    add_be32(out, contents.len);
    size_t start = out->len;
    buf_add_str(out, name);
    buf_add(out, contents.data, contents.len);
    add_be32(out, crc32(0, out->data + start, (uInt)(out->len - start)));
}

static void compress_row(z_stream *stream, int flush, struct buf *out)
{
    do {
        buf_reserve(out, OUTPUT_STEP);
        stream->next_out = out->data + out->len;
        stream->avail_out = OUTPUT_STEP;
        deflate(stream, flush);
        out->len += OUTPUT_STEP - stream->avail_out;
    } while (stream->avail_out == 0);
}

/* With this, zlib cannot fail for want of memory. */
static voidpf allocate(voidpf context, uInt count, uInt size)
{
    (void)context;
    return memory_resize(NULL, (size_t)count * size);
}

static void compress_picture(const struct picture_source *picture, struct buf *out)
{
    z_stream stream = { .zalloc = allocate };
    deflateInit(&stream, Z_DEFAULT_COMPRESSION);
    size_t row_size = 1 + picture->width * (picture->palette.len > 0 ? 1 : 3);
    uint8_t *row = memory_alloc(row_size);
    row[0] = NO_FILTER;
    for (size_t y = 0; y < picture->height; y++) {
        picture->draw_row(picture->context, y, row + 1);
        stream.next_in = row;
        stream.avail_in = (uInt)row_size;
        compress_row(&stream, y + 1 < picture->height ? Z_NO_FLUSH : Z_FINISH, out);
    }
    free(row);
    deflateEnd(&stream);
}

void picture_to_png(const struct picture_source *picture, struct buf *out)
{
    struct buf chunk = { 0 };
    uint8_t type = picture->palette.len > 0 ? INDEXED_COLOUR : TRUE_COLOUR;
    buf_add_str(out, "\x89PNG\r\n\x1A\n");
    add_be32(&chunk, picture->width);
    add_be32(&chunk, picture->height);
    buf_add(&chunk, (const uint8_t[]){ BITS_PER_SAMPLE, type, 0, 0, 0 }, 5);
    add_chunk(out, "IHDR", buf_bytes(&chunk));
    if (type == INDEXED_COLOUR)
        add_chunk(out, "PLTE", picture->palette);
    chunk.len = 0;
    compress_picture(picture, &chunk);
    add_chunk(out, "IDAT", buf_bytes(&chunk));
    add_chunk(out, "IEND", (struct bytes){ 0 });
    buf_free(&chunk);
}
