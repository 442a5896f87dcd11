/* What each statement takes after its keyword. */
#include "zxtap/basic/parser.h"

#define PLAY_CHANNEL_LIMIT 8

static bool parse_optional_number(struct parser *p)
{
    return parser_at_statement_end(p) || parse_typed(p, TYPE_NUMBER);
}

/* variable "=" expression */
static bool parse_let(struct parser *p)
{
    enum type type = parse_target(p, true);
    return type != TYPE_NONE && spectrum_parser_expect(p, '=') && parse_typed(p, type);
}

static bool parse_loop_variable(struct parser *p)
{
    parser_peek(p);
    size_t start = p->at;
    enum type type = parse_letter_name(p, "the variable of a loop");
    if (type == TYPE_STRING)
        return parser_fail(p, start, p->at, "the variable of a loop cannot be a string");
    if (type == TYPE_NUMBER)
        names_add(&p->tokenizer->names, p->cells + start, 1);
    return type == TYPE_NUMBER;
}

/* letter "=" number TO number [ STEP number ] */
static bool parse_for(struct parser *p)
{
    if (!parse_loop_variable(p) || !spectrum_parser_expect(p, '=') ||
        !parse_typed_before(p, TYPE_NUMBER, ROLE_TO) || !parser_expect_keyword(p, TOKEN_TO) ||
        !parse_typed_before(p, TYPE_NUMBER, ROLE_STEP))
        return false;
    return parser_match(p, ROLE_STEP).keyword == NULL ||
           (parser_expect_keyword(p, TOKEN_STEP) && parse_typed(p, TYPE_NUMBER));
}

/* Each parameter is followed by room for its value. */
static bool parse_parameter(struct parser *p)
{
    if (!is_letter(parser_peek(p)))
        return spectrum_parser_expected(p, "the letter of a parameter");
    names_add(&p->tokenizer->names, p->cells + p->at, 1);
    parser_store(p);
    if (cell_value(p->cells[parser_look_past(p, p->at)]) == '$')
        parser_accept(p, '$');
    return parse_hidden_number(p, number_from_integer(0));
}

/* letter [ "$" ] "(" [ parameter { "," parameter } ] ")" "=" expression */
static bool parse_def_fn(struct parser *p)
{
    enum type type = parse_letter_name(p, "the name of a function");
    if (type == TYPE_NONE || !spectrum_parser_expect(p, '('))
        return false;
    for (bool more = parser_peek(p) != ')'; more; more = parser_accept(p, ',')) {
        if (!parse_parameter(p))
            return false;
    }
    return spectrum_parser_expect(p, ')') && spectrum_parser_expect(p, '=') && parse_typed(p, type);
}

/* letter [ "$" ] "(" numbers ")" */
static bool parse_dim(struct parser *p)
{
    return parse_letter_name(p, "the name of an array") != TYPE_NONE &&
           spectrum_parser_expect(p, '(') && parse_number_list(p) && spectrum_parser_expect(p, ')');
}

static bool parse_read_or_data(struct parser *p, uint8_t keyword)
{
    do {
        if ((keyword == TOKEN_READ ? parse_target(p, false) : parse_expression(p)) == TYPE_NONE)
            return false;
    } while (parser_accept(p, ','));
    return true;
}

/* [ number ] | "#" number [ ( ";" | "," ) number ] */
static bool parse_list(struct parser *p)
{
    if (!parser_accept(p, '#'))
        return parse_optional_number(p);
    if (!parse_typed(p, TYPE_NUMBER))
        return false;
    return !(parser_accept(p, ';') || parser_accept(p, ',')) || parse_typed(p, TYPE_NUMBER);
}

/* string { "," string } */
static bool parse_play(struct parser *p)
{
    int channels = 0;
    do {
        if (++channels > PLAY_CHANNEL_LIMIT)
            return parser_fail(p, p->at - 1, p->at, "PLAY takes at most %d strings",
                               PLAY_CHANNEL_LIMIT);
        if (!parse_typed(p, TYPE_STRING))
            return false;
    } while (parser_accept(p, ','));
    return true;
}

/* number "," number { ";" number "," number } */
static bool parse_sound(struct parser *p)
{
    do {
        if (!parse_number_pair(p))
            return false;
    } while (parser_accept(p, ';'));
    return true;
}

/* GO TO number | CONTINUE | RESET */
static bool parse_on_err(struct parser *p)
{
    struct match match = parser_match(p, ROLE_STATEMENT);
    unsigned code = match.keyword != NULL ? match.keyword->code : 0;
    if (code != TOKEN_GO_TO && code != TOKEN_CONTINUE && code != TOKEN_RESET)
        return spectrum_parser_expected(p, "GO TO, CONTINUE or RESET");
    parser_store_keyword(p, match);
    return code != TOKEN_GO_TO || parse_typed(p, TYPE_NUMBER);
}

/* [ number ] "," [ number ] */
static bool parse_delete(struct parser *p)
{
    return (parser_peek(p) == ',' || parse_typed(p, TYPE_NUMBER)) &&
           spectrum_parser_expect(p, ',') && parse_optional_number(p);
}

/* [ "*" | "#" number ] */
static bool parse_reset(struct parser *p)
{
    return parser_accept(p, '*') || !parser_accept(p, '#') || parse_typed(p, TYPE_NUMBER);
}

bool parse_operands(struct parser *p, uint8_t keyword)
{
    switch (keyword) {
    case TOKEN_LET:
        return parse_let(p);
    case TOKEN_PRINT:
    case TOKEN_LPRINT:
        return parse_print(p);
    case TOKEN_INPUT:
        return parse_input(p);
    case TOKEN_IF:
        return parse_typed_before(p, TYPE_NUMBER, ROLE_THEN) &&
               parser_expect_keyword(p, TOKEN_THEN);
    case TOKEN_FOR:
        return parse_for(p);
    case TOKEN_NEXT:
        return parse_loop_variable(p);
    case TOKEN_REM:
        return parse_remark(p);
    case TOKEN_DEF_FN:
        return parse_def_fn(p);
    case TOKEN_DIM:
        return parse_dim(p);
    case TOKEN_READ:
    case TOKEN_DATA:
        return parse_read_or_data(p, keyword);
    case TOKEN_LIST:
    case TOKEN_LLIST:
        return parse_list(p);
    case TOKEN_PLOT:
        return parse_colours(p) && parse_number_pair(p);
    case TOKEN_DRAW:
        return parse_colours(p) && parse_number_pair(p) &&
               (!parser_accept(p, ',') || parse_typed(p, TYPE_NUMBER));
    case TOKEN_CIRCLE:
        return parse_colours(p) && parse_number_pair(p) && spectrum_parser_expect(p, ',') &&
               parse_typed(p, TYPE_NUMBER);
    case TOKEN_BEEP:
    case TOKEN_OUT:
    case TOKEN_POKE:
        return parse_number_pair(p);
    case TOKEN_RUN:
    case TOKEN_RANDOMIZE:
    case TOKEN_RESTORE:
    case TOKEN_CLEAR:
        return parse_optional_number(p);
    case TOKEN_STOP:
    case TOKEN_NEW:
    case TOKEN_CONTINUE:
    case TOKEN_CLS:
    case TOKEN_RETURN:
    case TOKEN_COPY:
    case TOKEN_SPECTRUM:
        return true;
    case TOKEN_PLAY:
        return parse_play(p);
    case TOKEN_SOUND:
        return parse_sound(p);
    case TOKEN_ON_ERR:
        return parse_on_err(p);
    case TOKEN_DELETE:
        return parse_delete(p);
    case TOKEN_RESET:
        return parse_reset(p);
    default:
        if (is_device_statement(keyword))
            return parse_device_statement(p, keyword);
        return parse_typed(p, TYPE_NUMBER); /* GO TO, GO SUB, PAUSE, BORDER, CLOSE #, colours */
    }
}
