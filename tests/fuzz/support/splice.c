/*
 * Mutation for text. A changed byte nearly always breaks a program's syntax, so that the fuzzer
 * would seldom get past a parser. Half of all mutations instead move a word, a phrase or rows.
 */
#include <string.h>

#include "common/base/util.h"

/* libFuzzer's names. */
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other,
                                 size_t other_size, uint8_t *out, size_t room, unsigned seed);

enum kind {
    KIND_NAME,
    KIND_NUMBER,
    KIND_SIGN,
    KIND_BLANK,
};

struct stretch {
    size_t start, end;
};

/* A number below `count`. */
static size_t pick(uint64_t *random, size_t count)
{
    *random = *random * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(*random >> 33) % count;
}

static enum kind kind_of(uint8_t c)
{
    if (is_letter(c) || c >= 0x80)
        return KIND_NAME;
    if (is_digit(c))
        return KIND_NUMBER;
    return c <= ' ' ? KIND_BLANK : KIND_SIGN;
}

static bool starts_word(struct bytes text, size_t at)
{
    enum kind kind = kind_of(text.data[at]);
    return kind == KIND_SIGN || kind != kind_of(text.data[at - 1]);
}

static bool starts_row(struct bytes text, size_t at)
{
    return text.data[at - 1] == '\n';
}

/* Up to `most` words or rows, from a random one. */
static struct stretch pick_stretch(uint64_t *random, struct bytes text,
                                   bool (*starts)(struct bytes, size_t), size_t least, size_t most)
{
    struct stretch stretch = { .start = pick(random, text.len) };
    while (stretch.start > 0 && !starts(text, stretch.start))
        stretch.start--;
    stretch.end = stretch.start;
    for (size_t left = least + pick(random, most - least + 1); left > 0; left--) {
        stretch.end = MIN(stretch.end + 1, text.len);
        while (stretch.end < text.len && !starts(text, stretch.end))
            stretch.end++;
    }
    return stretch;
}

static struct bytes part_of(struct bytes text, struct stretch stretch)
{
    return (struct bytes){ text.data + stretch.start, stretch.end - stretch.start };
}

/* A word that could stand where one of this kind does. */
static struct bytes pick_like(uint64_t *random, struct bytes donor, enum kind kind)
{
    static const char *const limits[] = { "0",   "1",    "2",     "8",     "127",   "128",  "255",
                                          "256", "9999", "16384", "32767", "32768", "65535" };
    if (kind == KIND_NUMBER && pick(random, 2) == 0) {
        const char *limit = limits[pick(random, COUNT_OF(limits))];
        return string_bytes(limit);
    }
    struct bytes word;
    unsigned tries = 16;
    do
        word = part_of(donor, pick_stretch(random, donor, starts_word, 1, 1));
    while (kind_of(word.data[0]) != kind && --tries > 0);
    return word;
}

/* Defining this gives libFuzzer's own mutations, together, the same odds as the one below. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    (void)seed;
    return LLVMFuzzerMutate(data, size, room);
}

/* Returning 0 makes libFuzzer draw again. */
size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other,
                                 size_t other_size, uint8_t *out, size_t room, unsigned seed)
{
    if (size == 0 || other_size == 0 || memchr(data, '\0', size) != NULL)
        return 0;
    uint64_t random = seed;
    struct bytes text = { data, size };
    /* Names from the same text are declared there. */
    struct bytes donor = pick(&random, 2) == 0 ? text : (struct bytes){ other, other_size };

    struct stretch old;
    struct bytes new;
    size_t way = pick(&random, 3);
    if (way == 0) {
        old = pick_stretch(&random, text, starts_word, 1, 1);
        new = pick_like(&random, donor, kind_of(data[old.start]));
    } else {
        bool (*starts)(struct bytes, size_t) = way == 1 ? starts_word : starts_row;
        size_t most = way == 1 ? 6 : 2;
        old = pick_stretch(&random, text, starts, 0, most);
        new = part_of(donor, pick_stretch(&random, donor, starts, 0, most));
    }

    size_t rest = size - old.end;
    if (old.start + new.len + rest > room)
        return 0;
    memcpy(out, data, old.start);
    memcpy(out + old.start, new.data, new.len);
    memcpy(out + old.start + new.len, data + old.end, rest);
    return old.start + new.len + rest;
}
