/*
 * Enters a listing's lines one by one, as ENTER would. Two directives hold what typing cannot give:
 *
 *     #!names A$ X M(      these variables come first, in this order, whether or not they are used
 *     #!bytes 0A 00 06 ... these bytes are stored as they are, after the line above
 */
#include "ataritok/basic/program.h"

#include "common/atari_basic/program.h"

const struct listing_rules ataritok_rules = {
    .last_number = ATARI_LAST_LINE,
    .largest_number = UINT16_MAX,
    .has_hash_character = true,
    .missing_advice = "the Atari would obey this row at once, and store nothing",
    .range_advice = "the Atari would give error 3",
};

bool ataritok_is_name(struct bytes name)
{
    size_t len = 0;
    while (len < name.len && (is_capital(name.data[len]) || (len > 0 && is_digit(name.data[len]))))
        len++;
    return len > 0 && (len == name.len ||
                       (len + 1 == name.len && (name.data[len] == '$' || name.data[len] == '(')));
}

static void read_names(struct tokenized_program *program, struct directive_reader *d)
{
    const char *text = text_chars(d->text);
    while (d->at < d->end && text[d->at] != '#') {
        struct bytes name = { (const uint8_t *)text + d->at, strcspn(text + d->at, " \t\n") };
        struct span span = text_span(d->text, d->at, name.len);
        size_t count = program->names.count;
        if (!ataritok_is_name(name) || name.len > ATARI_ENTERED_LIMIT)
            diag_error(d->diag, span, "expected a variable's name, such as X, A$ or M(");
        else if (atari_names_enter(&program->names, name) < 0)
            diag_error(d->diag, span, "a program has at most %d variables", ATARI_NAME_LIMIT);
        else if (program->names.count == count)
            diag_error(d->diag, span, "this variable already has its place in the table");
        d->at = listing_skip_blanks(text, d->at + name.len, d->end);
    }
}

static void obey(struct tokenized_program *program, const struct listing_row *row)
{
    static const char *const names[] = { "names", "bytes", NULL };
    struct basic_listing *listing = &program->listing;
    struct directive_reader d = directive_open(listing->text, row, listing->diag);
    size_t at = program->stored.len;
    int name = directive_read_name(&d, names);
    if (name == 0)
        read_names(program, &d);
    if (name == 1)
        directive_read_hex(&d, &program->stored, SIZE_MAX);
    if (program->stored.len > at)
        listing_store(listing, row, at, program->stored.len - at);
}

void ataritok_start_program(struct tokenized_program *program, struct proof *proof)
{
    program->listing = (struct basic_listing){ &ataritok_rules, proof->listing, proof->build->diag,
                                               .proof = proof };
    listing_read(&program->listing, 0);
}

bool ataritok_next_line(struct tokenized_program *program, struct parsed_line *line)
{
    struct basic_listing *listing = &program->listing;
    const struct language *language = listing->proof->language;
    const char *text = text_chars(listing->text);
    size_t index = line->row != NULL ? (size_t)(line->row - listing->rows.items) + 1 : 0;
    for (; index < listing->rows.count; index++) {
        struct listing_row *row = &listing->rows.items[index];
        if (row->label_len > 0)
            diag_error(listing->diag, text_span(listing->text, row->label, row->label_len),
                       "ataritok has no labels; give the line a number");
        if (row->kind == LISTING_DIRECTIVE)
            obey(program, row);
        if (row->kind != LISTING_LINE)
            continue;
        line->row = row;
        line->start = row->start;
        size_t code =
            language->code_length(language->context, text + row->start, row->end - row->start);
        if (code > 0)
            *row = listing_read_row(&ataritok_rules, text, row->end, row->start + code);
        ataritok_type(&line->typed, text + row->start, row->end - row->start);
        ataritok_tokenize(buf_bytes(&line->typed.codes), &program->names, &line->tokens);
        /* BASIC reads a line's number as it does any other, so 10.6 is 11 and 10E1 is 100. */
        if (row->number != NO_NUMBER && line->tokens.number <= ATARI_LAST_LINE &&
            line->tokens.verdict != ATARI_LINE_BAD_NUMBER)
            row->number = (int32_t)line->tokens.number;
        return true;
    }
    return false;
}

static void store(struct tokenized_program *program, const struct parsed_line *line)
{
    const struct atari_line *tokens = &line->tokens;
    struct bytes stored = { tokens->bytes, tokens->size };
    listing_store(&program->listing, line->row, program->stored.len, stored.len);
    buf_add(&program->stored, stored.data, stored.len);
    size_t at = ATARI_LINE_HEADER;
    for (struct atari_statement s = { 0 }; atari_next_statement(stored, &s); at = s.end)
        listing_add_statement(&program->listing, place_of(line, tokens->origins[at]));
}

bool ataritok_store_line(struct tokenized_program *program, const struct parsed_line *line)
{
    struct basic_listing *listing = &program->listing;
    const struct typed_line *typed = &line->typed;
    enum atari_verdict verdict = line->tokens.verdict;
    unsigned errors = listing->diag->errors;
    if (!listing_check_number(listing, line->row, false) || listing->diag->errors > errors)
        return false;
    bool is_error_line = (verdict == ATARI_LINE_REFUSED && program->keeps_refused) ||
                         (verdict == ATARI_LINE_TAKEN && line->tokens.statement == STMT_ERROR);
    if (typed->problem != NULL) {
        diag_error(
            listing->diag,
            text_span(listing->text, line->row->start + typed->problem_at, typed->problem_len),
            "%s", typed->problem);
        proof_refused_line(listing->proof, line->start);
    } else if (is_error_line) {
        diag_warn(listing->diag, W_REFUSED_LINE, listing_number_span(listing, line->row),
                  "this is stored as an ERROR- line, and gives error 17 if it is run");
    } else if (verdict == ATARI_LINE_TAKEN) {
        ataritok_warn_of_traps(listing, line);
    } else if (verdict != ATARI_LINE_NUMBER_ALONE) {
        ataritok_report_refusal(listing, line);
    }
    if (listing->diag->errors == errors)
        store(program, line);
    return typed->problem == NULL && verdict == ATARI_LINE_TAKEN && !is_error_line;
}

void ataritok_link(const struct tokenized_program *program, const char *name, struct buf *out)
{
    const struct basic_listing *listing = &program->listing;
    struct buf lines = { 0 };
    buf_reserve(&lines, program->stored.len);
    for (size_t i = 0; i < listing->lines.count; i++)
        buf_add(&lines, program->stored.data + listing->lines.items[i].at,
                listing->lines.items[i].size);
    atari_program_write(&program->names, buf_bytes(&lines), out);
    size_t size = out->len - ATARI_SAVE_HEADER;
    if (size > LARGEST_PROGRAM)
        diag_file_error(listing->diag, STATUS_BAD_INPUT, name,
                        "the program is %zu bytes, %zu too many: Atari BASIC can hold at most %d",
                        size, size - LARGEST_PROGRAM, LARGEST_PROGRAM);
    else if (lines.len == 0 && listing->diag->errors == 0)
        diag_file_warn(listing->diag, W_EMPTY_PROGRAM, name, "the listing has no lines");
    buf_free(&lines);
}

void ataritok_free_program(struct tokenized_program *program)
{
    basic_listing_free(&program->listing);
    atari_names_free(&program->names);
    buf_free(&program->stored);
}
