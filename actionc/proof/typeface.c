/* A row as the Atari shows it, 38 characters wide beside the screen's usual margin of two. */
#include "actionc/proof/proofread.h"
#include "common/atari/font.h"
#include "common/charset/atari.h"

#define COLUMNS 38

static void set_line(const struct proof *proof, const void *context, const char *line, size_t len,
                     struct tiles *out)
{
    (void)proof;
    (void)context;
    struct buf codes = { 0 };
    while (len > 0 && is_blank(line[len - 1]))
        len--;
    for (size_t at = 0; at < len;) {
        const char *problem;
        at += atari_read_one(line + at, len - at, &codes, &problem);
        if (problem != NULL)
            buf_add_byte(&codes, '?');
    }
    for (size_t i = 0; i < codes.len; i++) {
        unsigned glyph = atari_to_screen_code(codes.data[i]) & ~ATARI_INVERSE;
        tiles_add(out, common_atari_font + glyph * GLYPH_SIZE, codes.data[i] >= ATARI_INVERSE);
    }
    buf_free(&codes);
}

const struct typeface atari_typeface = { COLUMNS, set_line, NULL };
