/* The Fuse emulator's test vectors: registers, memory, and the time and address of every cycle. */
#include <stdlib.h>
#include <string.h>

#include "tests/unit/player/z80_rig.h"
#include "tests/unit/support/unit.h"

#define FUSE_CASES 1356

struct word {
    char text[32];
};

static struct word peek_word(const char *cursor)
{
    struct word word = { "" };
    cursor += strspn(cursor, " \r\n");
    memcpy(word.text, cursor, MIN(strcspn(cursor, " \r\n"), sizeof word.text - 1));
    return word;
}

static struct word next_word(const char **cursor)
{
    struct word word = peek_word(*cursor);
    *cursor += strspn(*cursor, " \r\n") + strlen(word.text);
    return word;
}

static long next_number(const char **cursor, int base)
{
    return strtol(next_word(cursor).text, NULL, base);
}

/* Returns the time. */
static uint32_t read_registers(const char **cursor, struct z80 *cpu)
{
    uint16_t af;
    uint16_t *const pairs[] = { &af,          &cpu->bc,     &cpu->de,     &cpu->hl, &cpu->af_alt,
                                &cpu->bc_alt, &cpu->de_alt, &cpu->hl_alt, &cpu->ix, &cpu->iy,
                                &cpu->sp,     &cpu->pc,     &cpu->wz };
    *cpu = (struct z80){ 0 };
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        *pairs[i] = next_number(cursor, 16);
    cpu->a = af >> 8;
    cpu->f = af & 0xFF;
    cpu->i = next_number(cursor, 16);
    cpu->r = next_number(cursor, 16);
    cpu->iff1 = next_number(cursor, 10);
    cpu->iff2 = next_number(cursor, 10);
    cpu->interrupt_mode = next_number(cursor, 10);
    cpu->halted = next_number(cursor, 10);
    cpu->pc += cpu->halted; /* Fuse keeps PC on the HALT */
    return next_number(cursor, 10);
}

static void read_memory_run(const char **cursor, uint8_t *memory)
{
    uint16_t address = next_number(cursor, 16);
    for (long byte; (byte = next_number(cursor, 16)) >= 0;)
        memory[address++] = byte;
}

/* Fuse stamps a memory access at its end, and a port access after its first T-state. */
static void spell_cycles(const struct z80_rig *rig, struct buf *text)
{
    static const struct {
        const char *name;
        unsigned lag;
    } kinds[] = {
        [CYCLE_WAIT] = { "MC", 0 }, [CYCLE_IDLE] = { "MC", 0 },  [CYCLE_FETCH] = { "MR", 4 },
        [CYCLE_READ] = { "MR", 3 }, [CYCLE_WRITE] = { "MW", 3 }, [CYCLE_IN] = { "PR", 1 },
        [CYCLE_OUT] = { "PW", 1 },
    };
    uint8_t opcode = 0;
    bool after_fetch = false;
    for (size_t i = 0; i < rig->cycle_count; i++) {
        const struct z80_cycle *cycle = &rig->cycles[i];
        if (cycle->kind == CYCLE_FETCH)
            opcode = cycle->data;
        if (cycle->kind != CYCLE_IDLE)
            after_fetch = cycle->kind == CYCLE_FETCH;
        /* Fuse shows R after its increment; the chip has it on the bus before. */
        uint16_t address = cycle->address;
        if (cycle->kind == CYCLE_IDLE && after_fetch)
            address = (address & ~0x7F) | ((address + 1) & 0x7F);
        /* Fuse saves itself the read of an offset when the jump is not taken. */
        bool is_relative = opcode == 0x10 || (opcode & 0xE7) == 0x20;
        bool falls_through = i + 1 == rig->cycle_count || cycle[1].address != cycle->address;
        bool is_prefixed = rig->cycles[1].data == 0xCB;
        if (cycle->kind == CYCLE_READ && is_relative && falls_through && !is_prefixed)
            continue;
        buf_printf(text, "%u %s %04x ", cycle->time + kinds[cycle->kind].lag,
                   kinds[cycle->kind].name, address);
        if (cycle->kind != CYCLE_WAIT && cycle->kind != CYCLE_IDLE)
            buf_printf(text, "%02x ", cycle->data);
    }
}

/* Port contention is left out: that is the ULA's business. */
static void read_cycles(const char **cursor, struct buf *text)
{
    for (;;) {
        const char *after = *cursor;
        struct word time = next_word(&after), kind = next_word(&after);
        if (kind.text[0] != 'M' && kind.text[0] != 'P')
            return;
        struct word address = next_word(&after);
        if (strcmp(kind.text, "PC") != 0)
            buf_printf(text, "%s %s %s ", time.text, kind.text, address.text);
        if (kind.text[1] != 'C')
            buf_printf(text, "%s ", next_word(&after).text);
        *cursor = after;
    }
}

static void spell_registers(const struct z80 *cpu, struct buf *text)
{
    buf_printf(text, "%s T %u", z80_rig_spell(cpu).text, cpu->clock);
}

/*
 * The vectors predate the discovery that a block instruction changes flags, and for ports WZ too,
 * as it goes back to repeat. z80_test.c checks those values.
 */
static void excuse_repeat(const struct z80_rig *rig, uint16_t start, struct z80 *expected)
{
    uint8_t opcode = rig->memory[(uint16_t)(start + 1)];
    if (rig->memory[start] != 0xED || (opcode & 0xF4) != 0xB0 || expected->pc != start)
        return;
    bool uses_port = opcode & 2;
    uint8_t excused = Z80_Y | Z80_X | (uses_port ? Z80_H | Z80_PV : 0);
    expected->f = (expected->f & ~excused) | (rig->cpu.f & excused);
    if (uses_port)
        expected->wz = start + 1;
}

static bool run_case(const char **input, const char **output)
{
    static struct z80_rig rig;
    static uint8_t memory[0x10000];
    struct word name = next_word(input);
    assert_string_equal(name.text, next_word(output).text);

    rig = (struct z80_rig){ .port_value = -1, .trap = -1 };
    for (size_t i = 0; i < sizeof rig.memory; i += 4)
        memcpy(rig.memory + i, (uint8_t[]){ 0xDE, 0xAD, 0xBE, 0xEF }, 4);
    uint32_t until = read_registers(input, &rig.cpu);
    uint16_t start = rig.cpu.pc;
    while (strcmp(peek_word(*input).text, "-1") != 0)
        read_memory_run(input, rig.memory);
    next_word(input);
    memcpy(memory, rig.memory, sizeof memory);
    z80_rig_run(&rig, until);

    struct buf wanted = { 0 }, got = { 0 };
    struct z80 expected;
    read_cycles(output, &wanted);
    uint32_t end = read_registers(output, &expected);
    expected.clock = end;
    while (strncmp(*output, "\n\n", 2) != 0 && peek_word(*output).text[0] != '\0')
        read_memory_run(output, memory);
    excuse_repeat(&rig, start, &expected);
    spell_registers(&expected, &wanted);
    spell_cycles(&rig, &got);
    spell_registers(&rig.cpu, &got);

    bool same = strcmp(buf_str(&wanted), buf_str(&got)) == 0 &&
                memcmp(memory, rig.memory, sizeof memory) == 0;
    if (!same)
        print_error("%s:\nwanted %s\ngot    %s\n", name.text, buf_str(&wanted), buf_str(&got));
    buf_free(&wanted);
    buf_free(&got);
    return same;
}

static void every_vector_matches(void **state)
{
    struct buf inputs = { 0 }, outputs = { 0 };
    (void)state;
    read_shared("spectrum/fuse-z80/tests.in", &inputs);
    read_shared("spectrum/fuse-z80/tests.expected", &outputs);
    const char *input = buf_str(&inputs), *output = buf_str(&outputs);
    unsigned passed = 0;
    while (peek_word(input).text[0] != '\0')
        passed += run_case(&input, &output);
    buf_free(&inputs);
    buf_free(&outputs);
    assert_int_equal(passed, FUSE_CASES);
}

int main(void)
{
    const struct CMUnitTest tests[] = { cmocka_unit_test(every_vector_matches) };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
