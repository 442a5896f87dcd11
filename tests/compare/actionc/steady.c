/*
 * steady < IN > OUT: rewrites an ACTION! program so that its course does not depend on its speed.
 * Each loop that does more than wait counts its passes, and chance and the joysticks come from
 * that count. The result needs steady.act before it.
 */
#include "tests/compare/actionc/pieces.h"

static const char *replacement(const struct piece *piece, bool is_first)
{
    static const char *const routines[][2] = {
        { "Rand", "Zrand" },
        { "Stick", "Zstick" },
        { "STrig", "Ztrig" },
    };
    if (piece_is(*piece, "DO"))
        return piece_is(piece[1], "OD") || piece_is(piece[1], "UNTIL") ? NULL : "DO Zpass() ";
    if (piece_is(*piece, "53770") || piece_is(*piece, "$D20A"))
        return " Zchance ";
    for (size_t i = 0; i < COUNT_OF(routines); i++) {
        if (piece_is(*piece, routines[i][0]) && piece_is(piece[1], "(") &&
            (is_first || !piece_is(piece[-1], "FUNC")))
            return routines[i][1];
    }
    return NULL;
}

int main(void)
{
    struct pieces pieces = { 0 };
    pieces_read(&pieces);
    for (size_t i = 0; i < pieces.list.count; i++)
        piece_print(pieces.list.items[i], replacement(&pieces.list.items[i], i == 0));
    pieces_free(&pieces);
    return 0;
}
