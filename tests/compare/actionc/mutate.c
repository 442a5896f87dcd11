/* mutate SEED < IN > OUT: drops, doubles, swaps, replaces or adds one token of an ACTION! program.
 */
#include <stdio.h>
#include <stdlib.h>

#include "tests/compare/actionc/pieces.h"

static const char *const words[] = {
    "AND",  "ARRAY", "BYTE", "CARD", "DEFINE", "DO",     "ELSE", "ELSEIF",  "EXIT", "FI",     "FOR",
    "FUNC", "IF",    "INT",  "LSH",  "MOD",    "MODULE", "OD",   "POINTER", "PROC", "RETURN", "SET",
    "STEP", "THEN",  "TO",   "TYPE", "UNTIL",  "WHILE",  "XOR",  "(",       ")",    "[",      "]",
    ",",    ".",     "^",    "@",    "=",      "==",     "#",    "<",       ">=",   "+",      "-",
    "*",    "/",     "&",    "%",    "0",      "7",      "300",  "$600",    "'A",   "\"S\"",
};

enum change {
    DROP,
    DOUBLE,
    SWAP,
    REPLACE,
    ADD,
    CHANGES,
};

static uint64_t state;

static size_t below(size_t limit)
{
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(state >> 33) % limit;
}

static void print_spaced(struct bytes text)
{
    putchar(' ');
    fwrite(text.data, 1, text.len, stdout);
    putchar(' ');
}

/* A word of the language or one of the program's own. */
static void print_any(const struct pieces *pieces)
{
    if (below(2) == 0)
        printf(" %s ", words[below(COUNT_OF(words))]);
    else
        print_spaced(pieces->list.items[below(pieces->list.count)].text);
}

static void print_changed(const struct pieces *pieces, struct piece *piece)
{
    enum change change = (enum change)below(CHANGES);
    piece_print(*piece, " ");
    if (change == REPLACE || change == ADD)
        print_any(pieces);
    if (change == DOUBLE || change == ADD)
        print_spaced(piece->text);
    if (change == SWAP) {
        print_spaced(piece[1].text);
        piece[1].text.len = 0;
    }
    if (change == DOUBLE || change == SWAP)
        print_spaced(piece->text);
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("usage: mutate SEED < IN > OUT\n", stderr);
        return 2;
    }
    struct pieces pieces = { 0 };
    pieces_read(&pieces);
    state = strtoull(argv[1], NULL, 10) * 0x9E3779B97F4A7C15U;
    size_t tokens = pieces.list.count - 1;
    size_t victim = tokens > 0 ? below(tokens) : SIZE_MAX;
    for (size_t i = 0; i < pieces.list.count; i++) {
        if (i == victim)
            print_changed(&pieces, &pieces.list.items[i]);
        else
            piece_print(pieces.list.items[i], NULL);
    }
    pieces_free(&pieces);
    return 0;
}
