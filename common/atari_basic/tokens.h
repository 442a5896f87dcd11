/*
 * This folder holds the rules of Atari BASIC that its tokenizer, its firmware and the disk tool
 * share, as plain functions over ATASCII bytes:
 *
 *     tokens.h     the tokens, and how a stored line is made of them
 *     number.h     six-byte numbers, to and from text
 *     line.h       the table of names, and the tokenizer and lister of one line
 *     program.h    the file that SAVE writes
 *
 * A stored line is its number (a word), its size, and its statements. A statement is the offset of
 * its own end in the line, its token, and its items. So 10 X=-1 is
 *
 *     0A 00  10   10  36  80  2D  36  0E 40 01 00 00 00 00  16
 *     10     size end LET X   =   -   1                     end of line
 */
#ifndef COMMON_ATARI_BASIC_TOKENS_H
#define COMMON_ATARI_BASIC_TOKENS_H

#include "common/base/util.h"

#define ATARI_LAST_LINE 32767
#define ATARI_DIRECT_LINE 32768 /* the number under which a direct command is stored */
#define ATARI_LINE_HEADER 3     /* the number and the size */
#define ATARI_LINE_LIMIT 255    /* bytes of a stored line */

/* clang-format off */
enum atari_statement_token {
    STMT_REM, STMT_DATA, STMT_INPUT, STMT_COLOR, STMT_LIST, STMT_ENTER, STMT_LET, STMT_IF,
    STMT_FOR, STMT_NEXT, STMT_GOTO, STMT_GO_TO, STMT_GOSUB, STMT_TRAP, STMT_BYE, STMT_CONT,
    STMT_COM, STMT_CLOSE, STMT_CLR, STMT_DEG, STMT_DIM, STMT_END, STMT_NEW, STMT_OPEN,
    STMT_LOAD, STMT_SAVE, STMT_STATUS, STMT_NOTE, STMT_POINT, STMT_XIO, STMT_ON, STMT_POKE,
    STMT_PRINT, STMT_RAD, STMT_READ, STMT_RESTORE, STMT_RETURN, STMT_RUN, STMT_STOP, STMT_POP,
    STMT_QUESTION_MARK, STMT_GET, STMT_PUT, STMT_GRAPHICS, STMT_PLOT, STMT_POSITION, STMT_DOS,
    STMT_DRAWTO, STMT_SETCOLOR, STMT_LOCATE, STMT_SOUND, STMT_LPRINT, STMT_CSAVE, STMT_CLOAD,
    STMT_IMPLIED_LET,
    STMT_ERROR, /* a refused line: its text, with bit 7 set where the grammar gave up */
    STMT_COUNT,
};

enum atari_item_token {
    ITEM_NUMBER = 0x0E, /* and six bytes */
    ITEM_STRING,        /* a length, and the text */
    ITEM_COMMA = 0x12, ITEM_DOLLAR, ITEM_COLON, ITEM_SEMICOLON, ITEM_END_OF_LINE,
    ITEM_GOTO, ITEM_GOSUB, ITEM_TO, ITEM_STEP, ITEM_THEN, ITEM_HASH,
    ITEM_LESS_EQUAL, ITEM_NOT_EQUAL, ITEM_GREATER_EQUAL, ITEM_LESS, ITEM_GREATER, ITEM_EQUAL,
    ITEM_POWER, ITEM_TIMES, ITEM_PLUS, ITEM_MINUS, ITEM_DIVIDE, ITEM_NOT, ITEM_OR, ITEM_AND,
    ITEM_OPEN, ITEM_CLOSE, ITEM_ASSIGN_NUMBER, ITEM_ASSIGN_STRING,
    ITEM_STRING_LESS_EQUAL, ITEM_STRING_NOT_EQUAL, ITEM_STRING_GREATER_EQUAL,
    ITEM_STRING_LESS, ITEM_STRING_GREATER, ITEM_STRING_EQUAL,
    ITEM_UNARY_PLUS, ITEM_UNARY_MINUS,
    ITEM_OPEN_SUBSTRING, ITEM_OPEN_ELEMENT, ITEM_OPEN_DIM_ARRAY, ITEM_OPEN_FUNCTION,
    ITEM_OPEN_DIM_STRING, ITEM_INNER_COMMA,
    ITEM_STR, ITEM_CHR, ITEM_USR, ITEM_ASC, ITEM_VAL, ITEM_LEN, ITEM_ADR, ITEM_ATN, ITEM_COS,
    ITEM_PEEK, ITEM_SIN, ITEM_RND, ITEM_FRE, ITEM_EXP, ITEM_LOG, ITEM_CLOG, ITEM_SQR, ITEM_SGN,
    ITEM_ABS, ITEM_INT, ITEM_PADDLE, ITEM_STICK, ITEM_PTRIG, ITEM_STRIG,
    ITEM_COUNT,
    ITEM_VARIABLE = 0x80, /* plus its index */
};
/* clang-format on */

/* As LIST spells them. An item that shows nothing is "", and one that does not exist is NULL. */
extern const char *const atari_statement_names[STMT_COUNT];
extern const char *const atari_item_names[ITEM_COUNT];

/* These statements hold text up to an ATARI_EOL, and no items. */
static inline bool atari_holds_text(unsigned statement)
{
    return statement <= STMT_DATA || statement == STMT_ERROR;
}

/*
 * Each of these takes the next part from the front of what is left, and returns false if no whole
 * one is there. So they are safe on any bytes.
 */
bool atari_next_line(struct bytes *lines, struct bytes *line);
bool atari_next_item(struct bytes *items, struct bytes *item);

struct atari_statement {
    uint8_t token;
    struct bytes items; /* with the token or ATARI_EOL that ends them */
    size_t end;         /* its offset in the line */
};

/* `statement` starts as zeros. */
bool atari_next_statement(struct bytes line, struct atari_statement *statement);

#endif
