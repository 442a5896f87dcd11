#include "player/machines/spectrum/command.h"

#include "common/charset/spectrum.h"
#include "player/machines/spectrum/spectrum.h"

#define END_MARKER 0x80

/* The length of the keyword in any letter case, with or without its space; or 0. */
static size_t match(const uint8_t *text, const char *keyword)
{
    size_t len = 0;
    for (; *keyword != '\0'; keyword++) {
        if (to_upper(text[len]) == *keyword)
            len++;
        else if (*keyword != ' ')
            return 0;
    }
    return is_letter(keyword[-1]) && is_letter(text[len]) ? 0 : len;
}

/* Returns the length of the longest, or 0. */
static size_t find_keyword(const uint8_t *text, uint8_t *token)
{
    size_t longest = 0;
    for (unsigned code = SPECTRUM_FIRST_KEYWORD; code <= UINT8_MAX; code++) {
        size_t len = match(text, spectrum_keyword(code));
        if (len > longest) {
            longest = len;
            *token = code;
        }
    }
    return longest;
}

/* Works in place on a line that ends with ENTER, and returns its new length without that. */
static size_t tokenize(uint8_t *line)
{
    size_t to = 0;
    bool quoted = false, remark = false;
    for (size_t from = 0; line[from] != SPECTRUM_ENTER;) {
        uint8_t code = line[from];
        bool in_name = is_letter(code) && to > 0 && is_letter(line[to - 1]);
        size_t len = quoted || remark || in_name ? 0 : find_keyword(line + from, &code);
        if (len > 0) {
            to -= to > 0 && line[to - 1] == ' ';
            len += line[from + len] == ' ';
        }
        line[to++] = code;
        from += MAX(len, 1U);
        quoted ^= code == '"';
        remark |= code == TOKEN_REM && !quoted;
    }
    return to;
}

void command_tokenize(struct spectrum *zx)
{
    /* The line, ENTER and the marker are the last things in memory, unless a program meddled. */
    uint16_t start = spectrum_word(zx, SYS_E_LINE), end = spectrum_word(zx, SYS_WORKSP);
    if (start < SPECTRUM_ROM_SIZE || end < start + 2 || zx->memory[end - 2] != SPECTRUM_ENTER ||
        spectrum_word(zx, SYS_STKEND) != end)
        return;
    end = start + tokenize(zx->memory + start);
    spectrum_poke_word(zx, SYS_K_CUR, end);
    zx->memory[end++] = SPECTRUM_ENTER;
    zx->memory[end++] = END_MARKER;
    spectrum_poke_word(zx, SYS_WORKSP, end);
    spectrum_poke_word(zx, SYS_STKBOT, end);
    spectrum_poke_word(zx, SYS_STKEND, end);
}
