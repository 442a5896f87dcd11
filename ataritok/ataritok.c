#include "ataritok/ataritok.h"

#include "ataritok/codes/codes.h"
#include "ataritok/proof/proofread.h"
#include "common/proof/atari.h"

const char *const ataritok_schemes[] = { "typo2", "compute", "none", NULL };
const char *const ataritok_warnings[] = {
    INTAKE_WARNINGS, W_EMPTY_PROGRAM, W_REFUSED_LINE,       W_KEYWORD_IN_NAME,
    W_LINE_ORDER,    W_REPEATED_LINE, BASIC_PROOF_WARNINGS, NULL,
};
const struct ataritok_options ataritok_defaults = { .codes = CODES_UNSTATED };

/* The functions of `struct language`, by which the intake joins rows. The context is the codes. */

static bool try_line(void *context, const char *text, size_t len, struct buf *stored,
                     size_t *reached)
{
    struct typed_line typed = { 0 };
    struct atari_names names = { 0 };
    struct atari_line line;
    size_t start = listing_skip_blanks(text, 0, len);
    start += ataritok_code_length(context, text + start, len - start);
    ataritok_type(&typed, text + start, len - start);
    ataritok_tokenize(buf_bytes(&typed.codes), &names, &line);
    bool has_number = start < len && is_digit(text[start]);
    bool is_taken = has_number && line.verdict == ATARI_LINE_TAKEN;
    size_t fault = is_taken ? len : has_number ? origin_of(&typed, line.reached) : 0;
    *reached = start + (typed.problem != NULL ? MIN(fault, typed.problem_at) : fault);
    is_taken &= typed.problem == NULL;
    if (is_taken) { /* a variable's token means nothing without the names */
        buf_add(stored, line.bytes, line.size);
        buf_add(stored, names.table.data, names.table.len);
    }
    atari_names_free(&names);
    ataritok_free_typed(&typed);
    return is_taken;
}

static bool is_aside(void *context, const char *text, size_t len)
{
    (void)context;
    struct listing_row row = listing_read_row(&ataritok_rules, text, len, 0);
    return listing_is_aside(&row) && row.label_len == 0;
}

static size_t count_cells(const char *row, size_t len)
{
    struct typed_line typed = { 0 };
    ataritok_type(&typed, row, len);
    size_t count = typed.codes.len;
    ataritok_free_typed(&typed);
    return count;
}

static const char *keyword_at(size_t index)
{
    index += index >= STMT_QUESTION_MARK;
    return index < STMT_IMPLIED_LET ? atari_statement_names[index] : NULL;
}

static void parse(struct tokenized_program *program, struct proof *proof)
{
    struct code_check check = { proof->language->context, proof, .lines = 0 };
    struct atari_proof words = { .basic.proof = proof };
    struct parsed_line line = { 0 };
    proof->has_line_codes = check.codes->printed.count > 0;
    ataritok_start_program(program, proof);
    while (ataritok_next_line(program, &line)) {
        if (ataritok_check_line(&check, program, &line) && ataritok_store_line(program, &line))
            ataritok_add_words(&words, &line, &program->names);
    }
    listing_sort(&program->listing);
    ataritok_proofread(&words, program);
    ataritok_finish_check(&check);
    ataritok_free_typed(&line.typed);
}

/* Parses and proofreads the listing of `proof`, which has a suggested correction in it. */
static void reread(struct proof *proof, const void *context)
{
    (void)context;
    struct tokenized_program program = { 0 };
    parse(&program, proof);
    ataritok_free_program(&program);
}

bool ataritok_build(const struct build_request *request, const struct ataritok_options *options,
                    const struct file_reader *reader, struct build_result *result)
{
    struct build build = build_start(request, reader, result);
    struct page_codes codes = { .stated = options->codes };
    const struct language language = {
        .layout = LAYOUT_NUMBERED,
        .context = &codes,
        .builder = "ataritok",
        .try_line = try_line,
        .is_aside = is_aside,
        .has_plain_backslash = true,
        .count_cells = count_cells,
        .is_keyword = ataritok_is_keyword,
        .keyword_at = keyword_at,
        .clear_codes = ataritok_clear_codes,
        .code_length = ataritok_code_length,
        .unwrap = ataritok_unwrap,
    };
    codes.language = &language;
    const struct source *source = build_decode(&build);
    struct text listing = { 0 };
    const char *readings;
    if (source != NULL && intake_listing(&build, source, &language, &listing, &readings)) {
        struct proof proof = {
            &build, &listing, &language, readings, { atari_spell_keys, reread, NULL }, .effort = 0
        };
        struct tokenized_program program = { .keeps_refused = options->keeps_refused };
        parse(&program, &proof);
        proof_finish(&proof, ataritok_typeface);
        ataritok_link(&program, request->name, &result->media);
        if (request->wants_map)
            listing_map(&program.listing, &result->map);
        ataritok_free_program(&program);
    }
    VEC_FREE(&codes.printed);
    text_free(&listing);
    return build_finish(&build);
}
