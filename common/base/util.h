/*
 * common/base holds what any program needs, and knows nothing of machines, languages or the host:
 *
 *     util.h     byte order, character classes, and words and numbers in text
 *     memory.h   allocation, growable arrays, arenas and byte buffers
 *     diag.h     source files, places in them, and errors and warnings about those places
 *     utf8.h     reading and writing UTF-8, and escaping it for terminals and markup
 *     json.h     the JSON writer
 *     path.h     file names, as text
 */
#ifndef COMMON_BASE_UTIL_H
#define COMMON_BASE_UTIL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

#ifdef __GNUC__
#define PRINTF_LIKE(string, first) __attribute__((format(printf, string, first)))
#else
#define PRINTF_LIKE(string, first)
#endif

#if defined(__SANITIZE_ADDRESS__)
#define UNDER_ASAN
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define UNDER_ASAN
#endif
#endif

/* The most bytes in a file, packed or not: twice the largest disk that the machines can address. */
#define FILE_SIZE_LIMIT (64U << 20)

/* Bytes that someone else owns. */
struct bytes {
    const uint8_t *data;
    size_t len;
};

static inline struct bytes string_bytes(const char *text)
{
    return (struct bytes){ (const uint8_t *)text, strlen(text) };
}

/* An empty run may have no address, which memcmp() does not allow. */
static inline bool bytes_equal(struct bytes a, struct bytes b)
{
    return a.len == b.len && (a.len == 0 || memcmp(a.data, b.data, a.len) == 0);
}

static inline uint16_t get_le16(const uint8_t *p)
{
    return (uint16_t)(p[0] | p[1] << 8);
}

static inline uint32_t get_le32(const uint8_t *p)
{
    return get_le16(p) | (uint32_t)get_le16(p + 2) << 16;
}

static inline uint16_t get_be16(const uint8_t *p)
{
    return (uint16_t)(p[0] << 8 | p[1]);
}

static inline void put_le16(uint8_t *p, unsigned value)
{
    p[0] = (uint8_t)value;
    p[1] = (uint8_t)(value >> 8);
}

static inline void put_le32(uint8_t *p, uint32_t value)
{
    put_le16(p, value & 0xFFFF);
    put_le16(p + 2, value >> 16);
}

/* Unlike <ctype.h>, these take any char or code point and ignore the locale. */
static inline bool is_digit(int c)
{
    return c >= '0' && c <= '9';
}

static inline bool is_capital(int c)
{
    return c >= 'A' && c <= 'Z';
}

static inline bool is_letter(int c)
{
    return (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z');
}

static inline bool is_alnum(int c)
{
    return is_letter(c) || is_digit(c);
}

static inline bool is_word_character(int c)
{
    return is_alnum(c) || c == '_';
}

static inline bool is_blank(int c)
{
    return c == ' ' || c == '\t';
}

static inline int to_upper(int c)
{
    return c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c;
}

/* The value of a hexadecimal digit, or -1. */
static inline int hex_value(int c)
{
    if (is_digit(c))
        return c - '0';
    c = to_upper(c);
    return c >= 'A' && c <= 'F' ? c - 'A' + 10 : -1;
}

/* The byte that two hexadecimal digits spell, or -1. It reads no further than a wrong one. */
static inline int hex_pair(const char *text)
{
    int high = hex_value(text[0]);
    int low = high >= 0 ? hex_value(text[1]) : -1;
    return low >= 0 ? high * 16 + low : -1;
}

/* Whether the `len` characters at `text` are `word`, in any letter case. */
bool is_word(const char *text, size_t len, const char *word);

/* Whether they start with `prefix`, in any letter case. For a C string, `len` may be SIZE_MAX. */
bool has_prefix(const char *text, size_t len, const char *prefix);

/* The index of a word in a list that ends with NULL, in any letter case; or -1. */
int choice_find(const char *const *choices, const char *word, size_t len);

/* A whole number as people write one: 16396, $400C or 0x400C. It has no sign, and fits 31 bits. */
bool parse_number(const char *text, size_t len, long *value);

/* The edits (insert, delete, change, swap) between two words, ignoring case; for "did you mean". */
size_t edit_distance(const char *a, size_t a_len, const char *b, size_t b_len);

#endif
