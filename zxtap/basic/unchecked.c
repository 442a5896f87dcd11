/*
 * Lines that the editor would refuse: add-ons' syntax, machine code, protection tricks. Whole words
 * become keywords and typed numbers get their hidden bytes, with no grammar. An escape is only
 * ever its byte, so any line at all can be written this way.
 */
#include "zxtap/basic/parser.h"

static bool take_word(struct parser *p, bool hides_numbers)
{
    struct match match = dialect_match(p->dialect, p->cells + p->at, ROLE_ANY);
    if (match.keyword == NULL || !match_is_whole_word(p, p->at, match)) {
        while (is_alnum(p->cells[p->at]))
            parser_store(p);
        return true;
    }
    parser_store_keyword(p, match);
    if (match.keyword->code == TOKEN_REM)
        return parse_remark(p);
    return match.keyword->code != TOKEN_BIN || !hides_numbers || parse_binary_literal(p);
}

static bool take_comparison(struct parser *p)
{
    const cell *cells = p->cells + p->at;
    for (unsigned code = TOKEN_LESS_EQUAL; code <= TOKEN_UNEQUAL; code++) {
        const struct keyword *keyword = p->dialect->by_code[code];
        if (cells[0] == keyword->spelling[0] && cells[1] == keyword->spelling[1]) {
            parser_store_keyword(p, (struct match){ keyword, 2 });
            return true;
        }
    }
    return false;
}

static bool take_next(struct parser *p, bool hides_numbers)
{
    cell c = p->cells[p->at];
    if (is_letter(c))
        return take_word(p, hides_numbers);
    if (hides_numbers && (is_digit(c) || (c == '.' && is_digit(p->cells[p->at + 1]))))
        return parse_number_literal(p);
    if ((c & ~CELL_FOLDED) == '"' || (!hides_numbers && cell_value(c) == '"'))
        return parse_string(p, false);
    if (c == '@' && p->tokenizer->labels.count > 0)
        return parse_label(p);
    if (c == CELL_NUMBER)
        return parse_hidden_number(p, number_from_integer(0));
    if (!cell_has_code(c))
        return parser_fail_cell(p);
    if (cell_is_gap(c))
        parser_peek(p);
    else if (!take_comparison(p))
        parser_store(p);
    return true;
}

/* Up to the end of the statement. */
bool parse_unchecked(struct parser *p, bool hides_numbers)
{
    for (int c; (c = cell_value(p->cells[p->at])) != ':' && c != CELL_END && c != CELL_NO_ENTER;) {
        if (!take_next(p, hides_numbers))
            return false;
    }
    return true;
}
