/* The proofreader's knowledge of the ZX81: its memory, its screen and its graphics. */
#include "zx80tok/proof/proofread.h"
#include "zx80tok/zx81/zx81.h"

#define LAST_X 63
#define LAST_Y 43

/* The system variables that listings use, the commonest first. */
static const struct known_address known[] = {
    { ZX81_D_FILE, 2, "D_FILE (where the screen starts)" },
    { ZX81_DF_CC, 2, "DF_CC (the print position's address)" },
    { ZX81_FRAMES, 2, "FRAMES (the clock)" },
    { ZX81_DF_SZ, 1, "DF_SZ (the lower screen)" },
    { ZX81_RAMTOP, 2, "RAMTOP" },
    { ZX81_COLUMN, 2, "S_POSN (the print position)" },
    { ZX81_LAST_K, 2, "LAST_K (the last key)" },
    { ZX81_VARS, 2, "VARS (where the variables start)" },
    { ZX81_E_LINE, 2, "E_LINE (where the variables end)" },
    { ZX81_COORDS, 2, "COORDS (the last point)" },
    { ZX81_SEED, 2, "SEED" },
    { ZX81_PROGRAM + ZX81_LINE_HEAD_SIZE + 1, 1, "the first byte of a first REM" },
    { 0 },
};

/* For `struct memory_map`: why no program would use an address, "" if any might, or NULL. */
static const char *fault(const struct basic_proof *basic, long address, bool is_write)
{
    /* Add-ons have their memory between the ROM and the RAM. */
    if (address < ZX81_RAM)
        return address >= ZX81_ROM_SIZE ? NULL : is_write ? ADDRESS_IN_ROM : "";
    size_t size = zx80tok_program_of(basic)->stored.len + ZX81_FULL_DISPLAY_SIZE;
    return address < ZX81_PROGRAM + (long)size ? "" : NULL;
}

static void add_saved_variables(struct basic_proof *basic, struct bytes rest)
{
    struct buf codes = { 0 }, name = { 0 };
    for (struct sinclair_variable variable;
         sinclair_take_variable(&zx81_variables, &rest, &variable); codes.len = name.len = 0) {
        sinclair_variable_name(&zx81_variables, &variable, &codes);
        zx81_charset.write(codes.data, codes.len, &name);
        bool is_string = variable.kind == SINCLAIR_STRING || variable.kind == SINCLAIR_STRING_ARRAY;
        enum variable_type type = is_string                                ? STRING_VARIABLE
                                  : variable.kind == SINCLAIR_NUMBER_ARRAY ? NUMERIC_ARRAY
                                                                           : NUMERIC_VARIABLE;
        basic_variable(basic, buf_str(&name), name.len, type)->is_saved = true;
    }
    basic->may_be_incomplete |= rest.len > 0;
    buf_free(&codes);
    buf_free(&name);
}

/* The ROM drops the sign of a place on the screen. */
static void check_pair(struct basic_proof *basic, const struct basic_word *key, long first_limit,
                       const char *first, long second_limit, const char *second)
{
    const struct basic_word *comma = basic_operand_end(key + 1);
    basic_check_range(basic, key + 1, -first_limit, first_limit, first);
    if (comma->kind == ',')
        basic_check_range(basic, comma + 1, -second_limit, second_limit, second);
}

/* Operands at which the ROM would stop with report B or 5. */
static void check_ranges(struct basic_proof *basic)
{
    /* A POKE to DF_SZ opens the two lowest rows. */
    long last_row = basic->has[KEY_POKE] ? ZX81_ROWS - 1 : ZX81_ROWS - 3;
    for (size_t i = 0; i < basic->words.count; i++) {
        const struct basic_word *key = &basic->words.items[i];
        if (key->kind < KEY_AT)
            continue;
        if (key->kind == KEY_AT)
            check_pair(basic, key, last_row, "the row of AT", ZX81_COLUMNS - 1, "the column of AT");
        if (key->kind == KEY_PLOT)
            check_pair(basic, key, LAST_X, "x", LAST_Y, "y");
        if (key->kind == KEY_CHR)
            basic_check_range(basic, key + 1, 0, UINT8_MAX, "a character's code");
        if (key->kind == KEY_PEEK || key->kind == KEY_POKE)
            basic_check_range(basic, key + 1, 0, UINT16_MAX, "an address");
        if (key->kind == KEY_POKE)
            basic_check_poked_value(basic, key);
    }
}

void zx80tok_proofread_zx81(struct basic_proof *basic)
{
    add_saved_variables(basic, buf_bytes(&zx80tok_program_of(basic)->variables));
    basic_check_loops(basic);
    basic_check_variables(basic);
    basic_check_jumps(basic);
    check_ranges(basic);
    basic_check_addresses(basic, &(struct memory_map){ known, fault });
    if (!zx80tok_dialect_of(basic)->awaits_code)
        zx80tok_check_first_remark(basic);
    basic_check_text(basic);
}

bool zx80tok_spell_zx81_keys(enum key_mode mode, const char *pressed, struct buf *out)
{
    /* With SHIFT, these give the graphics from code 1 up, and then their inverses from 129 up. */
    static const char keys[] = "12745TEADS"
                               "QW6R8Y3HGF";
    enum {
        GRAPHICS = 10
    };
    for (const char *key = pressed; *key != '\0'; key++) {
        const char *found = strchr(keys, to_upper(*key));
        int glyph = zx8x_glyph(&zx81_glyphs, (uint8_t)*key);
        if (mode == TYPED_CONTROL || (mode == TYPED_INVERSE ? glyph < 0 : found == NULL))
            return false;
        if (mode == TYPED_INVERSE)
            glyph |= ZX81_INVERSE;
        else
            glyph = 1 + (int)((found - keys) % GRAPHICS + (found - keys) / GRAPHICS * ZX81_INVERSE);
        zx81_write_character((unsigned)glyph, out);
    }
    return true;
}
