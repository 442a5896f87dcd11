#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "tests/unit/player/atari_os/rig.h"

enum {
    FR0 = 0xD4,
    CIX = 0xF2,
    INBUFF = 0xF3,
    FLOAT_SIZE = 6
};

enum entry {
    AFP = 0xD800,
    FASC = 0xD8E6,
    IFP = 0xD9AA,
    FPI = 0xD9D2,
    FSUB = 0xDA60,
    FADD = 0xDA66,
    FMUL = 0xDADB,
    FDIV = 0xDB28,
    PLYEVL = 0xDD40,
    FLD0R = 0xDD89,
    FLD1R = 0xDD98,
    FST0R = 0xDDA7,
    FMOVE = 0xDDB6,
    EXP = 0xDDC0,
    EXP10 = 0xDDCC,
    RATIO = 0xDE95,
    LOG = 0xDECD,
    LOG10 = 0xDED1,
    ARCTANGENT_TERMS = 0xDFAE,
};

static bool call_with(struct machine *machine, enum entry entry, unsigned address, unsigned a)
{
    return !os_call(machine, entry, (struct registers){ .a = a, .x = address, .y = address >> 8 })
                .carry;
}

static bool call(struct machine *machine, enum entry entry)
{
    return call_with(machine, entry, 0, 0);
}

static bool parse(struct machine *machine, const char *text)
{
    os_poke_text(machine, BUFFER, text);
    os_poke(machine, BUFFER + strlen(text), EOL);
    os_poke_word(machine, INBUFF, BUFFER);
    os_poke(machine, CIX, 0);
    return call(machine, AFP);
}

static const char *print(struct machine *machine)
{
    static char text[20];
    size_t len = 0;
    unsigned code = 0;

    call(machine, FASC);
    while (code < 0x80 && len < sizeof text - 1) {
        code = os_peek(machine, machine_peek_word(machine, INBUFF) + len);
        text[len++] = (char)(code & 0x7F);
    }
    text[len] = '\0';
    return text;
}

static uint64_t stored(const struct machine *machine)
{
    uint64_t bytes = 0;

    for (unsigned i = 0; i < FLOAT_SIZE; i++)
        bytes = bytes << 8 | os_peek(machine, FR0 + i);
    return bytes;
}

static void text_becomes_numbers_and_back(void **state)
{
    static const struct {
        const char *text;
        uint64_t bytes;
        unsigned taken;
        const char *printed;
    } cases[] = {
        { "0", 0, 1, "0" },
        { "0.00", 0, 4, "0" },
        { "-0", 0x800000000000, 2, "-0E-<8" },
        { "1", 0x400100000000, 1, "1" },
        { " +.5X", 0x3F5000000000, 4, "0.5" },
        { "-123.456", 0xC10123456000, 8, "-123.456" },
        { "100.", 0x410100000000, 4, "100" },
        { "1.2.3", 0x400120000000, 3, "1.2" },
        { "0.01", 0x3F0100000000, 4, "0.01" },
        { "0.001", 0x3E1000000000, 5, "1.0E-03" },
        { "-1.25E-4", 0xBE0125000000, 8, "-1.25E-04" },
        { "9999999999", 0x449999999990, 10, "9999999990" },
        { "1E10", 0x450100000000, 4, "1E+10" },
        { "12345678987654", 0x461234567890, 14, "1.23456789E+13" },
        { "1E-98", 0x0F0100000000, 5, "1E-98" },
        { "1E-99", 0, 5, "0" },
        { "2E+", 0x400200000000, 1, "2" },
        { "2E0", 0x400200000000, 1, "2" },
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        if (!parse(*state, cases[i].text) || stored(*state) != cases[i].bytes ||
            os_peek(*state, CIX) != cases[i].taken)
            fail_msg("'%s' gave %012llX after %u characters", cases[i].text,
                     (unsigned long long)stored(*state), os_peek(*state, CIX));
        assert_string_equal(print(*state), cases[i].printed);
    }
}

static void text_that_is_no_number_is_refused(void **state)
{
    static const char *const cases[] = { "", "X", ".", "-", "+-1", "E5", "1E98", "999E99" };

    for (size_t i = 0; i < COUNT_OF(cases); i++)
        if (parse(*state, cases[i]))
            fail_msg("'%s' was taken", cases[i]);
}

static void arithmetic_cuts_its_results(void **state)
{
    static const struct {
        const char *left;
        enum entry entry;
        const char *right, *result;
    } cases[] = {
        { "1", FADD, "2", "3" },
        { "99.9999999", FADD, "0.0000001", "100" },
        { "1", FADD, "1E-10", "1" },
        { "-5", FADD, "3.5", "-1.5" },
        { "0", FADD, "-7", "-7" },
        { "9E97", FADD, "1E97", "error" },
        { "2.5", FSUB, "2.5", "0" },
        { "100", FSUB, "99.999999", "1E-06" },
        { "1", FSUB, "1000", "-999" },
        { "3", FSUB, "0", "3" },
        { "-12.5", FMUL, "-8", "100" },
        { "999999999", FMUL, "999999999", "9.99999998E+17" },
        { "1.00000001", FMUL, "-1.00000001", "-1.00000002" },
        { "0", FMUL, "-1E50", "0" },
        { "1E-60", FMUL, "1E-60", "0" },
        { "1E60", FMUL, "1E60", "error" },
        { "2", FDIV, "3", "0.6666666666" },
        { "99", FDIV, "-1.1", "-90" },
        { "1", FDIV, "99", "0.0101010101" },
        { "0", FDIV, "5", "0" },
        { "1E-60", FDIV, "1E60", "0" },
        { "1E60", FDIV, "1E-60", "error" },
        { "1", FDIV, "0", "error" },
        { "2", EXP10, "0", "99.99999998" },
        { "-100", EXP10, "0", "0" },
        { "-200", EXP10, "0", "error" },
        { "99", EXP10, "0", "error" },
        { "1", LOG10, "0", "2E-10" },
        { "1000", LOG10, "0", "3" },
        { "0", LOG, "0", "error" },
        { "-1", LOG10, "0", "error" },
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        parse(*state, cases[i].right);
        call(*state, FMOVE);
        parse(*state, cases[i].left);

        const char *result = call(*state, cases[i].entry) ? print(*state) : "error";
        if (strcmp(result, cases[i].result) != 0)
            fail_msg("$%04X of %s and %s is %s", cases[i].entry, cases[i].left, cases[i].right,
                     result);
    }
}

static void words_are_rounded_to_the_nearest(void **state)
{
    static const struct {
        const char *text;
        long word;
    } cases[] = {
        { "0", 0 },       { "1E-9", 0 },    { "0.49", 0 },        { "0.5", 1 },     { "2.5", 3 },
        { "255.5", 256 }, { "9999", 9999 }, { "65535.4", 65535 }, { "65535.5", 0 }, { "65536", -1 },
        { "700000", -1 }, { "1E9", -1 },    { "-1", -1 },         { "0.005", 1 },
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        parse(*state, cases[i].text);

        long word = call(*state, FPI) ? machine_peek_word(*state, FR0) : -1;
        if (word != cases[i].word)
            fail_msg("%s gave %ld", cases[i].text, word);
        if (word >= 0) {
            call(*state, IFP);
            assert_int_equal(strtol(print(*state), NULL, 10), word);
        }
    }
}

static double power_of_ten(double x)
{
    return pow(10, x);
}

static void assert_near(struct machine *machine, double x, double wanted)
{
    if (fabs(strtod(print(machine), NULL) / wanted - 1) > 3e-6)
        fail_msg("at %g: %s, not %.10g", x, print(machine), wanted);
}

static double load(struct machine *machine, double x)
{
    char text[32];

    snprintf(text, sizeof text, "%.6G", x);
    assert_true(parse(machine, text));
    return strtod(text, NULL);
}

static void functions_keep_five_digits(void **state)
{
    static const struct {
        enum entry entry;
        double (*function)(double);
        double first, factor;
    } cases[] = {
        { EXP, exp, 0.003, 1.5 },
        { EXP, exp, -0.003, 1.5 },
        { EXP10, power_of_ten, 0.004, 1.5 },
        { LOG, log, 0.011, 1.5 },
        { LOG10, log10, 3E-60, 77777 },
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        for (int step = 0; step < 25; step++) {
            double x = load(*state, cases[i].first * pow(cases[i].factor, step));

            assert_true(call(*state, cases[i].entry));
            assert_near(*state, x, cases[i].function(x));
        }
    }
}

/* As BASIC does it: atan(x) is pi/4 + z*P(z*z), with z = (x-1)/(x+1). */
static void inner_entries_make_an_arctangent(void **state)
{
    enum {
        TERMS = 11,
        NEARLY_ONE = ARCTANGENT_TERMS + (TERMS - 1) * FLOAT_SIZE,
        Z = 0x5000
    };

    for (int step = 0; step < 12; step++) {
        double x = load(*state, 0.05 * pow(2.1, step));

        call_with(*state, RATIO, NEARLY_ONE, 0);
        call_with(*state, FST0R, Z, 0);
        call(*state, FMOVE);
        call(*state, FMUL);
        call_with(*state, PLYEVL, ARCTANGENT_TERMS, TERMS);
        call(*state, FMOVE);
        call_with(*state, FLD0R, Z, 0);
        call(*state, FMUL);
        call_with(*state, FLD1R, NEARLY_ONE + FLOAT_SIZE, 0);
        call(*state, FADD);
        assert_near(*state, x, atan(x));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        os_test(text_becomes_numbers_and_back), os_test(text_that_is_no_number_is_refused),
        os_test(arithmetic_cuts_its_results),   os_test(words_are_rounded_to_the_nearest),
        os_test(functions_keep_five_digits),    os_test(inner_entries_make_an_arctangent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
