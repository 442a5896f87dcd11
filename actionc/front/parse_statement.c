/* Statements, and the pairing of IF with FI and DO with OD. */
#include <string.h>

#include "actionc/front/parser.h"

/* An IF or a loop that is still open. */
struct open_block {
    struct open_block *outer;
    bool is_loop;
    struct span span;
    struct span suspect; /* an inner one of its kind, which took a FI or OD indented like this */
    struct span else_if; /* an IF straight after its ELSE */
};

/* The first loop, or the first IF, from `block` outwards; or NULL. */
static struct open_block *innermost_block(struct open_block *block, bool loop)
{
    while (block != NULL && block->is_loop != loop)
        block = block->outer;
    return block;
}

static bool is_open(const struct parser *parser, bool loop)
{
    return innermost_block(parser->block, loop) != NULL;
}

enum cartridge_error parser_stray_error(const struct parser *parser)
{
    if (parser->block == NULL)
        return ERR_STRAY;
    return parser->block->is_loop ? ERR_OD : ERR_FI;
}

static uint32_t indent_of(struct span span)
{
    return (uint32_t)strspn(span_text(source_row(span.source, span_position(span).row)), " \t");
}

/* A FI or OD that is indented like an outer block was probably meant to close that one. */
static void note_suspect_pairing(struct open_block *block, const struct token *closer)
{
    struct open_block *outer = innermost_block(block->outer, block->is_loop);
    if (outer == NULL || outer->suspect.source != NULL || !closer->starts_row)
        return;
    uint32_t indent = indent_of(closer->span);
    if (indent < indent_of(block->span) && indent == indent_of(outer->span))
        outer->suspect = block->suspect.source != NULL ? block->suspect : block->span;
}

static void report_unclosed(struct parser *parser, const struct open_block *block)
{
    const struct token *token = &parser->token;
    const char *what = block->is_loop ? "DO" : "IF";
    const char *closer = block->is_loop ? "OD" : "FI";
    if (parser->lexer.abandoned)
        return;
    reporter_error(parser->report, block->is_loop ? ERR_OD : ERR_FI, block->span,
                   "this %s has no %s", what, closer);
    if (block->else_if.source != NULL)
        diag_note(parser->report->diag, block->else_if,
                  "ELSE IF opens another IF; ELSEIF is one word");
    else if (block->suspect.source != NULL)
        diag_note(parser->report->diag, block->suspect,
                  "by the indentation, it is this %s that lacks its %s", what, closer);
    if (token->kind != TOKEN_END)
        diag_note(parser->report->diag, token->span, "it is still open at this '%.*s'",
                  (int)token->len, token->text);
}

static void close_block(struct parser *parser, struct open_block *block)
{
    parser->block = block->outer;
    if (parser->token.kind != (block->is_loop ? TOKEN_OD : TOKEN_FI)) {
        report_unclosed(parser, block);
        return;
    }
    note_suspect_pairing(block, &parser->token);
    parser_advance(parser);
}

/* THEN or DO. After an error in what leads up to it, parsing goes on from there. */
static void expect_body(struct parser *parser, enum token_kind word, enum cartridge_error number,
                        const char *name)
{
    if (parser->token.kind != word)
        parser_expected(parser, number, name);
    parser_recover(parser);
    parser->early = NULL;
    parser_accept(parser, word);
}

/* test = expression */
static struct expr *parse_test(struct parser *parser)
{
    struct expr *condition = actionc_parse_expr(parser);
    strict_check_expr(&parser->strict, NULL, condition);
    return condition;
}

/* if = "IF" arm { "ELSEIF" arm } [ "ELSE" statements ] "FI"; arm = test "THEN" statements */
static void parse_if(struct parser *parser, struct statement *statement)
{
    struct open_block block = { parser->block, false, .span = statement->span };
    parser->block = &block;
    statement->kind = STATEMENT_IF;
    struct arm **end = &statement->arms;
    bool had_else = false;
    do {
        struct arm *arm = *end = ARENA_NEW(parser->arena, struct arm);
        end = &arm->next;
        arm->span = parser->token.span;
        if (had_else)
            reporter_error(parser->report, ERR_FI, arm->span, "this IF has had its ELSE already");
        had_else = parser->token.kind == TOKEN_ELSE;
        parser_advance(parser);
        if (!had_else) {
            arm->condition = parse_test(parser);
            expect_body(parser, TOKEN_THEN, ERR_THEN, "THEN");
        } else if (parser->token.kind == TOKEN_IF && !parser->token.starts_row) {
            block.else_if = parser->token.span;
        }
        arm->body = actionc_parse_statements(parser);
    } while (parser->token.kind == TOKEN_ELSE || parser->token.kind == TOKEN_ELSEIF);
    close_block(parser, &block);
}

/* loop = "DO" statements [ "UNTIL" expression ] "OD" */
static void parse_loop(struct parser *parser, struct statement *statement,
                       enum cartridge_error without_do)
{
    bool has_do = parser->token.kind == TOKEN_DO;
    struct open_block block = { parser->block, true,
                                .span = has_do ? parser->token.span : statement->span };
    parser->block = &block;
    expect_body(parser, TOKEN_DO, without_do, "DO");
    statement->body = actionc_parse_statements(parser);
    statement->end_span = parser->token.span;
    if (parser_accept(parser, TOKEN_UNTIL)) {
        statement->until = actionc_parse_expr(parser);
        strict_check_until(&parser->strict, statement);
        parser_recover(parser);
    }
    close_block(parser, &block);
}

/* counter = reference, to a plain variable */
static struct expr *parse_counter(struct parser *parser)
{
    struct expr *counter = parser_as_target(parser, actionc_parse_reference(parser, ERR_FOR));
    if (counter->kind == EXPR_ERROR)
        return counter;
    if (counter->kind != EXPR_VARIABLE || counter->symbol->kind == SYMBOL_ROUTINE)
        reporter_error(parser->report, ERR_FOR, counter->span, "FOR needs a plain variable");
    else if (counter->symbol->kind == SYMBOL_RECORD ||
             counter->symbol->kind == SYMBOL_RECORD_POINTER)
        reporter_extension(parser->report, ERR_FOR, counter->span, "a record in FOR");
    return counter;
}

/* range = counter "=" value "TO" value [ "STEP" value ] */
static void parse_range(struct parser *parser, struct statement *statement)
{
    if (parser->token.kind != TOKEN_NAME) {
        parser_expected(parser, ERR_FOR, "a variable");
        return;
    }
    statement->target = parse_counter(parser);
    if (!parser_accept_operator(parser, OP_EQUAL)) {
        parser_expected(parser, ERR_FOR, "'='");
        return;
    }
    statement->value = actionc_parse_value(parser, ERR_EXPRESSION);
    if (!parser_expect(parser, TOKEN_TO, ERR_FOR, "TO"))
        return;
    statement->limit = actionc_parse_value(parser, ERR_EXPRESSION);
    if (parser_accept(parser, TOKEN_STEP))
        statement->step = actionc_parse_value(parser, ERR_EXPRESSION);
    strict_check_range(&parser->strict, statement);
}

/* return = "RETURN" [ "(" value ")" ] */
static void parse_return(struct parser *parser, struct statement *statement)
{
    statement->kind = STATEMENT_RETURN;
    /* The cartridge has read this word before it emits the start of the routine. */
    if (!parser->body_started)
        parser->early = &parser->program->items;
    parser_advance(parser);
    parser->early = &statement->before;
    if (!parser->routine->is_function) {
        if (parser->token.kind == TOKEN_OPEN)
            parser_error(parser, parser_stray_error(parser), parser->token.span,
                         "only a FUNC returns a value");
        else if (parser->routine->symbol == NULL && !parser->after_proc)
            reporter_extension(parser->report, ERR_RETURN, statement->span,
                               "RETURN outside a routine");
    } else if (!parser_accept(parser, TOKEN_OPEN)) {
        parser_error(parser, ERR_RETURN, statement->span,
                     "a FUNC returns a value, in parentheses: RETURN(value)");
    } else {
        statement->value = actionc_parse_value(parser, ERR_EXPRESSION);
        strict_check_expr(&parser->strict, NULL, statement->value);
        parser_expect(parser, TOKEN_CLOSE, ERR_RETURN, "')'");
    }
}

/* assigned = "=" value | "==" update. The caller has taken the first "=". */
static void parse_assigned_value(struct parser *parser, struct statement *statement)
{
    struct expr *value = parser_accept_operator(parser, OP_EQUAL)
                             ? actionc_parse_update(parser, statement->target)
                             : actionc_parse_value(parser, ERR_EXPRESSION);
    strict_check_expr(&parser->strict, statement->target, value);
    const struct symbol *assigned = statement->target->symbol;
    if (assigned != NULL && assigned->kind == SYMBOL_ROUTINE && expr_is_number(value))
        value->ref = ref_as_code(parser->arena, value->ref);
    statement->value = value;
}

/* simple = call | reference assigned */
static void parse_simple(struct parser *parser, struct statement *statement)
{
    struct expr *expr = actionc_parse_reference(parser, ERR_ASSIGNMENT);
    if (expr->kind == EXPR_CALL) {
        statement->kind = STATEMENT_CALL;
        statement->value = expr;
        strict_check_expr(&parser->strict, NULL, expr);
    } else if (parser_accept_operator(parser, OP_EQUAL)) {
        statement->kind = STATEMENT_ASSIGN;
        statement->target = parser_as_target(parser, expr);
        parse_assigned_value(parser, statement);
    } else if (expr->kind == EXPR_ERROR) {
        parser->recovering |= parser->previous.start == statement->span.start;
    } else if (expr->symbol != NULL && expr->symbol->kind == SYMBOL_ROUTINE) {
        parser_error(parser, ERR_ASSIGNMENT, expr->span, "a call needs parentheses: %s()",
                     expr->symbol->name);
    } else if (parser->token.kind == TOKEN_OPERATOR &&
               parser->token.text[parser->token.len] == '=') {
        parser_error(parser, ERR_ASSIGNMENT, parser->token.span,
                     "expected '='; to change a variable in place, write ==%.*s",
                     (int)parser->token.len, parser->token.text);
    } else {
        parser_expected(parser, ERR_ASSIGNMENT, "'='");
    }
}

/* Reports and skips a token that starts no statement. */
static void parse_stray(struct parser *parser)
{
    const struct token *token = &parser->token;
    enum cartridge_error number = parser_stray_error(parser);
    const char *partner = NULL;
    if (token->kind == TOKEN_OD || token->kind == TOKEN_UNTIL)
        partner = "DO";
    else if (token->kind == TOKEN_FI || token->kind == TOKEN_ELSE || token->kind == TOKEN_ELSEIF ||
             token->kind == TOKEN_THEN)
        partner = "IF";
    if (partner != NULL)
        parser_error(parser, number, token->span, "this '%.*s' belongs to no %s", (int)token->len,
                     token->text, partner);
    else if (token->kind == TOKEN_STRING)
        parser_error(parser, number, token->span, "a statement cannot start with a string");
    else
        parser_error(parser, number, token->span, "a statement cannot start with '%.*s'",
                     (int)token->len, token->text);
    parser_advance(parser);
}

/* statement = simple | if | [ "WHILE" test | "FOR" range ] loop | "EXIT" | return | block */
static void parse_statement(struct parser *parser, struct statement *statement)
{
    enum token_kind word = parser->token.kind;
    parser->early = word == TOKEN_OPEN_LIST ? NULL : &statement->before;
    if (word == TOKEN_RETURN) {
        parse_return(parser, statement);
        return;
    }
    parser->body_started = true;
    strict_enter_statement(&parser->strict, &parser->token);
    switch (word) {
    case TOKEN_NAME:
        parse_simple(parser, statement);
        break;
    case TOKEN_IF:
        parse_if(parser, statement);
        break;
    case TOKEN_WHILE:
    case TOKEN_DO:
        statement->kind = STATEMENT_LOOP;
        if (parser_accept(parser, TOKEN_WHILE))
            statement->value = parse_test(parser);
        parse_loop(parser, statement, ERR_DO);
        break;
    case TOKEN_FOR:
        statement->kind = STATEMENT_FOR;
        parser_advance(parser);
        parse_range(parser, statement);
        parse_loop(parser, statement, ERR_FOR);
        break;
    case TOKEN_EXIT:
        statement->kind = STATEMENT_EXIT;
        if (!is_open(parser, true))
            reporter_error(parser->report, ERR_EXIT, statement->span, "EXIT is not in a loop");
        parser_advance(parser);
        break;
    case TOKEN_OPEN_LIST:
        statement->kind = STATEMENT_BLOCK;
        while (parser->token.kind == TOKEN_OPEN_LIST)
            actionc_parse_block(parser, &statement->block);
        break;
    default:
        parse_stray(parser);
    }
    strict_leave_statement(&parser->strict, word);
}

static bool statements_end(const struct parser *parser)
{
    switch (parser->token.kind) {
    case TOKEN_END:
    case TOKEN_PROC:
    case TOKEN_MODULE:
    case TOKEN_DEFINE:
    case TOKEN_TYPE:
        return true;
    case TOKEN_FI:
    case TOKEN_ELSE:
    case TOKEN_ELSEIF:
        return is_open(parser, false);
    case TOKEN_OD:
    case TOKEN_UNTIL:
        return is_open(parser, true);
    default:
        return parser_at_base_type(parser);
    }
}

/* statements = { statement } */
struct statement *actionc_parse_statements(struct parser *parser)
{
    struct statement *first = NULL;
    if (!parser_descend(parser))
        return NULL;
    for (struct statement **end = &first;; end = &(*end)->next) {
        parser_correct_keyword(parser);
        bool ends = statements_end(parser);
        if (ends && (parser->block == NULL || parser->pending_sets.first == NULL))
            break;
        *end = ARENA_NEW(parser->arena, struct statement);
        (*end)->span = parser->token.span;
        items_move(&(*end)->before, &parser->pending_sets);
        if (!ends)
            parse_statement(parser, *end);
        parser->body_started = true;
        parser->after_return = (*end)->kind == STATEMENT_RETURN;
        parser->early = NULL;
        parser_recover(parser);
    }
    parser->depth--;
    return first;
}
