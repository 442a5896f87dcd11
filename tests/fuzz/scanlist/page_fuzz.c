/*
 * A digit that picks the spacing, then a text, which is drawn in our Atari font and read back. A
 * byte over 127 is in inverse video. The files themselves are decoded by leptonica and poppler.
 */
#include "common/atari/font.h"
#include "common/base/utf8.h"
#include "common/charset/atari.h"
#include "scanlist/scanlist.h"
#include "tests/fuzz/support/fuzz.h"

#define COLUMNS 32
#define ROWS 12

static PIX *draw(struct bytes text, int leading)
{
    PIX *page = pixCreate(8 * COLUMNS, leading * ROWS, 8);
    int row = 0, column = 0;
    pixSetAll(page);
    for (size_t at = 0; at < text.len && row < ROWS; at++) {
        uint8_t code = atari_to_screen_code(text.data[at]);
        for (int i = 0; i < 64 && text.data[at] != '\n'; i++) {
            if ((common_atari_font[code % 128 * 8 + i / 8] >> (7 - i % 8) & 1) != code / 128)
                pixSetPixel(page, 8 * column + i % 8, leading * row + i / 8, 0);
        }
        column = text.data[at] == '\n' ? 0 : (column + 1) % COLUMNS;
        row += column == 0;
    }
    return page;
}

void fuzz(struct bytes input)
{
    int leading = 8 + 2 * (int)take_choice(&input, 4);
    PIX *page = draw(input, leading);
    struct diag diag = { 0 };
    struct scan scan = { .wants_review = true, .diag = &diag };
    struct buf listing = { 0 }, review = { 0 };
    setMsgSeverity(L_SEVERITY_NONE);
    scanlist_add_page(&scan, page, "page");
    bool has_listing = scanlist_finish(&scan, &listing, &review);
    const char *text = buf_str(&listing);
    bool has_doubt = has_prefix(text, SIZE_MAX, "#!doubt") || strstr(text, "\n#!doubt") != NULL;
    require(utf8_is_valid(text, listing.len), "the listing is UTF-8");
    require((diag.errors == 0) == (has_listing && !has_doubt), "it fails just when it is unsure");
    buf_free(&listing);
    buf_free(&review);
    scanlist_free(&scan);
    pixDestroy(&page);
}
