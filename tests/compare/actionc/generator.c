#include "tests/compare/actionc/generator.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#define ROW_LIMIT 100

static uint32_t state;
static int column;

bool take_seed(int argc, char **argv)
{
    if (argc != 2) {
        fprintf(stderr, "usage: %s SEED\n", argv[0]);
        return false;
    }
    state = (uint32_t)strtoul(argv[1], NULL, 10) * 2654435761U | 1;
    return true;
}

unsigned below(unsigned limit)
{
    state ^= state << 13;
    state ^= state >> 17;
    state ^= state << 5;
    return state / 7 % limit;
}

bool one_in(unsigned n)
{
    return below(n) == 0;
}

void say(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    column += vprintf(format, arguments) + 1;
    va_end(arguments);
    putchar(column > ROW_LIMIT ? '\n' : ' ');
    if (column > ROW_LIMIT)
        column = 0;
}

void end_row(void)
{
    putchar('\n');
    column = 0;
}

void number(void)
{
    static const unsigned edges[] = { 0,   1,   2,   3,   7,    8,     10,    16,    127,
                                      128, 255, 256, 257, 1000, 32767, 32768, 40000, 65535 };
    unsigned value = one_in(3) ? below(one_in(2) ? 256 : 65536) : PICK(edges);
    say(one_in(4) ? "$%X" : "%u", value);
}
