/* The proofreader's knowledge of the ZX80's memory. */
#include "zx80tok/proof/proofread.h"
#include "zx80tok/zx80/zx80.h"

/* The system variables that listings use, the commonest first. */
static const struct known_address known[] = {
    { ZX80_D_FILE, 2, "D_FILE (where the screen starts)" },
    { ZX80_FRAMES, 2, "FRAMES (the clock)" },
    { ZX80_ROW, 1, "S_POSN (the print row)" },
    { ZX80_COLUMN, 1, "S_POSN (the print column)" },
    { ZX80_VARS, 2, "VARS (where the variables start)" },
    { ZX80_E_LINE, 2, "E_LINE (where the variables end)" },
    { ZX80_DF_EA, 2, "DF_EA (the lower screen)" },
    { ZX80_DF_END, 2, "DF_END (where the screen ends)" },
    { ZX80_SEED, 2, "SEED" },
    { ZX80_PROGRAM + ZX80_LINE_NUMBER_SIZE + 1, 1, "the first byte of a first REM" },
    { ZX80_PPC, 2, "PPC (the running line)" },
    { 0 },
};

/* For `struct memory_map`: why no program would use an address, "" if any might, or NULL. */
static const char *fault(const struct basic_proof *basic, long address, bool is_write)
{
    if (address < ZX80_RAM)
        return address < ZX80_ROM_SIZE && !is_write ? "" : ADDRESS_IN_ROM;
    return address < ZX80_PROGRAM + (long)zx80tok_program_of(basic)->stored.len ? "" : NULL;
}

static void add_saved_variables(struct basic_proof *basic, struct bytes rest)
{
    struct buf name = { 0 };
    for (struct bytes variable; zx80_take_variable(&rest, &variable); name.len = 0) {
        unsigned kind = variable.data[0] & ZX80_KIND_MASK;
        zx80_variable_name(variable, &name);
        enum variable_type type = kind == ZX80_KIND_STRING  ? STRING_VARIABLE
                                  : kind == ZX80_KIND_ARRAY ? NUMERIC_ARRAY
                                                            : NUMERIC_VARIABLE;
        basic_variable(basic, buf_str(&name), name.len, type)->is_saved = true;
    }
    basic->may_be_incomplete |= rest.len > 0;
    buf_free(&name);
}

/* The machine keeps the low byte of a value that is too large, and reports nothing. */
static void check_pokes(struct basic_proof *basic)
{
    for (size_t i = 0; i < basic->statements.count; i++) {
        const struct basic_word *key = basic_first(basic, &basic->statements.items[i]);
        if (key->kind == KEY_POKE)
            basic_check_poked_value(basic, key);
    }
}

void zx80tok_proofread_zx80(struct basic_proof *basic)
{
    add_saved_variables(basic, buf_bytes(&zx80tok_program_of(basic)->variables));
    zx80tok_check_graphics(basic);
    basic_check_loops(basic);
    basic_check_variables(basic);
    basic_check_jumps(basic);
    check_pokes(basic);
    basic_check_addresses(basic, &(struct memory_map){ known, fault });
    basic_check_text(basic);
}
