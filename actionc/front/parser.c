/* The parser's view of the tokens, and its recovery from errors. */
#include "actionc/front/parser.h"

#define QUOTED_LIMIT 24

void parser_advance(struct parser *parser)
{
    parser->recovering |= parser->token.faulty;
    parser->previous = parser->token.span;
    parser->token = lexer_next(&parser->lexer);
    if (parser->token.kind == TOKEN_SET && !parser->in_set)
        parse_sets(parser);
}

bool parser_accept(struct parser *parser, enum token_kind kind)
{
    if (parser->token.kind != kind)
        return false;
    parser_advance(parser);
    return true;
}

bool parser_at_operator(const struct parser *parser, enum operation op)
{
    return parser->token.kind == TOKEN_OPERATOR && parser->token.op == op;
}

bool parser_accept_operator(struct parser *parser, enum operation op)
{
    return parser_at_operator(parser, op) && parser_accept(parser, TOKEN_OPERATOR);
}

void parser_error(struct parser *parser, enum refusal number, struct span span, const char *format,
                  ...)
{
    if (!parser->recovering && !parser->lexer.abandoned) {
        va_list arguments;
        va_start(arguments, format);
        report_verror(parser->report, number, span, format, arguments);
        va_end(arguments);
    }
    parser->recovering = true;
}

void parser_expected(struct parser *parser, enum refusal number, const char *wanted)
{
    const struct token *token = &parser->token;
    struct span after = parser->previous;
    if (token->kind == TOKEN_END && after.source != NULL)
        parser_error(parser, number, after, "expected %s, but the program ends here", wanted);
    else if (token->starts_row && after.source != NULL)
        parser_error(parser, number, after, "expected %s after this", wanted);
    else if (token->kind == TOKEN_STRING)
        parser_error(parser, number, token->span, "expected %s, not a string", wanted);
    else
        parser_error(parser, number, token->span, "expected %s, not '%.*s'", wanted,
                     (int)MIN(token->len, QUOTED_LIMIT), token->text);
}

bool parser_expect(struct parser *parser, enum token_kind kind, enum refusal number,
                   const char *wanted)
{
    if (parser_accept(parser, kind))
        return true;
    parser_expected(parser, number, wanted);
    return false;
}

static bool at_safe_start(const struct token *token)
{
    switch (token->kind) {
    case TOKEN_NAME:
    case TOKEN_OPEN_LIST:
    case TOKEN_BASE_TYPE:
        return token->starts_row;
    case TOKEN_END:
    case TOKEN_DEFINE:
    case TOKEN_DO:
    case TOKEN_ELSE:
    case TOKEN_ELSEIF:
    case TOKEN_EXIT:
    case TOKEN_FI:
    case TOKEN_FOR:
    case TOKEN_IF:
    case TOKEN_MODULE:
    case TOKEN_OD:
    case TOKEN_PROC:
    case TOKEN_RETURN:
    case TOKEN_THEN:
    case TOKEN_TYPE:
    case TOKEN_UNTIL:
    case TOKEN_WHILE:
        return true;
    default:
        return false;
    }
}

void parser_recover(struct parser *parser)
{
    while (parser->recovering && !at_safe_start(&parser->token))
        parser_advance(parser);
    parser->recovering = false;
}

bool parser_descend(struct parser *parser)
{
    if (parser->depth < NESTING_LIMIT) {
        parser->depth++;
        return true;
    }
    parser->recovering = false;
    parser_error(parser, REFUSE_NESTING, parser->token.span, "this is nested more than %d deep",
                 NESTING_LIMIT);
    lexer_abandon(&parser->lexer);
    parser_advance(parser);
    return false;
}
