#include "common/charset/zx81.h"

const struct zx8x_glyphs zx81_glyphs = {
    .symbols = U" ▘▝▀▖▌▞▛▒🮏🮎\"£$:?()><=+-*/;,.",
    .inverse_blocks = U"█▟▙▄▜▐▚▗🮐🮑🮒",
};

/* clang-format off */
const char *const zx81_token_texts[256] = {
    [ZX81_RND] = "RND", "INKEY$", "PI",
    [ZX81_QUOTE_IMAGE] = "\"\"", "AT", "TAB",
    [ZX81_CODE] = "CODE", "VAL", "LEN", "SIN", "COS", "TAN", "ASN", "ACS", "ATN", "LN", "EXP", "INT",
    "SQR", "SGN", "ABS", "PEEK", "USR", "STR$", "CHR$", "NOT", "**", "OR", "AND", "<=", ">=", "<>",
    "THEN", "TO", "STEP", "LPRINT", "LLIST", "STOP", "SLOW", "FAST", "NEW", "SCROLL", "CONT", "DIM",
    "REM", "FOR", "GOTO", "GOSUB", "INPUT", "LOAD", "LIST", "LET", "PAUSE", "NEXT", "POKE", "PRINT",
    "PLOT", "RUN", "SAVE", "RAND", "IF", "CLS", "UNPLOT", "CLEAR", "RETURN", "COPY",
};
/* clang-format on */

static size_t read_text(const char *text, size_t len, struct buf *codes)
{
    return zx8x_read_text(&zx81_glyphs, text, len, codes);
}

static void write_text(const uint8_t *codes, size_t count, struct buf *text)
{
    for (size_t i = 0; i < count; i++)
        zx81_write_character(codes[i], text);
}

const struct charset zx81_charset = {
    .read = read_text,
    .write = write_text,
    .space = ZX81_SPACE,
    .newline = ZX81_NEWLINE,
};
