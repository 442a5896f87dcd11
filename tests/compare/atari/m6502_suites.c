/*
 * Runs public test programs on the 6502 alone.
 *
 *   m6502_suites dormann 6502_functional_test.bin
 *   m6502_suites lorenz FILE...     Wolfgang Lorenz's opcode tests, which are C64 programs
 */
#include <string.h>
#include <time.h>

#include "common/host/diag_printer.h"
#include "common/host/file.h"
#include "player/cpu/m6502.h"

#define DORMANN_START 0x0400
#define DORMANN_SUCCESS 0x3469
#define DORMANN_CYCLES 96241364

#define LORENZ_START 0x0816
#define C64_PRINT 0xFFD2
#define C64_GET_KEY 0xFFE4 /* a test calls it only after a failure */
#define C64_LOAD 0xE16F    /* and this for the next test, once it has passed */
#define C64_BREAK_VECTOR 0x0316
#define LORENZ_CYCLE_LIMIT UINT64_C(20000000000)

static const struct m6502_bus no_bus;

static void start_at(struct m6502 *cpu, uint16_t address)
{
    m6502_reset(cpu);
    m6502_jump(cpu, address);
}

/* A failed test loops on the spot, and so runs out of time. */
static bool run_dormann(struct m6502 *cpu, struct bytes image)
{
    memcpy(cpu->memory, image.data, MIN(image.len, 0x10000));
    start_at(cpu, DORMANN_START);

    clock_t began = clock();
    while (cpu->time < DORMANN_CYCLES)
        m6502_run(cpu, &no_bus, DORMANN_CYCLES);
    printf("at $%04X after %llu cycles, at %.0f MHz\n", cpu->pc, (unsigned long long)cpu->time,
           (double)cpu->time / 1e6 / ((double)(clock() - began) / CLOCKS_PER_SEC));
    return cpu->pc == DORMANN_SUCCESS && cpu->time == DORMANN_CYCLES;
}

/* What the C64's firmware does on a BRK, unless the test has set the vector itself. */
static void enter_break_handler(struct m6502 *cpu)
{
    const uint8_t saved[] = { cpu->a, cpu->x, cpu->y };

    for (size_t i = 0; i < COUNT_OF(saved); i++)
        cpu->memory[M6502_STACK + cpu->s--] = saved[i];
    m6502_jump(cpu, get_le16(&cpu->memory[C64_BREAK_VECTOR]));
}

static bool run_lorenz(struct m6502 *cpu, struct bytes program)
{
    if (program.len < 2 || get_le16(program.data) + program.len - 2 > 0x10000)
        return false;
    memcpy(&cpu->memory[get_le16(program.data)], program.data + 2, program.len - 2);
    start_at(cpu, LORENZ_START);
    m6502_watch(cpu, C64_PRINT, true);
    m6502_watch(cpu, C64_GET_KEY, true);
    m6502_watch(cpu, C64_LOAD, true);
    while (cpu->time < LORENZ_CYCLE_LIMIT && cpu->pc != C64_GET_KEY && cpu->pc != C64_LOAD) {
        if (m6502_run(cpu, &no_bus, LORENZ_CYCLE_LIMIT) == M6502_BROKE && cpu->pc == 0)
            enter_break_handler(cpu);
        else if (cpu->pc == C64_PRINT)
            m6502_return(cpu);
    }
    return cpu->pc == C64_LOAD;
}

int main(int argc, char **argv)
{
    struct diag diag = DIAG_PRINTED(.program = "m6502_suites", .stream = stderr);
    bool dormann = argc > 2 && strcmp(argv[1], "dormann") == 0;
    int failed = 0;

    if (!dormann && (argc <= 2 || strcmp(argv[1], "lorenz") != 0)) {
        fputs("usage: m6502_suites dormann|lorenz FILE...\n", stderr);
        return STATUS_USAGE;
    }
    for (int i = 2; i < argc; i++) {
        struct m6502 *cpu = memory_alloc(sizeof *cpu);
        struct buf file = { 0 };

        if (!file_read(argv[i], &file, &diag) || file.len == 0 ||
            !(dormann ? run_dormann : run_lorenz)(cpu, buf_bytes(&file))) {
            printf("failed: %s\n", argv[i]);
            failed++;
        }
        buf_free(&file);
        free(cpu);
    }
    printf("%d passed, %d failed\n", argc - 2 - failed, failed);
    return failed == 0 ? STATUS_OK : STATUS_BAD_INPUT;
}
