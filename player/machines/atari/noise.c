#include "player/machines/atari/noise.h"

/* Each new bit is the XOR of those `length` and `length - tap` steps before it. */
static const struct generator {
    unsigned length, tap, offset, size;
} generators[] = {
    [NOISE_4] = { 4, 1, 0, 6 },
    [NOISE_5] = { 5, 2, 6, 8 },
    [NOISE_9] = { 9, 5, 14, 68 },
    [NOISE_17] = { 17, 5, 82, 16388 },
};

static void make_table(uint8_t *table, const struct generator *generator)
{
    unsigned length = generator->length, stride = MIN(length - generator->tap, 8);
    uint32_t bits = (1U << length) - 1;
    unsigned count = length;

    for (unsigned i = 0; i < generator->size; i++, bits >>= 8, count -= 8) {
        for (; count < length + 8; count += stride) {
            uint32_t recent = bits >> (count - length);

            bits |= ((recent ^ recent >> generator->tap) & ((1U << stride) - 1)) << count;
        }
        table[i] = (uint8_t)bits;
    }
}

void noise_make(struct noise *noise)
{
    for (size_t i = 0; i < COUNT_OF(generators); i++)
        make_table(&noise->bits[generators[i].offset], &generators[i]);
}

uint8_t noise_byte(const struct noise *noise, enum noise_generator which, uint64_t steps)
{
    const struct generator *generator = &generators[which];
    uint64_t at = steps % ((1U << generator->length) - 1);

    return (uint8_t)(get_le16(&noise->bits[generator->offset + at / 8]) >> at % 8);
}
