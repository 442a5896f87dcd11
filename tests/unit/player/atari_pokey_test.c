#include "tests/unit/support/unit.h"

#include <string.h>

#include "player/machines/atari/hardware/pokey.h"

#define CLOCK_HZ 1789772
#define FRAME_CYCLES 29868
#define START 1000

static struct pokey pokey;

static void start(uint8_t audctl, const uint8_t voices[4])
{
    memset(&pokey, 0, sizeof pokey);
    pokey_power_on(&pokey, CLOCK_HZ);
    pokey_write(&pokey, POKEY_AUDCTL, audctl, 0);
    for (unsigned i = 0; i < 4; i++)
        pokey_write(&pokey, i, voices[i], 0);
    pokey_write(&pokey, POKEY_SKCTL, SKCTL_RUN, START);
    pokey_write(&pokey, POKEY_STIMER, 0, START + 4);
}

static uint8_t read_at(unsigned reg, uint64_t now)
{
    pokey_run(&pokey, now);
    return pokey_read(&pokey, reg, now);
}

/* Counts rises through the middle, over a second. */
static unsigned heard_hertz(bool *audible)
{
    unsigned rises = 0, samples = 0;
    bool high = true;

    for (uint64_t now = START + 4; samples < 2 * SOUND_RATE; now += FRAME_CYCLES) {
        pokey_start_frame(&pokey, true, now);
        *audible = pokey_end_frame(&pokey, now + FRAME_CYCLES);
        for (unsigned i = 0; i < pokey.mixer.sound.count && samples < 2 * SOUND_RATE; i++) {
            int sample = pokey.mixer.sound.samples[i];

            rises += samples++ >= SOUND_RATE && !high && sample > 1000;
            high = sample > 1000 || (high && sample > -1000);
        }
    }
    return rises;
}

static void voices_sound_at_their_pitch(void **state)
{
    static const struct {
        const char *name;
        uint8_t audctl, voices[4];
        unsigned hertz;
    } cases[] = {
        { "64 kHz", 0x00, { 100, 0xAF }, 316 },
        { "15 kHz", 0x01, { 100, 0xAF }, 78 },
        { "1.79 MHz", 0x40, { 200, 0xEF }, 4387 },
        { "joined", 0x10, { 0x2B, 0, 0x01, 0xAF }, 107 },
        { "joined, 1.79 MHz", 0x50, { 0xE1, 0, 0x03, 0xAF }, 895 },
        { "four-bit noise", 0x00, { 30, 0xCF }, 550 },
        { "no volume", 0x00, { 100, 0xA0 }, 0 },
        { "volume alone", 0x00, { 100, 0x1F }, 0 },
        { "ultrasound", 0x40, { 0, 0xAF }, 0 },
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        bool audible = false;

        start(cases[i].audctl, cases[i].voices);
        unsigned hertz = heard_hertz(&audible);
        if (hertz + 1 < cases[i].hertz || hertz > cases[i].hertz + 1 ||
            audible != (cases[i].hertz != 0))
            fail_msg("%s: %u Hz, audible %d", cases[i].name, hertz, audible);
    }
}

static uint64_t time_of_irq(uint8_t irq, uint64_t now)
{
    pokey_write(&pokey, POKEY_IRQEN, 0, now);
    pokey_write(&pokey, POKEY_IRQEN, irq, now);
    while (now < FRAME_CYCLES && (read_at(POKEY_IRQST, now) & irq))
        now++;
    return now;
}

static void timers_interrupt_in_their_cycle(void **state)
{
    static const struct {
        const char *name;
        uint8_t audctl, voices[4], irq;
        unsigned first, period; /* the first counts from STIMER */
    } cases[] = {
        { "1.79 MHz", 0x40, { 16 }, IRQ_TIMER_1, 24, 20 },
        { "joined, lower", 0x50, { 16 }, IRQ_TIMER_1, 24, 23 },
        { "joined, upper", 0x50, { 16 }, IRQ_TIMER_2, 27, 23 },
        { "joined, long", 0x50, { 16, 0, 2 }, IRQ_TIMER_2, 27 + 512, 23 + 512 },
        { "64 kHz", 0x00, { 2 }, IRQ_TIMER_1, 77, 84 },
        { "15 kHz", 0x01, { 0 }, IRQ_TIMER_1, 80, 114 },
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        start(cases[i].audctl, cases[i].voices);

        uint64_t first = time_of_irq(cases[i].irq, START + 8);
        uint64_t second = time_of_irq(cases[i].irq, first);
        if (first != START + 4 + cases[i].first || second != first + cases[i].period)
            fail_msg("%s: at %d and %d", cases[i].name, (int)first, (int)second);

        /* The periods that nobody watches are leapt over, and must keep their phase. */
        if (time_of_irq(cases[i].irq, first + 40 * cases[i].period + 1) !=
            first + 41 * cases[i].period)
            fail_msg("%s: lost its phase", cases[i].name);
    }
}

static void random_follows_the_generators(void **state)
{
    (void)state;
    start(AUDCTL_SHORT_NOISE, (uint8_t[4]){ 0 });
    assert_int_equal(read_at(POKEY_RANDOM, START + 114), 0x95);
    assert_int_equal(read_at(POKEY_RANDOM, START + 114 + 511), 0x95);
    start(0, (uint8_t[4]){ 0 });
    assert_int_equal(read_at(POKEY_RANDOM, START + 114), 0x08);
    for (uint64_t now = START + 131000; now < START + 131200; now++)
        assert_int_equal(read_at(POKEY_RANDOM, now) >> 1, read_at(POKEY_RANDOM, now + 1) & 0x7F);
    pokey_write(&pokey, POKEY_SKCTL, 0, 200000);
    assert_int_equal(read_at(POKEY_RANDOM, 200009), 0xFF);
}

static void a_byte_takes_ten_bits_to_leave(void **state)
{
    (void)state;
    start(0x50, (uint8_t[]){ 40, 0, 0, 0 });
    pokey_write(&pokey, POKEY_SKCTL, 0x63, START + 8);
    pokey_write(&pokey, POKEY_SEROUT, 0x5A, START + 12);

    uint64_t loaded = time_of_irq(IRQ_SEND_READY, START + 16);
    assert_int_equal(time_of_irq(IRQ_SEND_DONE, loaded) - loaded, 10 * 2 * 47);
    assert_int_equal(pokey.serial.sent, 0x5A);
}

static void keys_interrupt_and_show_in_skstat(void **state)
{
    (void)state;
    start(0, (uint8_t[4]){ 0 });
    pokey_write(&pokey, POKEY_IRQEN, IRQ_KEY, 2000);
    pokey_press_key(&pokey, KEY_SHIFT | 0x3F, 2001);
    pokey_hold_keys(&pokey, true, true);
    assert_true(pokey_interrupts(&pokey));
    assert_int_equal(read_at(POKEY_KBCODE, 2002), 0x7F);
    assert_int_equal(read_at(POKEY_SKSTAT, 2002), 0xF3);
    pokey_write(&pokey, POKEY_IRQEN, 0, 2003);
    assert_false(pokey_interrupts(&pokey));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(voices_sound_at_their_pitch),
        cmocka_unit_test(timers_interrupt_in_their_cycle),
        cmocka_unit_test(random_follows_the_generators),
        cmocka_unit_test(a_byte_takes_ten_bits_to_leave),
        cmocka_unit_test(keys_interrupt_and_show_in_skstat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
