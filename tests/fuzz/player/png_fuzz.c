/* A golden picture. Its chunks' checksums are put right first. */
#include <zlib.h>

#include "player/session/screenshot.h"
#include "tests/fuzz/support/fuzz.h"

#define SIGNATURE_SIZE 8
#define CHUNK_FRAME 12 /* length, type and checksum */
#define LARGEST_REWRITTEN 4096

static void mend_checksums(struct buf *file)
{
    for (size_t at = SIGNATURE_SIZE, len; at + CHUNK_FRAME <= file->len; at += len + CHUNK_FRAME) {
        len = get_be16(file->data + at + 2);
        if (at + len + CHUNK_FRAME > file->len)
            return;
        uLong sum = crc32(0, file->data + at + 4, (uInt)len + 4);
        for (unsigned i = 0; i < 4; i++)
            file->data[at + 8 + len + i] = (uint8_t)(sum >> (24 - 8 * i));
    }
}

static bool read_png(struct screenshot *image, const struct buf *file, struct diag *diag)
{
    return screenshot_from_png(image, (struct named_bytes){ "in.png", buf_bytes(file) }, diag);
}

void fuzz(struct bytes input)
{
    struct tool tool;
    struct buf file = { 0 };
    struct screenshot image;
    struct screenshot again = { 0 };
    start_quietly(&tool, "png");
    buf_add(&file, input.data, input.len);
    mend_checksums(&file);
    if (read_png(&image, &file, &tool.diag) && image.width * image.height <= LARGEST_REWRITTEN) {
        file.len = 0;
        screenshot_to_png(&image, &file);
        require(read_png(&again, &file, &tool.diag) &&
                    screenshot_count_differences(&image, &again) == 0,
                "the picture is the same when it is written again");
    }
    screenshot_free(&again);
    screenshot_free(&image);
    buf_free(&file);
    tool_finish(&tool);
}
