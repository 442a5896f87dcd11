/*
 * slip basic|action code|strings SEED KIND <LISTING >SLIPPED: makes one scanning slip, at a random
 * place in the code or inside the strings. KIND is the character and what it becomes, as in 0O, or
 * the character alone to lose it. Prints the row and the number of such places on standard error.
 * The status is 1 if there is none.
 */
#include <string.h>

#include "common/host/diag_printer.h"
#include "common/host/file.h"

struct places {
    size_t *items;
    size_t count, capacity;
};

/* The length of a BASIC escape, or of an ACTION! character constant; or 0. */
static size_t quoted_length(const char *text, bool is_basic)
{
    if (text[0] == '\\' && text[1] == '{')
        return strcspn(text, "}\n");
    if (text[0] != (is_basic ? '\\' : '\''))
        return 0;
    return text[1] != '\0' && text[1] != '\n' ? 2 : 1;
}

/* A comment, or a row of BASin's. */
static bool is_aside(const char *text, size_t at)
{
    return (at == 0 || text[at - 1] == '\n') &&
           (text[at] == '#' || strncmp(text + at, "Var ", 4) == 0 ||
            strncmp(text + at, "Check ", 6) == 0 || strncmp(text + at, "Auto ", 5) == 0);
}

static void find_places(const char *text, bool is_basic, bool wants_string, char wanted,
                        struct places *places)
{
    bool in_string = false;
    for (size_t at = 0; text[at] != '\0'; at++) {
        bool is_comment =
            is_basic ? strncmp(text + at, " REM", 4) == 0 || is_aside(text, at) : text[at] == ';';
        size_t quoted = in_string && !is_basic ? 0 : quoted_length(text + at, is_basic);
        if (text[at] == wanted && (wanted == '"' ? !wants_string : in_string == wants_string))
            VEC_PUSH(places, at);
        in_string = text[at] != '\n' && in_string != (text[at] == '"');
        bool is_unchecked =
            is_basic && strncmp(text + at, "\\{UNCHECKED}", strlen("\\{UNCHECKED}")) == 0;
        if (is_unchecked || (quoted == 0 && is_comment && !in_string))
            at += strcspn(text + at, "\n") - 1;
        else if (quoted > 0)
            at += quoted - 1;
    }
}

int main(int argc, char **argv)
{
    struct diag diag = DIAG_PRINTED(.program = "slip", .stream = stderr);
    struct buf text = { 0 };
    struct places places = { 0 };
    if (argc != 5 || !file_read("-", &text, &diag))
        return STATUS_USAGE;
    const char *chars = buf_str(&text);
    find_places(chars, strcmp(argv[1], "basic") == 0, strcmp(argv[2], "strings") == 0, argv[4][0],
                &places);
    bool has_place = places.count > 0;
    if (has_place) {
        uint64_t random = (strtoull(argv[3], NULL, 10) + text.len) * 0x9E3779B97F4A7C15U;
        size_t at = places.items[(random >> 33) % places.count];
        size_t row = 1;
        for (size_t i = 0; i < at; i++)
            row += chars[i] == '\n';
        printf("%.*s%s%s", (int)at, chars, argv[4] + 1, chars + at + 1);
        fprintf(stderr, "%zu %zu\n", row, places.count);
    }
    VEC_FREE(&places);
    buf_free(&text);
    return has_place ? STATUS_OK : STATUS_BAD_INPUT;
}
