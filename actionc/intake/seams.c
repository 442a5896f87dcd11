#include "actionc/intake/seams.h"

#include <string.h>

#include "actionc/front/token.h"
#include "common/base/utf8.h"
#include "common/text/decode.h"

extern const unsigned char actionc_runtime_declarations[];
extern const size_t actionc_runtime_declarations_size;

enum place {
    IN_CODE,
    IN_STRING,
    IN_CHARACTER, /* after the ' of a constant */
    IN_COMMENT,
};

/* Where the rows so far have left off. */
struct state {
    enum place place;
    long round, square; /* open brackets */
    bool is_open;       /* the code so far ends in a comma or an operator */
    size_t indent;      /* of the row that started the line */
    bool in_defines;    /* whose strings are code, and may well run over rows */
};

/* Returns where the row's comment starts, or its length. */
static size_t pass_row(struct state *state, const struct row *row, size_t at)
{
    while (at < row->len && state->place != IN_COMMENT) {
        uint32_t c;
        at += utf8_read(row->chars + at, row->len - at, &c);
        c = plain_punctuation(c);
        if (state->place != IN_CODE) {
            state->place = state->place == IN_CHARACTER || c == '"' ? IN_CODE : IN_STRING;
            continue;
        }
        state->place = c == '"'    ? IN_STRING
                       : c == '\'' ? IN_CHARACTER
                       : c == ';'  ? IN_COMMENT
                                   : IN_CODE;
        if (c != ' ' && c != ';')
            state->is_open = c < 0x80 && strchr(",=+-/&%", (int)c) != NULL;
        state->round = MAX(0, state->round + (c == '(') - (c == ')'));
        state->square = c == '[' || (state->square > 0 && c != ']');
    }
    return at;
}

static size_t last_word_length(const struct row *row)
{
    size_t start = row->len;
    while (start > 0 && is_word_character(row->chars[start - 1]))
        start--;
    return row->len - start;
}

/* Words at the edge of the column may be parts of words, and those under a comment parts of it. */
static void learn_names(struct seams *seams, size_t width)
{
    vocabulary_learn(&seams->names, (const char *)actionc_runtime_declarations,
                     actionc_runtime_declarations_size);
    struct state state = { 0 };
    for (size_t i = 0; i < seams->rows.count; i++) {
        const struct row *row = &seams->rows.items[i];
        bool may_be_comment = state.place == IN_COMMENT && wrap_overflows(width, row - 1, row);
        size_t start = row->first;
        if (i > 0 && row_width(row - 1) == width && last_word_length(row - 1) > 0)
            start += word_length(row->chars + start, row->len - start);
        state.place = IN_CODE;
        size_t end = pass_row(&state, row, row->first);
        if (end == row->len && row_width(row) == width)
            end -= last_word_length(row);
        if (start < end && (!may_be_comment || row_has_code(row)))
            vocabulary_learn(&seams->names, row->chars + start, end - start);
    }
}

/* The "to" or "if" of a comment is not spelled as the listing's keywords are. */
static bool is_keyword(const struct seams *seams, const char *word, size_t len)
{
    return is_reserved_word(word, len) && !(seams->has_capitals && word[len - 1] >= 'a');
}

static bool is_known(const struct seams *seams, const char *word, size_t len)
{
    if (is_reserved_word(word, len))
        return is_keyword(seams, word, len);
    return is_digit(word[0]) || vocabulary_count(&seams->names, word, len) > 0;
}

bool row_has_code(const struct row *row)
{
    size_t end = MIN(row->last, strcspn(row->chars, ";\n"));
    size_t at = row->first + 1;
    while (at < end && row->chars[at] != '=' &&
           !(row->chars[at] == '(' && is_word_character(row->chars[at - 1])))
        at++;
    return at < end && is_letter(row->chars[row->first]);
}

static bool has_unknown_word(const struct seams *seams, const struct row *row)
{
    struct state state = { 0 };
    size_t end = MIN(pass_row(&state, row, row->first), strcspn(row->chars, "\"'\n"));
    if (end == row->len && row_width(row) >= seams->wrap.width)
        end -= last_word_length(row);
    for (size_t at = row->first, len; at < end; at += MAX(len, 1)) {
        len = word_length(row->chars + at, end - at);
        if (len > 0 && (at == 0 || row->chars[at - 1] != '$') &&
            !is_known(seams, row->chars + at, len))
            return true;
    }
    return false;
}

static bool starts_as_code(const struct seams *seams, const struct state *state,
                           const struct row *row)
{
    const char *text = row->chars + row->first;
    size_t len = word_length(text, row->last - row->first);
    if (len == 0)
        return strchr(state->square > 0 ? "$]'" : state->round > 0 ? "()[" : "[~", *text) != NULL;
    char next = text[len + strspn(text + len, " \t")];
    return state->square > 0 || state->round > 0 || state->is_open ||
           is_keyword(seams, text, len) ||
           (is_letter(*text) && next != '\0' && strchr("(=^", next) != NULL) ||
           (is_letter(*text) && text[len] == '.' && is_letter(text[len + 1]));
}

static bool declares(const struct row *row)
{
    static const char *const words[] = { "PROC ", "BYTE ", "CARD ", "CHAR ", "INT ", "DEFINE " };
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (strncmp(row->chars + row->first, words[i], strlen(words[i])) == 0)
            return true;
    }
    return false;
}

/* Whether the layout alone says that the comment goes on, though the row may look like code. */
static bool hangs_on_comment(const struct wrap *wrap, const struct state *state,
                             const struct row *row)
{
    const struct row *before = row - 1;
    const char *comment = memchr(before->chars, ';', before->len);
    bool quotes_code = comment == NULL || comment[strcspn(comment, "=(\n")] != '\n';
    if (wrap->keeps_spaces && before->last < before->len && row->first == wrap->indent)
        return !declares(row) && (quotes_code || !row_has_code(row));
    /* Code lines up with the code above it; the rest of a comment, with the column. */
    return row->first <= wrap->indent + !wrap->at_words &&
           2 * row->first < state->indent + wrap->indent && !row_has_any(row, ";") &&
           (state->square > 0 || (quotes_code && row_has_code(row)));
}

static void judge_comment(const struct seams *seams, const struct state *state,
                          const struct row *row, struct seam *seam)
{
    const struct wrap *wrap = &seams->wrap;
    if (row->chars[row->first] == ';' || row->first < wrap->indent)
        return;
    bool is_next = row->blanks_above == 0 || row->spaces_above >= wrap->width;
    bool may_overflow =
        is_next && wrap_overflows(wrap->width, row - 1, row) &&
        (seam->joint.plausible || (!wrap->keeps_spaces && seam->joint.skip == row->first));
    bool is_strange = has_unknown_word(seams, row);
    bool is_code = declares(row) || (starts_as_code(seams, state, row) && !is_strange);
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
static void judge_pieces(const struct seams *seams, const struct state *state,
                         const struct row *row, const char *word, size_t left, struct seam *seam)
{
    bool is_hex = word[0] == '$';
    size_t digits = is_hex + strspn(word + is_hex, is_hex ? "0123456789ABCDEF" : "0123456789");
    bool may_be_cut = seam->joint.spaces == 0 || !seams->wrap.proven;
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
        bool are_two = is_known(seams, name, left - digits) && is_known(seams, rest, strlen(rest));
        bool is_one = is_known(seams, name, strlen(name));
        seam->kind = SEAM_WORD;
        seam->is_joined = is_one || (!are_two && may_be_cut);
        seam->is_telling = is_one && !are_two;
        seam->is_doubtful = is_one && are_two;
    }
}

static void judge_code(const struct seams *seams, const struct state *state, const struct row *row,
                       struct seam *seam)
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

static void judge(const struct seams *seams, const struct state *state, const struct row *row,
                  struct seam *seam)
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
                                               !row_has_code(row) && !declares(row));
    }
    seam->is_joined ^= seam->is_reversed && seam->kind != SEAM_NONE;
}

void seams_judge(struct seams *seams)
{
    struct state state = { 0 };
    for (size_t i = 0; i < seams->rows.count; i++) {
        const struct row *row = &seams->rows.items[i];
        struct seam *seam = &seams->items[i];
        if (i > 0)
            judge(seams, &state, row, seam);
        bool goes_on = seam->is_joined ? state.place != IN_CHARACTER || seam->joint.spaces == 0
                                       : state.place == IN_STRING && state.in_defines;
        state.place = goes_on ? state.place : IN_CODE;
        state.indent = seam->is_joined ? state.indent : row->first;
        if (!goes_on && declares(row))
            state.in_defines = row->chars[row->first] == 'D';
        pass_row(&state, row, seam->is_joined ? seam->joint.skip : row->first);
    }
}

void seams_start(struct seams *seams, const struct text *text)
{
    *seams = (struct seams){ .rows = rows_of(text),
                             .has_capitals = strstr(text_chars(text), "PROC") != NULL };
    rows_drop_blanks(&seams->rows);
    size_t count = seams->rows.count;
    seams->items = memory_alloc(count * sizeof *seams->items);
    size_t widest = 0;
    for (size_t i = 0; i < count; i++)
        widest = MAX(widest, row_width(&seams->rows.items[i]));
    learn_names(seams, widest);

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
    vocabulary_free(&seams->names);
    free(seams->items);
}
