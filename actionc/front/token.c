#include "actionc/front/token.h"

struct spelling {
    const char *text;
    enum token_kind kind;
    int detail; /* the operation or the type */
};

/* clang-format off */
static const struct spelling words[] = {
    { "AND", TOKEN_OPERATOR, OP_AND }, { "OR", TOKEN_OPERATOR, OP_OR },
    { "XOR", TOKEN_OPERATOR, OP_XOR }, { "MOD", TOKEN_OPERATOR, OP_REMAINDER },
    { "LSH", TOKEN_OPERATOR, OP_SHIFT_LEFT }, { "RSH", TOKEN_OPERATOR, OP_SHIFT_RIGHT },
    { "BYTE", TOKEN_BASE_TYPE, TYPE_BYTE }, { "CHAR", TOKEN_BASE_TYPE, TYPE_BYTE },
    { "INT", TOKEN_BASE_TYPE, TYPE_INT }, { "CARD", TOKEN_BASE_TYPE, TYPE_CARD },
    { "ARRAY", TOKEN_ARRAY, 0 }, { "DEFINE", TOKEN_DEFINE, 0 }, { "DO", TOKEN_DO, 0 },
    { "ELSE", TOKEN_ELSE, 0 }, { "ELSEIF", TOKEN_ELSEIF, 0 }, { "EXIT", TOKEN_EXIT, 0 },
    { "FI", TOKEN_FI, 0 }, { "FOR", TOKEN_FOR, 0 }, { "FUNC", TOKEN_FUNC, 0 },
    { "IF", TOKEN_IF, 0 }, { "INCLUDE", TOKEN_INCLUDE, 0 }, { "MODULE", TOKEN_MODULE, 0 },
    { "OD", TOKEN_OD, 0 }, { "POINTER", TOKEN_POINTER, 0 }, { "PROC", TOKEN_PROC, 0 },
    { "RETURN", TOKEN_RETURN, 0 }, { "SET", TOKEN_SET, 0 }, { "STEP", TOKEN_STEP, 0 },
    { "THEN", TOKEN_THEN, 0 }, { "TO", TOKEN_TO, 0 }, { "TYPE", TOKEN_TYPE, 0 },
    { "UNTIL", TOKEN_UNTIL, 0 }, { "WHILE", TOKEN_WHILE, 0 },
};

static const struct spelling signs[] = {
    { "(", TOKEN_OPEN, 0 }, { ")", TOKEN_CLOSE, 0 }, { "[", TOKEN_OPEN_LIST, 0 },
    { "]", TOKEN_CLOSE_LIST, 0 }, { ",", TOKEN_COMMA, 0 }, { ".", TOKEN_DOT, 0 },
    { "^", TOKEN_CARET, 0 }, { "@", TOKEN_AT, 0 }, { "?", TOKEN_QUESTION, 0 },
    { "=", TOKEN_OPERATOR, OP_EQUAL }, { "+", TOKEN_OPERATOR, OP_ADD },
    { "-", TOKEN_OPERATOR, OP_SUBTRACT }, { "*", TOKEN_OPERATOR, OP_MULTIPLY },
    { "/", TOKEN_OPERATOR, OP_DIVIDE }, { "&", TOKEN_OPERATOR, OP_AND },
    { "%", TOKEN_OPERATOR, OP_OR }, { "!", TOKEN_OPERATOR, OP_XOR },
    { "#", TOKEN_OPERATOR, OP_UNEQUAL }, { "<>", TOKEN_OPERATOR, OP_UNEQUAL },
    { "<", TOKEN_OPERATOR, OP_LESS }, { "<=", TOKEN_OPERATOR, OP_LESS_EQUAL },
    { ">", TOKEN_OPERATOR, OP_GREATER }, { ">=", TOKEN_OPERATOR, OP_GREATER_EQUAL },
};
/* clang-format on */

bool token_classify(struct token *token)
{
    bool word = is_letter(token->text[0]);
    const struct spelling *table = word ? words : signs;
    size_t count = word ? COUNT_OF(words) : COUNT_OF(signs);
    for (size_t i = 0; i < count; i++) {
        if (table[i].text[0] != to_upper(token->text[0]) ||
            !is_word(token->text, token->len, table[i].text))
            continue;
        token->kind = table[i].kind;
        if (token->kind == TOKEN_BASE_TYPE)
            token->type = (enum type)table[i].detail;
        else
            token->op = (enum operation)table[i].detail;
        return true;
    }
    return false;
}

bool is_reserved_word(const char *word, size_t len)
{
    return len > 0 && is_letter(word[0]) &&
           token_classify(&(struct token){ .text = word, .len = len });
}

const char *reserved_word(size_t index)
{
    return index < COUNT_OF(words) ? words[index].text : NULL;
}
