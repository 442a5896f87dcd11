#include "player/zx80/launch.h"

#include "common/charset/zx80.h"
#include "common/zx80/variable.h"

enum use {
    UNUSED,
    ONLY_MADE, /* an array that BASIC never touches holds bytes for machine code */
    SET_FIRST,
    READ_FIRST,
};

/* Variables are told apart by their first byte, so long names with one initial count as one. */
struct survey {
    struct bytes program;
    size_t at;
    uint8_t uses[256];
};

static unsigned here(const struct survey *s)
{
    return s->at < s->program.len ? s->program.data[s->at] : ZX80_NEWLINE;
}

static void note(struct survey *s, unsigned variable, enum use use)
{
    if (s->uses[variable] == UNUSED)
        s->uses[variable] = use;
    else if (s->uses[variable] == ONLY_MADE && use != ONLY_MADE)
        s->uses[variable] = SET_FIRST;
}

/* The first byte of the variable that is named here; 0 for a function. */
static unsigned read_name(struct survey *s)
{
    unsigned letter = here(s) & ZX80_LETTER_MASK;
    size_t start = s->at;
    while (zx80_is_alphanumeric(here(s)))
        s->at++;
    bool is_long = s->at - start > 1;
    if (here(s) == ZX80_DOLLAR || here(s) == ZX80_OPEN)
        return is_long ? 0 : letter | (here(s) == ZX80_DOLLAR ? ZX80_KIND_STRING : ZX80_KIND_ARRAY);
    return letter | (is_long ? ZX80_KIND_LONG_NAME : ZX80_KIND_NUMBER);
}

static bool sets(unsigned keyword, unsigned variable)
{
    if ((variable & ZX80_KIND_MASK) == ZX80_KIND_ARRAY)
        return keyword == ZX80_DIM;
    return keyword == ZX80_LET || keyword == ZX80_INPUT || keyword == ZX80_FOR;
}

static void survey_line(struct survey *s)
{
    unsigned previous = ZX80_SPACE;
    unsigned target = 0;
    bool in_string = false;
    bool in_remark = false;
    for (unsigned code; (code = here(s)) != ZX80_NEWLINE;) {
        if (zx80_is_letter(code) && !in_string && !in_remark) {
            unsigned variable = read_name(s);
            if (sets(previous, variable))
                target = variable;
            else
                note(s, variable, READ_FIRST);
        } else {
            in_string ^= code == ZX80_QUOTE;
            in_remark = in_remark || (code == ZX80_REM && !in_string);
            s->at++;
        }
        previous = code != ZX80_SPACE ? code : previous;
    }
    note(s, target, (target & ZX80_KIND_MASK) == ZX80_KIND_ARRAY ? ONLY_MADE : SET_FIRST);
}

bool zx80_needs_its_variables(const struct zx80_image *image)
{
    struct survey s = { .program = image->program };
    for (; s.at < s.program.len; s.at++) {
        s.at += 2;
        survey_line(&s);
    }
    struct bytes rest = { image->variables.data, image->variables.len - 1 };
    for (struct bytes variable; zx80_take_variable(&rest, &variable);) {
        unsigned first = variable.data[0];
        if ((first & ZX80_KIND_MASK) == ZX80_KIND_LOOP)
            first ^= ZX80_KIND_LOOP ^ ZX80_KIND_NUMBER;
        if (s.uses[first] != SET_FIRST)
            return true;
    }
    return rest.len > 0;
}

bool zx80_starts_itself(const struct zx80_image *image)
{
    return image->program.len > ZX80_LINE_NUMBER_SIZE &&
           zx80_is_opcode(image->program.data[ZX80_LINE_NUMBER_SIZE]);
}
