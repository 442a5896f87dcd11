/*
 * Machine code is kept in a first REM, and print shows its bytes as keywords: TAN is RET. Stored as
 * letters they would crash the machine, and which spaces belong to them is a guess. So where a
 * program runs such a REM, its keywords must be written as escapes.
 */
#include "zx80tok/proof/proofread.h"
#include "zx80tok/zx81/zx81.h"

/* The constant that follows a USR, or 0. */
static double called_address(struct bytes text, size_t at)
{
    while (at < text.len && (text.data[at] == ZX81_OPEN || zx80_is_digit(text.data[at])))
        at++;
    return text.len - at >= ZX81_HIDDEN_SIZE && text.data[at] == ZX81_NUMBER
               ? zx81_variables.number(text.data + at + 1)
               : 0;
}

bool zx80tok_runs_first_remark(struct bytes program)
{
    struct zx81_line first, line;
    if (!zx81_take_line(&program, &first) || first.text.len == 0 || first.text.data[0] != ZX81_REM)
        return false;
    for (size_t i = 1; i < first.text.len; i++) {
        if (!zx80_is_glyph(first.text.data[i]))
            return false;
    }
    bool is_called = false;
    while (zx81_take_line(&program, &line)) {
        for (size_t i = 0; i < line.text.len; i++) {
            unsigned code = line.text.data[i];
            double offset = code == ZX81_USR ? called_address(line.text, i + 1) - ZX81_PROGRAM : 0;
            is_called |= offset > ZX81_LINE_HEAD_SIZE && offset < (double)first.whole.len;
            if (code == ZX81_POKE)
                return false;
            i += code == ZX81_NUMBER ? SINCLAIR_NUMBER_SIZE : 0;
        }
    }
    return is_called;
}

/* A keyword that stands at `at` as LIST would show it. Two in a row share one space. */
static struct edit find_keyword(const struct basic_proof *basic, size_t at, size_t from, size_t end)
{
    const char *text = proof_text(basic->proof, 0);
    for (unsigned token = ZX81_RND; token <= UINT8_MAX; token++) {
        size_t stop =
            zx81_is_keyword(token) ? match_word(text, end, at, zx81_token_text(token)) : 0;
        size_t before = zx81_has_space_before(token),
               after = zx81_has_space_after(token) && stop < end;
        if (stop == 0 || (after && text[stop] != ' ') || (before && text[at - 1] != ' '))
            continue;
        before &= at > from;
        return (struct edit){
            at - before, stop + after - at + before,
            arena_printf(basic->proof->build->arena, "\\{%s}", zx81_token_text(token)), false
        };
    }
    return (struct edit){ 0 };
}

void zx80tok_check_first_remark(struct basic_proof *basic)
{
    const struct zx80_program *program = zx80tok_program_of(basic);
    struct buf lines = { 0 };
    if (basic->has[KEY_USR] && !program->listing.lines.items[0].is_directive)
        zx80tok_add_lines(program, &lines);
    bool is_run = zx80tok_runs_first_remark(buf_bytes(&lines)), is_reported = false;
    buf_free(&lines);
    if (!is_run)
        return;
    const struct basic_line *line = &basic->lines.items[0];
    size_t from = basic->locate(basic->context, line, 1);
    for (size_t i = 1; i < line->stored.len; i++) {
        size_t at = basic->locate(basic->context, line, i);
        struct edit edit =
            at >= from ? find_keyword(basic, at, from, line->end) : (struct edit){ 0 };
        if (edit.with == NULL)
            continue;
        if (!is_reported)
            diag_error(basic->proof->build->diag, text_span(basic->proof->listing, at, 1),
                       "USR runs this REM, so its bytes must be exact: write a keyword as %s, or "
                       "the first of its letters as \\%02X; --suggest writes the keywords",
                       edit.with, line->stored.data[i]);
        proof_note_quietly(basic->proof, edit, "in machine code this is one keyword");
        is_reported = true;
        from = edit.at + edit.len;
    }
}
