/* Generates calls of every entry of the floating point package, and writes down the answers. */
#include "tests/unit/player/atari_os/transcript.h"

enum {
    USER_PAGE_ZERO = 0x80,
    FR0 = 0xD4,
    FR1 = 0xE0,
    CIX = 0xF2,
    INBUFF = 0xF3,
    ZTEMP4 = 0xF7,
    FLPTR = 0xFC,
    LBUFF = 0x0580,
    FLOAT_SIZE = 6,
    BIAS = 0x40,
    SIGN = 0x80,
    FLD0R = 0xDD89,
    TEXT_BEFORE = 2,
    TEXT_SIZE = 18,
};

enum input {
    TWO_NUMBERS,
    NUMBER,
    POWER,     /* a number of a size that 10^x may take */
    UNSHIFTED, /* a number with leading zeros */
    WORD,      /* any 16 bits */
    TEXT_AT_CIX,
    ADDRESS,    /* of a number, in X and Y and in FLPTR */
    POLYNOMIAL, /* FR0, and A coefficients at X and Y */
    ZERO_PAGE,  /* Y bytes from X */
};

/* What callers read afterwards. */
enum output {
    OUT_FR0 = 1,
    OUT_FR1 = 2,
    OUT_CARRY = 4,
    OUT_REGISTERS = 8,
    OUT_CIX = 16,
    OUT_INBUFF = 32,
    OUT_TEXT = 64,
    OUT_MEMORY = 128,
    OUT_ZTEMP4 = 256,
    RESULT = OUT_FR0 | OUT_CARRY,
    MOVED = OUT_FR0 | OUT_FR1 | OUT_REGISTERS | OUT_MEMORY,
};

static const struct entry {
    const char *name;
    unsigned address;
    enum input input;
    unsigned outputs;
} entries[] = {
    { "AFP", 0xD800, TEXT_AT_CIX, RESULT | OUT_CIX },
    { "FASC", 0xD8E6, NUMBER, OUT_FR0 | OUT_INBUFF | OUT_TEXT | OUT_CIX },
    { "IFP", 0xD9AA, WORD, RESULT },
    { "FPI", 0xD9D2, POWER, RESULT },
    { "ZFR0", 0xDA44, NUMBER, OUT_FR0 | OUT_REGISTERS },
    { "ZF1", 0xDA46, ZERO_PAGE, MOVED },
    { "$DA48", 0xDA48, ZERO_PAGE, MOVED },
    { "INTLBF", 0xDA51, NUMBER, OUT_INBUFF | OUT_REGISTERS },
    { "$DA5A", 0xDA5A, NUMBER, OUT_ZTEMP4 | OUT_REGISTERS | OUT_CARRY },
    { "FSUB", 0xDA60, TWO_NUMBERS, RESULT | OUT_FR1 },
    { "FADD", 0xDA66, TWO_NUMBERS, RESULT | OUT_FR1 },
    { "FMUL", 0xDADB, TWO_NUMBERS, RESULT },
    { "FDIV", 0xDB28, TWO_NUMBERS, RESULT },
    { "$DBA1", 0xDBA1, TEXT_AT_CIX, OUT_CIX | OUT_REGISTERS },
    { "$DBAF", 0xDBAF, TEXT_AT_CIX, OUT_CIX | OUT_REGISTERS | OUT_CARRY },
    { "$DC00", 0xDC00, UNSHIFTED, RESULT },
    { "PLYEVL", 0xDD40, POLYNOMIAL, RESULT },
    { "FLD0R", FLD0R, ADDRESS, MOVED },
    { "FLD0P", 0xDD8D, ADDRESS, MOVED },
    { "FLD1R", 0xDD98, ADDRESS, MOVED },
    { "FLD1P", 0xDD9C, ADDRESS, MOVED },
    { "FST0R", 0xDDA7, ADDRESS, MOVED },
    { "FST0P", 0xDDAB, ADDRESS, MOVED },
    { "FMOVE", 0xDDB6, NUMBER, OUT_FR0 | OUT_FR1 | OUT_REGISTERS },
    { "EXP", 0xDDC0, POWER, RESULT },
    { "EXP10", 0xDDCC, POWER, RESULT },
    { "$DE95", 0xDE95, ADDRESS, RESULT },
    { "LOG", 0xDECD, NUMBER, RESULT },
    { "LOG10", 0xDED1, NUMBER, RESULT },
};

static unsigned roll_pair(uint32_t *dice, bool at_edges)
{
    static const uint8_t edges[] = { 0, 0, 1, 6, 9, 10, 35, 49, 50, 55, 99, 99 };
    unsigned pair = at_edges ? DICE_PICK(dice, edges) : dice_roll(dice, 100);

    return pair / 10 * 16 + pair % 10;
}

static unsigned roll_exponent(uint32_t *dice, enum input input)
{
    /* The ends of the range, and where a product or quotient of two reaches them. */
    static const uint8_t edges[] = { 0x0F, 0x10, 0x1F, 0x20, 0x27, 0x28, 0x57, 0x58, 0x6F, 0x70 };
    unsigned kind = dice_roll(dice, 10);

    if (kind == 0)
        return DICE_PICK(dice, edges);
    if (kind == 1)
        return 0x0F + dice_roll(dice, 0x62);
    return input == POWER ? BIAS - 1 + dice_roll(dice, 4) : BIAS - 3 + dice_roll(dice, 8);
}

static void put_number(struct machine *machine, unsigned address, uint32_t *dice, enum input input,
                       struct buf *out)
{
    unsigned pairs = dice_roll(dice, 30) == 0 ? 0 : 1 + dice_roll(dice, 8);
    unsigned zeros = input == UNSHIFTED ? dice_roll(dice, 6) : 0;
    unsigned sign = dice_roll(dice, 3) == 0 ? SIGN : 0;
    bool at_edges = dice_roll(dice, 3) == 0;

    os_poke(machine, address, sign | (pairs == 0 ? 0 : roll_exponent(dice, input)));
    for (unsigned i = 0; i < FLOAT_SIZE - 1; i++) {
        unsigned pair = i >= zeros && i < pairs ? roll_pair(dice, at_edges) : 0;

        os_poke(machine, address + 1 + i, i == zeros && pairs > 0 ? MAX(pair, 1) : pair);
    }
    transcribe_memory(machine, address, FLOAT_SIZE, out);
}

static void put_text(struct machine *machine, uint32_t *dice, struct buf *out)
{
    static const char *const pieces[] = { "0",   "000", "1",  "5",  "9",    "27", "98",     "99",
                                          ".",   ".",   "E",  "E-", "E+",   "-",  "+",      " ",
                                          "3.1", "E9",  "E0", "X",  "4096", ":",  "7654321" };
    struct buf text = { 0 };

    buf_add_byte(&text, '=');
    for (unsigned count = dice_roll(dice, 7); count > 0; count--)
        buf_add_str(&text, DICE_PICK(dice, pieces));
    buf_printf(out, " \"%s\"", buf_str(&text) + 1);
    buf_add_byte(&text, '\n');
    os_poke_text(machine, BUFFER, buf_str(&text));
    os_poke_word(machine, INBUFF, BUFFER);
    os_poke(machine, CIX, 1);
    buf_free(&text);
}

static struct registers put_input(struct machine *machine, enum input input, uint32_t *dice,
                                  struct buf *out)
{
    struct registers in = { .a = 1, .x = BUFFER & 0xFF, .y = BUFFER >> 8 };

    if (input == TEXT_AT_CIX) {
        put_text(machine, dice, out);
    } else if (input == WORD) {
        unsigned limit = 0x10000U >> dice_roll(dice, 16);

        os_poke_word(machine, FR0, dice_roll(dice, limit));
        transcribe_memory(machine, FR0, 2, out);
    } else if (input == ZERO_PAGE) {
        in.x = (uint8_t)(FR0 + dice_roll(dice, 13));
        in.y = (uint8_t)(1 + dice_roll(dice, FLOAT_SIZE));
        buf_printf(out, " %02X %u", in.x, in.y);
    } else {
        put_number(machine, FR0, dice, input, out);
    }
    if (input == TWO_NUMBERS)
        put_number(machine, FR1, dice, input, out);
    if (input == POLYNOMIAL)
        in.a = (uint8_t)(1 + dice_roll(dice, 4));
    if (input == ADDRESS)
        os_poke_word(machine, FLPTR, BUFFER);
    if (input == ADDRESS || input == POLYNOMIAL)
        for (unsigned i = 0; i < in.a; i++)
            put_number(machine, BUFFER + i * FLOAT_SIZE, dice, NUMBER, out);
    return in;
}

/* All that is round the text too, with a ! after the character that has bit 7. */
static void write_text(const struct machine *machine, struct buf *out)
{
    buf_add_byte(out, ' ');
    for (unsigned i = 0; i < TEXT_SIZE; i++) {
        unsigned code = os_peek(machine, LBUFF - TEXT_BEFORE + i);

        buf_printf(out, code < 0x80 ? "%c" : "%c!", code & 0x7F);
    }
}

static void write_outputs(const struct machine *machine, unsigned outputs, struct registers after,
                          struct buf *out)
{
    buf_add_str(out, " ->");
    if (outputs & OUT_FR0)
        transcribe_memory(machine, FR0, FLOAT_SIZE, out);
    if (outputs & OUT_FR1)
        transcribe_memory(machine, FR1, FLOAT_SIZE, out);
    if (outputs & OUT_MEMORY)
        transcribe_memory(machine, BUFFER, FLOAT_SIZE, out);
    if (outputs & OUT_ZTEMP4)
        transcribe_memory(machine, ZTEMP4, 2, out);
    if (outputs & OUT_INBUFF)
        buf_printf(out, " at %04X", machine_peek_word(machine, INBUFF));
    if (outputs & OUT_TEXT)
        write_text(machine, out);
    if (outputs & OUT_CIX)
        buf_printf(out, " CIX %u", os_peek(machine, CIX));
    if (outputs & OUT_REGISTERS)
        buf_printf(out, " AXY %02X%02X%02X", after.a, after.x, after.y);
    if (outputs & OUT_CARRY)
        buf_printf(out, " carry %d", after.carry);
    buf_add_byte(out, '\n');
}

/* Page zero starts as noise, which shows both what a routine reads and what it changes. */
static void transcribe_entry(struct machine *machine, const struct entry *entry, unsigned count,
                             struct buf *out)
{
    uint32_t dice = entry->address;
    bool changed[0x100] = { false };

    while (count-- > 0) {
        uint8_t before[0x100];

        for (unsigned i = USER_PAGE_ZERO; i < 0x100; i++)
            os_poke(machine, i, dice_roll(&dice, 0x100));
        for (unsigned i = 0; i < TEXT_SIZE; i++)
            os_poke(machine, LBUFF - TEXT_BEFORE + i, '_');
        buf_add_str(out, entry->name);

        struct registers in = put_input(machine, entry->input, &dice, out);
        for (unsigned i = USER_PAGE_ZERO; i < 0x100; i++)
            before[i] = (uint8_t)os_peek(machine, i);
        write_outputs(machine, entry->outputs, os_call(machine, entry->address, in), out);
        for (unsigned i = USER_PAGE_ZERO; i < 0x100; i++)
            changed[i] |= before[i] != os_peek(machine, i);
    }
    buf_printf(out, "%s changes", entry->name);
    for (unsigned i = USER_PAGE_ZERO; i < 0x100; i++)
        if (changed[i])
            buf_printf(out, " %02X", i);
    buf_add_byte(out, '\n');
}

/* Those that BASICs load: log e and 1, the root of 10 and a half, and the arctangent's. */
static void transcribe_constants(struct machine *machine, struct buf *out)
{
    static const struct {
        unsigned address, count;
    } runs[] = { { 0xDE89, 2 }, { 0xDF66, 2 }, { 0xDFAE, 12 } };

    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        for (unsigned n = 0; n < runs[i].count; n++) {
            unsigned address = runs[i].address + n * FLOAT_SIZE;
            struct registers in = { .x = (uint8_t)address, .y = (uint8_t)(address >> 8) };

            buf_printf(out, "FLD0R from %04X", address);
            write_outputs(machine, OUT_FR0, os_call(machine, FLD0R, in), out);
        }
    }
}

void transcribe_float(struct machine *machine, unsigned count, struct buf *out)
{
    transcribe_constants(machine, out);
    for (size_t i = 0; i < COUNT_OF(entries); i++) {
        bool computes = entries[i].outputs & (OUT_CARRY | OUT_TEXT);

        transcribe_entry(machine, &entries[i], computes ? count : count / 10, out);
    }
}
