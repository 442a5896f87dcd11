/* What each statement takes after its keyword. A comment above a function is its grammar rule. */
#include "zxtap/basic/parser.h"

#define PLAY_CHANNEL_LIMIT 8

/* The items of PRINT and INPUT, and the colours of PLOT, DRAW and CIRCLE. */

static bool at_items_end(struct line_parser *p)
{
    return parser_at_statement_end(p) || parser_peek(p) == ')';
}

static bool accept_separator(struct line_parser *p)
{
    return parser_accept(p, ';') || parser_accept(p, ',') || parser_accept(p, '\'');
}

static bool parse_control_operands(struct line_parser *p, const struct keyword_entry *keyword)
{
    return keyword->code == TOKEN_AT ? zxtap_parse_number_pair(p)
                                     : zxtap_parse_typed(p, TYPE_NUMBER);
}

/* AT number "," number | TAB number | colour number | "#" number | expression */
static bool parse_print_item(struct line_parser *p)
{
    const struct keyword_entry *keyword =
        zxtap_accept_keyword(p, ROLE_POSITION | ROLE_COLOUR, false);
    if (keyword != NULL)
        return parse_control_operands(p, keyword);
    if (parser_accept(p, '#'))
        return zxtap_parse_typed(p, TYPE_NUMBER);
    return zxtap_parse_expression(p) != TYPE_NONE;
}

/* { separator } [ item { separator { separator } item } { separator } ] */
static bool parse_items(struct line_parser *p, bool (*parse_item)(struct line_parser *))
{
    for (;;) {
        while (accept_separator(p))
            continue;
        if (at_items_end(p))
            return true;
        if (!parse_item(p))
            return false;
        if (at_items_end(p))
            return true;
        if (!accept_separator(p))
            return zxtap_expected(p, "';', ',' or the end of the statement");
    }
}

static bool parse_print(struct line_parser *p)
{
    return parse_items(p, parse_print_item);
}

static bool parse_line_target(struct line_parser *p)
{
    parser_peek(p);
    size_t start = p->at;
    enum operand_type type = zxtap_parse_target(p, false);
    if (type == TYPE_NUMBER)
        return zxtap_fail(p, start, p->at, "INPUT LINE needs a string variable");
    return type == TYPE_STRING;
}

/* "(" print items ")" | LINE string-variable | variable | any other print item */
static bool parse_input_item(struct line_parser *p)
{
    if (parser_accept(p, '('))
        return parse_print(p) && zxtap_expect(p, ')');
    size_t start = p->at;
    size_t stored = p->out->bytes.len;
    const struct keyword_entry *keyword =
        zxtap_accept_keyword(p, ROLE_LINE | ROLE_POSITION | ROLE_COLOUR | ROLE_OPERAND, true);
    if (keyword == NULL)
        return is_letter(parser_peek(p)) ? zxtap_parse_target(p, false) != TYPE_NONE
                                         : parse_print_item(p);
    if (keyword->code == TOKEN_LINE)
        return parse_line_target(p);
    if ((keyword->roles & ROLE_OPERAND) == 0)
        return parse_control_operands(p, keyword);
    p->at = start;
    p->out->bytes.len = stored;
    return zxtap_parse_expression(p) != TYPE_NONE;
}

static bool parse_input(struct line_parser *p)
{
    if (at_items_end(p))
        return zxtap_expected(p, "a variable");
    return parse_items(p, parse_input_item);
}

/* { colour number ( ";" | "," ) } */
static bool parse_colours(struct line_parser *p)
{
    while (zxtap_accept_keyword(p, ROLE_COLOUR, false) != NULL) {
        if (!zxtap_parse_typed(p, TYPE_NUMBER) || !(parser_accept(p, ',') || zxtap_expect(p, ';')))
            return false;
    }
    return true;
}

/* The statements for tapes, discs and streams, in which the three machines differ most. */

static bool is_machine(const struct line_parser *p, enum zxtap_machine machine)
{
    return p->dialect->machine == machine;
}

/* After CODE: SAVE needs both the address and the length. */
static bool parse_code_range(struct line_parser *p, uint8_t statement)
{
    if (statement == TOKEN_SAVE)
        return zxtap_parse_number_pair(p);
    return parser_at_statement_end(p) ||
           (zxtap_parse_typed(p, TYPE_NUMBER) &&
            (!parser_accept(p, ',') || zxtap_parse_typed(p, TYPE_NUMBER)));
}

/* [ "!" ] string [ LINE number | DATA array "()" | SCREEN$ | CODE range ] */
static bool parse_tape_statement(struct line_parser *p, uint8_t statement)
{
    if (is_machine(p, MACHINE_128K))
        parser_accept(p, '!');
    if (!zxtap_parse_typed_before(p, TYPE_STRING, ROLE_FILE))
        return false;
    struct keyword_match match = parser_match(p, ROLE_FILE);
    if (match.keyword == NULL)
        return true;
    uint8_t kind = match.keyword->code;
    if (statement == TOKEN_MERGE || (kind == TOKEN_LINE && statement != TOKEN_SAVE))
        return zxtap_fail(p, p->at, p->at + match.len, "%s does not take %s",
                          spectrum_keyword(statement), match.keyword->spelling);
    parser_store_keyword(p, match);
    switch (kind) {
    case TOKEN_LINE:
        return zxtap_parse_typed(p, TYPE_NUMBER);
    case TOKEN_DATA:
        return zxtap_parse_letter_name(p, "the name of an array") != TYPE_NONE &&
               zxtap_expect(p, '(') && zxtap_expect(p, ')');
    case TOKEN_CODE:
        return parse_code_range(p, statement);
    default:
        return true;
    }
}

/* The Timex leaves the rest to a device: it takes anything, and adds no hidden numbers. */
static bool parse_timex_parameters(struct line_parser *p)
{
    return zxtap_expect(p, ',') && zxtap_parse_unchecked(p, false);
}

static bool parse_open(struct line_parser *p)
{
    if (!zxtap_parse_typed(p, TYPE_NUMBER) || !zxtap_expect(p, ',') ||
        !zxtap_parse_typed(p, TYPE_STRING))
        return false;
    return !is_machine(p, MACHINE_TS2068) || parser_peek(p) != ',' || parse_timex_parameters(p);
}

/* CAT, ERASE, FORMAT and MOVE. The 128K has a RAM disc, and a serial port to set the speed of. */
static bool parse_disc_statement(struct line_parser *p, uint8_t keyword)
{
    if (is_machine(p, MACHINE_TS2068))
        return zxtap_parse_typed(p, TYPE_STRING) && parse_timex_parameters(p);
    bool is_128k = is_machine(p, MACHINE_128K);
    if (is_128k && (keyword == TOKEN_CAT || keyword == TOKEN_ERASE) && !zxtap_expect(p, '!'))
        return false;
    if (keyword == TOKEN_CAT)
        return true;
    if (!zxtap_parse_typed(p, TYPE_STRING))
        return false;
    if (keyword == TOKEN_MOVE)
        return zxtap_expect(p, ',') && zxtap_parse_typed(p, TYPE_STRING);
    return keyword != TOKEN_FORMAT || !is_128k ||
           (zxtap_expect(p, ';') && zxtap_parse_typed(p, TYPE_NUMBER));
}

bool zxtap_is_device_statement(uint8_t keyword)
{
    return keyword == TOKEN_SAVE || keyword == TOKEN_LOAD ||
           (keyword >= TOKEN_CAT && keyword <= TOKEN_VERIFY && keyword != TOKEN_CLOSE);
}

static bool parse_device_statement(struct line_parser *p, uint8_t keyword)
{
    if (keyword == TOKEN_OPEN)
        return parse_open(p);
    if (keyword >= TOKEN_CAT && keyword <= TOKEN_ERASE)
        return parse_disc_statement(p, keyword);
    return parse_tape_statement(p, keyword);
}

/* All the other statements. */

static bool parse_optional_number(struct line_parser *p)
{
    return parser_at_statement_end(p) || zxtap_parse_typed(p, TYPE_NUMBER);
}

/* variable "=" expression */
static bool parse_let(struct line_parser *p)
{
    enum operand_type type = zxtap_parse_target(p, true);
    return type != TYPE_NONE && zxtap_expect(p, '=') && zxtap_parse_typed(p, type);
}

static bool parse_loop_variable(struct line_parser *p)
{
    parser_peek(p);
    size_t start = p->at;
    enum operand_type type = zxtap_parse_letter_name(p, "the variable of a loop");
    if (type == TYPE_STRING)
        return zxtap_fail(p, start, p->at, "the variable of a loop cannot be a string");
    if (type == TYPE_NUMBER)
        zxtap_add_name(&p->tokenizer->names, p->cells + start, 1);
    return type == TYPE_NUMBER;
}

/* letter "=" number TO number [ STEP number ] */
static bool parse_for(struct line_parser *p)
{
    if (!parse_loop_variable(p) || !zxtap_expect(p, '=') ||
        !zxtap_parse_typed_before(p, TYPE_NUMBER, ROLE_TO) || !zxtap_expect_keyword(p, TOKEN_TO) ||
        !zxtap_parse_typed_before(p, TYPE_NUMBER, ROLE_STEP))
        return false;
    return parser_match(p, ROLE_STEP).keyword == NULL ||
           (zxtap_expect_keyword(p, TOKEN_STEP) && zxtap_parse_typed(p, TYPE_NUMBER));
}

/* Each parameter is followed by room for its value. */
static bool parse_parameter(struct line_parser *p)
{
    if (!is_letter(parser_peek(p)))
        return zxtap_expected(p, "the letter of a parameter");
    zxtap_add_name(&p->tokenizer->names, p->cells + p->at, 1);
    parser_store(p);
    if (cell_value(p->cells[zxtap_look_past(p, p->at)]) == '$')
        parser_accept(p, '$');
    return zxtap_parse_hidden_number(p, number_from_integer(0));
}

/* letter [ "$" ] "(" [ parameter { "," parameter } ] ")" "=" expression */
static bool parse_def_fn(struct line_parser *p)
{
    enum operand_type type = zxtap_parse_letter_name(p, "the name of a function");
    if (type == TYPE_NONE || !zxtap_expect(p, '('))
        return false;
    for (bool more = parser_peek(p) != ')'; more; more = parser_accept(p, ',')) {
        if (!parse_parameter(p))
            return false;
    }
    return zxtap_expect(p, ')') && zxtap_expect(p, '=') && zxtap_parse_typed(p, type);
}

/* letter [ "$" ] "(" numbers ")" */
static bool parse_dim(struct line_parser *p)
{
    return zxtap_parse_letter_name(p, "the name of an array") != TYPE_NONE &&
           zxtap_expect(p, '(') && zxtap_parse_number_list(p) && zxtap_expect(p, ')');
}

static bool parse_read_or_data(struct line_parser *p, uint8_t keyword)
{
    do {
        if ((keyword == TOKEN_READ ? zxtap_parse_target(p, false) : zxtap_parse_expression(p)) ==
            TYPE_NONE)
            return false;
    } while (parser_accept(p, ','));
    return true;
}

/* [ number ] | "#" number [ ( ";" | "," ) number ] */
static bool parse_list(struct line_parser *p)
{
    if (!parser_accept(p, '#'))
        return parse_optional_number(p);
    if (!zxtap_parse_typed(p, TYPE_NUMBER))
        return false;
    return !(parser_accept(p, ';') || parser_accept(p, ',')) || zxtap_parse_typed(p, TYPE_NUMBER);
}

/* string { "," string } */
static bool parse_play(struct line_parser *p)
{
    int channels = 0;
    do {
        if (++channels > PLAY_CHANNEL_LIMIT)
            return zxtap_fail(p, p->at - 1, p->at, "PLAY takes at most %d strings",
                              PLAY_CHANNEL_LIMIT);
        if (!zxtap_parse_typed(p, TYPE_STRING))
            return false;
    } while (parser_accept(p, ','));
    return true;
}

/* number "," number { ";" number "," number } */
static bool parse_sound(struct line_parser *p)
{
    do {
        if (!zxtap_parse_number_pair(p))
            return false;
    } while (parser_accept(p, ';'));
    return true;
}

/* GO TO number | CONTINUE | RESET */
static bool parse_on_err(struct line_parser *p)
{
    struct keyword_match match = parser_match(p, ROLE_STATEMENT);
    unsigned code = match.keyword != NULL ? match.keyword->code : 0;
    if (code != TOKEN_GO_TO && code != TOKEN_CONTINUE && code != TOKEN_RESET)
        return zxtap_expected(p, "GO TO, CONTINUE or RESET");
    parser_store_keyword(p, match);
    return code != TOKEN_GO_TO || zxtap_parse_typed(p, TYPE_NUMBER);
}

/* [ number ] "," [ number ] */
static bool parse_delete(struct line_parser *p)
{
    return (parser_peek(p) == ',' || zxtap_parse_typed(p, TYPE_NUMBER)) && zxtap_expect(p, ',') &&
           parse_optional_number(p);
}

/* [ "*" | "#" number ] */
static bool parse_reset(struct line_parser *p)
{
    return parser_accept(p, '*') || !parser_accept(p, '#') || zxtap_parse_typed(p, TYPE_NUMBER);
}

bool zxtap_parse_operands(struct line_parser *p, uint8_t keyword)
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
        return zxtap_parse_typed_before(p, TYPE_NUMBER, ROLE_THEN) &&
               zxtap_expect_keyword(p, TOKEN_THEN);
    case TOKEN_FOR:
        return parse_for(p);
    case TOKEN_NEXT:
        return parse_loop_variable(p);
    case TOKEN_REM:
        return zxtap_parse_remark(p);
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
        return parse_colours(p) && zxtap_parse_number_pair(p);
    case TOKEN_DRAW:
        return parse_colours(p) && zxtap_parse_number_pair(p) &&
               (!parser_accept(p, ',') || zxtap_parse_typed(p, TYPE_NUMBER));
    case TOKEN_CIRCLE:
        return parse_colours(p) && zxtap_parse_number_pair(p) && zxtap_expect(p, ',') &&
               zxtap_parse_typed(p, TYPE_NUMBER);
    case TOKEN_BEEP:
    case TOKEN_OUT:
    case TOKEN_POKE:
        return zxtap_parse_number_pair(p);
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
        if (zxtap_is_device_statement(keyword))
            return parse_device_statement(p, keyword);
        return zxtap_parse_typed(p,
                                 TYPE_NUMBER); /* GO TO, GO SUB, PAUSE, BORDER, CLOSE #, colours */
    }
}
