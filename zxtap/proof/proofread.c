#include "zxtap/proof/proofread.h"

#include <string.h>

#include "zxtap/listing/variables.h"
#include "zxtap/proof/checks.h"

/* clang-format off */
static const uint8_t keyword_meanings[256] = {
    [TOKEN_AT] = KEY_AT, [TOKEN_BIN] = ' ', [TOKEN_BORDER] = KEY_BORDER,
    [TOKEN_BRIGHT] = KEY_BRIGHT, [TOKEN_CHR] = KEY_CHR, [TOKEN_CIRCLE] = KEY_CIRCLE,
    [TOKEN_CLEAR] = KEY_CLEAR, [TOKEN_CODE] = KEY_CODE, [TOKEN_DATA] = KEY_DATA,
    [TOKEN_DEF_FN] = KEY_DEF_FN, [TOKEN_DIM] = KEY_DIM, [TOKEN_FLASH] = KEY_FLASH,
    [TOKEN_FN] = KEY_FN, [TOKEN_FOR] = KEY_FOR, [TOKEN_GO_SUB] = KEY_GO_SUB,
    [TOKEN_GO_TO] = KEY_GO_TO, [TOKEN_IF] = KEY_IF, [TOKEN_INK] = KEY_INK,
    [TOKEN_INPUT] = KEY_INPUT, [TOKEN_INVERSE] = KEY_INVERSE, [TOKEN_LET] = KEY_LET,
    [TOKEN_LINE] = KEY_LINE, [TOKEN_LOAD] = KEY_LOAD, [TOKEN_MERGE] = KEY_MERGE,
    [TOKEN_NEXT] = KEY_NEXT, [TOKEN_OVER] = KEY_OVER, [TOKEN_PAPER] = KEY_PAPER,
    [TOKEN_PEEK] = KEY_PEEK, [TOKEN_PLOT] = KEY_PLOT, [TOKEN_POINT] = KEY_POINT,
    [TOKEN_POKE] = KEY_POKE, [TOKEN_PRINT] = KEY_PRINT, [TOKEN_READ] = KEY_READ,
    [TOKEN_REM] = KEY_REM, [TOKEN_RESTORE] = KEY_RESTORE, [TOKEN_RETURN] = KEY_RETURN,
    [TOKEN_RUN] = KEY_RUN, [TOKEN_SAVE] = KEY_SAVE, [TOKEN_STEP] = KEY_STEP,
    [TOKEN_STOP] = KEY_STOP, [TOKEN_THEN] = KEY_THEN, [TOKEN_TO] = KEY_TO, [TOKEN_USR] = KEY_USR,
    [TOKEN_VAL] = KEY_VAL,
};
/* clang-format on */

static uint8_t meaning_of(unsigned code)
{
    static const uint8_t by_operands[] = { ' ', CODE_WITH_OPERAND, CODE_WITH_TWO_OPERANDS };
    if (code < ' ')
        return code == SPECTRUM_NUMBER ? CODE_HIDDEN_NUMBER : by_operands[spectrum_operands(code)];
    if (code < SPECTRUM_FIRST_BLOCK)
        return (uint8_t)code;
    return keyword_meanings[code] != 0 ? keyword_meanings[code] : WORD_OTHER;
}

/* Passes the cells that gave one stored code. */
static const cell *pass_code(const struct dialect *dialect, const cell *c, uint8_t code)
{
    const struct keyword *keyword = dialect->by_code[code];
    if (keyword == NULL || cell_value(*c) == code)
        return c + 1;
    for (const char *letter = keyword->spelling; *letter != '\0' && *c != CELL_END; letter++) {
        while (*letter == ' ' && cell_is_gap(*c))
            c++;
        c += *letter != ' ';
    }
    return c;
}

/* How far the latest search for a place got, so that a long line is not read again for each. */
struct locator {
    const struct builder *builder;
    const struct basic_line *line;
    struct cells cells;
    size_t index, at, cell;
};

/* Walks the stored bytes and the text side by side. Only a doubt needs this, so it is not kept. */
static size_t locate(void *context, const struct basic_line *line, size_t index)
{
    struct locator *locator = context;
    const struct builder *b = locator->builder;
    struct cells *cells = &locator->cells;
    if (line != locator->line)
        cells_read(cells, text_chars(b->listing) + line->body, line->end - line->body,
                   b->tokenizer.options.notation);
    bool goes_on = line == locator->line && index >= locator->index;
    const uint8_t *codes = line->stored.data;
    const cell *c = cells->items + (goes_on ? locator->cell : 0);
    size_t at = goes_on ? locator->at : 0;
    while (*c != CELL_END && at < line->stored.len) {
        if (*c >= CELL_END || (cell_is_gap(*c) && codes[at] != ' ')) {
            c++;
        } else if (codes[at] == SPECTRUM_NUMBER && cell_value(*c) != SPECTRUM_NUMBER) {
            at += 1 + SPECTRUM_NUMBER_SIZE;
        } else if (at >= index) {
            break;
        } else if (*c == '@' && is_digit(codes[at])) {
            c += 1 + label_length(text_chars(b->listing) + line->body +
                                      cells->offsets[c - cells->items] + 1,
                                  (size_t)(cells->items + cells->count - c) - 2);
            while (at < line->stored.len && is_digit(codes[at]))
                at++;
        } else {
            c = pass_code(&b->tokenizer.dialect, c, codes[at++]);
        }
    }
    *locator = (struct locator){ b, line, *cells, index, at, (size_t)(c - cells->items) };
    return line->body + cells->offsets[locator->cell];
}

static bool was_checked(const struct builder *b, const struct program_line *line)
{
    for (size_t i = line->finding; i < line->finding_end; i++) {
        const char *warning = b->program->tokenized.findings.items[i].warning;
        if (warning == NULL || strcmp(warning, W_UNCHECKED_LINE) == 0)
            return false;
    }
    const char *text = text_chars(b->listing);
    const char *first = text + skip_gaps(text, line->body, line->end);
    return line->size > 0 &&
           (first[0] != '\\' ||
            !is_word(first, MIN(strlen(UNCHECKED_ANNOTATION), (size_t)(text + line->end - first)),
                     UNCHECKED_ANNOTATION));
}

static void add_saved_variable(struct basic_proof *basic, struct bytes variable)
{
    enum variable_kind kind = variable_kind_of(variable.data[0]);
    struct buf name = { 0 };
    buf_add_byte(&name, 'a' - 1 + (variable.data[0] & VARIABLE_LETTER_MASK));
    for (size_t i = 1; kind == VARIABLE_LONG_NUMBER && i < variable.len - SPECTRUM_NUMBER_SIZE; i++)
        buf_add_byte(&name, variable.data[i] & ~VARIABLE_LAST_CHARACTER);
    enum variable_type type = kind == VARIABLE_STRING || kind == VARIABLE_STRING_ARRAY
                                  ? STRING_VARIABLE
                              : kind == VARIABLE_NUMBER_ARRAY ? NUMERIC_ARRAY
                                                              : NUMERIC_VARIABLE;
    basic_variable(basic, buf_str(&name), name.len, type)->is_saved = true;
    buf_free(&name);
}

static void read_program(struct basic_proof *basic, const struct builder *b)
{
    const struct program *program = b->program;
    for (unsigned code = 0; code < sizeof basic->meanings; code++)
        basic->meanings[code] = meaning_of(code);
    for (size_t i = 0; i < program->lines.count; i++) {
        const struct program_line *line = &program->lines.items[i];
        if (!was_checked(b, line)) {
            VEC_PUSH(&basic->proof->other_numbers, line->number);
            VEC_PUSH(&basic->proof->opaque,
                     (struct opaque_line){ text_chars(b->listing) + line->body,
                                           line->end - line->body });
            continue;
        }
        struct bytes stored = { program->tokenized.bytes.data + line->stored, line->size - 1 };
        VEC_PUSH(&basic->lines, (struct basic_line){ line->number, line->body, line->end, stored });
    }
    basic_split_words(basic);
    struct bytes rest = buf_bytes(&b->extras.variables);
    for (size_t size; (size = variable_size(rest)) > 0; rest.data += size, rest.len -= size)
        add_saved_variable(basic, (struct bytes){ rest.data, size });
    basic->may_be_incomplete = basic->has[KEY_MERGE] || rest.len > 0 || b->extras.junk.len > 0;
}

void proofread_program(struct builder *b)
{
    struct locator locator = { .builder = b };
    struct basic_proof basic = { b->options->proof, .locate = locate, .context = &locator };
    read_program(&basic, b);
    basic_check_loops(&basic);
    basic_check_variables(&basic);
    basic_check_jumps(&basic);
    check_data(&basic);
    check_ranges(&basic);
    check_zx81(&basic);
    basic_check_addresses(&basic, &spectrum_memory_map);
    basic_check_text(&basic);
    check_graphics(&basic);
    basic_free(&basic);
    cells_free(&locator.cells);
}
