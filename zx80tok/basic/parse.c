#include "zx80tok/basic/parse.h"

#include <string.h>

#include "common/proof/proof.h"
#include "zx80tok/basic/explain.h"
#include "zx80tok/basic/row.h"

/* What EightyOne adds for a line that has no number. */
#define NUMBER_STEP 10

struct parser {
    struct program *program;
    struct dialect *dialect;
    const struct text *listing;
    struct proof *proof;
    struct diag *diag;
    struct lexed_line lexed;
    bool warned_of_case, suggested_article;

    /* The row in hand. */
    size_t offset, len;
    const char *text;
    struct row row;
    unsigned number; /* of the latest line */
};

static struct span span_of(const struct parser *p, size_t at, size_t len)
{
    return text_span(p->listing, p->offset + at, len);
}

/* Moves to the row at `*next`, and gives its line a number; false at the end. */
static bool next_row(struct parser *p, size_t *next)
{
    if (*next >= text_len(p->listing))
        return false;
    p->offset = *next;
    p->len = text_line_end(p->listing, p->offset) - p->offset;
    p->text = text_chars(p->listing) + p->offset;
    p->row = row_read(p->dialect->notation, p->text, p->len);
    if (p->row.kind == ROW_NUMBERED)
        p->number = p->row.number;
    else if (p->row.kind == ROW_UNNUMBERED && p->dialect->notation == NOTATION_EIGHTYONE)
        p->number = MIN(p->number + NUMBER_STEP, ROW_HUGE_NUMBER);
    *next += p->len + 1;
    return true;
}

/* Of the name that follows "#!". */
static size_t directive_length(const struct parser *p)
{
    return zx80_label_length(p->text + p->row.body, p->len - p->row.body);
}

static bool is_directive(const struct parser *p, const char *name)
{
    return p->row.kind == ROW_DIRECTIVE &&
           is_word(p->text + p->row.body, directive_length(p), name);
}

/* Moves past what stands between spaces; false unless that is a number that fits a word. */
static bool scan_word(const struct parser *p, size_t *at, unsigned *value)
{
    size_t start = skip_spaces(p->text, p->len, *at);
    for (*at = start; *at < p->len && !is_blank(p->text[*at]);)
        ++*at;
    long number;
    if (!parse_number(p->text + start, *at - start, &number) || number > UINT16_MAX)
        return false;
    *value = (unsigned)number;
    return true;
}

/* False if the row in hand is no line. */
static bool find_line_number(const struct parser *p, unsigned *number)
{
    size_t at = p->row.body + directive_length(p);
    *number = p->number;
    return is_directive(p, "line") ? scan_word(p, &at, number) : !row_is_aside(&p->row);
}

/* A label stands for the next line; after the last, for a number that ends the program. */
static void find_labels(struct parser *p)
{
    struct labels *labels = &p->dialect->labels;
    size_t placed = 0;
    unsigned highest = 0;
    for (size_t next = 0; next_row(p, &next);) {
        unsigned number;
        if (p->row.label_len > 0)
            VEC_PUSH(labels, (struct label){ p->text + p->row.label, p->row.label_len, 0,
                                             p->offset + p->row.label });
        if (!find_line_number(p, &number))
            continue;
        highest = zx80_is_line_number(number) ? MAX(highest, number) : highest;
        while (placed < labels->count)
            labels->items[placed++].line = number;
    }
    while (placed < labels->count)
        labels->items[placed++].line = highest + NUMBER_STEP;
    p->number = 0;
    zx80_labels_sort(labels);
}

static void refuse_repeated_labels(const struct parser *p)
{
    for (size_t i = 1; i < p->dialect->labels.count; i++) {
        const struct label *label = &p->dialect->labels.items[i];
        if (label_has_name_of(label, label - 1)) {
            diag_error(p->diag, text_span(p->listing, label->offset, label->len),
                       "the label @%.*s is defined twice", (int)label->len, label->name);
            diag_note(p->diag, text_span(p->listing, label[-1].offset, label->len),
                      "the first is here");
        }
    }
}

/* The span of a code of the lexed line, or of the whole name or number that it starts. */
static struct span code_span(const struct parser *p, size_t body, size_t index)
{
    size_t at = body + p->lexed.origins.items[index];
    size_t len = zx80_label_length(p->text + at, p->len - at);
    return span_of(p, at, len > 0 ? len : at < p->len);
}

/* The lexer stops at a fault, so a problem that lies there may be only its echo. */
static bool comes_before_fault(const struct zx80_verdict *verdict, const struct lexed_line *lexed)
{
    return verdict->problem != ZX80_FINE &&
           (lexed->fault == LEX_FINE || verdict->marker < lexed->codes.len ||
            verdict->problem == ZX80_WANTS_STATEMENT);
}

/* Lexes the row from `body` on, and reports its first error. */
static bool read_body(struct parser *p, size_t body, bool check_syntax)
{
    const struct lexed_line *lexed = &p->lexed;
    lex_line(p->dialect, p->text + body, p->len - body, &p->lexed);
    struct zx80_verdict verdict = { .problem = ZX80_FINE };
    if (check_syntax)
        verdict = zx80_check_statement(lexed->codes.data, lexed->codes.len);

    struct buf message = { 0 };
    struct span span;
    if (comes_before_fault(&verdict, lexed)) {
        span = code_span(p, body, explain_verdict(&verdict, buf_bytes(&lexed->codes), &message));
    } else if (lexed->fault != LEX_FINE) {
        explain_fault(lexed, p->text + body, &message);
        span = span_of(p, body + lexed->fault_at, lexed->fault_len);
    } else {
        return true;
    }
    diag_error(p->diag, span, "%s", buf_str(&message));
    buf_free(&message);
    return false;
}

static bool is_blank_from(const struct buf *codes, size_t start)
{
    while (start < codes->len && codes->data[start] == ZX80_SPACE)
        start++;
    return start == codes->len;
}

static void warn_of_text(struct parser *p)
{
    const struct lexed_line *lexed = &p->lexed;
    if (lexed->lower_case_at != NOWHERE && !p->warned_of_case) {
        diag_warn(p->diag, W_LOWER_CASE, span_of(p, p->row.body + lexed->lower_case_at, 1),
                  "the ZX80 has no small letters: those in strings are stored as capitals");
        p->warned_of_case = true;
    }
    const uint8_t *newline =
        lexed->codes.len > 0 ? memchr(lexed->codes.data, ZX80_NEWLINE, lexed->codes.len) : NULL;
    if (newline != NULL)
        diag_warn(p->diag, W_NEWLINE_IN_REM,
                  code_span(p, p->row.body, (size_t)(newline - lexed->codes.data)),
                  "code 76h ends a line: the ZX80 takes what follows for another");
}

static bool check_number(struct parser *p, struct span span)
{
    if (p->row.kind == ROW_UNNUMBERED && p->dialect->notation != NOTATION_EIGHTYONE) {
        diag_error(p->diag, span, "expected a line number");
        proof_refused_line(p->proof, p->offset);
        if (!p->suggested_article)
            diag_note(p->diag, NO_SPAN,
                      "--article finds a listing in prose, and --notation "
                      "eightyone numbers the lines of one");
        p->suggested_article = true;
        return false;
    }
    if (p->number == 0 || p->number > ZX80_LAST_LINE) {
        diag_error(p->diag, span, "a line number runs from 1 to %d", ZX80_LAST_LINE);
        return false;
    }
    if (p->number == p->program->last_typed)
        proof_repeated_line(p->proof, p->offset);
    if (p->number < p->program->last_typed) {
        diag_warn(p->diag, W_LINE_ORDER, span, "line %u comes after line %u; it is put in order",
                  p->number, p->program->last_typed);
        proof_misplaced_line(p->proof, p->offset);
    }
    return true;
}

/* Each statement that follows a THEN gets its own place in the map. */
static void note_branches(struct parser *p)
{
    const struct buf *codes = &p->lexed.codes;
    size_t end = MIN(codes->len, p->lexed.remark_at);
    bool is_quoted = false, follows_then = false;
    if (end == 0 || memchr(codes->data, ZX80_THEN, end) == NULL)
        return;
    for (size_t i = 0; i < end; i++) {
        if (codes->data[i] == ZX80_SPACE)
            continue;
        if (follows_then)
            program_add_branch(p->program, code_span(p, p->row.body, i));
        is_quoted ^= codes->data[i] == ZX80_QUOTE;
        follows_then = !is_quoted && codes->data[i] == ZX80_THEN;
    }
}

static void parse_line(struct parser *p)
{
    struct span span = span_of(p, p->row.start, MAX(p->row.body - p->row.start, 1));
    if (!check_number(p, span))
        return;
    if (!read_body(p, p->row.body, true)) {
        proof_refused_line(p->proof, p->offset);
        p->program->last_typed = p->number;
        return;
    }
    warn_of_text(p);
    const struct buf *codes = &p->lexed.codes;
    struct bytes body = { codes->data, is_blank_from(codes, 0) ? 0 : codes->len };
    program_type_line(p->program, p->number, body,
                      p->lexed.remark_at != NOWHERE && is_blank_from(codes, p->lexed.remark_at),
                      span);
    p->program->parts.items[p->program->parts.count - 1].body = p->offset + p->row.body;
    note_branches(p);
}

/* hex = {two digits} ["#" comment] */
static void read_hex(struct parser *p, size_t at, struct buf *out, size_t limit)
{
    for (; (at = skip_spaces(p->text, p->len, at)) < p->len && p->text[at] != '#'; at += 2) {
        int byte = at + 1 < p->len ? hex_pair(p->text + at) : -1;
        if (byte < 0) {
            diag_error(p->diag, span_of(p, at, 1), "expected a byte as two hex digits");
            return;
        }
        if (out->len == limit) {
            diag_error(p->diag, span_of(p, at, 2), "too many bytes: the most is %zu", limit);
            return;
        }
        buf_add_byte(out, (unsigned)byte);
    }
}

/* As scan_word(), and reports what is no such number. */
static bool read_word(struct parser *p, size_t *at, unsigned *value)
{
    size_t start = skip_spaces(p->text, p->len, *at);
    if (scan_word(p, at, value))
        return true;
    diag_error(p->diag, span_of(p, start, *at - start), "expected a number from 0 to 65535");
    return false;
}

/* "#!line" and "#!bytes": what the editor would refuse, stored just where it stands. */
static void parse_raw(struct parser *p, size_t at, bool is_line)
{
    struct buf bytes = { 0 };
    unsigned number;
    if (!is_line)
        read_hex(p, at, &bytes, SIZE_MAX);
    else if (read_word(p, &at, &number) && read_body(p, at, false))
        add_stored_line(&bytes, number, buf_bytes(&p->lexed.codes));
    program_add_bytes(p->program, buf_bytes(&bytes), span_of(p, p->row.start, at - p->row.start));
    buf_free(&bytes);
}

static void parse_directive(struct parser *p)
{
    struct program *program = p->program;
    size_t len = directive_length(p);
    size_t at = p->row.body + len;
    if (is_directive(p, "line") || is_directive(p, "bytes")) {
        parse_raw(p, at, is_directive(p, "line"));
    } else if (is_directive(p, "variables")) {
        read_hex(p, at, &program->variables, SIZE_MAX);
    } else if (is_directive(p, "end")) {
        read_hex(p, at, &program->end, 1);
    } else if (is_directive(p, "system")) {
        read_hex(p, at, &program->system, ZX80_SYSTEM_SIZE);
    } else if (is_directive(p, "excess")) {
        read_hex(p, at, &program->excess, SIZE_MAX);
    } else if (!is_directive(p, "seed")) {
        diag_error(p->diag, span_of(p, p->row.body, len),
                   "expected line, bytes, variables, end, seed, system or excess after '#!'");
    } else if (read_word(p, &at, &program->seed)) {
        at = skip_spaces(p->text, p->len, at);
        if (at < p->len && p->text[at] != '#')
            diag_error(p->diag, span_of(p, at, 1), "expected the end of the row");
    }
}

void parse_listing(struct program *program, struct dialect *dialect, const struct text *listing,
                   struct proof *proof, struct diag *diag)
{
    struct parser p = { program, dialect, listing, proof, .diag = diag };
    if (strchr(text_chars(listing), '@') != NULL)
        find_labels(&p);
    refuse_repeated_labels(&p);
    dialect->has_labels = true;
    for (size_t next = 0; next_row(&p, &next);) {
        if (p.row.kind == ROW_DIRECTIVE)
            parse_directive(&p);
        else if (p.row.kind != ROW_BLANK)
            parse_line(&p);
    }
    lexed_line_free(&p.lexed);
}

bool parse_try_line(void *context, const char *text, size_t len, struct buf *stored,
                    size_t *reached)
{
    const struct dialect *dialect = context;
    struct row row = row_read(dialect->notation, text, len);
    *reached = row.start;
    if (row.kind != ROW_NUMBERED || row.number == 0 || row.number > ZX80_LAST_LINE)
        return false;

    struct lexed_line lexed = { 0 };
    lex_line(dialect, text + row.body, len - row.body, &lexed);
    struct zx80_verdict verdict = zx80_check_statement(lexed.codes.data, lexed.codes.len);
    bool is_taken = verdict.problem == ZX80_FINE && lexed.fault == LEX_FINE;
    if (is_taken)
        add_stored_line(stored, row.number, buf_bytes(&lexed.codes));
    else if (comes_before_fault(&verdict, &lexed))
        *reached =
            row.body +
            lexed.origins
                .items[verdict.problem == ZX80_WANTS_STATEMENT ? verdict.culprit : verdict.marker];
    else
        *reached = row.body + lexed.fault_at;
    lexed_line_free(&lexed);
    return is_taken;
}

bool parse_is_aside(void *context, const char *text, size_t len)
{
    const struct dialect *dialect = context;
    struct row row = row_read(dialect->notation, text, len);
    return row_is_aside(&row) && (row.start < len || row.label_len > 0);
}

bool parse_is_keyword(const char *word, size_t len)
{
    /* The machine spells its functions out, and has no token for them. */
    static const char *const others[] = { "GO",  "SUB", "GOTO", "GOSUB", "RANDOMIZE",
                                          "ABS", "CHR", "CODE", "PEEK",  "RND",
                                          "STR", "TL",  "USR",  NULL };
    for (unsigned code = ZX80_THEN; code <= ZX80_REM; code++) {
        if (zx80_is_keyword(code) && is_word(word, len, zx80_token_text(code)))
            return true;
    }
    return choice_find(others, word, len) >= 0;
}

const char *parse_keyword_at(size_t index)
{
    for (unsigned code = ZX80_LIST; code <= ZX80_REM; code++) {
        if (zx80_is_keyword(code) && index-- == 0)
            return zx80_token_text(code);
    }
    return NULL;
}
