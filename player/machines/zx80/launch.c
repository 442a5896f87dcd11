#include "player/machines/zx80/launch.h"

#include "common/charset/zx80.h"
#include "common/zx80/image.h"

/* A walk down the listing, looking for one saved variable. */
struct survey {
    struct bytes program, variable;
    size_t at;
};

enum use {
    UNUSED,
    SET,
    READ, /* a line that does both reads first */
};

static unsigned here(const struct survey *s)
{
    return s->at < s->program.len ? s->program.data[s->at] : ZX80_NEWLINE;
}

/* As its name shows it: a FOR variable is a number. */
static unsigned kind_of(struct bytes variable)
{
    unsigned kind = variable.data[0] & ZX80_KIND_MASK;
    return kind == ZX80_KIND_LOOP ? ZX80_KIND_NUMBER : kind;
}

static bool has_long_name(struct bytes variable, struct bytes name)
{
    if (variable.len != name.len + sizeof(uint16_t))
        return false;
    for (size_t i = 1; i < name.len; i++) {
        if (variable.data[i] % ZX80_INVERSE != name.data[i])
            return false;
    }
    return true;
}

/* Passes a name, and returns whether it is the variable's. */
static bool pass_name(struct survey *s)
{
    struct bytes name = { s->program.data + s->at, 0 };
    for (; zx80_is_alphanumeric(here(s)); s->at++)
        name.len++;
    unsigned kind = here(s) == ZX80_DOLLAR ? ZX80_KIND_STRING
                    : here(s) == ZX80_OPEN ? ZX80_KIND_ARRAY
                    : name.len > 1         ? ZX80_KIND_LONG_NAME
                                           : ZX80_KIND_NUMBER;
    if (kind != kind_of(s->variable) || name.data[0] != zx80_variable_letter(s->variable.data[0]))
        return false;
    /* Any other long name is a function's. */
    return kind == ZX80_KIND_LONG_NAME ? has_long_name(s->variable, name) : name.len == 1;
}

static bool sets(unsigned keyword, struct bytes variable)
{
    if (kind_of(variable) == ZX80_KIND_ARRAY)
        return keyword == ZX80_DIM;
    return keyword == ZX80_LET || keyword == ZX80_INPUT || keyword == ZX80_FOR;
}

static enum use pass_line(struct survey *s)
{
    enum use use = UNUSED;
    unsigned previous = ZX80_SPACE;
    bool in_string = false;
    bool in_remark = false;
    s->at += ZX80_LINE_NUMBER_SIZE;
    for (unsigned code; (code = here(s)) != ZX80_NEWLINE;) {
        if (!zx80_is_letter(code) || in_string || in_remark) {
            in_string ^= code == ZX80_QUOTE;
            in_remark = in_remark || (code == ZX80_REM && !in_string);
            s->at++;
        } else if (pass_name(s) && use != READ) {
            use = sets(previous, s->variable) ? SET : READ;
        }
        previous = code != ZX80_SPACE ? code : previous;
    }
    s->at++;
    return use;
}

/* An array that BASIC makes but never touches holds bytes for machine code. */
static bool is_left_over(struct bytes program, struct bytes variable)
{
    struct survey s = { program, variable, 0 };
    bool is_made = false;
    while (s.at < program.len) {
        enum use use = pass_line(&s);
        if (use == READ)
            return is_made;
        if (use == SET && kind_of(variable) != ZX80_KIND_ARRAY)
            return true;
        is_made = is_made || use == SET;
    }
    return false;
}

bool zx80_needs_its_variables(const struct zx80_image *image)
{
    struct bytes rest = { image->variables.data, image->variables.len - 1 };
    for (struct bytes variable; zx80_take_variable(&rest, &variable);) {
        if (!is_left_over(image->program, variable))
            return true;
    }
    return rest.len > 0;
}

bool zx80_starts_itself(const struct zx80_image *image)
{
    return image->program.len > ZX80_LINE_NUMBER_SIZE &&
           zx80_is_opcode(image->program.data[ZX80_LINE_NUMBER_SIZE]);
}
