/* Checks each line of a listing against its code, and turns the cures into suggestions. */
#include "ataritok/codes/codes.h"

#include "common/charset/atari.h"

#define FEW_LINES 5     /* so many that all fail are no slips */
#define CURE_EFFORT 256 /* for proof_afford(), for each character of a line */

static const char *title_of(enum line_code_scheme scheme)
{
    return scheme == CODES_TYPO2 ? "TYPO II" : "Proofreader";
}

/* Learns from the lines that fit their codes, when the first is met that does not. */
static void learn(struct code_check *check, const struct basic_listing *listing)
{
    const struct language *language = check->proof->language;
    struct typed_line typed = { 0 };
    struct buf listed = { 0 };
    ataritok_start_model(&check->model);
    for (size_t i = 0; i < listing->rows.count; i++) {
        size_t start = text_line_start(listing->text, listing->rows.items[i].start);
        const char *text = text_chars(listing->text) + start;
        size_t len = listing->rows.items[i].end - start;
        size_t body = language->code_length(language->context, text, len);
        struct line_code code = ataritok_read_code(check->codes, text, body);
        long number = strtol(text + body, NULL, 10);
        ataritok_type(&typed, text + body, len - body);
        listed.len = 0;
        bool is_sound = (body == 0 || ataritok_fits(&code, buf_bytes(&typed.codes))) &&
                        ataritok_relist(buf_bytes(&typed.codes), &listed);
        if (is_sound)
            ataritok_learn_line(&check->model, buf_bytes(&listed));
        check->model.faulty_lines += !is_sound && body > 0;
        ataritok_learn_numbers(&check->model, buf_bytes(is_sound ? &listed : &typed.codes));
        VEC_PUSH(&check->sound_numbers, is_sound ? number : -1);
    }
    buf_free(&listed);
    ataritok_free_typed(&typed);
}

static struct cures find_cures(struct code_check *check, const struct basic_listing *listing,
                               const struct parsed_line *line, struct line_code code)
{
    struct faulty_line faulty = {
        code, buf_bytes(&line->typed.codes), -1, ATARI_DIRECT_LINE, { 0 }
    };
    if (faulty.typed.len > ATARI_ENTERED_LIMIT ||
        !proof_afford(check->proof, faulty.typed.len * CURE_EFFORT))
        return (struct cures){ .count = 0 };
    if (check->sound_numbers.count == 0)
        learn(check, listing);
    const long *numbers = check->sound_numbers.items;
    size_t index = (size_t)(line->row - listing->rows.items);
    for (size_t i = index; i-- > 0 && faulty.before < 0;)
        faulty.before = numbers[i];
    for (size_t i = listing->rows.count; --i > index;)
        faulty.after = numbers[i] >= 0 ? numbers[i] : faulty.after;
    for (size_t i = 1; i + 1 < faulty.typed.len; i++) {
        if (faulty.typed.data[i] == ' ' &&
            text_span(listing->text, place_of(line, i), 1).len == 0 &&
            text_span(listing->text, place_of(line, i + 1), 1).len > 0)
            VEC_PUSH(&faulty.restored_blanks, i);
    }
    struct cures cures = ataritok_find_cures(&check->model, &faulty);
    VEC_FREE(&faulty.restored_blanks);
    return cures;
}

/* Whether an edit may start or end at this code: not inside a word, or an escape for several. */
static bool is_boundary(const struct parsed_line *line, size_t at)
{
    const struct buf *codes = &line->typed.codes;
    return at == 0 || at == codes->len ||
           (place_of(line, at) != place_of(line, at - 1) &&
            !(is_alnum(codes->data[at]) && is_alnum(codes->data[at - 1])));
}

/* The words of the listing that differ from the cured line. */
static struct edit edit_for(struct proof *proof, const struct parsed_line *line, struct bytes cured)
{
    struct bytes typed = buf_bytes(&line->typed.codes);
    size_t shorter = MIN(typed.len, cured.len), head = 0, tail = 0;
    while (head < shorter && typed.data[head] == cured.data[head])
        head++;
    while (head + tail < shorter &&
           typed.data[typed.len - 1 - tail] == cured.data[cured.len - 1 - tail])
        tail++;
    if (typed.len != cured.len) { /* neither side is to be empty */
        head -= head > 0;
        tail -= tail > 0;
    }
    while (!is_boundary(line, head))
        head--;
    while (!is_boundary(line, typed.len - tail))
        tail--;
    struct buf with = { 0 };
    atari_charset.write(cured.data + head, cured.len - head - tail, &with);
    size_t at = place_of(line, head);
    struct edit edit = { at, place_of(line, typed.len - tail) - at,
                         arena_copy(proof->build->arena, with.data, with.len), false };
    buf_free(&with);
    return edit;
}

static void suggest(struct proof *proof, const struct parsed_line *line, struct line_code code,
                    const struct cures *cures, size_t index)
{
    const struct cure *cure = &cures->items[index];
    bool is_code_wrong = cure->line.len == 0;
    struct edit edit = { line->start, strlen(code.letters.text), NULL, false };
    if (is_code_wrong) {
        size_t sum = ataritok_sum(code.scheme, buf_bytes(&cure->listed));
        edit.with =
            arena_printf(proof->build->arena, "%s", ataritok_letters(code.scheme, sum).text);
    } else {
        edit = edit_for(proof, line, buf_bytes(&cure->line));
    }
    edit.is_guess = index > 0 || !cures->is_sure;
    proof_note(proof, edit, "%s%s'%.*s' may be a slip for '%s', which fits", index > 0 ? "or " : "",
               is_code_wrong ? "the line may be right: its code " : "this ", (int)edit.len,
               proof_text(proof, edit.at), edit.with);
}

/* Returns whether that explains the line. */
static bool report(struct code_check *check, const struct basic_listing *listing,
                   const struct parsed_line *line, struct line_code code)
{
    struct proof *proof = check->proof;
    struct opaque_line opaque = { proof_text(proof, line->row->start),
                                  line->row->end - line->row->start };
    size_t sum = ataritok_sum(code.scheme, buf_bytes(&line->typed.codes));
    diag_error(listing->diag, text_span(listing->text, line->start, strlen(code.letters.text)),
               "this line does not fit its %s code: it gives %s, not %s", title_of(code.scheme),
               ataritok_letters(code.scheme, sum).text, code.letters.text);
    struct cures cures = find_cures(check, listing, line, code);
    bool is_taken = line->typed.problem == NULL && line->tokens.verdict == ATARI_LINE_TAKEN;
    bool is_explained = cures.is_sure || is_taken;
    for (size_t i = 0; i < (cures.is_sure ? 1 : cures.count); i++)
        suggest(proof, line, code, &cures, i);
    if (cures.count == 0 && is_taken)
        proof_note_quietly(proof, (struct edit){ .at = line->row->start, .len = opaque.len },
                           "this line does not fit its code, and no small change explains it");
    if (cures.count > 0) {
        const struct buf *cured = &cures.items[0].listed;
        VEC_PUSH(&proof->opaque,
                 (struct opaque_line){ arena_copy(proof->build->arena, cured->data, cured->len),
                                       cured->len });
    }
    if (is_explained)
        VEC_PUSH(&proof->opaque, opaque);
    ataritok_free_cures(&cures);
    return is_explained;
}

/* A line that fitted as it was printed, and no longer does, was changed on purpose. */
static bool was_confirmed(const struct page_codes *codes, const struct line_code *code, long number)
{
    bool found = false;
    for (size_t i = 0; i < codes->printed.count; i++) {
        const struct printed_code *printed = &codes->printed.items[i];
        if (printed->number == number &&
            strcmp(printed->code.letters.text, code->letters.text) == 0) {
            if (!printed->is_confirmed)
                return false;
            found = true;
        }
    }
    return found;
}

bool ataritok_check_line(struct code_check *check, const struct tokenized_program *program,
                         const struct parsed_line *line)
{
    check->lines++;
    if (line->start == line->row->start)
        return true;
    struct line_code code = ataritok_read_code(check->codes, proof_text(check->proof, line->start),
                                               line->row->start - line->start);
    if (line->typed.problem == NULL && ataritok_fits(&code, buf_bytes(&line->typed.codes))) {
        check->confirmed++;
        return true;
    }
    if (was_confirmed(check->codes, &code, line->row->number)) {
        check->corrected++;
        return true;
    }
    check->faulty++;
    return !report(check, &program->listing, line, code);
}

void ataritok_finish_check(struct code_check *check)
{
    const struct page_codes *codes = check->codes;
    struct build *build = check->proof->build;
    size_t uncoded = check->lines - check->confirmed - check->corrected - check->faulty;
    struct buf summary = { 0 };
    if (uncoded < check->lines) {
        buf_printf(&summary, "the %s codes confirm %zu of %zu lines", title_of(codes->scheme),
                   check->confirmed, check->lines);
        if (check->corrected > 0)
            buf_printf(&summary, "; errata have changed %zu", check->corrected);
        if (uncoded > 0)
            buf_printf(&summary, "; %zu %s no code", uncoded, uncoded == 1 ? "has" : "have");
        if (check->faulty >= FEW_LINES && check->faulty > check->confirmed * FEW_LINES)
            buf_add_str(&summary, "; if they are another magazine's, --codes none ignores them");
        build->diag->last_hidden = false; /* this note belongs to no warning */
        diag_note(build->diag, NO_SPAN, "%s", buf_str(&summary));
    } else if (codes->stated < CODES_NONE && build->request != NULL) {
        diag_file_error(build->diag, STATUS_BAD_INPUT, build->request->name,
                        "the listing has no %s codes to check; to add them, write a listing and "
                        "no .bas file",
                        title_of(codes->stated));
    }
    buf_free(&summary);
    ataritok_free_model(&check->model);
    VEC_FREE(&check->sound_numbers);
}
