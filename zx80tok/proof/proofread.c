#include "zx80tok/proof/proofread.h"

#include "common/zx80/image.h"

/* clang-format off */
static const uint8_t meanings[256] = {
    [ZX80_SPACE] = ' ', [ZX80_QUOTE] = '"', [ZX80_DOLLAR] = '$', [ZX80_SEMICOLON] = ';',
    [ZX80_COMMA] = ',', [ZX80_OPEN] = '(', [ZX80_CLOSE] = ')', [ZX80_MINUS] = '-',
    [ZX80_PLUS] = '+', [ZX80_EQUAL] = '=', [ZX80_THEN] = KEY_THEN, [ZX80_TO] = KEY_TO,
    [ZX80_DIM] = KEY_DIM, [ZX80_FOR] = KEY_FOR, [ZX80_GO_SUB] = KEY_GO_SUB,
    [ZX80_GO_TO] = KEY_GO_TO, [ZX80_IF] = KEY_IF, [ZX80_INPUT] = KEY_INPUT, [ZX80_LET] = KEY_LET,
    [ZX80_NEXT] = KEY_NEXT, [ZX80_POKE] = KEY_POKE, [ZX80_PRINT] = KEY_PRINT, [ZX80_REM] = KEY_REM,
    [ZX80_RETURN] = KEY_RETURN, [ZX80_RUN] = KEY_RUN, [ZX80_STOP] = KEY_STOP,
};
/* clang-format on */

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

struct proofreader {
    const struct zx80_dialect *dialect;
    const struct text *listing;
    size_t program_size;
    const struct basic_line *line; /* the latest that a place was sought in */
    struct lexed_line lexed;
};

/* For `struct memory_map`: why no program would use an address, "" if any might, or NULL. */
static const char *fault(const struct basic_proof *basic, long address, bool is_write)
{
    const struct proofreader *reader = basic->context;
    if (address < ZX80_RAM)
        return address < ZX80_ROM_SIZE && !is_write ? "" : ADDRESS_IN_ROM;
    return address < ZX80_PROGRAM + (long)reader->program_size ? "" : NULL;
}

static uint8_t meaning_of(unsigned code)
{
    if (zx80_is_alphanumeric(code))
        return (uint8_t)(zx80_is_digit(code) ? '0' + code - ZX80_0 : 'A' + code - ZX80_A);
    return meanings[code] != 0 ? meanings[code] : WORD_OTHER;
}

static size_t locate(void *context, const struct basic_line *line, size_t index)
{
    struct proofreader *reader = context;
    if (line != reader->line)
        zx80tok_lex_line(reader->dialect, text_chars(reader->listing) + line->body,
                         line->end - line->body, &reader->lexed);
    reader->line = line;
    return line->body + reader->lexed.origins.items[MIN(index, reader->lexed.codes.len)];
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

static void read_program(struct basic_proof *basic, const struct zx80_program *program)
{
    for (unsigned code = 0; code < sizeof basic->meanings; code++)
        basic->meanings[code] = meaning_of(code);
    for (size_t i = 0; i < program->listing.lines.count; i++) {
        const struct listing_line *line = &program->listing.lines.items[i];
        basic->may_be_incomplete |= line->is_directive;
        if (!line->is_directive)
            VEC_PUSH(&basic->lines,
                     (struct basic_line){ line->number, line->row->body, line->row->end,
                                          stored_body(program, line) });
    }
    basic_split_words(basic);
    add_saved_variables(basic, buf_bytes(&program->variables));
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

void zx80tok_proofread(struct proof *proof, const struct zx80_dialect *dialect,
                       const struct zx80_program *program)
{
    struct proofreader reader = { dialect, proof->listing, .program_size = program->stored.len };
    struct basic_proof basic = { proof, .locate = locate, .context = &reader };
    read_program(&basic, program);
    zx80tok_check_graphics(&basic);
    basic_check_loops(&basic);
    basic_check_variables(&basic);
    basic_check_jumps(&basic);
    check_pokes(&basic);
    basic_check_addresses(&basic, &(struct memory_map){ known, fault });
    basic_check_text(&basic);
    basic_free(&basic);
    zx80tok_free_line(&reader.lexed);
}
