/*
 * What the parts of the tokenizer share. The parser stores each cell as it takes it. Where letters
 * have several readings it takes the likeliest; if the statement then fails, it is parsed again
 * with the next.
 */
#ifndef ZXTAP_BASIC_PARSER_H
#define ZXTAP_BASIC_PARSER_H

#include "zxtap/basic/tokenizer.h"

#define CHOICE_LIMIT 64

enum type {
    TYPE_NONE, /* the parse has failed */
    TYPE_NUMBER,
    TYPE_STRING,
};

/* The readings taken so far in this attempt at a statement. */
struct choices {
    uint8_t taken[CHOICE_LIMIT], count[CHOICE_LIMIT];
    size_t made, next;
};

struct parser {
    struct tokenizer *tokenizer;
    const struct dialect *dialect;
    const char *text;
    size_t len;
    const cell *cells;
    size_t at;
    struct tokenized *out;

    unsigned depth;
    unsigned followers; /* the roles, besides AND and OR, that may end this expression */
    bool capitals;      /* the statement's keyword is in capitals */
    bool packed;        /* the line runs its keywords and operands together */
    struct choices choices;

    bool failed;
    struct finding fault; /* of the attempt that got furthest */
    char message[200];
};

/* parser.c: cells, faults and choices. */
void parser_skip_more(struct parser *p);
bool spectrum_parser_expect(struct parser *p, char c);
bool parser_expect_keyword(struct parser *p, uint8_t code);
bool parser_fail(struct parser *p, size_t first, size_t end, const char *format, ...)
    PRINTF_LIKE(4, 5);
bool spectrum_parser_expected(struct parser *p, const char *what);
bool parser_fail_cell(struct parser *p);
void parser_warn(struct parser *p, const char *name, size_t first, size_t end, const char *format,
                 ...) PRINTF_LIKE(5, 6);
size_t parser_choose(struct parser *p, size_t count);
bool parser_next_choice(struct parser *p);

/* Passes spaces and control codes as the ROM does, and gives cell_value() of what follows. */
static inline int parser_peek(struct parser *p)
{
    cell c = p->cells[p->at];
    if ((cell)(c - ' ' - 1) < CELL_RAW - ' ' - 1)
        return c;
    if (c != CELL_END)
        parser_skip_more(p);
    return cell_value(p->cells[p->at]);
}

static inline struct match parser_match(struct parser *p, unsigned roles)
{
    parser_peek(p);
    return dialect_match(p->dialect, p->cells + p->at, roles);
}

static inline bool parser_at_statement_end(struct parser *p)
{
    int c = parser_peek(p);
    return c == ':' || c == CELL_END;
}

/* Adds bytes to the output, for the caller to fill in. */
static inline uint8_t *parser_room(struct parser *p, size_t count)
{
    struct buf *bytes = &p->out->bytes;
    if (bytes->capacity - bytes->len < count)
        buf_reserve(bytes, count);
    bytes->len += count;
    return bytes->data + bytes->len - count;
}

static inline void parser_store_cells(struct parser *p, size_t count)
{
    const cell *cells = p->cells + p->at;
    uint8_t *room = count > 0 ? parser_room(p, count) : NULL;
    p->at += count;
    for (size_t i = 0; i < count; i++)
        room[i] = cell_code(cells[i]);
}

static inline void parser_store_keyword(struct parser *p, struct match match)
{
    buf_add_byte(&p->out->bytes, match.keyword->code);
    p->at += match.len;
    p->at += cell_is_gap(p->cells[p->at]) && keyword_has_space_after(match.keyword);
}

static inline void parser_store(struct parser *p)
{
    buf_add_byte(&p->out->bytes, cell_code(p->cells[p->at++]));
}

static inline bool parser_accept(struct parser *p, int code)
{
    if (parser_peek(p) != code)
        return false;
    parser_store(p);
    return true;
}

/* The index of the first cell from `at` that the ROM does not pass over. */
size_t parser_look_past(const struct parser *p, size_t at);

/* word.c: a keyword or a name? */
const struct keyword *parse_keyword_or_not(struct parser *p, unsigned roles, bool may_be_target);
size_t choose_name_end(struct parser *p);
size_t whole_name_end(const struct parser *p);
bool match_is_whole_word(const struct parser *p, size_t at, struct match match);

/* literal.c */
bool parse_number_literal(struct parser *p);
bool parse_binary_literal(struct parser *p);
bool parse_label(struct parser *p);
bool parse_hidden_number(struct parser *p, struct number usual);
bool parse_string(struct parser *p, bool checked);
bool parse_remark(struct parser *p);

/* expression.c */
enum type parse_expression(struct parser *p);
bool parse_typed(struct parser *p, enum type type);
bool parse_typed_before(struct parser *p, enum type type, unsigned followers);
enum type parse_target(struct parser *p, bool runs_to_equals);
enum type parse_letter_name(struct parser *p, const char *what);
bool parse_number_list(struct parser *p);
bool parse_number_pair(struct parser *p);

/* statement.c, print.c, device.c: each starts after the statement's keyword. */
bool parse_operands(struct parser *p, uint8_t keyword);
bool parse_print(struct parser *p);
bool parse_input(struct parser *p);
bool parse_colours(struct parser *p);
bool is_device_statement(uint8_t keyword);
bool parse_device_statement(struct parser *p, uint8_t keyword);

/* unchecked.c */
bool parse_unchecked(struct parser *p, bool hides_numbers);

#endif
