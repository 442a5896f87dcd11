/* Hands a Spectrum program to the proofreader, and finds the text that gave each stored byte. */
#include <string.h>

#include "common/spectrum/variable.h"
#include "zxtap/proof/proofread.h"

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
static const cell *pass_code(const struct spectrum_dialect *dialect, const cell *c, uint8_t code)
{
    const struct keyword_entry *keyword = dialect->by_code[code];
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
    const struct zxtap_program *program;
    const struct basic_line *line;
    struct line_cells cells;
    size_t index, at, cell;
};

/* Walks the stored bytes and the text side by side. Only a doubt needs this, so it is not kept. */
static size_t locate(void *context, const struct basic_line *line, size_t index)
{
    struct locator *locator = context;
    const struct tokenizer *tokenizer = &locator->program->tokenizer;
    const char *text = text_chars(locator->program->listing.text) + line->body;
    struct line_cells *cells = &locator->cells;
    if (line != locator->line)
        zxtap_read_cells(cells, text, line->end - line->body, tokenizer->options.notation);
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
            size_t name = cells->offsets[c - cells->items] + 1;
            const struct line_label *label =
                line_labels_find(&tokenizer->labels, text + name, line->end - line->body - name);
            size_t end = name + (label != NULL ? label->len : 0);
            while (cells->offsets[c - cells->items] < end)
                c++;
            while (at < line->stored.len && is_digit(codes[at]))
                at++;
        } else {
            c = pass_code(&tokenizer->dialect, c, codes[at++]);
        }
    }
    *locator =
        (struct locator){ locator->program, line, *cells, index, at, (size_t)(c - cells->items) };
    return line->body + cells->offsets[locator->cell];
}

static bool was_checked(const struct zxtap_program *program, const struct listing_row *row)
{
    const struct program_line *line = tokenized_row(program, row);
    for (size_t i = line->finding; i < line->finding_end; i++) {
        const char *warning = program->tokenized.findings.items[i].warning;
        if (warning == NULL || strcmp(warning, W_UNCHECKED_LINE) == 0)
            return false;
    }
    const char *text = text_chars(program->listing.text);
    size_t first = listing_skip_blanks(text, row->body, row->end);
    return line->size > 0 && (text[first] != '\\' ||
                              !has_prefix(text + first, row->end - first, UNCHECKED_ANNOTATION));
}

static void add_saved_variables(struct basic_proof *basic, struct bytes rest)
{
    struct buf name = { 0 };
    for (struct sinclair_variable variable;
         sinclair_take_variable(&spectrum_variables, &rest, &variable); name.len = 0) {
        enum variable_type type = NUMERIC_VARIABLE;
        if (variable.kind == SINCLAIR_STRING || variable.kind == SINCLAIR_STRING_ARRAY)
            type = STRING_VARIABLE;
        else if (variable.kind == SINCLAIR_NUMBER_ARRAY)
            type = NUMERIC_ARRAY;
        sinclair_variable_name(&spectrum_variables, &variable, &name);
        basic_variable(basic, buf_str(&name), name.len, type)->is_saved = true;
    }
    basic->may_be_incomplete |= rest.len > 0;
    buf_free(&name);
}

static void read_program(struct basic_proof *basic, const struct zxtap_program *program)
{
    for (unsigned code = 0; code < sizeof basic->meanings; code++)
        basic->meanings[code] = meaning_of(code);
    for (size_t i = 0; i < program->listing.lines.count; i++) {
        const struct listing_line *line = &program->listing.lines.items[i];
        const struct listing_row *row = line->row;
        if (was_checked(program, row)) {
            struct bytes stored = { program->tokenized.bytes.data + line->at, line->size - 1 };
            VEC_PUSH(&basic->lines,
                     (struct basic_line){ line->number, row->body, row->end, stored });
        } else {
            VEC_PUSH(&basic->proof->other_numbers, line->number);
            VEC_PUSH(
                &basic->proof->opaque,
                (struct opaque_line){ proof_text(basic->proof, row->body), row->end - row->body });
        }
    }
    basic_split_words(basic);
    basic->may_be_incomplete = basic->has[KEY_MERGE] || program->junk.len > 0;
    add_saved_variables(basic, buf_bytes(&program->variables));
}

void zxtap_proofread(const struct zxtap_program *program)
{
    struct locator locator = { .program = program };
    struct basic_proof basic = { program->listing.proof, .locate = locate, .context = &locator };
    read_program(&basic, program);
    basic_check_loops(&basic);
    basic_check_variables(&basic);
    basic_check_jumps(&basic);
    zxtap_check_data(&basic);
    zxtap_check_constants(&basic);
    basic_check_text(&basic);
    zxtap_check_graphics(&basic);
    basic_free(&basic);
    zxtap_free_cells(&locator.cells);
}
