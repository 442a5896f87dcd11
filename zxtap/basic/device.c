/* The statements for tapes, discs and streams. These are where the three machines differ. */
#include "zxtap/basic/parser.h"

static bool is_machine(const struct parser *p, enum machine machine)
{
    return p->dialect->machine == machine;
}

/* After CODE: SAVE needs both the address and the length. */
static bool parse_code_range(struct parser *p, uint8_t statement)
{
    if (statement == TOKEN_SAVE)
        return parse_number_pair(p);
    return parser_at_statement_end(p) ||
           (parse_typed(p, TYPE_NUMBER) && (!parser_accept(p, ',') || parse_typed(p, TYPE_NUMBER)));
}

/* [ "!" ] string [ LINE number | DATA array "()" | SCREEN$ | CODE range ] */
static bool parse_tape_statement(struct parser *p, uint8_t statement)
{
    if (is_machine(p, MACHINE_128K))
        parser_accept(p, '!');
    if (!parse_typed_before(p, TYPE_STRING, ROLE_FILE))
        return false;
    struct match match = parser_match(p, ROLE_FILE);
    if (match.keyword == NULL)
        return true;
    uint8_t kind = match.keyword->code;
    if (statement == TOKEN_MERGE || (kind == TOKEN_LINE && statement != TOKEN_SAVE))
        return parser_fail(p, p->at, p->at + match.len, "%s does not take %s",
                           spectrum_keyword(statement), match.keyword->spelling);
    parser_store_keyword(p, match);
    switch (kind) {
    case TOKEN_LINE:
        return parse_typed(p, TYPE_NUMBER);
    case TOKEN_DATA:
        return parse_letter_name(p, "the name of an array") != TYPE_NONE &&
               spectrum_parser_expect(p, '(') && spectrum_parser_expect(p, ')');
    case TOKEN_CODE:
        return parse_code_range(p, statement);
    default:
        return true;
    }
}

/* The Timex leaves the rest to a device: it takes anything, and adds no hidden numbers. */
static bool parse_timex_parameters(struct parser *p)
{
    return spectrum_parser_expect(p, ',') && parse_unchecked(p, false);
}

static bool parse_open(struct parser *p)
{
    if (!parse_typed(p, TYPE_NUMBER) || !spectrum_parser_expect(p, ',') ||
        !parse_typed(p, TYPE_STRING))
        return false;
    return !is_machine(p, MACHINE_TS2068) || parser_peek(p) != ',' || parse_timex_parameters(p);
}

/* CAT, ERASE, FORMAT and MOVE. The 128K has a RAM disc, and a serial port to set the speed of. */
static bool parse_disc_statement(struct parser *p, uint8_t keyword)
{
    if (is_machine(p, MACHINE_TS2068))
        return parse_typed(p, TYPE_STRING) && parse_timex_parameters(p);
    bool is_128k = is_machine(p, MACHINE_128K);
    if (is_128k && (keyword == TOKEN_CAT || keyword == TOKEN_ERASE) &&
        !spectrum_parser_expect(p, '!'))
        return false;
    if (keyword == TOKEN_CAT)
        return true;
    if (!parse_typed(p, TYPE_STRING))
        return false;
    if (keyword == TOKEN_MOVE)
        return spectrum_parser_expect(p, ',') && parse_typed(p, TYPE_STRING);
    return keyword != TOKEN_FORMAT || !is_128k ||
           (spectrum_parser_expect(p, ';') && parse_typed(p, TYPE_NUMBER));
}

bool is_device_statement(uint8_t keyword)
{
    return keyword == TOKEN_SAVE || keyword == TOKEN_LOAD ||
           (keyword >= TOKEN_CAT && keyword <= TOKEN_VERIFY && keyword != TOKEN_CLOSE);
}

bool parse_device_statement(struct parser *p, uint8_t keyword)
{
    if (keyword == TOKEN_OPEN)
        return parse_open(p);
    if (keyword >= TOKEN_CAT && keyword <= TOKEN_ERASE)
        return parse_disc_statement(p, keyword);
    return parse_tape_statement(p, keyword);
}
