#include "player/machines/spectrum/program_text.h"

#include <string.h>

#include "common/charset/spectrum.h"
#include "player/machines/spectrum/spectrum.h"

#define LINE_HEADER 4 /* the number and the length */

uint16_t program_skip_blanks(const struct spectrum *zx, uint16_t address)
{
    while (address < UINT16_MAX && zx->memory[address] == ' ')
        address++;
    return address;
}

uint8_t program_code_before(const struct spectrum *zx, uint16_t address)
{
    do
        address--;
    while (address > 0 && zx->memory[address] == ' ');
    return zx->memory[address];
}

bool program_wants_value_at(const struct spectrum *zx, uint16_t address)
{
    uint8_t before = program_code_before(zx, address);
    return before > TOKEN_PI || (before != 0 && strchr("(+-*/^=<>,;'", before) != NULL);
}

struct program_walk program_walk(const struct spectrum *zx)
{
    unsigned before = (uint16_t)(spectrum_word(zx, SYS_PROG) - 1);
    return (struct program_walk){ .end = before, .line_end = before };
}

static unsigned find_statement_end(const struct spectrum *zx, const struct program_walk *walk)
{
    bool quoted = false, remark = zx->memory[walk->statement] == TOKEN_REM;
    for (unsigned at = walk->statement; at < walk->line_end && !remark; at++) {
        uint8_t code = zx->memory[at];
        quoted ^= code == '"';
        if (!quoted && (code == ':' || code == TOKEN_THEN))
            return at;
        at += !quoted && code == SPECTRUM_NUMBER ? SPECTRUM_NUMBER_SIZE : spectrum_operands(code);
    }
    return walk->line_end;
}

bool program_next_statement(const struct spectrum *zx, struct program_walk *walk)
{
    unsigned next = walk->end + 1;
    if (walk->end == walk->line_end) {
        unsigned length = spectrum_word(zx, next + 2);
        next += LINE_HEADER;
        walk->line_end = next + length - 1;
        if (length == 0 || walk->line_end >= spectrum_word(zx, SYS_VARS) ||
            zx->memory[walk->line_end] != SPECTRUM_ENTER)
            return false;
    }
    walk->statement = program_skip_blanks(zx, next);
    walk->end = find_statement_end(zx, walk);
    return true;
}

/* Walks to the statement that holds an address, or to the first that follows it. */
static bool find(const struct spectrum *zx, uint16_t address, struct program_walk *walk)
{
    *walk = program_walk(zx);
    while (address > walk->end) {
        if (!program_next_statement(zx, walk))
            return false;
    }
    return walk->statement != 0;
}

bool program_is_in_a_line(const struct spectrum *zx, uint16_t address)
{
    struct program_walk walk;
    return find(zx, address, &walk);
}

bool program_is_in_a_rem(const struct spectrum *zx, uint16_t address)
{
    struct program_walk walk;
    return find(zx, address, &walk) && zx->memory[walk.statement] == TOKEN_REM &&
           address > walk.statement && address < walk.end;
}

bool program_is_text(const struct spectrum *zx, uint16_t address)
{
    struct program_walk walk;
    if (!find(zx, address, &walk))
        return false;
    for (unsigned at = address; at < walk.line_end; at++) {
        if (zx->memory[at] < ' ' || zx->memory[at] > SPECTRUM_COPYRIGHT)
            return false;
    }
    return true;
}
