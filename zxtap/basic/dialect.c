/* The keywords of the 48K, the 128K and the Timex 2068, indexed by their first two letters. */
#include <string.h>

#include "zxtap/basic/tokenizer.h"
#include "zxtap/zxtap.h"

const char *const zxtap_machines[] = { "48k", "128k", "ts2068", NULL };

static const struct {
    enum zxtap_machine machine;
    uint8_t code;
    uint16_t roles;
} extras[] = {
    { MACHINE_128K, TOKEN_SPECTRUM, ROLE_STATEMENT },
    { MACHINE_128K, TOKEN_PLAY, ROLE_STATEMENT },
    { MACHINE_TS2068, TOKEN_DELETE, ROLE_STATEMENT },
    { MACHINE_TS2068, TOKEN_ON_ERR, ROLE_STATEMENT },
    { MACHINE_TS2068, TOKEN_STICK, ROLE_OPERAND },
    { MACHINE_TS2068, TOKEN_SOUND, ROLE_STATEMENT },
    { MACHINE_TS2068, TOKEN_FREE, ROLE_OPERAND },
    { MACHINE_TS2068, TOKEN_RESET, ROLE_STATEMENT },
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

static bool has_space_after(unsigned code, uint16_t roles)
{
    return roles != 0 && code != TOKEN_RND && code != TOKEN_INKEY && code != TOKEN_PI &&
           code != TOKEN_FREE && code != TOKEN_OPEN && code != TOKEN_CLOSE;
}

static void add_keyword(struct spectrum_dialect *dialect, const char *spelling, unsigned code,
                        uint16_t roles)
{
    struct keyword_entry *keyword = &dialect->keywords[dialect->count++];
    *keyword =
        (struct keyword_entry){ spelling, (uint8_t)code, has_space_after(code, roles), roles, 0 };
    if (dialect->by_code[code] == NULL)
        dialect->by_code[code] = keyword;
    if (!is_letter(spelling[0]))
        return;
    struct keyword_start *opening = &dialect->openings[opening_index(spelling[0], spelling[1])];
    opening->roles |= roles;
    uint8_t *link = &opening->first;
    while (*link != 0 && strlen(dialect->keywords[*link - 1].spelling) >= strlen(spelling))
        link = &dialect->keywords[*link - 1].next;
    keyword->next = *link;
    *link = (uint8_t)dialect->count;
}

void zxtap_init_dialect(struct spectrum_dialect *dialect, enum zxtap_machine machine)
{
    *dialect = (struct spectrum_dialect){ .machine = machine };
    for (unsigned code = SPECTRUM_FIRST_KEYWORD; code <= UINT8_MAX; code++)
        add_keyword(dialect, spectrum_keyword((uint8_t)code), code, roles_of(code));
    add_keyword(dialect, "RANDOMISE", TOKEN_RANDOMIZE, ROLE_STATEMENT);
    for (size_t i = 0; i < COUNT_OF(extras); i++) {
        if (extras[i].machine == machine)
            add_keyword(dialect, spectrum_added_keyword(extras[i].code), extras[i].code,
                        extras[i].roles);
    }
}

/* The first two letters are known to match. The space in GO TO matches any number of spaces. */
static size_t spelled_length(const char *spelling, const cell *cells)
{
    size_t len = 2;
    for (spelling += len; *spelling != '\0'; spelling++) {
        if (*spelling == ' ') {
            while (cell_is_gap(cells[len]))
                len++;
        } else if (to_upper(cells[len++]) != *spelling) {
            return 0;
        }
    }
    return len;
}

struct keyword_match zxtap_match_letters(const struct spectrum_dialect *dialect, const cell *cells,
                                         unsigned roles)
{
    if (!is_letter(cells[1]))
        return (struct keyword_match){ 0 };
    size_t index = dialect->openings[opening_index(cells[0], cells[1])].first;
    for (; index != 0; index = dialect->keywords[index - 1].next) {
        const struct keyword_entry *keyword = &dialect->keywords[index - 1];
        size_t len = (keyword->roles & roles) != 0 ? spelled_length(keyword->spelling, cells) : 0;
        if (len > 0)
            return (struct keyword_match){ keyword, len };
    }
    return (struct keyword_match){ 0 };
}
