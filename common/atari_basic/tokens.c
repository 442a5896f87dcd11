#include "common/atari_basic/tokens.h"

#include "common/atari_basic/number.h"

/* clang-format off */
const char *const atari_statement_names[STMT_COUNT] = {
    "REM", "DATA", "INPUT", "COLOR", "LIST", "ENTER", "LET", "IF",
    "FOR", "NEXT", "GOTO", "GO TO", "GOSUB", "TRAP", "BYE", "CONT",
    "COM", "CLOSE", "CLR", "DEG", "DIM", "END", "NEW", "OPEN",
    "LOAD", "SAVE", "STATUS", "NOTE", "POINT", "XIO", "ON", "POKE",
    "PRINT", "RAD", "READ", "RESTORE", "RETURN", "RUN", "STOP", "POP",
    "?", "GET", "PUT", "GRAPHICS", "PLOT", "POSITION", "DOS", "DRAWTO",
    "SETCOLOR", "LOCATE", "SOUND", "LPRINT", "CSAVE", "CLOAD", "", "ERROR-  ",
};

const char *const atari_item_names[ITEM_COUNT] = {
    [ITEM_COMMA] = ",", "$", ":", ";", "", "GOTO", "GOSUB", "TO", "STEP", "THEN", "#",
    "<=", "<>", ">=", "<", ">", "=", "^", "*", "+", "-", "/", "NOT", "OR", "AND", "(", ")",
    "=", "=", "<=", "<>", ">=", "<", ">", "=", "+", "-",
    "(", "", "", "(", "(", ",", /* an array's bracket is part of its name */
    "STR$", "CHR$", "USR", "ASC", "VAL", "LEN", "ADR", "ATN", "COS", "PEEK", "SIN", "RND",
    "FRE", "EXP", "LOG", "CLOG", "SQR", "SGN", "ABS", "INT", "PADDLE", "STICK", "PTRIG", "STRIG",
};
/* clang-format on */

static bool take(struct bytes *rest, size_t size, struct bytes *part)
{
    if (size > rest->len)
        return false;
    *part = (struct bytes){ rest->data, size };
    *rest = (struct bytes){ rest->data + size, rest->len - size };
    return true;
}

bool atari_next_line(struct bytes *lines, struct bytes *line)
{
    return lines->len >= ATARI_LINE_HEADER && lines->data[2] >= ATARI_LINE_HEADER &&
           take(lines, lines->data[2], line);
}

bool atari_next_item(struct bytes *items, struct bytes *item)
{
    if (items->len == 0)
        return false;
    if (items->data[0] == ITEM_STRING)
        return items->len > 1 && take(items, 2 + (size_t)items->data[1], item);
    return take(items, items->data[0] == ITEM_NUMBER ? 1 + ATARI_NUMBER_SIZE : 1, item);
}

bool atari_next_statement(struct bytes line, struct atari_statement *statement)
{
    size_t at = MAX(statement->end, ATARI_LINE_HEADER);
    if (at >= line.len || line.data[at] < at + 2 || line.data[at] > line.len)
        return false;
    size_t end = line.data[at];
    *statement =
        (struct atari_statement){ line.data[at + 1], { line.data + at + 2, end - at - 2 }, end };
    return true;
}
