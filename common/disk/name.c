#include "common/disk/volume.h"

#include <stdio.h>
#include <string.h>

static char *spell_field(char *out, const uint8_t *field, size_t len, size_t at_least)
{
    while (len > at_least && field[len - 1] == ' ')
        len--;
    for (size_t i = 0; i < len; i++) {
        uint8_t byte = field[i];
        bool inner_space = byte == ' ' && i > 0;
        if (inner_space || (byte > ' ' && byte <= '~' && strchr("\"%*./:<>?\\|", byte) == NULL))
            *out++ = (char)byte;
        else
            out += snprintf(out, sizeof "%XX", "%%%02X", byte);
    }
    return out;
}

struct disk_name_text disk_name_spell(const struct disk_name *name)
{
    struct disk_name_text spelled = { { 0 } };
    char *dot = spell_field(spelled.text, name->bytes, DISK_BASE_SIZE, 1);
    if (spell_field(dot + 1, name->bytes + DISK_BASE_SIZE, DISK_NAME_SIZE - DISK_BASE_SIZE, 0) >
        dot + 1)
        *dot = '.';
    return spelled;
}

/* Returns whether all of the text went in. */
static bool make_field(uint8_t *field, size_t size, const char *text, size_t len, bool underscore)
{
    size_t kept = 0;
    for (size_t i = 0; i < len && kept < size; i++) {
        if (is_alnum(text[i]) || (underscore && (text[i] == '_' || text[i] == '@')))
            field[kept++] = (uint8_t)to_upper(text[i]);
    }
    return kept == len;
}

bool disk_name_make(struct disk_name *name, const char *text, size_t len, bool underscore)
{
    size_t base = len;
    for (size_t i = 1; i < len; i++) {
        if (text[i] == '.')
            base = i;
    }
    size_t ending = MIN(base + 1, len);
    memset(name->bytes, ' ', DISK_NAME_SIZE);
    bool whole_base = make_field(name->bytes, DISK_BASE_SIZE, text, base, underscore);
    return make_field(name->bytes + DISK_BASE_SIZE, DISK_NAME_SIZE - DISK_BASE_SIZE, text + ending,
                      len - ending, underscore) &&
           whole_base && base > 0;
}

struct disk_name disk_name_of(const char *text)
{
    struct disk_name name;
    disk_name_make(&name, text, strlen(text), true);
    return name;
}

bool disk_name_is_blank(const struct disk_name *name)
{
    return name->bytes[0] == ' ';
}

bool disk_name_equals(const struct disk_name *a, const struct disk_name *b)
{
    return memcmp(a->bytes, b->bytes, DISK_NAME_SIZE) == 0;
}

/* Only the latest star is ever tried again, so the time is linear in the pattern's length. */
static bool glob(const char *text, const char *pattern, size_t len)
{
    const char *star_text = NULL;
    size_t after_star = 0;
    size_t at = 0;
    while (*text != '\0') {
        if (at < len && pattern[at] == '*') {
            after_star = ++at;
            star_text = text;
        } else if (at < len && (pattern[at] == '?' || to_upper(pattern[at]) == to_upper(*text))) {
            at++;
            text++;
        } else if (star_text != NULL) {
            at = after_star;
            text = ++star_text;
        } else {
            return false;
        }
    }
    while (at < len && pattern[at] == '*')
        at++;
    return at == len;
}

bool disk_name_matches(const struct disk_name *name, const char *pattern, size_t len)
{
    struct disk_name_text spelled = disk_name_spell(name);
    if (glob(spelled.text, pattern, len))
        return true;
    if (strchr(spelled.text, '.') != NULL || memchr(pattern, '.', len) == NULL)
        return false;
    spelled.text[strlen(spelled.text)] = '.';
    return glob(spelled.text, pattern, len);
}
