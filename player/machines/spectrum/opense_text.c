/* Where OpenSE prints something else: reports, messages, keywords, listings and control codes. */
#include <string.h>

#include "player/machines/spectrum/opense_mends.h"
#include "player/machines/spectrum/printed.h"
#include "player/machines/spectrum/report.h"

/* In OpenSE. */
enum {
    SAY_NEXT = 0x38FF,       /* an unused byte, to which each character of ours returns */
    PRINT_KEEPING = 0x0C3B,  /* prints A, and keeps BC, DE and HL */
    DRAW_CHARACTER = 0x0B65, /* without moving the print position */
    PRINT = 0x0010,
    CLEAR_ALL = 0x0DAF,
    DRAW_ANY_CODE = 0x0B24,
    PRINT_FOUR_DIGITS = 0x0F20,
    IN_CURSOR = 0x18F9,
    REPORT_TABLE = 0x1402,
    FILE_KIND_TABLE = 0x13D4,
    START_TAPE_TABLE = 0x13B5,
    SCROLL_TABLE = 0x3235,
    CAPITALS_CURSOR = 0x1F,
};

/* Our texts, by number. From SPECTRUM_FIRST_KEYWORD up they are the keywords. */
enum {
    TEXT_REPORT = 0,
    TEXT_FILE_KIND = TEXT_REPORT + REPORT_COUNT,
    FILE_KINDS = 4,
    TEXT_START_TAPE = TEXT_FILE_KIND + FILE_KINDS,
    TEXT_SCROLL,
    TEXT_COUNT,
    LONGEST_TEXT = 40,
};

static void spell_keyword(uint8_t code, char *text)
{
    const char *word = spectrum_keyword(code);
    char last = word[strlen(word) - 1];
    bool leading = code >= TOKEN_OR && is_letter(word[0]);
    bool trailing = code > TOKEN_PI && (is_letter(last) || last == '$');
    snprintf(text, LONGEST_TEXT, "%s%s%s", leading ? " " : "", word, trailing ? " " : "");
}

static void spell(uint8_t number, char *text)
{
    static const char *const messages[TEXT_COUNT - TEXT_FILE_KIND] = {
        "\rProgram: ",
        "\rNumber array: ",
        "\rCharacter array: ",
        "\rBytes: ",
        "Start tape, then press any key.",
        "scroll?",
    };
    if (number >= SPECTRUM_FIRST_KEYWORD)
        spell_keyword(number, text);
    else if (number < TEXT_FILE_KIND)
        snprintf(text, LONGEST_TEXT, "%c %s", report_code(number), report_text(number));
    else if (number < TEXT_COUNT)
        snprintf(text, LONGEST_TEXT, "%s", messages[number - TEXT_FILE_KIND]);
}

/* D is the text and E the place in it, so that "scroll?" can interrupt another text. */
static void say_next(struct spectrum *zx)
{
    struct z80 *cpu = &zx->cpu;
    char text[LONGEST_TEXT] = "";
    spell(cpu->de >> 8, text);
    size_t done = cpu->de++ & 0xFF;
    if (done >= strlen(text)) {
        cpu->pc = spectrum_pop(zx);
        return;
    }
    cpu->a = text[done];
    spectrum_push(zx, SAY_NEXT);
    cpu->pc = PRINT_KEEPING;
}

static void say(struct spectrum *zx, unsigned number, unsigned from)
{
    zx->cpu.de = number << 8 | from;
    zx->cpu.pc = SAY_NEXT;
}

static void say_message(struct spectrum *zx)
{
    const struct z80 *cpu = &zx->cpu;
    if (cpu->de == REPORT_TABLE && cpu->a < REPORT_COUNT)
        say(zx, TEXT_REPORT + cpu->a, 0);
    else if (cpu->de == FILE_KIND_TABLE && cpu->a < FILE_KINDS)
        say(zx, TEXT_FILE_KIND + cpu->a, 0);
    else if (cpu->de == START_TAPE_TABLE)
        say(zx, TEXT_START_TAPE, 0);
    else if (cpu->de == SCROLL_TABLE)
        say(zx, TEXT_SCROLL, 0);
}

static void say_keyword(struct spectrum *zx)
{
    unsigned code = SPECTRUM_FIRST_KEYWORD + zx->cpu.a;
    char text[LONGEST_TEXT];
    if (code > UINT8_MAX)
        return;
    spell_keyword(code, text);
    say(zx, code, text[0] == ' ' && zx->memory[SYS_FLAGS] & FLAGS_AFTER_SPACE);
}

/* OpenSE has keywords and glyphs among the control codes, and its cursor is one of them. */
static void replace_own_codes(struct spectrum *zx)
{
    uint8_t code = zx->cpu.a;
    if (!spectrum_is_meaningless(code))
        return;
    if (spectrum_return_address(zx) == IN_CURSOR)
        zx->cpu.a = code == CAPITALS_CURSOR ? 'C' : 'L';
    else
        zx->cpu.a = '?';
}

/* Sinclair's backspace stops at the start of the second row, and runs off the top of the first. */
static void back_up_a_row(struct spectrum *zx)
{
    enum {
        SECOND_ROW = 23,
        LAST_COLUMN = 2
    };
    unsigned row = zx->cpu.bc >> 8;
    zx->cpu.bc = row == SECOND_ROW ? row << 8 | FIRST_COLUMN : (row + 1) << 8 | LAST_COLUMN;
    zx->cpu.pc = OPENSE_SET_POSITION;
}

const struct mend opense_text_mends[] = {
    { SAY_NEXT, say_next },        { 0x0C0A, say_message },   { 0x0C10, say_keyword },
    { 0x09F7, replace_own_codes }, { 0x0A2A, back_up_a_row }, { 0 },
};

const struct patch opense_text_patches[] = {
    /* CHR$ 9 does not move. */
    PATCH(0x0A41, CALL(DRAW_CHARACTER)),
    /* Bit 3 of FLAGS does not turn graphics and keywords into characters of the font. */
    PATCH(0x0AD9, CALL(DRAW_ANY_CODE)),
    /* CLS does not forget whether a keyword needs a space before it. */
    PATCH(0x0D6B, CALL(CLEAR_ALL)),
    /* STR$ puts an end to a PRINT's temporary colours. */
    PATCH(0x360B, NOP, NOP, NOP),
    /* LIST gives line numbers four columns, and marks the current line with ">". */
    PATCH(0x1A30, CALL(PRINT_FOUR_DIGITS)),
    PATCH(0x185C, LD_D('>')),
    PATCH(0x187C, CALL(PRINT)),
    { 0 },
};
