#include "ataritok/proof/proofread.h"

#include "common/proof/atari.h"

/* A variable is 0 until it is set, and authors used that. One so common is taken to be meant. */
#define USES_OF_A_ZERO 3

/* With this set to 13, a program enters lines from its own screen. */
#define EDITOR_MODE 842

/* Beyond these a statement stops with an error. */
static const struct {
    uint8_t statement, operand;
    uint16_t max;
    const char *what;
} limits[] = {
    { STMT_POKE, 1, UINT8_MAX, "the value of a POKE" },
    { STMT_PLOT, 0, 319, "a column" },
    { STMT_PLOT, 1, 191, "a row" },
    { STMT_DRAWTO, 0, 319, "a column" },
    { STMT_DRAWTO, 1, 191, "a row" },
    { STMT_LOCATE, 0, 319, "a column" },
    { STMT_LOCATE, 1, 191, "a row" },
    { STMT_SETCOLOR, 0, 4, "a colour register" },
    { STMT_SOUND, 0, 3, "a voice" },
};

/* To Atari BASIC these are arrays and strings. */
static const char *const later_functions[] = { "DPEEK", "FRAC",   "INSTR", "RAND",
                                               "TRUNC", "UINSTR", NULL };
static const char *const later_strings[] = { "HEX", "INKEY", "LEFT", "MID", "RIGHT", "TIME", NULL };

static size_t locate(void *context, const struct basic_line *line, size_t index)
{
    (void)context;
    return MIN(line->body + index, line->end);
}

static const char *fault(const struct basic_proof *basic, long address, bool is_write)
{
    (void)basic;
    const char *why = atari_address_fault((unsigned)address, is_write);
    return why != NULL ? why : "";
}

static void check_limits(struct basic_proof *basic, const struct basic_word *key)
{
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        if (limits[i].statement == key->value)
            basic_check_range(basic, (limits[i].operand > 0 ? basic_operand_end(key + 1) : key) + 1,
                              0, limits[i].max, limits[i].what);
    }
}

/* Such a name without a DIM is no slip: the listing is in another language, and cannot run. */
static void refuse_later_functions(struct basic_proof *basic)
{
    for (size_t i = 0; i < basic->variables.count && !basic->may_be_incomplete; i++) {
        struct basic_variable *variable = &basic->variables.items[i];
        const char *const *names =
            variable->type == NUMERIC_ARRAY ? later_functions : later_strings;
        if (variable->type == NUMERIC_VARIABLE || has_value(variable) ||
            choice_find(names, variable->name, strlen(variable->name)) < 0 ||
            basic_opaque_mentions(basic, "DIM"))
            continue;
        const struct basic_word *word = basic->words.items;
        while (word->kind != WORD_NAME || (size_t)word->value != i)
            word++;
        struct edit place = basic_place(basic, word);
        diag_fail(basic->proof->build->diag, STATUS_HOST,
                  text_span(basic->proof->listing, place.at, place.len),
                  "%s%s is a function of other BASICs, such as Turbo-BASIC XL or BASIC XL; in "
                  "Atari BASIC it is a variable, and has no DIM",
                  variable->name, dollar_of(variable));
        variable->is_saved = true;
    }
}

void ataritok_proofread(struct atari_proof *atari, const struct tokenized_program *program)
{
    struct basic_proof *basic = &atari->basic;
    struct proof *proof = basic->proof;
    size_t first_doubt = proof->suggestions.count;
    basic->locate = locate;
    basic->is_strict = true;
    for (unsigned code = ' '; code <= '~'; code++)
        basic->meanings[code] = (uint8_t)code;
    for (size_t i = 0; i < program->listing.lines.count; i++)
        basic->may_be_incomplete |= program->listing.lines.items[i].is_directive;
    for (size_t i = 0; i < basic->variables.count; i++) {
        struct basic_variable *variable = &basic->variables.items[i];
        variable->is_saved = variable->type == NUMERIC_VARIABLE && variable->uses >= USES_OF_A_ZERO;
    }
    for (size_t i = 0; i < basic->statements.count; i++) {
        const struct basic_word *key = basic_first(basic, &basic->statements.items[i]);
        check_limits(basic, key);
        basic->may_be_incomplete |=
            key->value == STMT_ENTER ||
            (key->kind == KEY_POKE && key[1].kind == WORD_NUMBER && key[1].value == EDITOR_MODE);
    }
    refuse_later_functions(basic);
    basic_check_loops(basic);
    basic_check_variables(basic);
    basic_check_jumps(basic);
    basic_check_addresses(basic, &(struct memory_map){ atari_known_addresses, fault });
    if (!proof->has_line_codes)
        basic_check_text(basic);
    for (size_t i = first_doubt; i < proof->suggestions.count && proof->has_line_codes; i++)
        proof->suggestions.items[i].edit.is_guess = true;
    basic_free(basic);
}

static void set_line(const struct proof *proof, const void *context, const char *line, size_t len,
                     struct tiles *out)
{
    (void)context;
    struct typed_line typed = { 0 };
    struct atari_names names = { 0 };
    struct atari_line tokens;
    size_t start = listing_skip_blanks(line, 0, len);
    start += proof->language->code_length(proof->language->context, line + start, len - start);
    ataritok_type(&typed, line + start, len - start);
    ataritok_tokenize(buf_bytes(&typed.codes), &names, &tokens);
    if (tokens.verdict == ATARI_LINE_TAKEN && tokens.number <= ATARI_LAST_LINE) {
        typed.codes.len = 0;
        atari_list_line((struct bytes){ tokens.bytes, tokens.size }, &names, &typed.codes);
    }
    atari_add_tiles(out, buf_bytes(&typed.codes));
    atari_names_free(&names);
    ataritok_free_typed(&typed);
}

const struct typeface ataritok_typeface = { ATARI_LISTING_COLUMNS, set_line, NULL };
