/*
 * What the parts of the tokenizer share. It is a recursive-descent parser that stores each cell as
 * it takes it. Where letters have several readings it takes the likeliest, and notes the choice. If
 * the statement then fails, it is parsed again with the last choice moved on, as an odometer moves.
 *
 *     PRINT tan     is tried with TAN as a function, which lacks its operand,
 *                   and then with "tan" as a variable
 */
#ifndef ZXTAP_BASIC_PARSER_H
#define ZXTAP_BASIC_PARSER_H

#include "common/sinclair/operator.h"
#include "zxtap/basic/tokenizer.h"

#define CHOICE_LIMIT 64

/* The readings taken so far in this attempt at a statement. */
struct reading_choices {
    uint8_t taken[CHOICE_LIMIT], count[CHOICE_LIMIT];
    size_t made, next;
};

struct line_parser {
    struct tokenizer *tokenizer;
    const struct spectrum_dialect *dialect;
    const char *text;
    size_t len;
    const cell *cells;
    size_t at;
    struct tokenized *out;

    unsigned depth;
    unsigned followers; /* the roles, besides AND and OR, that may end this expression */
    bool capitals;      /* the statement's keyword is in capitals */
    bool packed;        /* the line runs its keywords and operands together */
    struct reading_choices choices;

    bool failed;
    struct finding fault; /* of the attempt that got furthest */
    char message[200];
};

/* parser.c. Whatever fails returns false, and keeps the message if no attempt has got further. */
void zxtap_skip_more(struct line_parser *p);
bool zxtap_expect(struct line_parser *p, char c);
bool zxtap_expect_keyword(struct line_parser *p, uint8_t code);
bool zxtap_fail(struct line_parser *p, size_t first, size_t end, const char *format, ...)
    PRINTF_LIKE(4, 5);
bool zxtap_expected(struct line_parser *p, const char *what);
bool zxtap_fail_cell(struct line_parser *p);
void zxtap_warn(struct line_parser *p, const char *name, size_t first, size_t end,
                const char *format, ...) PRINTF_LIKE(5, 6);

/* Which of `count` readings this attempt takes. */
size_t zxtap_choose(struct line_parser *p, size_t count);

/* Whether there is no lower-case letter among the cells. */
static inline bool cells_are_capitals(const cell *cells, size_t len)
{
    for (size_t i = 0; i < len; i++) {
        if (cells[i] >= 'a' && cells[i] <= 'z')
            return false;
    }
    return true;
}

/* Passes spaces and control codes as the ROM does, and gives cell_value() of what follows. */
static inline int parser_peek(struct line_parser *p)
{
    cell c = p->cells[p->at];
    if ((cell)(c - ' ' - 1) < CELL_RAW - ' ' - 1)
        return c;
    if (c != CELL_END)
        zxtap_skip_more(p);
    return cell_value(p->cells[p->at]);
}

static inline struct keyword_match parser_match(struct line_parser *p, unsigned roles)
{
    parser_peek(p);
    return dialect_match(p->dialect, p->cells + p->at, roles);
}

static inline bool parser_at_statement_end(struct line_parser *p)
{
    int c = parser_peek(p);
    return c == ':' || c == CELL_END;
}

/* Adds bytes to the output, for the caller to fill in. */
static inline uint8_t *parser_room(struct line_parser *p, size_t count)
{
    struct buf *bytes = &p->out->bytes;
    if (bytes->capacity - bytes->len < count)
        buf_reserve(bytes, count);
    bytes->len += count;
    return bytes->data + bytes->len - count;
}

static inline void parser_store_cells(struct line_parser *p, size_t count)
{
    const cell *cells = p->cells + p->at;
    uint8_t *room = count > 0 ? parser_room(p, count) : NULL;
    p->at += count;
    for (size_t i = 0; i < count; i++)
        room[i] = cell_code(cells[i]);
}

static inline void parser_store_keyword(struct line_parser *p, struct keyword_match match)
{
    buf_add_byte(&p->out->bytes, match.keyword->code);
    p->at += match.len;
    p->at += cell_is_gap(p->cells[p->at]) && match.keyword->has_space_after;
}

static inline void parser_store(struct line_parser *p)
{
    buf_add_byte(&p->out->bytes, cell_code(p->cells[p->at++]));
}

static inline bool parser_accept(struct line_parser *p, int code)
{
    if (parser_peek(p) != code)
        return false;
    parser_store(p);
    return true;
}

/* The index of the first cell from `at` that the ROM does not pass over. */
size_t zxtap_look_past(const struct line_parser *p, size_t at);

/* names.c */
const struct keyword_entry *zxtap_accept_keyword(struct line_parser *p, unsigned roles,
                                                 bool may_be_target);
size_t zxtap_choose_name_end(struct line_parser *p);
size_t zxtap_whole_name_end(const struct line_parser *p);
bool zxtap_is_assigned(struct line_parser *p, size_t start, size_t end, bool in_capitals);
bool zxtap_is_whole_word(const struct line_parser *p, size_t at, struct keyword_match match);

/* literal.c */
bool zxtap_parse_number_literal(struct line_parser *p);
bool zxtap_parse_binary_literal(struct line_parser *p);
bool zxtap_parse_label(struct line_parser *p);
bool zxtap_parse_hidden_number(struct line_parser *p, struct stored_number usual);
bool zxtap_parse_string(struct line_parser *p, bool checked);
bool zxtap_parse_remark(struct line_parser *p);

/* expression.c */
enum operand_type zxtap_parse_expression(struct line_parser *p);
bool zxtap_parse_typed(struct line_parser *p, enum operand_type type);
bool zxtap_parse_typed_before(struct line_parser *p, enum operand_type type, unsigned followers);
enum operand_type zxtap_parse_target(struct line_parser *p, bool runs_to_equals);
enum operand_type zxtap_parse_letter_name(struct line_parser *p, const char *what);
bool zxtap_parse_number_list(struct line_parser *p);
bool zxtap_parse_number_pair(struct line_parser *p);

/* statement.c */
bool zxtap_parse_operands(struct line_parser *p, uint8_t keyword);
bool zxtap_is_device_statement(uint8_t keyword);

/* tokenizer.c */
bool zxtap_parse_unchecked(struct line_parser *p, bool hides_numbers);

#endif
