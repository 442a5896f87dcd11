/* The outline of a program: modules of declarations, then routines. */
#include "actionc/front/parse.h"

#include "actionc/front/parser.h"
#include "actionc/front/trace.h"

static void flush_sets(struct parser *parser)
{
    items_move(&parser->program->items, &parser->pending_sets);
}

/* A routine's code follows its locals, so it joins the stream only when they have ended. */
static void add_code(struct parser *parser)
{
    struct routine *routine = parser->routine;
    parser->body_started = true;
    if (parser->scope.outer == SCOPE_LIBRARY)
        return;
    if (parser->traced && !routine->addressed && routine->symbol != NULL)
        trace_routine(parser->arena, &parser->scope, routine);
    parser->last_code =
        items_add(&parser->program->items, parser->arena,
                  (struct item){ .kind = ITEM_ROUTINE, .span = routine->span, .routine = routine });
}

static void end_routine(struct parser *parser)
{
    if (parser->routine != NULL && !parser->body_started) {
        parser->traced = parser->tracing;
        add_code(parser);
    }
    flush_sets(parser);
    scope_close_locals(&parser->scope);
    strict_end_routine(&parser->strict);
    parser->routine = NULL;
    parser->body_started = false;
}

static struct routine *new_routine(struct parser *parser, struct span span)
{
    struct routine *routine = ARENA_NEW(parser->arena, struct routine);
    routine->span = span;
    routine->index = (unsigned)parser->program->routines.count;
    if (parser->scope.level != SCOPE_LIBRARY)
        VEC_PUSH(&parser->program->routines, routine);
    return routine;
}

static void parse_routine_address(struct parser *parser, struct routine *routine)
{
    struct symbol *symbol = routine->symbol;
    const struct term *value =
        parse_constant(parser, &parser->program->items, TYPE_BYTE, REFUSE_ARGUMENTS);
    struct ref entry = ref_as_code(parser->arena, parser_address(parser, value, symbol));
    if (entry.label != NULL && entry.label->name == NULL && entry.offset == 0)
        entry.label->name = symbol->name;
    routine->entry = entry;
    routine->has_jump = entry.label == NULL && entry.offset == ERROR_JUMP;
    routine->addressed = true;
}

/* header = ( "PROC" | base "FUNC" ) name [ "=" constant ] parameters */
static void parse_header(struct parser *parser, bool is_function, enum type type)
{
    end_routine(parser);
    parser_advance(parser);
    struct routine *routine = new_routine(parser, parser->token.span);
    routine->is_function = is_function;
    routine->has_jump = true;
    parser->after_proc = !is_function && parser->scope.level != SCOPE_LIBRARY;
    struct symbol *symbol = parser_declare(parser, SYMBOL_ROUTINE, REFUSE_DECLARATION);
    if (symbol != NULL) {
        routine->symbol = symbol;
        routine->entry = ref_new_label(parser->arena, symbol->name);
        symbol->routine = routine;
        symbol->type = type;
        parser_advance(parser);
        if (parser_accept_operator(parser, OP_EQUAL))
            parse_routine_address(parser, routine);
        symbol->address = parser->program->start = routine->entry;
    } else if (parser->token.kind != TOKEN_OPEN && !parser->token.starts_row) {
        parser_advance(parser);
    }
    parser->routine = routine;
    scope_open_locals(&parser->scope);
    parser->early = &parser->program->items;
    parse_parameters(parser, routine);
    parser->early = NULL;
    if (symbol != NULL)
        strict_count_name(&parser->strict, symbol);
}

static void parse_code(struct parser *parser)
{
    if (parser->routine == NULL) {
        struct routine *bare = parser->routine = new_routine(parser, parser->token.span);
        parser->program->start = bare->entry = ref_new_label(parser->arena, NULL);
        scope_open_locals(&parser->scope);
    }
    bool first = !parser->body_started;
    parser->traced = parser->tracing;
    struct statement *body = parse_statements(parser);
    if (first) {
        parser->routine->body = body;
        add_code(parser);
    }
    /* After any other error, they are most likely what is left of a faulty declaration. */
    if (parser->routine->symbol == NULL && parser->token.kind != TOKEN_END &&
        parser->report->diag->errors == 0)
        report_error(parser->report, REFUSE_STRAY, parser->routine->span,
                     "this statement is in no routine, so nothing would run it");
}

static void check_declaration_allowed(struct parser *parser, struct span span)
{
    if (!parser->body_started)
        return;
    /* What was taken for statements outside any routine was a faulty declaration. */
    if (parser->routine->symbol == NULL && parser->report->diag->errors > 0) {
        end_routine(parser);
        return;
    }
    report_error(parser->report, REFUSE_STRAY, span,
                 "declarations come before a routine's statements, or after MODULE");
    /* After RETURN, a MODULE is most likely what was left out. */
    if (parser->after_return)
        end_routine(parser);
}

static void parse_typed(struct parser *parser)
{
    struct span span = parser->token.span;
    struct base_type base = parse_base_type(parser);
    if (parser->token.kind != TOKEN_FUNC) {
        check_declaration_allowed(parser, span);
        parse_variables(parser, base);
        return;
    }
    if (base.record != NULL)
        report_error(parser->report, REFUSE_DECLARATION, span,
                     "a FUNC returns a BYTE, an INT or a CARD");
    parse_header(parser, true, base.type);
}

/* program = { "MODULE" | declaration | header | statements } */
static void parse_text(struct parser *parser, const struct text *text, const char *path)
{
    lexer_start(&parser->lexer, text, path);
    parser->token = (struct token){ 0 };
    for (parser_advance(parser); parser->token.kind != TOKEN_END; parser_recover(parser)) {
        flush_sets(parser);
        parser_mend_word(parser);
        enum token_kind word = parser->token.kind;
        if (word == TOKEN_MODULE) {
            end_routine(parser);
            parser_advance(parser);
        } else if (word == TOKEN_PROC) {
            parse_header(parser, false, TYPE_BYTE);
        } else if (word == TOKEN_TYPE || word == TOKEN_DEFINE) {
            check_declaration_allowed(parser, parser->token.span);
            (word == TOKEN_TYPE ? parse_record_type : parse_defines)(parser);
        } else if (parser_at_base_type(parser)) {
            parse_typed(parser);
        } else {
            parse_code(parser);
        }
    }
    end_routine(parser);
}

/* The library is declared in ACTION!, at the cartridge's addresses, which the linker translates. */
static void parse_library(struct parser *parser)
{
    const struct source *source =
        source_new(parser->arena, "<library>", (const char *)actionc_runtime_declarations,
                   actionc_runtime_declarations_size);
    struct program library = { 0 };
    struct text text = text_of_source(source);
    parser->program = &library;
    parse_text(parser, &text, source->name);
    parser->program = NULL;
    program_free(&library);
    text_free(&text);
}

/* The run-time library goes straight after the code, so that what is declared last stays last. */
static void end_stream(struct parser *parser)
{
    struct program *program = parser->program;
    struct items rest = { 0 };
    if (parser->last_code != NULL && parser->last_code->next != NULL) {
        rest = (struct items){ parser->last_code->next, program->items.last };
        parser->last_code->next = NULL;
        program->items.last = parser->last_code;
    }
    struct ref end = ref_new_label(parser->arena, NULL);
    items_add(&program->items, parser->arena,
              (struct item){ .kind = ITEM_END, .label = end.label });
    items_move(&program->items, &rest);
    items_move(&program->items, &parser->final_sets);
    if (program->routines.count == 0)
        program->start = end;
}

static struct parser *new_parser(struct build *build, struct report *report,
                                 struct arguments include_folders)
{
    struct parser *parser = ARENA_NEW(build->arena, struct parser);
    parser->arena = build->arena;
    parser->report = parser->strict.report = report;
    parser->lexer.build = build;
    parser->lexer.report = report;
    parser->lexer.scope = &parser->scope;
    parser->lexer.include_folders = include_folders;
    return parser;
}

static void free_parser(struct parser *parser)
{
    lexer_free(&parser->lexer);
    scope_free(&parser->scope);
}

static void parse_listing(struct parser *parser, const struct text *listing, const char *path,
                          struct program *program)
{
    parser->program = program;
    parser->scope.level = SCOPE_GLOBAL;
    parse_text(parser, listing, path);
    end_stream(parser);
}

void parse_program(struct build *build, struct report *report, const struct text *listing,
                   const char *path, struct arguments include_folders, struct program *program)
{
    struct parser *parser = new_parser(build, report, include_folders);
    parse_library(parser);
    size_t library_names = parser->scope.symbols.count;
    parse_listing(parser, listing, path, program);
    /* A file of declarations alone is sound: it is meant for INCLUDE. */
    if (report->diag->errors == 0 && parser->scope.symbols.count == library_names &&
        program->items.first->kind == ITEM_END && program->items.first->next == NULL)
        diag_file_warn(report->diag, W_EMPTY_PROGRAM, path, "there is no program here");
    free_parser(parser);
}

static void learn_library(struct library_names *library)
{
    struct diag diag = { 0 };
    struct build build = { &library->arena, .diag = &diag };
    struct report report = { .diag = &diag };
    struct parser *parser = new_parser(&build, &report, (struct arguments){ 0 });
    parse_library(parser);
    for (size_t i = 0; i < parser->scope.symbols.count; i++)
        VEC_PUSH(&library->symbols, parser->scope.symbols.items[i]);
    free_parser(parser);
}

size_t parse_trial(struct build *build, struct report *report, const struct text *listing,
                   const char *path, struct arguments include_folders,
                   struct library_names *library)
{
    if (library->symbols.count == 0)
        learn_library(library);
    struct parser *parser = new_parser(build, report, include_folders);
    parser->is_trial = true;
    /* Copies, for a parse notes in each symbol how it is used. */
    for (size_t i = 0; i < library->symbols.count; i++)
        scope_add(&parser->scope,
                  arena_copy(parser->arena, library->symbols.items[i], sizeof(struct symbol)));
    struct program program = { 0 };
    parse_listing(parser, listing, path, &program);
    program_free(&program);
    free_parser(parser);
    return parser->lexer.inserted;
}

void library_names_free(struct library_names *library)
{
    VEC_FREE(&library->symbols);
    arena_free(&library->arena);
}
