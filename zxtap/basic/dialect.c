#include "zxtap/basic/dialect.h"

#include <string.h>

const char *const machine_names[] = { "48k", "128k", "ts2068", NULL };

static const struct {
    const char *spelling;
    enum machine machine;
    uint8_t code;
    uint16_t roles;
} extras[] = {
    { "SPECTRUM", MACHINE_128K, TOKEN_SPECTRUM, ROLE_STATEMENT },
    { "PLAY", MACHINE_128K, TOKEN_PLAY, ROLE_STATEMENT },
    { "DELETE", MACHINE_TS2068, TOKEN_DELETE, ROLE_STATEMENT },
    { "ON ERR", MACHINE_TS2068, TOKEN_ON_ERR, ROLE_STATEMENT },
    { "STICK", MACHINE_TS2068, TOKEN_STICK, ROLE_OPERAND },
    { "SOUND", MACHINE_TS2068, TOKEN_SOUND, ROLE_STATEMENT },
    { "FREE", MACHINE_TS2068, TOKEN_FREE, ROLE_OPERAND },
    { "RESET", MACHINE_TS2068, TOKEN_RESET, ROLE_STATEMENT },
};

static uint16_t roles_of(unsigned code)
{
    switch (code) {
    case TOKEN_AT:
    case TOKEN_TAB:
        return ROLE_POSITION;
    case TOKEN_OR:
    case TOKEN_AND:
        return ROLE_LOGIC;
    case TOKEN_THEN:
        return ROLE_THEN;
    case TOKEN_TO:
        return ROLE_TO;
    case TOKEN_STEP:
        return ROLE_STEP;
    case TOKEN_LINE:
        return ROLE_LINE | ROLE_FILE;
    case TOKEN_SCREEN:
    case TOKEN_CODE:
        return ROLE_OPERAND | ROLE_FILE;
    case TOKEN_DATA:
        return ROLE_STATEMENT | ROLE_FILE;
    default:
        if (code >= TOKEN_INK && code <= TOKEN_OVER)
            return ROLE_STATEMENT | ROLE_COLOUR;
        if (code <= TOKEN_BIN)
            return ROLE_OPERAND;
        return code >= TOKEN_DEF_FN ? ROLE_STATEMENT : 0;
    }
}

static void add_keyword(struct dialect *dialect, const char *spelling, unsigned code,
                        uint16_t roles)
{
    struct keyword *keyword = &dialect->keywords[dialect->count++];
    *keyword = (struct keyword){ spelling, (uint8_t)code, roles, NULL };
    if (dialect->by_code[code] == NULL)
        dialect->by_code[code] = keyword;
    if (!is_letter(spelling[0]))
        return;
    dialect->roles_by_letter[spelling[0] - 'A'] |= roles;
    const struct keyword **link = &dialect->by_letter[spelling[0] - 'A'];
    while (*link != NULL && strlen((*link)->spelling) >= strlen(spelling))
        link = &dialect->keywords[*link - dialect->keywords].next;
    keyword->next = *link;
    *link = keyword;
}

void dialect_init(struct dialect *dialect, enum machine machine)
{
    *dialect = (struct dialect){ .machine = machine };
    for (unsigned code = SPECTRUM_FIRST_KEYWORD; code <= UINT8_MAX; code++)
        add_keyword(dialect, spectrum_keyword((uint8_t)code), code, roles_of(code));
    add_keyword(dialect, "RANDOMISE", TOKEN_RANDOMIZE, ROLE_STATEMENT);
    for (size_t i = 0; i < COUNT_OF(extras); i++) {
        if (extras[i].machine == machine)
            add_keyword(dialect, extras[i].spelling, extras[i].code, extras[i].roles);
    }
}

/* A space in the spelling, as in GO TO, matches any number of spaces. */
static size_t spelled_length(const char *spelling, const cell *cells)
{
    size_t len = 1;
    for (spelling++; *spelling != '\0'; spelling++) {
        if (*spelling == ' ') {
            while (cell_is_gap(cells[len]))
                len++;
        } else if (to_upper(cells[len++]) != *spelling) {
            return 0;
        }
    }
    return len;
}

struct match dialect_match(const struct dialect *dialect, const cell *cells, unsigned roles)
{
    if (!is_letter(cells[0])) {
        const struct keyword *keyword =
            cell_has_code(cells[0]) ? dialect->by_code[cell_code(cells[0])] : NULL;
        if (keyword != NULL && (keyword->roles & roles) != 0)
            return (struct match){ keyword, 1 };
        return (struct match){ 0 };
    }
    int letter = to_upper(cells[0]) - 'A';
    if ((dialect->roles_by_letter[letter] & roles) == 0 || !is_letter(cells[1]))
        return (struct match){ 0 };
    int second = to_upper(cells[1]);
    for (const struct keyword *k = dialect->by_letter[letter]; k != NULL; k = k->next) {
        if (k->spelling[1] != second || (k->roles & roles) == 0)
            continue;
        size_t len = spelled_length(k->spelling, cells);
        if (len > 0)
            return (struct match){ k, len };
    }
    return (struct match){ 0 };
}

bool keyword_has_space_before(const struct keyword *keyword)
{
    return (keyword->roles & ~(ROLE_OPERAND | ROLE_POSITION)) != 0 &&
           (keyword->roles & ROLE_OPERAND) == 0;
}

bool keyword_has_space_after(const struct keyword *keyword)
{
    switch (keyword->code) {
    case TOKEN_RND:
    case TOKEN_INKEY:
    case TOKEN_PI:
    case TOKEN_FREE:
    case TOKEN_OPEN:
    case TOKEN_CLOSE:
        return false;
    default:
        return keyword->roles != 0;
    }
}
