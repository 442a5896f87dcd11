#include "zx80tok/basic/program.h"

#include <string.h>

#include "common/proof/proof.h"

/* EightyOne numbers the lines that have no number in steps of ten. */
#define NUMBER_STEP 10

#define COMMON_RULES                                                                         \
    .first_number = 1, .last_number = ZX80_LAST_LINE, .largest_number = ZX80_LINE_LIMIT - 1, \
    .missing_advice = "--notation eightyone numbers a listing that has none",                \
    .overflow_advice = "give an earlier line a lower number",                                \
    .range_advice = "with #!line before it, any is stored"

const struct listing_rules *zx80tok_rules(enum zx80_notation notation)
{
    static const struct listing_rules usual = { COMMON_RULES };
    static const struct listing_rules sync = { COMMON_RULES, .has_hash_character = true };
    return notation == NOTATION_SYNC ? &sync : &usual;
}

struct listing_parser {
    struct zx80_program *program;
    struct basic_listing *listing;
    const struct zx80_dialect *dialect;
    struct diag *diag;
    const char *text;
    bool has_warned_of_case;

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

/* Lexes the row from `body` on, and reports its first error. */
static bool read_body(struct listing_parser *p, size_t body, bool checks_syntax)
{
    const struct lexed_line *lexed = &p->lexed;
    p->body = body;
    zx80tok_lex_line(p->dialect, p->text + body, p->row->end - body, &p->lexed);
    struct zx80_verdict verdict = { .problem = ZX80_FINE };
    if (checks_syntax)
        verdict = zx80_check_statement(lexed->codes.data, lexed->codes.len);

    struct buf message = { 0 };
    struct span span;
    if (is_syntax_error_first(&verdict, lexed)) {
        span = code_span(p, zx80tok_explain_verdict(&verdict, buf_bytes(&lexed->codes), &message));
    } else if (lexed->fault != LEX_FINE) {
        zx80tok_explain_fault(lexed, p->text + body, &message);
        span = text_span(p->listing->text, body + lexed->fault_at, lexed->fault_len);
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

static void warn_of_text(struct listing_parser *p)
{
    const struct lexed_line *lexed = &p->lexed;
    if (lexed->lower_case_at != NOWHERE && !p->has_warned_of_case) {
        diag_warn(p->diag, W_LOWER_CASE,
                  text_span(p->listing->text, p->body + lexed->lower_case_at, 1),
                  "the ZX80 has no small letters: those in strings are stored as capitals");
        p->has_warned_of_case = true;
    }
    const uint8_t *newline =
        lexed->codes.len > 0 ? memchr(lexed->codes.data, ZX80_NEWLINE, lexed->codes.len) : NULL;
    if (newline != NULL)
        diag_warn(p->diag, W_NEWLINE_IN_REM, code_span(p, (size_t)(newline - lexed->codes.data)),
                  "code 76h ends a line: the ZX80 takes what follows for another");
}

/* In the map, each statement that follows a THEN has a place of its own. */
static void note_statements(struct listing_parser *p)
{
    const struct buf *codes = &p->lexed.codes;
    size_t end = MIN(codes->len, p->lexed.remark_at);
    bool is_quoted = false, follows_then = false;
    listing_add_statement(p->listing, p->row->start);
    if (end == 0 || memchr(codes->data, ZX80_THEN, end) == NULL)
        return;
    for (size_t i = 0; i < end; i++) {
        if (codes->data[i] == ZX80_SPACE)
            continue;
        if (follows_then)
            listing_add_statement(p->listing, p->body + p->lexed.origins.items[i]);
        is_quoted ^= codes->data[i] == ZX80_QUOTE;
        follows_then = !is_quoted && codes->data[i] == ZX80_THEN;
    }
}

static void parse_line(struct listing_parser *p)
{
    struct buf *stored = &p->program->stored;
    size_t start = stored->len;
    if (!listing_check_number(p->listing, p->row, false))
        return;
    if (!read_body(p, p->row->body, true)) {
        proof_refused_line(p->listing->proof, p->row->start);
        return;
    }
    warn_of_text(p);
    const struct buf *codes = &p->lexed.codes;
    if (!is_blank_from(codes, 0))
        add_stored_line(stored, (unsigned)p->row->number, buf_bytes(codes));
    listing_store(p->listing, p->row, start, stored->len - start);
    p->program->is_empty_remark[p->row - p->listing->rows.items] =
        p->lexed.remark_at != NOWHERE && is_blank_from(codes, p->lexed.remark_at);
    note_statements(p);
}

static void parse_directive(struct listing_parser *p)
{
    enum {
        LINE,
        BYTES,
        VARIABLES,
        END,
        SEED,
        SYSTEM,
        EXCESS
    };
    static const char *const names[] = { "line", "bytes",  "variables", "end",
                                         "seed", "system", "excess",    NULL };
    struct zx80_program *program = p->program;
    struct directive_reader d = directive_open(p->listing->text, p->row, p->diag);
    size_t start = program->stored.len;
    unsigned number;
    switch (directive_read_name(&d, names)) {
    case LINE:
        if (directive_read_number(&d, &number) && read_body(p, d.at, false))
            add_stored_line(&program->stored, number, buf_bytes(&p->lexed.codes));
        break;
    case BYTES:
        directive_read_hex(&d, &program->stored, SIZE_MAX);
        break;
    case VARIABLES:
        directive_read_hex(&d, &program->variables, SIZE_MAX);
        break;
    case END:
        directive_read_hex(&d, &program->end, 1);
        break;
    case SEED:
        if (directive_read_number(&d, &program->seed))
            directive_read_end(&d);
        break;
    case SYSTEM:
        directive_read_hex(&d, &program->system, ZX80_SYSTEM_SIZE);
        break;
    case EXCESS:
        directive_read_hex(&d, &program->excess, SIZE_MAX);
        break;
    default:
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
                                       .numbers_lines = dialect->notation == NOTATION_EIGHTYONE };
    listing_read(listing, 0);
    number_unchecked_lines(listing);
    listing_number(listing, NUMBER_STEP, NUMBER_STEP);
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
    buf_add_be16(&program->stored, number);
    buf_add_byte(&program->stored, ZX80_REM);
    buf_add(&program->stored, code.data, code.len);
    buf_add_byte(&program->stored, ZX80_NEWLINE);
    listing->latest = (int)number;
    listing_store(listing, NULL, start, program->stored.len - start);
    listing_sort(listing);
    return true;
}

static void warn_of_empty_remarks(const struct zx80_program *program)
{
    const struct basic_listing *listing = &program->listing;
    for (size_t i = 0; i + 1 < listing->lines.count; i++) {
        const struct listing_line *line = &listing->lines.items[i];
        if (line->row != NULL && program->is_empty_remark[line->row - listing->rows.items]) {
            diag_warn(listing->diag, W_EMPTY_REM, listing_number_span(listing, line->row),
                      "a REM with no text makes the ZX80 skip the next line");
            diag_note(listing->diag, listing_number_span(listing, line[1].row),
                      "this line is skipped; give the REM a character");
        }
    }
}

static bool has_opcode(struct bytes codes)
{
    size_t at = 0;
    /* An opcode has bit 6 without bit 7. Eight bytes at a time are passed while none is so. */
    for (uint64_t word; codes.len - at >= sizeof word; at += sizeof word) {
        memcpy(&word, codes.data + at, sizeof word);
        if ((word & ~(word >> 1) & 0x4040404040404040U) != 0)
            break;
    }
    while (at < codes.len && !zx80_is_opcode(codes.data[at]))
        at++;
    return at < codes.len;
}

/* The listing that follows LOAD starts below any machine code, which would crash the display. */
static void place_listing(const struct zx80_program *program, uint8_t *system)
{
    int top = 0;
    for (size_t i = 0; i < program->listing.lines.count; i++) {
        const struct listing_line *line = &program->listing.lines.items[i];
        if (!line->is_directive && has_opcode(stored_body(program, line)))
            top = (int)line->number + 1;
    }
    put_le16(system + (ZX80_S_TOP - ZX80_RAM), (unsigned)top);
    put_le16(system + (ZX80_E_PPC - ZX80_RAM), (unsigned)MAX(top, program->listing.latest));
}

size_t zx80tok_link(struct zx80_program *program, struct buf *file)
{
    const struct basic_listing *listing = &program->listing;
    warn_of_empty_remarks(program);
    if (listing->lines.count == 0 && program->variables.len == 0 && listing->diag->errors == 0)
        diag_warn(listing->diag, W_EMPTY_PROGRAM, NO_SPAN, "the listing has no lines");

    buf_reserve(file, ZX80_SYSTEM_SIZE + program->stored.len + 1);
    buf_fill(file, 0, ZX80_SYSTEM_SIZE);
    for (size_t i = 0; i < listing->lines.count; i++) {
        const struct listing_line *line = &listing->lines.items[i];
        buf_add(file, program->stored.data + line->at, line->size);
    }
    size_t program_len = file->len - ZX80_SYSTEM_SIZE;
    buf_add(file, program->variables.data, program->variables.len);
    buf_add_byte(file, program->end.len > 0 ? program->end.data[0] : ZX80_VARIABLES_END);
    size_t size = file->len;

    zx80_image_system(file->data, program_len, program->variables.len + 1);
    place_listing(program, file->data);
    put_le16(file->data + (ZX80_SEED - ZX80_RAM), program->seed);
    /* VARS and E_LINE follow from the program, so that it can still be edited. */
    for (size_t i = 0; i < MIN(program->system.len, ZX80_SYSTEM_SIZE); i++) {
        if (ZX80_RAM + i < ZX80_VARS || ZX80_RAM + i >= ZX80_D_FILE)
            file->data[i] = program->system.data[i];
    }
    buf_add(file, program->excess.data, program->excess.len);
    return size;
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
}
