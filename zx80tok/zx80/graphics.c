/*
 * Finds the graphics that a listing has lost. A graphic is typed as SHIFT and a letter, and print
 * often gave that letter with a mark, which plain text loses. Such a string has only those letters,
 * in runs that no word has: "EWWWWR" is the top of a frame, but "GRRR" and "TREAT" are left alone.
 */
#include <string.h>

#include "zx80tok/zx80/zx80.h"

#define FIRST_GRAPHIC 2

/* In the order of the graphics' codes. */
static const char keys[] = "QWERDFSATG";

static int graphic_of(int letter)
{
    const char *key = is_letter(letter) ? strchr(keys, to_upper(letter)) : NULL;
    return key != NULL ? FIRST_GRAPHIC + (int)(key - keys) : -1;
}

/* A word of a string: letters and digits, with no others beside them. */
struct letter_run {
    size_t len;
    size_t longest_repeat;
    bool is_keys;
};

static struct letter_run run_at(const struct basic_proof *basic, struct bytes codes, size_t at)
{
    struct letter_run run = { .is_keys = true };
    for (size_t i = at, repeat = 0; i < codes.len && zx80_is_alphanumeric(codes.data[i]); i++) {
        repeat = i > at && codes.data[i] == codes.data[i - 1] ? repeat + 1 : 1;
        run.longest_repeat = MAX(run.longest_repeat, repeat);
        run.is_keys &= graphic_of(basic->meanings[codes.data[i]]) >= 0;
        run.len++;
    }
    return run;
}

/* As in AAAA, or the EWWWWR of a frame; but GRRR is left alone. */
static bool is_no_word(struct letter_run run)
{
    return run.is_keys && run.longest_repeat >= (run.longest_repeat == run.len ? 3 : 4);
}

enum string_kind {
    PLAIN_TEXT,
    SOME_GRAPHICS, /* the runs that are no words */
    ALL_GRAPHICS,
    GRAPHICS_IF_OTHERS_ARE, /* such as "Q      Q" between the top and bottom of a frame */
};

static enum string_kind judge(const struct basic_proof *basic, struct bytes codes)
{
    size_t letters = 0;
    size_t runs = 0;
    size_t doubled = 0;
    size_t odd = 0;
    bool is_all_keys = true;
    bool is_all_repeats = true;
    uint64_t used = 0;
    for (size_t at = 0; at < codes.len;) {
        struct letter_run run = run_at(basic, codes, at);
        is_all_keys &= run.len > 0 ? run.is_keys : codes.data[at] == ZX80_SPACE;
        is_all_repeats &= run.longest_repeat == run.len;
        used |= run.len > 0 ? 1ULL << codes.data[at] : 0;
        letters += run.len;
        runs += run.len > 0;
        doubled += run.len > 1;
        odd += is_no_word(run);
        at += MAX(run.len, 1);
    }
    if (!is_all_keys || letters == 0)
        return odd > 0 ? SOME_GRAPHICS : PLAIN_TEXT;
    bool is_one_letter = (used & (used - 1)) == 0;
    if (odd > 0 || (is_all_repeats && (doubled > 1 || (is_one_letter && runs > 2))))
        return ALL_GRAPHICS;
    return is_all_repeats && letters > 1 ? GRAPHICS_IF_OTHERS_ARE : PLAIN_TEXT;
}

/* The string's text with the keys changed, and all else as it was spelled. */
static const char *respell(const struct basic_proof *basic, const struct basic_word *word,
                           struct edit place, bool is_all)
{
    const struct basic_line *line = basic_line_of(basic, word);
    struct bytes codes = basic_string(basic, word);
    struct buf text = { 0 };
    size_t copied = place.at;
    for (size_t at = 0; at < codes.len;) {
        struct letter_run run = run_at(basic, codes, at);
        if (run.len > 0 && (is_all || is_no_word(run))) {
            size_t start = basic->locate(basic->context, line, word->at + 1 + at);
            buf_add(&text, proof_text(basic->proof, copied), start - copied);
            copied = basic->locate(basic->context, line, word->at + 1 + at + run.len);
            for (size_t i = at; i < at + run.len; i++)
                zx80_write_character((unsigned)graphic_of(basic->meanings[codes.data[i]]), &text);
        }
        at += MAX(run.len, 1);
    }
    buf_add(&text, proof_text(basic->proof, copied), place.at + place.len - copied);
    const char *spelled = arena_copy(basic->proof->build->arena, text.data, text.len);
    buf_free(&text);
    return spelled;
}

/* A screen holds 768 characters; a longer string is data. */
static enum string_kind kind_of_string(const struct basic_proof *basic,
                                       const struct basic_word *word)
{
    enum {
        LONGEST = 768
    };
    return word->kind == WORD_STRING && word->value <= LONGEST
               ? judge(basic, basic_string(basic, word))
               : PLAIN_TEXT;
}

void zx80tok_check_graphics(struct basic_proof *basic)
{
    bool has_lost_some = false;
    for (size_t i = 0; i < basic->words.count && !has_lost_some; i++)
        has_lost_some = kind_of_string(basic, &basic->words.items[i]) == ALL_GRAPHICS;
    for (size_t i = 0; i < basic->words.count; i++) {
        const struct basic_word *word = &basic->words.items[i];
        enum string_kind verdict = kind_of_string(basic, word);
        if (verdict == PLAIN_TEXT || (verdict == GRAPHICS_IF_OTHERS_ARE && !has_lost_some))
            continue;
        struct edit edit = basic_place(basic, word);
        edit.with = respell(basic, word, edit, verdict != SOME_GRAPHICS);
        proof_warn(basic->proof, W_LOST_GRAPHICS, edit,
                   "these letters are the keys of graphics, and spell no word; did you mean %s?",
                   edit.with);
    }
}

bool zx80tok_spell_zx80_keys(enum key_mode mode, const char *pressed, struct buf *out)
{
    for (const char *key = pressed; *key != '\0'; key++) {
        int code = mode == TYPED_INVERSE ? zx80_glyph((uint8_t)*key) : graphic_of(*key);
        if (code < 0 || mode == TYPED_CONTROL)
            return false;
        /* Each graphic is typed with SHIFT, so "shifted" may mean its inverse or itself. */
        if (mode == TYPED_SHIFTED_GRAPHIC)
            return false;
        zx80_write_character((unsigned)code | (mode == TYPED_INVERSE ? ZX80_INVERSE : 0), out);
    }
    return true;
}
