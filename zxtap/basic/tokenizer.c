/* A whole line: its statements, the attempts at each, and carrying on after an error. */
#include <string.h>

#include "zxtap/basic/parser.h"
#include "zxtap/zxtap.h"

/* A statement is parsed at most this often, so that the work stays in proportion to its length. */
#define ATTEMPT_LIMIT 64

void zxtap_init_tokenizer(struct tokenizer *tokenizer, const struct tokenizer_options *options)
{
    *tokenizer = (struct tokenizer){ .options = *options };
    zxtap_init_dialect(&tokenizer->dialect, options->machine);
}

void zxtap_free_tokenizer(struct tokenizer *tokenizer)
{
    multiset_free(&tokenizer->names.assigned);
    VEC_FREE(&tokenizer->names.misses);
    zxtap_free_cells(&tokenizer->cells);
    buf_free(&tokenizer->digits);
}

void zxtap_free_tokenized(struct tokenized *tokenized)
{
    buf_free(&tokenized->bytes);
    VEC_FREE(&tokenized->findings);
    VEC_FREE(&tokenized->statements);
    arena_free(&tokenized->messages);
}

static bool fail_without_keyword(struct line_parser *p)
{
    int c = parser_peek(p);
    if (is_digit(c))
        return zxtap_expected(p, "a statement such as GO TO");
    if (!is_letter(c))
        return zxtap_expected(p, "a statement");
    size_t end = zxtap_whole_name_end(p);
    cell after = p->cells[zxtap_look_past(p, end)];
    if (after == '=' || after == '$')
        return zxtap_expected(p, "a statement such as LET");
    return zxtap_expected(p, "a statement");
}

/* `keyword` gets the statement's code. What follows THEN is a statement of its own. */
static bool attempt_statement(struct line_parser *p, uint8_t *keyword)
{
    struct keyword_match match = parser_match(p, ROLE_STATEMENT);
    if (match.keyword == NULL)
        return fail_without_keyword(p);
    cell after = p->cells[p->at + match.len];
    p->capitals = cells_are_capitals(p->cells + p->at, match.len);
    p->packed |= is_letter(p->cells[p->at + match.len - 1]) && is_alnum(after);
    *keyword = match.keyword->code;
    parser_store_keyword(p, match);
    return zxtap_parse_operands(p, *keyword) &&
           (*keyword == TOKEN_IF || parser_at_statement_end(p) ||
            zxtap_expected(p, "':' or the end of the line"));
}

/* Moves on to the next combination of readings. False when all have been tried. */
static bool next_choice(struct line_parser *p)
{
    struct reading_choices *choices = &p->choices;
    choices->next = 0;
    for (; choices->made > 0; choices->made--) {
        if (++choices->taken[choices->made - 1] < choices->count[choices->made - 1])
            return true;
    }
    return false;
}

static bool parse_statement(struct line_parser *p, uint8_t *keyword)
{
    size_t start = p->at;
    size_t stored = p->out->bytes.len;
    size_t findings = p->out->findings.count;
    p->choices.made = p->choices.next = 0;
    p->failed = false;
    for (int attempts = 1; !attempt_statement(p, keyword); attempts++) {
        p->at = start;
        p->out->bytes.len = stored;
        p->out->findings.count = findings;
        if (attempts == ATTEMPT_LIMIT || !next_choice(p))
            return false;
    }
    return true;
}

/* The index of the colon or line end that closes the statement at the cursor. */
static size_t statement_end(struct line_parser *p)
{
    struct keyword_match match = parser_match(p, ROLE_STATEMENT);
    if (match.keyword != NULL && match.keyword->code == TOKEN_REM)
        return p->tokenizer->cells.count - 1;
    bool quoted = false;
    size_t end = p->at;
    for (; p->cells[end] != CELL_END && (quoted || p->cells[end] != ':'); end++)
        quoted ^= cell_value(p->cells[end]) == '"';
    return end;
}

/* The machine, if any, whose editor would take the statement that this one has refused. */
static const char *machine_that_accepts(const struct line_parser *p)
{
    for (enum zxtap_machine machine = MACHINE_128K; machine < MACHINE_COUNT; machine++) {
        if (machine == p->dialect->machine)
            continue;
        struct spectrum_dialect dialect;
        zxtap_init_dialect(&dialect, machine);
        struct tokenized scratch = { 0 };
        struct line_parser trial = *p;
        trial.dialect = &dialect;
        trial.out = &scratch;
        uint8_t keyword;
        bool accepted = parse_statement(&trial, &keyword);
        zxtap_free_tokenized(&scratch);
        if (accepted)
            return zxtap_machines[machine];
    }
    return NULL;
}

/* A way to get the refused statement at the cursor through, as the end of a message; or "". */
static const char *advice_for(struct line_parser *p, uint8_t keyword)
{
    const char *machine = machine_that_accepts(p);
    if (machine != NULL)
        return arena_printf(&p->out->messages, "; this statement needs --machine %s", machine);
    if (zxtap_is_device_statement(keyword) && !p->tokenizer->options.lenient)
        return "; if this is an add-on's syntax, --lenient stores it";
    return "";
}

static void report_fault(struct line_parser *p, const char *advice)
{
    struct finding fault = p->fault;
    fault.message = arena_printf(&p->out->messages, "%s%s", p->message, advice);
    VEC_PUSH(&p->out->findings, fault);
}

static bool parse_checked_line(struct line_parser *p)
{
    bool ok = true;
    for (int count = 1;; count++) {
        bool is_empty = parser_at_statement_end(p);
        VEC_PUSH(&p->out->statements, p->tokenizer->cells.offsets[p->at]);
        if (count > STATEMENT_LIMIT) {
            p->failed = false;
            zxtap_fail(p, p->at, p->at + 1, "a line holds at most %d statements", STATEMENT_LIMIT);
            report_fault(p, "");
            return false;
        }
        uint8_t keyword = 0;
        if (!is_empty && !parse_statement(p, &keyword)) {
            report_fault(p, ok && !p->out->is_trial ? advice_for(p, keyword) : "");
            ok = false;
            keyword = 0;
            p->at = statement_end(p);
        }
        if (keyword != TOKEN_IF && !parser_accept(p, ':'))
            break;
    }
    if (ok && p->cells[p->at] == CELL_NO_ENTER) {
        p->failed = false;
        ok = zxtap_fail_cell(p);
        report_fault(p, "");
    }
    buf_add_byte(&p->out->bytes, SPECTRUM_ENTER);
    return ok;
}

/*
 * Lines that the editor would refuse hold add-ons' syntax, machine code or protection tricks. They
 * are stored with no grammar: whole words become keywords, and typed numbers get their hidden
 * bytes. An escape is only ever its byte, so any line at all can be written this way.
 */

static bool take_word(struct line_parser *p, bool hides_numbers)
{
    struct keyword_match match = dialect_match(p->dialect, p->cells + p->at, ROLE_ANY);
    if (match.keyword == NULL || !zxtap_is_whole_word(p, p->at, match)) {
        while (is_alnum(p->cells[p->at]))
            parser_store(p);
        return true;
    }
    parser_store_keyword(p, match);
    if (match.keyword->code == TOKEN_REM)
        return zxtap_parse_remark(p);
    return match.keyword->code != TOKEN_BIN || !hides_numbers || zxtap_parse_binary_literal(p);
}

static bool take_comparison(struct line_parser *p)
{
    const cell *cells = p->cells + p->at;
    for (unsigned code = TOKEN_LESS_EQUAL; code <= TOKEN_UNEQUAL; code++) {
        const struct keyword_entry *keyword = p->dialect->by_code[code];
        if (cells[0] == keyword->spelling[0] && cells[1] == keyword->spelling[1]) {
            parser_store_keyword(p, (struct keyword_match){ keyword, 2 });
            return true;
        }
    }
    return false;
}

static bool take_next(struct line_parser *p, bool hides_numbers)
{
    cell c = p->cells[p->at];
    if (is_letter(c))
        return take_word(p, hides_numbers);
    if (hides_numbers && (is_digit(c) || (c == '.' && is_digit(p->cells[p->at + 1]))))
        return zxtap_parse_number_literal(p);
    if ((c & ~CELL_FOLDED) == '"' || (!hides_numbers && cell_value(c) == '"'))
        return zxtap_parse_string(p, false);
    if (c == '@' && p->tokenizer->labels.count > 0)
        return zxtap_parse_label(p);
    if (c == CELL_NUMBER)
        return zxtap_parse_hidden_number(p, number_from_integer(0));
    if (!cell_has_code(c))
        return zxtap_fail_cell(p);
    if (cell_is_gap(c))
        parser_peek(p);
    else if (!take_comparison(p))
        parser_store(p);
    return true;
}

/* Up to the end of the statement. */
bool zxtap_parse_unchecked(struct line_parser *p, bool hides_numbers)
{
    for (int c; (c = cell_value(p->cells[p->at])) != ':' && c != CELL_END && c != CELL_NO_ENTER;) {
        if (!take_next(p, hides_numbers))
            return false;
    }
    return true;
}

static bool parse_unchecked_line(struct line_parser *p)
{
    VEC_PUSH(&p->out->statements, p->tokenizer->cells.offsets[p->at]);
    p->failed = false;
    bool ok = zxtap_parse_unchecked(p, true);
    while (ok && parser_accept(p, ':'))
        ok = zxtap_parse_unchecked(p, true);
    if (ok && p->cells[p->at] == CELL_END)
        buf_add_byte(&p->out->bytes, SPECTRUM_ENTER);
    else if (ok && p->cells[p->at + 1] != CELL_END)
        ok = zxtap_fail_cell(p);
    if (!ok)
        report_fault(p, "");
    return ok;
}

/* Turns the errors from `first` on into one warning, if the line can be stored unchecked. */
static bool store_anyway(struct line_parser *p, size_t first)
{
    struct tokenized *out = p->out;
    while (out->findings.items[first].warning != NULL)
        first++;
    struct finding fault = out->findings.items[first];
    out->findings.count = first;
    if (!parse_unchecked_line(p))
        return false;
    fault.warning = W_UNCHECKED_LINE;
    VEC_PUSH(&out->findings, fault);
    return true;
}

bool zxtap_tokenize(struct tokenizer *tokenizer, const char *text, size_t len,
                    struct tokenized *out)
{
    zxtap_read_cells(&tokenizer->cells, text, len, tokenizer->options.notation);
    /* The fields from `choices` on are large, and each statement sets them before it reads them. */
    struct line_parser p;
    memset(&p, 0, offsetof(struct line_parser, choices));
    p.tokenizer = tokenizer;
    p.dialect = &tokenizer->dialect;
    p.text = text;
    p.len = len;
    p.cells = tokenizer->cells.items;
    p.out = out;

    size_t first = cell_is_gap(p.cells[0]);
    size_t marker = first;
    while (cell_is_gap(p.cells[marker]))
        marker++;
    if (p.cells[marker] == CELL_UNCHECKED) {
        p.at = marker + 1;
        return parse_unchecked_line(&p);
    }
    struct tokenized before = *out;
    p.at = first;
    if (parse_checked_line(&p))
        return true;
    if (!tokenizer->options.lenient || out->is_trial)
        return false;
    p.at = first;
    out->bytes.len = before.bytes.len;
    out->statements.count = before.statements.count;
    return store_anyway(&p, before.findings.count);
}
