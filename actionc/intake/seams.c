#include "actionc/intake/seams.h"

#include <string.h>

/* Whether the layout alone says that the comment goes on, though the row may look like code. */
static bool hangs_on_comment(const struct wrap *wrap, const struct reading_state *state,
                             const struct row *row)
{
    const struct row *before = row - 1;
    const char *comment = memchr(before->chars, ';', before->len);
    bool quotes_code = comment == NULL || comment[strcspn(comment, "=(\n")] != '\n';
    if (wrap->keeps_spaces && before->last < before->len && row->first == wrap->indent)
        return !row_declares(row) && (quotes_code || !row_has_code(row));
    /* Code lines up with the code above it; the rest of a comment, with the column. */
    return row->first <= wrap->indent + !wrap->at_words &&
           2 * row->first < state->indent + wrap->indent && !row_has_any(row, ";") &&
           (state->square > 0 || (quotes_code && row_has_code(row)));
}

static void judge_comment(const struct seams *seams, const struct reading_state *state,
                          const struct row *row, struct seam *seam)
{
    const struct wrap *wrap = &seams->wrap;
    if (row->chars[row->first] == ';' || row->first < wrap->indent)
        return;
    bool is_next = row->blanks_above == 0 || row->spaces_above >= wrap->width;
    bool may_overflow =
        is_next && wrap_overflows(wrap->width, row - 1, row) &&
        (seam->joint.plausible || (!wrap->keeps_spaces && seam->joint.skip == row->first));
    bool is_strange = row_has_unknown_word(&seams->glossary, row);
    bool is_code =
        row_declares(row) || (row_starts_as_code(&seams->glossary, state, row) && !is_strange);
    bool is_aligned = row->first == state->indent && row->first != wrap->indent;
    bool is_likely = seam->joint.plausible && wrap->proven && !is_aligned;
    seam->kind = SEAM_COMMENT;
    seam->is_like_code = is_code || (row_has_code(row) && !is_strange);
    seam->is_telling = may_overflow && !is_code && !is_aligned && !row_has_code(row);
    seam->is_joined =
        seam->is_telling || (is_likely && (!is_code || hangs_on_comment(wrap, state, row)));
    seam->is_doubtful = seam->is_joined ? !is_strange : seam->joint.plausible && may_overflow;
}

static bool has_only_bytes(const struct row *row)
{
    for (size_t at = row->first, len; at < row->last; at += MAX(len, 1)) {
        long value;
        len = word_length(row->chars + at, row->last - at);
        if (len > 0 && parse_number(row->chars + at, len, &value) && value > UINT8_MAX)
            return false;
    }
    return true;
}

/* `word` is what the pieces on both sides of the seam make, with any "$" before it. */
static void judge_pieces(const struct seams *seams, const struct reading_state *state,
                         const struct row *row, const char *word, size_t left, struct seam *seam)
{
    bool is_hex = word[0] == '$';
    size_t digits = is_hex + strspn(word + is_hex, is_hex ? "0123456789ABCDEF" : "0123456789");
    bool may_be_cut = seam->joint.spaces == 0 || !seams->wrap.proven;
    bool is_in_place = !seams->wrap.skips_any_indent || row->first == 0;
    if (digits > left) {
        bool is_byte =
            !is_hex && state->square > 0 && has_only_bytes(row - 1) && has_only_bytes(row);
        long value;
        seam->kind = SEAM_NUMBER;
        /* Hex digits come in pairs, and a decimal number does not start with a nought. */
        seam->is_telling = is_hex ? left == 1 || (left % 2 == 0 && (digits == 3 || digits == 5))
                                  : word[left] == '0' && digits > left + 1 && digits <= 3;
        seam->is_doubtful = !is_hex || left > 1;
        seam->is_joined = (seam->is_telling || may_be_cut) && parse_number(word, digits, &value) &&
                          value <= (is_byte ? UINT8_MAX : UINT16_MAX);
    } else if (digits < left || (is_hex && hex_value(word[left]) >= 0)) {
        /* A name may follow a number with no blank, as in $20Print. */
        const char *name = word + digits;
        const char *rest = word + left;
        bool are_two = glossary_knows(&seams->glossary, name, left - digits) &&
                       glossary_knows(&seams->glossary, rest, strlen(rest));
        bool is_one = glossary_knows(&seams->glossary, name, strlen(name));
        seam->kind = SEAM_WORD;
        seam->is_joined = is_one || (!are_two && may_be_cut && is_in_place);
        seam->is_telling = is_one && !are_two;
        seam->is_doubtful = is_one && are_two;
    }
}

static void judge_code(const struct seams *seams, const struct reading_state *state,
                       const struct row *row, struct seam *seam)
{
    const struct row *before = row - 1;
    const char *next = row->chars + seam->joint.skip;
    char last = before->chars[before->len - 1];
    bool is_cut = row_width(before) >= seams->wrap.width && row->blanks_above == 0 &&
                  row->first >= seams->wrap.indent;
    size_t left = last_word_length(before);
    left += left < before->len && before->chars[before->len - left - 1] == '$';
    size_t right = word_length(next, row->len - seam->joint.skip);
    if (is_cut && left > 0 && right > 0) {
        struct buf word = { 0 };
        buf_add(&word, before->chars + before->len - left, left);
        buf_add(&word, next, right);
        judge_pieces(seams, state, row, buf_str(&word), left, seam);
        buf_free(&word);
    } else if (is_cut && ((last == '"' && *next == '"') || (last == '<' && *next == '>') ||
                          (strchr("<>=", last) != NULL && *next == '='))) {
        seam->kind = SEAM_WORD;
        seam->is_joined = seam->is_telling = true;
    }
    if (seam->kind != SEAM_NONE)
        seam->joint.spaces = 0;
    else /* only so that the clean listing has whole lines, for errata to quote */
        seam->is_joined = seam->joint.plausible && row->blanks_above == 0 && state->square == 0 &&
                          seams->wrap.proven && row->first <= seams->wrap.indent + 1 &&
                          (state->round > 0 || strchr("=(+-*/<>#&", last) != NULL ||
                           strchr("=(+-*/<>#&,", *next) != NULL);
}

static void judge(const struct seams *seams, const struct reading_state *state,
                  const struct row *row, struct seam *seam)
{
    *seam = (struct seam){ .joint = wrap_joint(&seams->wrap, row - 1, row),
                           .is_reversed = seam->is_reversed };
    if (state->place == IN_COMMENT) {
        judge_comment(seams, state, row, seam);
    } else if (state->place == IN_CODE) {
        judge_code(seams, state, row, seam);
    } else {
        /* A string that is left open has lost its quote, if a statement follows. */
        seam->kind = SEAM_STRING;
        seam->is_telling = wrap_overflows(seams->wrap.width, row - 1, row);
        seam->is_doubtful = !state->in_defines;
        seam->is_joined = seam->is_telling || (state->place == IN_STRING && !state->in_defines &&
                                               !row_has_code(row) && !row_declares(row));
    }
    seam->is_joined ^= seam->is_reversed && seam->kind != SEAM_NONE;
}

void seams_judge(struct seams *seams)
{
    struct reading_state state = { 0 };
    for (size_t i = 0; i < seams->rows.count; i++) {
        const struct row *row = &seams->rows.items[i];
        struct seam *seam = &seams->items[i];
        if (i > 0)
            judge(seams, &state, row, seam);
        bool goes_on = seam->is_joined ? state.place != IN_CHARACTER || seam->joint.spaces == 0
                                       : state.place == IN_STRING && state.in_defines;
        state.place = goes_on ? state.place : IN_CODE;
        state.indent = seam->is_joined ? state.indent : row->first;
        if (!goes_on && row_declares(row))
            state.in_defines = row->chars[row->first] == 'D';
        pass_row(&state, row, seam->is_joined ? seam->joint.skip : row->first);
    }
}

void seams_start(struct seams *seams, const struct text *text)
{
    *seams = (struct seams){ .rows = rows_of(text) };
    rows_drop_blanks(&seams->rows);
    size_t count = seams->rows.count;
    seams->items = memory_alloc(count * sizeof *seams->items);
    size_t widest = 0;
    for (size_t i = 0; i < count; i++)
        widest = MAX(widest, row_width(&seams->rows.items[i]));
    glossary_learn(&seams->glossary, &seams->rows, widest);

    /* A first look, which takes any indent for the column's, finds the rows to measure by. */
    seams->wrap = (struct wrap){ .width = widest, .exact = true, .skips_any_indent = true };
    seams_judge(seams);
    enum row_sign *signs = memory_alloc(count * sizeof *signs);
    for (size_t i = 0; i < count; i++) {
        const struct seam *seam = &seams->items[i];
        if (seam->is_telling)
            signs[i] = seam->kind == SEAM_WORD || seam->kind == SEAM_NUMBER ? SIGN_CONTINUES
                                                                            : SIGN_CONTINUES_TEXT;
    }
    seams->wrap = wrap_measure_signs(&seams->rows, signs);
    seams->wrap.skips_any_indent = seams->wrap.joints == 0;
    free(signs);
    seams_judge(seams);
}

void seams_free(struct seams *seams)
{
    VEC_FREE(&seams->rows);
    vocabulary_free(&seams->glossary.names);
    free(seams->items);
}
