/*
 * Turns a line's tokens into the words that the shared checks know. Those expect one target in a
 * statement, so a list of them becomes several:
 *
 *     IF A THEN 20            IF, name, end; GO TO, number, end
 *     ON A GOSUB 10,20        ON, name, end; GO SUB, number, end; GO SUB, number, end
 *
 * A word's `at` is its offset in the row from the line's number on. A keyword's `value` is its
 * token.
 */
#include "ataritok/proof/proofread.h"

#include "common/atari_basic/number.h"

/* clang-format off */
static const uint8_t statement_kinds[STMT_COUNT] = {
    [STMT_REM] = KEY_REM, [STMT_DATA] = KEY_DATA, [STMT_LET] = KEY_LET, [STMT_IMPLIED_LET] = KEY_LET,
    [STMT_FOR] = KEY_FOR, [STMT_NEXT] = KEY_NEXT, [STMT_GOTO] = KEY_GO_TO, [STMT_GO_TO] = KEY_GO_TO,
    [STMT_GOSUB] = KEY_GO_SUB, [STMT_POKE] = KEY_POKE,
};

static const uint8_t item_kinds[ITEM_COUNT] = {
    [ITEM_COMMA] = ',', [ITEM_INNER_COMMA] = ',', [ITEM_SEMICOLON] = ';', [ITEM_HASH] = '#',
    [ITEM_COLON] = WORD_END, [ITEM_END_OF_LINE] = WORD_END, [ITEM_THEN] = WORD_END,
    [ITEM_TO] = KEY_TO, [ITEM_STEP] = KEY_STEP, [ITEM_PLUS] = '+', [ITEM_UNARY_MINUS] = '-',
    [ITEM_ASSIGN_NUMBER] = '=', [ITEM_OPEN] = '(', [ITEM_OPEN_SUBSTRING] = '(',
    [ITEM_OPEN_ELEMENT] = '(', [ITEM_OPEN_DIM_ARRAY] = '(', [ITEM_OPEN_FUNCTION] = '(',
    [ITEM_OPEN_DIM_STRING] = '(', [ITEM_CLOSE] = ')', [ITEM_PEEK] = KEY_PEEK,
};
/* clang-format on */

struct word_writer {
    struct atari_proof *proof;
    const struct parsed_line *line;
    const struct atari_names *names;
    uint16_t at; /* of the token in hand */
};

static void add(struct word_writer *w, unsigned kind, long value)
{
    VEC_PUSH(&w->proof->basic.words,
             (struct basic_word){ (uint8_t)kind, false, w->at, (int32_t)value });
    w->proof->basic.has[kind] = true;
}

static void start_statement(struct word_writer *w, unsigned kind, unsigned token)
{
    struct basic_proof *basic = &w->proof->basic;
    VEC_PUSH(&basic->statements,
             (struct basic_statement){ (uint32_t)basic->words.count,
                                       (uint32_t)basic->lines.count - 1, false });
    add(w, kind, token);
}

static struct basic_variable *add_variable(struct word_writer *w, size_t index)
{
    struct basic_proof *basic = &w->proof->basic;
    if (w->proof->variables[index] == 0) {
        struct buf name = { 0 };
        enum atari_type type = atari_names_type(w->names, index);
        atari_names_spell(w->names, index, &name);
        basic_variable(basic, buf_str(&name), name.len - (type != ATARI_SCALAR),
                       type == ATARI_STRING  ? STRING_VARIABLE
                       : type == ATARI_ARRAY ? NUMERIC_ARRAY
                                             : NUMERIC_VARIABLE);
        w->proof->variables[index] = (uint32_t)basic->variables.count;
        buf_free(&name);
    }
    add(w, WORD_NAME, w->proof->variables[index] - 1);
    struct basic_variable *variable = &basic->variables.items[w->proof->variables[index] - 1];
    variable->capitals = ++variable->uses;
    return variable;
}

/* Only a string of plain text is worth questioning; the others are graphics or machine code. */
static void add_string(struct word_writer *w, struct bytes item)
{
    const struct typed_line *typed = &w->line->typed;
    size_t first = w->line->tokens.origins[item.data - w->line->tokens.bytes];
    size_t len = item.len - 2;
    bool is_plain = true;
    for (size_t i = 0; i <= len && typed->origins.count > 0; i++)
        is_plain &= origin_of(typed, first + i + 1) == w->at + i + 1;
    add(w, is_plain ? WORD_STRING : WORD_OTHER, (long)len);
}

/* Whether the variable that ends where `rest` starts gets a value there, other than by LET or FOR.
 */
static bool is_filled(unsigned statement, const struct basic_variable *variable, struct bytes rest)
{
    unsigned next = rest.data[0];
    bool is_last = next == ITEM_COLON || next == ITEM_END_OF_LINE;
    if (variable->type != NUMERIC_VARIABLE)
        return next == ITEM_OPEN_DIM_ARRAY || next == ITEM_OPEN_DIM_STRING;
    if (statement == STMT_INPUT || statement == STMT_READ || statement == STMT_NOTE)
        return is_last || next == ITEM_COMMA;
    return is_last &&
           (statement == STMT_GET || statement == STMT_LOCATE || statement == STMT_STATUS);
}

static void add_items(struct word_writer *w, struct atari_statement s)
{
    const struct atari_line *tokens = &w->line->tokens;
    unsigned jump = 0; /* the kind of those that follow */
    for (struct bytes item; atari_next_item(&s.items, &item);) {
        unsigned token = item.data[0];
        w->at = (uint16_t)origin_of(&w->line->typed, tokens->origins[item.data - tokens->bytes]);
        if (token == ITEM_GOTO || token == ITEM_GOSUB || (token == ITEM_THEN && s.items.len > 0))
            jump = token == ITEM_GOSUB ? KEY_GO_SUB : KEY_GO_TO;
        if (token >= ITEM_VARIABLE) {
            struct basic_variable *variable = add_variable(w, token - ITEM_VARIABLE);
            variable->sets += is_filled(s.token, variable, s.items);
        } else if (token == ITEM_NUMBER) {
            long value = atari_number_round(item.data + 1);
            add(w, value >= 0 ? WORD_NUMBER : WORD_OTHER, value);
        } else if (token == ITEM_STRING) {
            add_string(w, item);
        } else if (jump != 0 &&
                   (token == ITEM_COMMA || (token >= ITEM_GOTO && token <= ITEM_THEN))) {
            add(w, WORD_END, 0);
            start_statement(w, jump, STMT_GOTO);
        } else {
            add(w, item_kinds[token] != 0 ? item_kinds[token] : WORD_OTHER, token);
        }
    }
}

void ataritok_add_words(struct atari_proof *proof, const struct parsed_line *line,
                        const struct atari_names *names)
{
    const struct listing_row *row = line->row;
    struct bytes text = { (const uint8_t *)proof_text(proof->basic.proof, row->start),
                          row->end - row->start };
    struct bytes stored = { line->tokens.bytes, line->tokens.size };
    struct word_writer w = { proof, line, names, 0 };
    VEC_PUSH(&proof->basic.lines,
             (struct basic_line){ line->tokens.number, row->start, row->end, text });
    for (struct atari_statement s = { 0 }; atari_next_statement(stored, &s);) {
        unsigned kind = statement_kinds[s.token];
        /* It is DIM that brings a string into being, and no assignment. */
        if (kind == KEY_LET &&
            atari_names_type(names, s.items.data[0] - ITEM_VARIABLE) != ATARI_SCALAR)
            kind = 0;
        w.at =
            (uint16_t)origin_of(&line->typed, line->tokens.origins[s.items.data - stored.data - 1]);
        start_statement(&w, kind != 0 ? kind : WORD_OTHER, s.token);
        if (atari_holds_text(s.token))
            add(&w, WORD_END, 0);
        else
            add_items(&w, s);
    }
}
