/* The parser's view of the names: declaring and using them, and hints for the undeclared. */
#include <string.h>

#include "actionc/front/parser.h"
#include "common/text/text.h"

/* Searches for hints are slow, and of no use once the screen is full of errors. */
#define HINT_LIMIT 50

struct symbol *parser_peek_symbol(const struct parser *parser)
{
    if (parser->token.kind != TOKEN_NAME)
        return NULL;
    return scope_find(&parser->scope, parser->token.text, parser->token.len);
}

static struct symbol *add_symbol(struct parser *parser, enum symbol_kind kind)
{
    struct symbol *symbol = ARENA_NEW(parser->arena, struct symbol);
    symbol->name = arena_copy(parser->arena, parser->token.text, parser->token.len);
    symbol->span = parser->token.span;
    symbol->kind = kind;
    symbol->owner = parser->scope.level == SCOPE_LOCAL ? parser->routine : NULL;
    scope_add(&parser->scope, symbol);
    return symbol;
}

/* Finds a name that is out of sight because it belongs to an earlier routine. */
static const struct symbol *hidden_local(const struct parser *parser)
{
    for (size_t i = parser->program->variables.count; i-- > 0;) {
        const struct symbol *symbol = parser->program->variables.items[i];
        if (is_word(parser->token.text, parser->token.len, symbol->name))
            return symbol;
    }
    return NULL;
}

/* Whether the text has a header for a routine of that name. */
static bool declares_routine(const char *text, const char *name)
{
    bool in_header = false;
    for (const char *at = text; *at != '\0';) {
        size_t len = word_length(at, SIZE_MAX);
        if (in_header && is_word(at, len, name))
            return true;
        if (!is_blank(*at))
            in_header = is_word(at, len, "PROC") || is_word(at, len, "FUNC");
        at += *at == ';' ? strcspn(at, "\n") : MAX(len, 1);
    }
    return false;
}

static void report_undeclared(struct parser *parser, const struct symbol *symbol)
{
    struct diag *diag = parser->report->diag;
    bool wants_hint = !parser->is_trial && diag->errors < HINT_LIMIT;
    if (wants_hint && declares_routine(parser->token.text + parser->token.len, symbol->name)) {
        report_error(parser->report, REFUSE_UNDECLARED, symbol->span,
                     "'%s' is not declared yet; a routine must come before its calls",
                     symbol->name);
        return;
    }
    const struct symbol *local = wants_hint ? hidden_local(parser) : NULL;
    const char *near =
        wants_hint && local == NULL ? scope_nearest(&parser->scope, symbol->name) : NULL;
    report_error(parser->report, REFUSE_UNDECLARED, symbol->span, "'%s' is not declared%s",
                 symbol->name,
                 near != NULL ? arena_printf(parser->arena, "; did you mean '%s'?", near) : "");
    if (local != NULL && local->owner != NULL && local->owner->symbol != NULL)
        diag_note(diag, local->span, "this one is local to '%s'; MODULE starts globals again",
                  local->owner->symbol->name);
}

struct symbol *parser_use_name(struct parser *parser)
{
    struct symbol *symbol = parser_peek_symbol(parser);
    if (symbol != NULL)
        return symbol;
    symbol = add_symbol(parser, SYMBOL_UNDECLARED);
    if (!parser->lexer.incomplete)
        report_undeclared(parser, symbol);
    return symbol;
}

void parser_mend_word(struct parser *parser)
{
    struct token *token = &parser->token;
    if (token->kind != TOKEN_NAME || parser_peek_symbol(parser) != NULL ||
        parser->lexer.incomplete || parser->report->diag->errors >= HINT_LIMIT)
        return;
    const char *after = token->text + token->len;
    after += strspn(after, " \t");
    if (strcspn(after, "=(^.") == 0)
        return;
    const char *name = arena_copy(parser->arena, token->text, token->len);
    const char *near = scope_nearest_reserved(&parser->scope, name);
    if (near == NULL)
        return;
    struct token mended = *token;
    mended.text = near;
    mended.len = strlen(near);
    token_classify(&mended);
    if (mended.kind == TOKEN_OPERATOR || mended.kind == TOKEN_SET || mended.kind == TOKEN_INCLUDE)
        return;
    report_error(parser->report, REFUSE_UNDECLARED, token->span,
                 "'%s' is not declared; did you mean '%s'?", name, near);
    *token = mended;
}

static bool clashes(const struct parser *parser, const struct symbol *old)
{
    if (old == NULL || old->kind == SYMBOL_UNDECLARED || old->in_library)
        return false;
    return (old->owner != NULL) == (parser->scope.level == SCOPE_LOCAL);
}

struct symbol *parser_declare(struct parser *parser, enum symbol_kind kind, enum refusal number)
{
    const struct token *token = &parser->token;
    if (token->kind != TOKEN_NAME) {
        if (token->define != NULL)
            parser_error(parser, number, token->span, "'%s' is already a DEFINE",
                         token->define->name);
        else if (is_reserved_word(token->text, token->len) && !token->starts_row)
            parser_error(parser, number, token->span, "'%.*s' is a reserved word, not a name",
                         (int)token->len, token->text);
        else
            parser_expected(parser, number, "a name");
        return NULL;
    }
    const struct symbol *old = parser_peek_symbol(parser);
    if (clashes(parser, old)) {
        report_error(parser->report, REFUSE_DECLARATION, token->span, "'%s' is already declared",
                     old->name);
        diag_note(parser->report->diag, old->span, "it was declared here%s",
                  old->kind == SYMBOL_FIELD ? ", and fields share their names with all else" : "");
    }
    struct symbol *symbol = add_symbol(parser, kind);
    symbol->in_library =
        parser->scope.level == SCOPE_LIBRARY ||
        (parser->scope.level == SCOPE_LOCAL && parser->scope.outer == SCOPE_LIBRARY);
    return symbol;
}
