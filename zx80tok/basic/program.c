#include "zx80tok/basic/program.h"

#include "zx80tok/basic/explain.h"

/* Lines that have no number are numbered from 10: by EightyOne in tens, by the others in twos. */
#define FIRST_NUMBER 10
#define NUMBER_STEP(notation) ((notation) >= NOTATION_ZXTEXT2P ? 2 : 10)

#define COMMON_RULES                                                                         \
    .first_number = 1, .last_number = ZX80_LAST_LINE, .largest_number = ZX80_LINE_LIMIT - 1, \
    .missing_advice = "--notation eightyone numbers a listing that has none, as the ZX81's " \
                      "zxtext2p and zmakebas do",                                            \
    .overflow_advice = "give an earlier line a lower number",                                \
    .range_advice = "with #!line before it, any is stored"

const struct listing_rules *zx80tok_rules(enum zx80_notation notation)
{
    static const struct listing_rules usual = { COMMON_RULES };
    static const struct listing_rules sync = { COMMON_RULES, .has_hash_character = true };
    return notation == NOTATION_SYNC ? &sync : &usual;
}

static size_t start_line(const struct zx8x_basic *basic, unsigned number, struct buf *out)
{
    buf_add_be16(out, number);
    if (basic->has_line_lengths)
        buf_add_le16(out, 0);
    return out->len;
}

static void end_line(const struct zx8x_basic *basic, size_t body, struct buf *out)
{
    buf_add_byte(out, ZX80_NEWLINE);
    if (basic->has_line_lengths)
        put_le16(out->data + body - 2, (unsigned)(out->len - body));
}

struct zx80_verdict zx80tok_store_line(const struct zx8x_basic *basic, unsigned number,
                                       struct bytes codes, struct buf *out)
{
    size_t body = start_line(basic, number, out);
    struct zx80_verdict verdict = basic->check(codes.data, codes.len, out);
    end_line(basic, body, out);
    return verdict;
}

bool zx80tok_may_number(const struct zx8x_basic *basic, long number, struct bytes codes)
{
    if (number == 0)
        return basic->takes_line_zero && codes.len > 0 && codes.data[0] == basic->remark;
    return number > 0 && number <= ZX80_LAST_LINE;
}

struct listing_parser {
    struct zx80_program *program;
    struct basic_listing *listing;
    const struct zx80_dialect *dialect;
    struct diag *diag;
    const char *text;
    bool has_reported_case;

    /* The row in hand, and what the lexer made of it from the offset `body` on. */
    const struct listing_row *row;
    size_t body;
    struct lexed_line lexed;
};

/* The place of a code of the lexed line, or of the whole name or number that it starts. */
static struct span code_span(const struct listing_parser *p, size_t index)
{
    size_t at = p->body + p->lexed.origins.items[index];
    size_t end = at;
    while (end < p->row->end && is_word_character(p->text[end]))
        end++;
    return text_span(p->listing->text, at, end > at ? end - at : at < p->row->end);
}

static void lex_body(struct listing_parser *p, size_t body)
{
    p->body = body;
    zx80tok_lex_line(p->dialect, p->text + body, p->row->end - body, &p->lexed);
}

/* Stores the lexed line, or reports its first error. */
static bool store_line(struct listing_parser *p, unsigned number, bool checks_syntax)
{
    const struct zx8x_basic *basic = p->dialect->basic;
    const struct lexed_line *lexed = &p->lexed;
    struct bytes codes = buf_bytes(&lexed->codes);
    size_t start = p->program->stored.len;
    struct zx80_verdict verdict = zx80tok_store_line(basic, number, codes, &p->program->stored);

    struct buf message = { 0 };
    struct span span;
    if (checks_syntax && is_syntax_error_first(&verdict, lexed)) {
        span = code_span(p, zx80tok_explain_verdict(basic, &verdict, codes, &message));
    } else if (lexed->fault != LEX_FINE) {
        zx80tok_explain_fault(basic, lexed, p->text + p->body, &message);
        span = text_span(p->listing->text, p->body + lexed->fault_at, lexed->fault_len);
    } else {
        return true;
    }
    diag_error(p->diag, span, "%s", buf_str(&message));
    buf_free(&message);
    p->program->stored.len = start;
    return false;
}

static bool is_blank_from(const struct buf *codes, size_t start)
{
    while (start < codes->len && codes->data[start] == ZX80_SPACE)
        start++;
    return start == codes->len;
}

static void report_lower_case(struct listing_parser *p)
{
    const struct lexed_line *lexed = &p->lexed;
    const struct zx80_dialect *dialect = p->dialect;
    if (lexed->lower_case_at == NOWHERE || p->has_reported_case ||
        dialect->notation == NOTATION_ZMAKEBAS)
        return;
    struct span span = text_span(p->listing->text, p->body + lexed->lower_case_at, 1);
    if (dialect->basic->knows_zmakebas && !dialect->is_notation_given)
        diag_error(p->diag, span,
                   "a small letter is an inverse one with --notation zmakebas, and a capital with "
                   "--notation plain: say which this listing uses");
    else if (lexed->remark_at == NOWHERE ||
             lexed->lower_case_at < lexed->origins.items[lexed->remark_at])
        diag_warn(p->diag, W_LOWER_CASE, span,
                  "the %s has no small letters: those in strings are stored as capitals",
                  dialect->basic->title);
    else
        return;
    p->has_reported_case = true;
}

static void warn_of_newline(struct listing_parser *p)
{
    const struct lexed_line *lexed = &p->lexed;
    const uint8_t *newline = lexed->codes.len > 0 && !p->dialect->basic->has_line_lengths
                                 ? memchr(lexed->codes.data, ZX80_NEWLINE, lexed->codes.len)
                                 : NULL;
    if (newline != NULL)
        diag_warn(p->diag, W_NEWLINE_IN_REM, code_span(p, (size_t)(newline - lexed->codes.data)),
                  "code 76h ends a line: the ZX80 takes what follows for another");
}

/* In the map, each statement that follows a THEN has a place of its own. */
static void note_statements(struct listing_parser *p)
{
    listing_add_statement(p->listing, p->row->start);
    for (size_t i = 1; i < p->lexed.statements.count; i++)
        listing_add_statement(p->listing, p->body + p->lexed.statements.items[i]);
}

static void parse_line(struct listing_parser *p)
{
    struct buf *stored = &p->program->stored;
    const struct buf *codes = &p->lexed.codes;
    size_t start = stored->len;
    lex_body(p, p->row->body);
    if (p->row->number == 0 && p->listing->latest == NO_NUMBER &&
        zx80tok_may_number(p->dialect->basic, 0, buf_bytes(codes)))
        p->listing->latest = 0;
    else if (!listing_check_number(p->listing, p->row, false))
        return;
    if (!store_line(p, (unsigned)p->row->number, true)) {
        proof_refused_line(p->listing->proof, p->row->start);
        return;
    }
    report_lower_case(p);
    warn_of_newline(p);
    if (is_blank_from(codes, 0))
        stored->len = start;
    listing_store(p->listing, p->row, start, stored->len - start);
    p->program->is_empty_remark[p->row - p->listing->rows.items] =
        p->lexed.remark_at != NOWHERE && is_blank_from(codes, p->lexed.remark_at);
    note_statements(p);
}

/* The machine was chosen before the listing was read, so here it can only be confirmed. */
static void check_machine(const struct zx8x_basic *basic, struct directive_reader *d)
{
    static const char *const machines[] = { "zx80", "zx81", NULL };
    struct span span = text_span(d->text, d->at, d->end - d->at);
    int choice = directive_read_choice(d, machines);
    if (choice >= 0 && !is_word(basic->title, strlen(basic->title), machines[choice]))
        diag_error(d->diag, span, "this listing needs --machine %s, and is being built for the %s",
                   machines[choice], basic->title);
}

static void parse_directive(struct listing_parser *p)
{
    struct zx80_program *program = p->program;
    const struct zx8x_basic *basic = program->basic;
    struct directive_reader d = directive_open(p->listing->text, p->row, p->diag);
    size_t start = program->stored.len;
    unsigned number;
    int index = directive_read_name(&d, basic->directives);
    switch (index) {
    case DIRECTIVE_LINE:
        if (!directive_read_number(&d, &number))
            break;
        lex_body(p, d.at);
        store_line(p, number, false);
        break;
    case DIRECTIVE_BYTES:
        directive_read_hex(&d, &program->stored, SIZE_MAX);
        break;
    case DIRECTIVE_VARIABLES:
        directive_read_hex(&d, &program->variables, SIZE_MAX);
        break;
    case DIRECTIVE_END:
        directive_read_hex(&d, &program->end, 1);
        break;
    case DIRECTIVE_SEED:
        if (directive_read_number(&d, &program->seed))
            directive_read_end(&d);
        break;
    case DIRECTIVE_SYSTEM:
        directive_read_hex(&d, &program->system, basic->system_size);
        break;
    case DIRECTIVE_EXCESS:
        directive_read_hex(&d, &program->excess, SIZE_MAX);
        break;
    case DIRECTIVE_MACHINE:
        check_machine(basic, &d);
        break;
    default:
        if (index >= COMMON_DIRECTIVES)
            basic->read_directive(program, index, &d);
        break;
    }
    if (program->stored.len > start)
        listing_store(p->listing, p->row, start, program->stored.len - start);
}

/* A label may stand for a "#!line" too, so its number is read early, and silently. */
static void number_unchecked_lines(struct basic_listing *listing)
{
    struct diag silent = { 0 };
    for (size_t i = 0; i < listing->rows.count; i++) {
        struct listing_row *row = &listing->rows.items[i];
        if (row->kind != LISTING_DIRECTIVE)
            continue;
        struct directive_reader d = directive_open(listing->text, row, &silent);
        unsigned number;
        if (directive_is(&d, "line") && directive_read_number(&d, &number))
            row->number = (int32_t)number;
    }
}

void zx80tok_parse(struct zx80_program *program, struct zx80_dialect *dialect,
                   const struct text *text, struct proof *proof, struct diag *diag)
{
    struct basic_listing *listing = &program->listing;
    *listing = (struct basic_listing){ zx80tok_rules(dialect->notation), text, diag, proof,
                                       .numbers_lines = dialect_numbers_lines(dialect) };
    program->basic = dialect->basic;
    listing_read(listing, 0);
    number_unchecked_lines(listing);
    listing_number(listing, FIRST_NUMBER, NUMBER_STEP(dialect->notation));
    dialect->labels = listing->labels;
    dialect->knows_labels = true;

    struct listing_parser p = { program, listing, dialect, diag, .text = text_chars(text) };
    buf_reserve(&program->stored, text_len(text));
    program->is_empty_remark = memory_alloc((listing->rows.count + 1) * sizeof(bool));
    for (size_t i = 0; i < listing->rows.count; i++) {
        p.row = &listing->rows.items[i];
        if (p.row->kind == LISTING_DIRECTIVE)
            parse_directive(&p);
        else if (p.row->kind == LISTING_LINE)
            parse_line(&p);
    }
    listing_sort(listing);
    zx80tok_free_line(&p.lexed);
}

bool zx80tok_add_code(struct zx80_program *program, unsigned number, struct bytes code)
{
    struct basic_listing *listing = &program->listing;
    for (size_t i = 0; i < listing->lines.count; i++) {
        if (listing->lines.items[i].number == number && !listing->lines.items[i].is_directive)
            return false;
    }
    size_t start = program->stored.len;
    size_t body = start_line(program->basic, number, &program->stored);
    buf_add_byte(&program->stored, program->basic->remark);
    buf_add(&program->stored, code.data, code.len);
    end_line(program->basic, body, &program->stored);
    listing->latest = (int)number;
    listing_store(listing, NULL, start, program->stored.len - start);
    listing_sort(listing);
    return true;
}

void zx80tok_add_lines(const struct zx80_program *program, struct buf *file)
{
    buf_reserve(file, program->stored.len + 1);
    for (size_t i = 0; i < program->listing.lines.count; i++) {
        const struct listing_line *line = &program->listing.lines.items[i];
        buf_add(file, program->stored.data + line->at, line->size);
    }
}

void zx80tok_add_variables(const struct zx80_program *program, struct buf *file)
{
    buf_add(file, program->variables.data, program->variables.len);
    buf_add_byte(file, program->end.len > 0 ? program->end.data[0] : ZX80_VARIABLES_END);
}

void zx80tok_free_program(struct zx80_program *program)
{
    basic_listing_free(&program->listing);
    free(program->is_empty_remark);
    buf_free(&program->stored);
    buf_free(&program->variables);
    buf_free(&program->end);
    buf_free(&program->system);
    buf_free(&program->excess);
    buf_free(&program->zx81.display);
    buf_free(&program->zx81.name);
    for (size_t i = 0; i < ZX81_ROWS; i++)
        buf_free(&program->zx81.rows[i]);
}
