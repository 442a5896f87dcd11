/* Checks that need only the tokens: code blocks, names, strings, and letters stuck to numbers. */
#include "actionc/back/opcodes.h"
#include "actionc/front/lexer.h"
#include "actionc/proof/proofread.h"
#include "common/charset/atari.h"
#include "common/proof/lookalike.h"

/* A shorter block may be a table that only happens to decode. */
#define FEWEST_INSTRUCTIONS 3

/* A code block, read as 6502 code. No opcode ends in B and many end in 8, so $6B may be $68. */
struct block_decoder {
    size_t instructions;
    unsigned operands; /* bytes still to come */
    const char *suspect;
    unsigned opcode; /* that it ends */
    bool is_data;
};

/* The size of a documented instruction, or 0. BRK counts as none, for a 0 is a sign of data. */
static unsigned size_of(unsigned opcode)
{
    enum mnemonic mnemonic;
    enum address_mode mode;
    return opcode_decode((uint8_t)opcode, &mnemonic, &mode) && mnemonic != BRK ? mode_size(mode)
                                                                               : 0;
}

/* `low_digit` is the byte's last in the listing, or NULL if it is not written in hex. */
static void take_byte(struct block_decoder *block, unsigned byte, const char *low_digit)
{
    if (block->operands > 0) {
        block->operands--;
        return;
    }
    unsigned size = size_of(byte);
    if (size > 0) {
        block->operands = size - 1;
        block->instructions++;
    } else if (low_digit != NULL && *low_digit == 'B' && block->suspect == NULL) {
        block->suspect = low_digit;
        block->opcode = byte;
    } else {
        block->is_data = true;
    }
}

static void take_number(struct block_decoder *block, const struct token *token)
{
    const char *last = token->text[0] == '$' ? token->text + token->len - 1 : NULL;
    take_byte(block, token->number & UINT8_MAX, last);
    if (token->number > UINT8_MAX)
        take_byte(block, token->number >> 8, last != NULL ? last - 2 : NULL);
}

static void finish_block(struct proof *proof, const struct block_decoder *block)
{
    if (block->suspect == NULL || block->is_data || block->operands > 0 ||
        block->instructions < FEWEST_INSTRUCTIONS)
        return;
    struct edit edit = { (size_t)(block->suspect - proof_text(proof, 0)), 1, "8", false };
    proof_warn(proof, W_SCANNING_SLIP, edit,
               "$%02X is no 6502 instruction; it may be a slip for $%X8", block->opcode,
               block->opcode >> 4);
}

static void block_take(struct proof *proof, struct block_decoder *block, const struct token *last,
                       const struct token *token)
{
    bool is_joined = last->kind == TOKEN_OPERATOR;
    if (token->kind == TOKEN_OPEN_LIST) {
        *block = (struct block_decoder){ .is_data = is_joined }; /* after "=", it is first values */
    } else if (token->kind == TOKEN_CLOSE_LIST) {
        finish_block(proof, block);
        block->is_data = true;
    } else if (token->kind == TOKEN_NUMBER && !is_joined && !block->is_data) {
        take_number(block, token);
    } else if (token->kind == TOKEN_NAME && !is_joined) {
        block->operands = 0; /* it is the rest of one, or a DEFINE of a whole instruction */
    }
}

/* A letter must stand so often in one case for the other to be odd. */
#define LEAST_USES 3

/* How often each name is used, to find those that compile but look like slips. */
struct name_census {
    struct vocabulary all;
    VEC(struct edit) odd;
    struct letter {
        size_t uses;
        size_t operand; /* the place of the last use, if a number could stand there; or 0 */
    } letters['z' - 'A' + 1];
};

static bool is_declared_here(const struct token *last)
{
    return last->kind == TOKEN_PROC || last->kind == TOKEN_FUNC || last->kind == TOKEN_COMMA ||
           last->kind == TOKEN_BASE_TYPE || last->kind == TOKEN_ARRAY ||
           last->kind == TOKEN_POINTER || last->kind == TOKEN_DEFINE;
}

static void names_take(struct name_census *names, const struct token *last,
                       const struct token *token, size_t at)
{
    if (token->kind != TOKEN_NAME)
        return;
    struct edit place = { .at = at, .len = token->len };
    vocabulary_learn(&names->all, token->text, token->len);
    if (token->len == 1) {
        struct letter *letter = &names->letters[token->text[0] - 'A'];
        letter->uses++;
        letter->operand = last->kind == TOKEN_OPERATOR || last->kind == TOKEN_TO ? at : 0;
    } else if (is_declared_here(last) && lookalike_stray_digit(token->text, token->len) > 0) {
        VEC_PUSH(&names->odd, place);
    }
}

/* If a name were misread in its declaration, any use of it would be undeclared. */
static void check_unused(struct proof *proof, const struct name_census *names, struct edit place)
{
    const char *name = proof_text(proof, place.at);
    size_t digit = lookalike_stray_digit(name, place.len);
    if (vocabulary_count(&names->all, name, place.len) > 1)
        return;
    const char *letter = lookalike_letter(name, digit);
    proof_warn(proof, W_SCANNING_SLIP, (struct edit){ place.at + digit, 1, letter, true },
               "'%.*s' is never used, and may be a slip for '%.*s%s%.*s'", (int)place.len, name,
               (int)digit, name, letter, (int)(place.len - digit - 1), name + digit + 1);
}

static void check_letter(struct proof *proof, const struct name_census *names, char c)
{
    const struct letter *letter = &names->letters[c - 'A'];
    size_t others = names->letters[(c ^ ('a' - 'A')) - 'A'].uses;
    if (letter->uses != 1 || letter->operand == 0 || others < LEAST_USES)
        return;
    const char *digit = lookalike_number(proof->build->arena, &c, 1);
    proof_warn(proof, W_SCANNING_SLIP, (struct edit){ letter->operand, 1, digit, false },
               "'%c' is written '%c' everywhere else; it may be a slip for '%s'", c,
               c ^ ('a' - 'A'), digit);
}

static void names_finish(struct proof *proof, struct name_census *names, bool has_parsed)
{
    for (size_t i = 0; i < names->odd.count && has_parsed; i++)
        check_unused(proof, names, names->odd.items[i]);
    for (const char *c = "IOSBl"; *c != '\0' && has_parsed; c++)
        check_letter(proof, names, *c);
    vocabulary_free(&names->all);
    VEC_FREE(&names->odd);
}

/* Fewer dots than this may be an ellipsis. */
#define TELLING_MARKS 4

struct string_census {
    VEC(struct edit) marked; /* strings of nothing but stand-in marks and spaces */
    bool is_telling;
    bool has_inverse;
    bool is_data; /* the string goes to a routine that does not print, and may be a picture */
};

/* Dumps and converters put a dot or a question mark for each byte that is not ASCII. */
static void note_string(struct string_census *strings, struct bytes counted, struct edit place)
{
    size_t dots = 0;
    size_t queries = 0;
    size_t spaces = 0;
    for (size_t i = 1; i < counted.len; i++) {
        dots += counted.data[i] == '.';
        queries += counted.data[i] == '?';
        spaces += counted.data[i] == ' ';
        strings->has_inverse |= counted.data[i] >= ATARI_INVERSE && counted.data[i] != ATARI_EOL;
    }
    size_t marks = MAX(dots, queries);
    if (strings->is_data || marks < 2 || 1 + marks + spaces < counted.len)
        return;
    VEC_PUSH(&strings->marked, place);
    strings->is_telling |= marks >= TELLING_MARKS;
}

static void report_marks(struct proof *proof, const struct string_census *strings)
{
    for (size_t i = 0; i < strings->marked.count && strings->is_telling; i++) {
        struct edit place = strings->marked.items[i];
        proof_warn(proof, W_LOST_GRAPHICS, place,
                   "this string has only the marks that stand in for lost graphics characters");
        if (i == 0 && !strings->has_inverse)
            diag_note(proof->build->diag, NO_SPAN,
                      "no string has inverse video either, so that may have been lost too");
    }
}

/* In a code block 1I is two items, and parses wherever there is an I. */
static void check_number(struct proof *proof, struct edit number, const struct token *name)
{
    struct edit edit = { number.at + number.len, name->len, NULL, false };
    edit.with = lookalike_number(proof->build->arena, name->text, name->len);
    bool is_hex = *proof_text(proof, number.at) == '$';
    /* $20SS1 is a call of the routine SS1: a byte's two digits, and then an address. */
    if (edit.with != NULL && !(is_hex && number.len == 3))
        proof_warn(proof, W_SCANNING_SLIP, edit, "'%.*s' may be a slip for '%.*s%s'",
                   (int)(number.len + name->len), proof_text(proof, number.at), (int)number.len,
                   proof_text(proof, number.at), edit.with);
}

void actionc_check_tokens(struct proof *proof)
{
    struct arena arena = { 0 };
    struct diag silent = { 0 };
    struct reporter report = { .diag = &silent };
    struct scanner scanner = { &arena, &report, proof_text(proof, 0), text_len(proof->listing),
                               .at = 0 };
    struct string_census strings = { 0 };
    bool has_errors = proof->build->diag->errors > 0;
    struct block_decoder block = { .is_data = true };
    struct name_census names = { 0 };
    struct edit number = { 0 };
    struct token last = { 0 };
    int depth = 0;
    for (struct token token; (token = scanner_next(&scanner)).kind != TOKEN_END;) {
        struct edit place = { .at = (size_t)(token.text - scanner.chars), .len = token.len };
        if (token.kind == TOKEN_STRING && !token.faulty) {
            note_string(&strings, token.string, place);
            proof_check_string(proof, place.at + 1, place.at + place.len - 1);
        } else if (token.kind == TOKEN_NAME && number.len > 0 && !token.after_space &&
                   !has_errors) {
            check_number(proof, number, &token);
        }
        if (token.kind == TOKEN_OPEN && last.kind == TOKEN_NAME && depth == 0)
            strings.is_data = !has_prefix(last.text, last.len, "Print");
        depth += (token.kind == TOKEN_OPEN) - (token.kind == TOKEN_CLOSE && depth > 0);
        strings.is_data &= depth > 0;
        names_take(&names, &last, &token, place.at);
        if (!has_errors)
            block_take(proof, &block, &last, &token);
        last = token;
        number = token.kind == TOKEN_NUMBER && token.text[0] != '\'' ? place : (struct edit){ 0 };
    }
    report_marks(proof, &strings);
    names_finish(proof, &names, !has_errors);
    VEC_FREE(&strings.marked);
    arena_free(&arena);
}
