/* A line: its statements, the attempts at each, and carrying on after an error. */
#include <string.h>

#include "zxtap/basic/parser.h"

/* Times the length of the statement, this bounds the work on any line. */
#define ATTEMPT_LIMIT 64

void tokenizer_init(struct tokenizer *tokenizer, const struct tokenizer_options *options)
{
    *tokenizer = (struct tokenizer){ .options = *options };
    dialect_init(&tokenizer->dialect, options->machine);
}

void tokenizer_free(struct tokenizer *tokenizer)
{
    VEC_FREE(&tokenizer->labels);
    names_free(&tokenizer->names);
    cells_free(&tokenizer->cells);
    buf_free(&tokenizer->digits);
}

void tokenized_free(struct tokenized *tokenized)
{
    buf_free(&tokenized->bytes);
    VEC_FREE(&tokenized->findings);
    VEC_FREE(&tokenized->statements);
    arena_free(&tokenized->messages);
}

static bool fail_without_keyword(struct parser *p)
{
    int c = parser_peek(p);
    if (is_digit(c))
        return spectrum_parser_expected(p, "a statement such as GO TO");
    if (!is_letter(c))
        return spectrum_parser_expected(p, "a statement");
    size_t end = whole_name_end(p);
    cell after = p->cells[parser_look_past(p, end)];
    if (after == '=' || after == '$')
        return spectrum_parser_expected(p, "a statement such as LET");
    return spectrum_parser_expected(p, "a statement");
}

/* `keyword` gets the statement's code. What follows THEN is a statement of its own. */
static bool attempt_statement(struct parser *p, uint8_t *keyword)
{
    struct match match = parser_match(p, ROLE_STATEMENT);
    if (match.keyword == NULL)
        return fail_without_keyword(p);
    cell after = p->cells[p->at + match.len];
    p->capitals = cells_are_capitals(p->cells + p->at, match.len);
    p->packed |= is_letter(p->cells[p->at + match.len - 1]) && is_alnum(after);
    *keyword = match.keyword->code;
    parser_store_keyword(p, match);
    return parse_operands(p, *keyword) &&
           (*keyword == TOKEN_IF || parser_at_statement_end(p) ||
            spectrum_parser_expected(p, "':' or the end of the line"));
}

static bool parse_statement(struct parser *p, uint8_t *keyword)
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
        if (attempts == ATTEMPT_LIMIT || !parser_next_choice(p))
            return false;
    }
    return true;
}

/* The index of the colon or line end that closes the statement at the cursor. */
static size_t statement_end(struct parser *p)
{
    struct match match = parser_match(p, ROLE_STATEMENT);
    if (match.keyword != NULL && match.keyword->code == TOKEN_REM)
        return p->tokenizer->cells.count - 1;
    bool quoted = false;
    size_t end = p->at;
    for (; p->cells[end] != CELL_END && (quoted || p->cells[end] != ':'); end++)
        quoted ^= cell_value(p->cells[end]) == '"';
    return end;
}

/* The machine, if any, whose editor would take the statement that this one has refused. */
static const char *machine_that_accepts(const struct parser *p)
{
    for (enum machine machine = MACHINE_128K; machine < MACHINE_COUNT; machine++) {
        if (machine == p->dialect->machine)
            continue;
        struct dialect dialect;
        dialect_init(&dialect, machine);
        struct tokenized scratch = { 0 };
        struct parser trial = *p;
        trial.dialect = &dialect;
        trial.out = &scratch;
        uint8_t keyword;
        bool accepted = parse_statement(&trial, &keyword);
        tokenized_free(&scratch);
        if (accepted)
            return zxtap_machines[machine];
    }
    return NULL;
}

/* A way to get the refused statement at the cursor through, as the end of a message; or "". */
static const char *advice_for(struct parser *p, uint8_t keyword)
{
    const char *machine = machine_that_accepts(p);
    if (machine != NULL)
        return arena_printf(&p->out->messages, "; this statement needs --machine %s", machine);
    if (is_device_statement(keyword) && !p->tokenizer->options.lenient)
        return "; if this is an add-on's syntax, --lenient stores it";
    return "";
}

static void report_fault(struct parser *p, const char *advice)
{
    struct finding fault = p->fault;
    fault.message = arena_printf(&p->out->messages, "%s%s", p->message, advice);
    VEC_PUSH(&p->out->findings, fault);
}

static bool parse_checked_line(struct parser *p)
{
    bool ok = true;
    for (int count = 1;; count++) {
        bool is_empty = parser_at_statement_end(p);
        VEC_PUSH(&p->out->statements, p->tokenizer->cells.offsets[p->at]);
        if (count > STATEMENT_LIMIT) {
            p->failed = false;
            parser_fail(p, p->at, p->at + 1, "a line holds at most %d statements", STATEMENT_LIMIT);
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
        ok = parser_fail_cell(p);
        report_fault(p, "");
    }
    buf_add_byte(&p->out->bytes, SPECTRUM_ENTER);
    return ok;
}

static bool parse_unchecked_line(struct parser *p)
{
    VEC_PUSH(&p->out->statements, p->tokenizer->cells.offsets[p->at]);
    p->failed = false;
    bool ok = parse_unchecked(p, true);
    while (ok && parser_accept(p, ':'))
        ok = parse_unchecked(p, true);
    if (ok && p->cells[p->at] == CELL_END)
        buf_add_byte(&p->out->bytes, SPECTRUM_ENTER);
    else if (ok && p->cells[p->at + 1] != CELL_END)
        ok = parser_fail_cell(p);
    if (!ok)
        report_fault(p, "");
    return ok;
}

/* Turns the errors from `first` on into one warning, if the line can be stored unchecked. */
static bool store_anyway(struct parser *p, size_t first)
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

bool tokenize_line(struct tokenizer *tokenizer, const char *text, size_t len, struct tokenized *out)
{
    cells_read(&tokenizer->cells, text, len, tokenizer->options.notation);
    /* The fields from `choices` on are large, and each statement sets them before it reads them. */
    struct parser p;
    memset(&p, 0, offsetof(struct parser, choices));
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
