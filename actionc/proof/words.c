/* What can be doubted in single words: strings, and numbers with letters stuck to them. */
#include "actionc/front/scanner.h"
#include "actionc/proof/checks.h"
#include "common/charset/atari.h"
#include "common/proof/lookalike.h"
#include "common/proof/proof.h"

/* Fewer are an ellipsis. */
#define TELLING_MARKS 4

struct survey {
    VEC(struct edit) marked; /* strings of nothing but stand-in marks and spaces */
    bool is_telling;
    bool has_inverse;
    bool is_data; /* the string goes to a routine that does not print, and may be a picture */
};

/* Dumps and converters put a dot or a question mark for each byte that is not ASCII. */
static void survey_string(struct survey *survey, struct bytes counted, struct edit place)
{
    size_t dots = 0;
    size_t queries = 0;
    size_t spaces = 0;
    for (size_t i = 1; i < counted.len; i++) {
        dots += counted.data[i] == '.';
        queries += counted.data[i] == '?';
        spaces += counted.data[i] == ' ';
        survey->has_inverse |= counted.data[i] >= ATARI_INVERSE && counted.data[i] != ATARI_EOL;
    }
    size_t marks = MAX(dots, queries);
    if (survey->is_data || marks < 2 || 1 + marks + spaces < counted.len)
        return;
    VEC_PUSH(&survey->marked, place);
    survey->is_telling |= marks >= TELLING_MARKS;
}

static void report_marks(struct proof *proof, const struct survey *survey)
{
    for (size_t i = 0; i < survey->marked.count && survey->is_telling; i++) {
        struct edit place = survey->marked.items[i];
        proof_warn(proof, W_LOST_GRAPHICS, place,
                   "this string has only the marks that stand in for lost graphics characters");
        if (i == 0 && !survey->has_inverse)
            diag_note(proof->build->diag, NO_SPAN,
                      "no string has inverse video either, so that may have been lost too");
    }
}

/* In a code block 1I is two items, and parses wherever there is an I. */
static void check_number(struct proof *proof, struct edit number, const struct token *name)
{
    struct edit edit = { number.at + number.len, name->len, NULL, false };
    edit.with = lookalike_number(proof->build->arena, name->text, name->len);
    bool is_hex = *proof_text(proof, number.at) == '$';
    /* $20SS1 is a call of the routine SS1: a byte's two digits, and then an address. */
    if (edit.with != NULL && !(is_hex && number.len == 3))
        proof_warn(proof, W_SCANNING_SLIP, edit, "'%.*s' may be a slip for '%.*s%s'",
                   (int)(number.len + name->len), proof_text(proof, number.at), (int)number.len,
                   proof_text(proof, number.at), edit.with);
}

void check_words(struct proof *proof)
{
    struct arena arena = { 0 };
    struct diag silent = { 0 };
    struct report report = { .diag = &silent };
    struct scanner scanner = { &arena, &report, proof_text(proof, 0), text_len(proof->listing),
                               .at = 0 };
    struct survey survey = { 0 };
    bool has_errors = proof->build->diag->errors > 0;
    struct block block = { .is_data = true };
    struct names names = { 0 };
    struct edit number = { 0 };
    struct token last = { 0 };
    int depth = 0;
    for (struct token token; (token = scanner_next(&scanner)).kind != TOKEN_END;) {
        struct edit place = { .at = (size_t)(token.text - scanner.chars), .len = token.len };
        if (token.kind == TOKEN_STRING && !token.faulty) {
            survey_string(&survey, token.string, place);
            proof_check_string(proof, place.at + 1, place.at + place.len - 1);
        } else if (token.kind == TOKEN_NAME && number.len > 0 && !token.after_space &&
                   !has_errors) {
            check_number(proof, number, &token);
        }
        if (token.kind == TOKEN_OPEN && last.kind == TOKEN_NAME && depth == 0)
            survey.is_data = !has_prefix(last.text, last.len, "Print");
        depth += (token.kind == TOKEN_OPEN) - (token.kind == TOKEN_CLOSE && depth > 0);
        survey.is_data &= depth > 0;
        names_take(&names, &last, &token, place.at);
        if (!has_errors)
            block_take(proof, &block, &last, &token);
        last = token;
        number = token.kind == TOKEN_NUMBER && token.text[0] != '\'' ? place : (struct edit){ 0 };
    }
    report_marks(proof, &survey);
    names_finish(proof, &names, !has_errors);
    VEC_FREE(&survey.marked);
    arena_free(&arena);
}
