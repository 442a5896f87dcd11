#include "actionc/front/lexer.h"

#include <string.h>

#include "actionc/front/include.h"
#include "common/charset/atari.h"
#include "common/text/decode.h"
#include "common/text/intake.h"

/* The least that a DEFINE or INCLUDE costs, so that empty or missing ones cannot go on for ever. */
#define DEFINE_COST 8
#define INCLUDE_COST 4096
#define CARTRIDGE_ROW_LIMIT 239
#define CARTRIDGE_FILE_LIMIT 7 /* one for each channel */

static struct lexer_frame *top(struct lexer *lexer)
{
    return &lexer->frames[lexer->depth - 1];
}

static void check_row_lengths(struct lexer *lexer, const struct text *text)
{
    struct buf codes = { 0 };
    for (size_t start = 0, end; start < text_len(text); start = end + 1) {
        end = text_line_end(text, start);
        codes.len = 0;
        for (size_t at = start; at < end && codes.len <= CARTRIDGE_ROW_LIMIT;) {
            const char *problem;
            size_t len = atari_read_one(text_chars(text) + at, end - at, &codes, &problem);
            if (codes.len > CARTRIDGE_ROW_LIMIT)
                report_extension(lexer->report, REFUSE_LONG_ROW, text_span(text, at, len),
                                 "a row of more than 239 characters");
            at += len;
        }
    }
    buf_free(&codes);
}

static void push_file(struct lexer *lexer, const struct text *text, const char *path)
{
    if (lexer->report->strict)
        check_row_lengths(lexer, text);
    lexer->frames[lexer->depth++] = (struct lexer_frame){
        { lexer->build->arena, lexer->report, text_chars(text), text_len(text), .text = text },
        .path = path,
    };
}

void lexer_start(struct lexer *lexer, const struct text *text, const char *path)
{
    lexer->depth = 0;
    push_file(lexer, text, path);
}

void lexer_abandon(struct lexer *lexer)
{
    lexer->depth = 1;
    lexer->frames[0].scanner.at = lexer->frames[0].scanner.len;
    lexer->incomplete = lexer->abandoned = true;
}

static bool has_room(struct lexer *lexer, struct span span, size_t cost)
{
    lexer->inserted += cost;
    if (lexer->depth == LEXER_DEPTH_LIMIT)
        report_error(lexer->report, REFUSE_NESTED_DEFINE, span,
                     "DEFINEs and INCLUDEs nest more than %d deep", LEXER_DEPTH_LIMIT - 1);
    else if (lexer->inserted > TEXT_SIZE_LIMIT)
        report_error(lexer->report, REFUSE_MEMORY, span,
                     "DEFINEs and INCLUDEs make the program too long");
    else
        return true;
    lexer_abandon(lexer);
    return false;
}

/* Returns false if the name has to stay as it is. */
static bool expand(struct lexer *lexer, const struct symbol *define, struct span span)
{
    for (size_t i = 0; i < lexer->depth; i++) {
        if (lexer->frames[i].define == define) {
            report_error(lexer->report, REFUSE_NESTED_DEFINE, span,
                         "the DEFINE of '%s' uses itself", define->name);
            return false;
        }
    }
    const struct lexer_frame *outer = top(lexer);
    if (outer->define != NULL && outer->scanner.at < outer->scanner.len)
        report_extension(lexer->report, REFUSE_NESTED_DEFINE, span, "a DEFINE that uses another");
    size_t len = strlen(define->text);
    if (has_room(lexer, span, len + DEFINE_COST)) {
        lexer->frames[lexer->depth++] = (struct lexer_frame){
            { lexer->build->arena, lexer->report, define->text, len, .span = span },
            define,
            outer->path,
        };
    }
    return true;
}

/* The next token with DEFINEs replaced. */
static struct token next_expanded(struct lexer *lexer)
{
    bool starts_row = false;
    bool after_space = false;
    for (;;) {
        struct lexer_frame *frame = top(lexer);
        struct token token = scanner_next(&frame->scanner);
        token.starts_row = starts_row |= token.starts_row;
        token.after_space = after_space |= token.after_space;
        token.define = frame->define;
        if (token.kind == TOKEN_END && lexer->depth > 1) {
            lexer->depth--;
            continue;
        }
        const struct symbol *symbol =
            token.kind == TOKEN_NAME ? scope_find(lexer->scope, token.text, token.len) : NULL;
        if (symbol == NULL || symbol->kind != SYMBOL_DEFINE || !expand(lexer, symbol, token.span))
            return token;
    }
}

static const struct source *read_included(struct lexer *lexer, const struct token *token)
{
    struct arena *arena = lexer->build->arena;
    const char *name = scanner_unquote(arena, token);
    const char *path = include_find(lexer->build, name, top(lexer)->path, lexer->include_folders);
    if (path == NULL) {
        report_error(lexer->report, REFUSE_NO_FILE, token->span,
                     "cannot find \"%s\" beside this file or in a folder given with -I", name);
        return NULL;
    }
    for (size_t i = 0; i < lexer->depth; i++) {
        const struct file_reader *reader = lexer->build->reader;
        const char *open = lexer->frames[i].path;
        if (reader->is_same != NULL ? reader->is_same(reader->context, path, open)
                                    : strcmp(path, open) == 0) {
            report_error(lexer->report, REFUSE_OURS, token->span, "\"%s\" includes itself", name);
            return NULL;
        }
    }
    const struct source *source = build_read_text(lexer->build, path);
    if (source == NULL)
        report_error(lexer->report, REFUSE_OURS, token->span, "cannot include \"%s\"", name);
    return source;
}

/* The cartridge reads the file into the buffer that held this row. */
static void check_rest_of_row(struct lexer *lexer)
{
    struct span rest = scanner_rest_of_row(top(lexer)->scanner);
    if (rest.source != NULL && lexer->report->strict)
        report_warning(lexer->report, W_AFTER_INCLUDE, rest,
                       "the cartridge skips the rest of a row after INCLUDE; give this its own");
}

static void check_channels(struct lexer *lexer, struct span span)
{
    unsigned files = 0;
    for (size_t i = 0; i < lexer->depth; i++)
        files += lexer->frames[i].define == NULL;
    if (files == CARTRIDGE_FILE_LIMIT)
        report_extension(lexer->report, REFUSE_CHANNEL, span, "INCLUDEs more than 6 deep");
}

static void include(struct lexer *lexer, const struct token *name)
{
    check_rest_of_row(lexer);
    check_channels(lexer, name->span);
    if (!has_room(lexer, name->span, INCLUDE_COST))
        return;
    const struct source *source = read_included(lexer, name);
    if (source == NULL) {
        lexer->incomplete = true;
        return;
    }
    if (!has_room(lexer, name->span, source->len))
        return;
    struct text *text = ARENA_NEW(lexer->build->arena, struct text);
    VEC_PUSH(&lexer->included, text);
    *text = text_of_source(source);
    VEC_PUSH(&lexer->report->inclusions, (struct inclusion){ source, name->span });
    push_file(lexer, text, source->name);
}

struct token lexer_next(struct lexer *lexer)
{
    struct token token = next_expanded(lexer);
    while (token.kind == TOKEN_INCLUDE) {
        struct span keyword = token.span;
        token = next_expanded(lexer);
        if (token.kind == TOKEN_STRING) {
            include(lexer, &token);
            token = next_expanded(lexer);
        } else {
            report_error(lexer->report, REFUSE_STRAY, keyword,
                         "INCLUDE needs a file name in quotes");
            lexer->incomplete = true;
        }
    }
    return token;
}

void lexer_free(struct lexer *lexer)
{
    for (size_t i = 0; i < lexer->included.count; i++)
        text_free(lexer->included.items[i]);
    VEC_FREE(&lexer->included);
}
