/*
 * What can be checked in a string, whatever the machine: a letter among digits, a digit among
 * letters, and an instruction to the typist that was copied as if it were text.
 *
 * An instruction to the typist is a list of keys in brackets:
 *
 *     instruction = "(" item { (":" | ",") item } ")"       or in square or curly brackets
 *     item        = [ count [ "*" | "x" ] ] key
 *     key         = "sp" | "isp" | "g" KEY | "ig" KEY | "i" CHARACTER
 *                 | "space" | "inverse space" | "graphic" [ "shift" ] KEY | "inverse" TEXT
 *
 * So (ig8:3*g3) is the graphic on key 8 with SHIFT, and then three of the one on key 3.
 */
#include <string.h>

#include "common/proof/lookalike.h"

#define LONGEST_INSTRUCTION 200
#define MOST_REPEATS 255
#define SHORTEST_HEX_RUN 12
#define SHORTEST_WORD 4

struct key_reader {
    const struct proof *proof;
    const char *at, *end; /* of the item */
    struct buf out;
    bool is_spelled; /* the machine has all that was asked for */
    bool is_terse;   /* some item is written as no sentence is */
    bool has_order;  /* some item is more than a word such as "space", which a game may print */
};

static void skip_blanks(struct key_reader *r)
{
    while (r->at < r->end && *r->at == ' ')
        r->at++;
}

static bool take_word(struct key_reader *r, const char *const *words)
{
    size_t len = 0;
    while (r->at + len < r->end && is_letter(r->at[len]))
        len++;
    if (choice_find(words, r->at, len) < 0)
        return false;
    r->at += len + (r->at[len] == '.');
    skip_blanks(r);
    return true;
}

static void spell(struct key_reader *r, enum key_mode mode, const char *keys, size_t len,
                  long count)
{
    struct buf repeated = { 0 };
    while (count-- > 0)
        buf_add(&repeated, keys, len);
    if (mode == TYPED_PLAIN)
        buf_add(&r->out, repeated.data, repeated.len);
    else
        r->is_spelled &= r->proof->builder.spell_keys != NULL &&
                         r->proof->builder.spell_keys(mode, buf_str(&repeated), &r->out);
    buf_free(&repeated);
}

/* The short forms are in small letters, and a key that is a letter is a capital: (in) is a word. */
static bool read_abbreviation(struct key_reader *r, long count, bool is_counted)
{
    size_t len = (size_t)(r->end - r->at);
    const char *key = r->end - 1;
    bool is_key = *key < 'a' && (r->at[0] >= 'a' || (is_counted && is_digit(*key)));
    if ((is_word(r->at, len, "sp") || is_word(r->at, len, "isp")) && (is_counted || *key >= 'a'))
        spell(r, len == 2 ? TYPED_PLAIN : TYPED_INVERSE, " ", 1, count);
    else if (is_key && is_alnum(*key) &&
             (is_word(r->at, len - 1, "g") || is_word(r->at, len - 1, "ig")))
        spell(r, len == 2 ? TYPED_GRAPHIC : TYPED_SHIFTED_GRAPHIC, key, 1, count);
    else if (is_key && len == 2 && r->at[0] == 'i')
        spell(r, TYPED_INVERSE, key, 1, count);
    else
        return false;
    r->is_terse = r->has_order = true;
    return true;
}

static bool read_item(struct key_reader *r)
{
    static const char *const spaces[] = { "space", "spaces", "spc", "spcs", NULL };
    static const char *const inverses[] = { "inverse", "inv", NULL };
    static const char *const graphics[] = { "graphic", "graphics", NULL };
    static const char *const shifts[] = { "shift", "shifted", NULL };
    static const char *const controls[] = { "ctrl", "control", NULL };
    skip_blanks(r);
    while (r->end > r->at && r->end[-1] == ' ')
        r->end--;
    long count = 0;
    for (; r->at < r->end && is_digit(*r->at) && count <= MOST_REPEATS; r->at++)
        count = count * 10 + *r->at - '0';
    bool is_counted = count > 0;
    skip_blanks(r);
    r->at += is_counted && r->at < r->end && strchr("*xX", *r->at) != NULL;
    skip_blanks(r);
    count = MAX(count, 1);
    if (r->at == r->end || count > MOST_REPEATS)
        return false;
    if (read_abbreviation(r, count, is_counted))
        return true;

    bool is_inverse = take_word(r, inverses);
    bool is_shifted = take_word(r, shifts);
    bool is_control = take_word(r, controls);
    bool is_graphic = take_word(r, graphics);
    is_shifted = take_word(r, shifts) || is_shifted || is_inverse;
    r->at += (is_control || is_graphic) && r->end - r->at == 2 && *r->at == '-';
    size_t len = (size_t)(r->end - r->at);
    r->has_order |= is_counted || is_inverse || is_graphic || is_control;
    if (!is_graphic && !is_control && take_word(r, spaces) && r->at >= r->end)
        spell(r, is_inverse ? TYPED_INVERSE : TYPED_PLAIN, " ", 1, count);
    else if (is_control && len == 1)
        spell(r, TYPED_CONTROL, r->at, 1, count);
    else if (is_graphic && len == 1)
        spell(r, is_shifted ? TYPED_SHIFTED_GRAPHIC : TYPED_GRAPHIC, r->at, 1, count);
    else if (is_graphic || is_control)
        r->is_spelled = false;
    else if (is_inverse && !is_word(r->end - len, len, "video"))
        spell(r, TYPED_INVERSE, r->end - len, len, count);
    else
        return false;
    return len > 0;
}

bool proof_check_instruction(struct proof *proof, size_t at, size_t end)
{
    const char *text = proof_text(proof, at);
    char closer = text[0] == '(' ? ')' : text[0] == '[' ? ']' : '}';
    const char *close = memchr(text, closer, MIN(end - at, LONGEST_INSTRUCTION));
    struct key_reader r = { proof, text, text, .is_spelled = true };
    /* \{INVERSE 1} is an escape, and so is {INVERSE 1} to bas2tap. */
    bool is_instruction = close != NULL && text[-1] != '\\' &&
                          !has_prefix(text, SIZE_MAX, "{INVERSE 0}") &&
                          !has_prefix(text, SIZE_MAX, "{INVERSE 1}");
    for (const char *item = text + 1; is_instruction && item <= close;) {
        /* In (i:) and (i,) the sign is the key. */
        size_t key = item[0] == 'i' && item + 1 < close && strchr(":,)]}", item[2]) != NULL ? 2 : 0;
        const char *stop = MIN(item + key + strcspn(item + key, ":,\n"), close);
        r.at = item;
        r.end = stop;
        is_instruction = read_item(&r);
        item = stop + 1;
    }
    is_instruction = is_instruction && (r.has_order || text[0] == '{');
    if (is_instruction) {
        /* In round brackets, "(2 spaces)" may be meant for the player. */
        struct edit edit = { at, (size_t)(close - text) + 1,
                             .is_guess = text[0] == '(' && !r.is_terse &&
                                         strspn(buf_str(&r.out), " ") == r.out.len };
        edit.with =
            r.is_spelled ? arena_copy(proof->build->arena, buf_str(&r.out), r.out.len) : NULL;
        proof_warn(proof, W_LOST_GRAPHICS, edit,
                   "this reads like an instruction to the typist, not the characters to type");
    }
    buf_free(&r.out);
    return is_instruction;
}

/* Machine code is often kept as a long run of hex digits. */
static void check_hex(struct proof *proof, size_t start, size_t end)
{
    const char *text = proof_text(proof, 0);
    size_t strays = 0;
    size_t digits = 0;
    for (size_t at = start; at < end; at++) {
        if (hex_value(text[at]) < 0 && strchr("OIlS", text[at]) == NULL)
            return;
        strays += hex_value(text[at]) < 0;
        digits += is_digit(text[at]);
    }
    size_t len = end - start;
    if (len < SHORTEST_HEX_RUN || len % 2 != 0 || strays * 6 > len || digits * 3 < len ||
        digits + strays == len)
        return;
    for (size_t at = start; at < end; at++) {
        if (hex_value(text[at]) >= 0)
            continue;
        const char *digit = lookalike_number(proof->build->arena, text + at, 1);
        proof_warn(proof, W_SCANNING_SLIP, (struct edit){ at, 1, digit, false },
                   "'%c' among hex digits may be a slip for '%s'", text[at], digit);
    }
}

/* As in 0VER. A count may stand before its unit, as in 5pts or 8BIT. */
static bool starts_with_stray_digit(const char *word, size_t len)
{
    size_t capitals = strspn(word + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    bool has_vowel = strcspn(word, "AEIOUY") < len;
    return 1 + capitals >= len && (word[0] == '0' || (word[0] == '5' && has_vowel) ||
                                   (word[0] == '1' && strchr("NT", word[1]) != NULL));
}

/* As in 198O. */
static size_t stray_letter(const char *word, size_t len)
{
    size_t digits = strspn(word, "0123456789");
    return digits > 0 && digits < len && word[digits] == 'O' &&
                   digits + 1 + strspn(word + digits + 1, "0123456789") >= len
               ? digits
               : 0;
}

static void check_word(struct proof *proof, size_t start, size_t end)
{
    const char *word = proof_text(proof, start);
    size_t len = end - start;
    size_t at = stray_letter(word, len);
    if (at > 0) {
        proof_warn(proof, W_SCANNING_SLIP, (struct edit){ start + at, 1, "0", true },
                   "'O' in a number may be a slip for '0'");
        return;
    }
    at = lookalike_stray_digit(word, len);
    if (len < SHORTEST_WORD || strspn(word, "0123456789ABCDEFabcdef") >= len ||
        (at == 0 && !starts_with_stray_digit(word, len)))
        return;
    const char *letter = lookalike_letter(word, at);
    proof_warn(proof, W_SCANNING_SLIP, (struct edit){ start + at, 1, letter, true },
               "'%c' in a word may be a slip for '%s'", word[at], letter);
}

void proof_check_string(struct proof *proof, size_t start, size_t end)
{
    const char *text = proof_text(proof, 0);
    check_hex(proof, start, end);
    for (size_t at = start; at < end; at++) {
        size_t word = at;
        while (at < end && is_alnum(text[at]))
            at++;
        if (at > word && (word == start || text[word - 1] == ' '))
            check_word(proof, word, at);
        if (at < end && (text[at] == '(' || text[at] == '[' || text[at] == '{'))
            proof_check_instruction(proof, at, end);
    }
}
