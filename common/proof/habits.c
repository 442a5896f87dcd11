#include "common/proof/habits.h"

#include "common/base/memory.h"

#define SLOTS_PER_BYTE 32
#define MOST_SLOTS (1U << 22)
#define COMMON 3

/* FNV-1a, with all digits alike. */
#define HASH_START 2166136261U

static uint32_t hash_step(uint32_t hash, char c)
{
    return (hash ^ (uint8_t)(is_digit(c) ? '0' : c)) * 16777619U;
}

static uint8_t *count_of(const struct habits *habits, uint32_t hash)
{
    return &habits->counts[(hash ^ hash >> 15) & habits->mask];
}

void habits_learn(struct habits *habits, const char *text, size_t len)
{
    size_t slots = 1;
    while (slots < MOST_SLOTS && slots < len * SLOTS_PER_BYTE)
        slots *= 2;
    *habits = (struct habits){ memory_alloc(slots), slots - 1 };
    for (size_t start = 0; start < MIN(len, MOST_SLOTS / SLOTS_PER_BYTE); start++) {
        uint32_t hash = hash_step(HASH_START, text[start]);
        for (size_t i = start + 1; i < MIN(len, start + HABIT_LENGTH); i++) {
            hash = hash_step(hash, text[i]);
            uint8_t *count = count_of(habits, hash);
            *count += *count < COMMON;
        }
    }
}

int habits_score(const struct habits *habits, const char *text, size_t len, size_t at)
{
    int score = 0;
    for (size_t start = at - MIN(at, HABIT_LENGTH - 1); start <= at; start++) {
        uint32_t hash = hash_step(HASH_START, text[start]);
        for (size_t i = start + 1; i < MIN(len, start + HABIT_LENGTH); i++) {
            hash = hash_step(hash, text[i]);
            uint8_t count = *count_of(habits, hash);
            score += i < at ? 0 : (count > 0) + (count == COMMON);
        }
    }
    return score;
}

void habits_free(struct habits *habits)
{
    free(habits->counts);
    *habits = (struct habits){ 0 };
}
