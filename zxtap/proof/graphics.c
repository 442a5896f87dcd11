/*
 * Finds the graphics that a listing has lost on its way to plain text. A printer shows a graphic
 * that has no shape yet as its letter. So if a program does POKE USR "a" and never prints \a, its
 * string "AA" was probably "\a\a". An empty string straight after AT is a sign of a loss too.
 */
#include <string.h>

#include "zxtap/proof/proofread.h"

#define GRAPHIC_COUNT (SPECTRUM_FIRST_KEYWORD - SPECTRUM_FIRST_UDG)

struct graphics_use {
    uint32_t defined; /* a bit for each letter that a POKE gives a shape */
    bool is_shown;    /* a user-defined graphic is in a string, or CHR$ may make one */
    const struct basic_word *definition;
    long data_items;
};

static int graphic_named(const struct basic_proof *basic, const struct basic_word *usr)
{
    if (usr[1].kind != WORD_STRING || usr[1].value != 1)
        return -1;
    int letter = to_upper(basic_string(basic, usr + 1).data[0]) - 'A';
    return letter >= 0 && letter < GRAPHIC_COUNT ? letter : -1;
}

static bool shows_graphic(const struct basic_proof *basic, const struct basic_word *word)
{
    if (word->kind == KEY_CHR) {
        const struct basic_word *code = word + 1 + (word[1].kind == '(');
        return code->kind != WORD_NUMBER || code != word + 1 || code->value >= SPECTRUM_FIRST_UDG;
    }
    struct bytes codes =
        word->kind == WORD_STRING ? basic_string(basic, word) : (struct bytes){ 0 };
    for (size_t i = 0; i < codes.len; i++) {
        if (codes.data[i] >= SPECTRUM_FIRST_UDG && codes.data[i] < SPECTRUM_FIRST_KEYWORD)
            return true;
    }
    return false;
}

static struct graphics_use find_graphics_use(const struct basic_proof *basic)
{
    struct graphics_use use = { 0 };
    bool in_data = false;
    for (size_t i = 0; i < basic->words.count && !use.is_shown; i++) {
        const struct basic_word *word = &basic->words.items[i];
        int letter = word->kind == KEY_USR ? graphic_named(basic, word) : -1;
        if (letter >= 0) {
            use.defined |= 1U << letter;
            use.definition = use.definition != NULL ? use.definition : word + 1;
        }
        in_data = word->kind == KEY_DATA || (in_data && word->kind != WORD_END);
        use.data_items += in_data && word->kind == WORD_NUMBER;
        use.is_shown = shows_graphic(basic, word);
    }
    return use;
}

/* One loop often fills a run of graphics, from the first that is named. */
static uint32_t letters_with_shapes(const struct graphics_use *use)
{
    int first = 0;
    while ((use->defined >> first & 1) == 0)
        first++;
    uint32_t letters = use->defined;
    for (int i = first; i < GRAPHIC_COUNT; i++) {
        if (i - first < use->data_items / GRAPHIC_SIZE || use->defined >> i != 0)
            letters |= 1U << i;
    }
    return letters;
}

/* LIST shows a graphic that has no shape yet as its capital letter. NULL if it is not all such. */
static const char *as_graphics(const struct basic_proof *basic, struct bytes codes,
                               uint32_t letters)
{
    struct buf text = { 0 };
    bool has_letter = false;
    size_t i = 0;
    for (; i < codes.len; i++) {
        unsigned letter = codes.data[i] - (unsigned)'A';
        bool is_graphic = letter < GRAPHIC_COUNT && (letters >> letter & 1);
        if (!is_graphic && codes.data[i] != ' ')
            break;
        buf_printf(&text, is_graphic ? "\\%c" : " ", 'a' + letter);
        has_letter |= is_graphic;
    }
    const char *spelled = i == codes.len && has_letter
                              ? arena_printf(basic->proof->build->arena, "\"%s\"", buf_str(&text))
                              : NULL;
    buf_free(&text);
    return spelled;
}

static void check_letters(struct basic_proof *basic)
{
    struct graphics_use use = find_graphics_use(basic);
    if (use.is_shown || use.defined == 0)
        return;
    uint32_t letters = letters_with_shapes(&use);
    for (size_t i = 1; i < basic->words.count; i++) {
        const struct basic_word *word = &basic->words.items[i];
        int key = word->kind == WORD_STRING
                      ? basic_first(basic, basic_statement_of(basic, word))->kind
                      : 0;
        if ((key != KEY_PRINT && key != KEY_LET) || word[-1].kind == KEY_USR ||
            word[-1].kind == KEY_CODE)
            continue;
        const char *spelled = as_graphics(basic, basic_string(basic, word), letters);
        if (spelled == NULL)
            continue;
        struct edit edit = basic_place(basic, word);
        edit.with = spelled;
        proof_warn(basic->proof, W_LOST_GRAPHICS, edit,
                   "the program draws its own graphics and never prints one; did you mean %s?",
                   spelled);
    }
}

/* Nobody moves the print position to print nothing there. */
static void check_empty_strings(struct basic_proof *basic)
{
    const struct basic_word *end = basic->words.items + basic->words.count;
    for (const struct basic_word *key = basic->words.items; key < end; key++) {
        const struct basic_word *word = key;
        if (word->kind != KEY_AT)
            continue;
        do
            word = basic_operand_end(word + 1);
        while (word->kind == ',' ||
               (word->kind == ';' && word[1].kind >= KEY_INK && word[1].kind <= KEY_OVER));
        if (word->kind == ';' && word[1].kind == WORD_STRING && word[1].value == 0 &&
            (word[2].kind == WORD_END || (word[2].kind == ';' && word[3].kind == KEY_AT)))
            proof_warn(basic->proof, W_LOST_GRAPHICS, basic_place(basic, word + 1),
                       "this prints nothing at a chosen place; has a graphic been lost?");
    }
}

void zxtap_check_graphics(struct basic_proof *basic)
{
    if (basic->has[KEY_USR] && basic->has[KEY_POKE] && basic->proof->opaque.count == 0)
        check_letters(basic);
    if (basic->has[KEY_AT] && basic->has_empty_string)
        check_empty_strings(basic);
}

bool zxtap_spell_keys(enum key_mode mode, const char *keys, struct buf *out)
{
    enum {
        BLOCK_KEYS = 8,
        ALL_QUARTERS = 15,
    };
    if (mode == TYPED_INVERSE && keys[strspn(keys, " ")] != '\0') {
        buf_printf(out, "\\{INVERSE 1}%s\\{INVERSE 0}", keys);
        return true;
    }
    for (; *keys != '\0'; keys++) {
        int letter = to_upper(*keys) - 'A';
        int quarters = (*keys - '0') % BLOCK_KEYS;
        uint8_t code;
        if (mode == TYPED_INVERSE) /* an inverse space is the solid block */
            code = SPECTRUM_FIRST_BLOCK + ALL_QUARTERS;
        else if (mode != TYPED_CONTROL && *keys >= '1' && *keys <= '8')
            code = (uint8_t)(SPECTRUM_FIRST_BLOCK +
                             (mode == TYPED_GRAPHIC ? quarters : ALL_QUARTERS - quarters));
        else if (mode == TYPED_GRAPHIC && letter >= 0 && letter < GRAPHIC_COUNT)
            code = (uint8_t)(SPECTRUM_FIRST_UDG + letter);
        else
            return false;
        spectrum_write_one(&code, 1, out);
    }
    return true;
}
