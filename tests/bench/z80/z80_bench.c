/*
 * z80-bench ZEXDOC.COM [REDCODE.so]: emulated MHz on the exerciser, beside libz80ex and
 * redcode/Z80. The cores take turns in short slices, so that a busy host slows them all alike, and
 * they must agree on the memory. The second peer is a shared object round that core, with the two
 * functions below.
 */
#include <dlfcn.h>
#include <string.h>
#include <time.h>
#include <z80ex/z80ex.h>

#include "common/host/diag_printer.h"
#include "tests/bench/z80/z80_cpm.h"

#define SLICE 20000000
#define SLICES 100
#define MAX_CORES 3

struct core {
    const char *name;
    void (*start)(uint8_t *memory, uint16_t pc, uint16_t sp); /* peer_start */
    uint32_t (*run)(uint32_t tstates);                        /* peer_run, as cpm_run */
    uint8_t memory[0x10000];
    double seconds, target;
};

static struct cpm ours;
static Z80EX_CONTEXT *z80ex;

static uint32_t run_ours(uint32_t tstates)
{
    return cpm_run(&ours, tstates);
}

static Z80EX_BYTE z80ex_read(Z80EX_CONTEXT *cpu, Z80EX_WORD address, int m1, void *memory)
{
    (void)cpu;
    (void)m1;
    return ((uint8_t *)memory)[address];
}

static void z80ex_write(Z80EX_CONTEXT *cpu, Z80EX_WORD address, Z80EX_BYTE value, void *memory)
{
    (void)cpu;
    ((uint8_t *)memory)[address] = value;
}

static void start_z80ex(uint8_t *memory, uint16_t pc, uint16_t sp)
{
    static uint8_t ports[0x10000];
    z80ex = z80ex_create(z80ex_read, memory, z80ex_write, memory, NULL, NULL, z80ex_write, ports,
                         NULL, NULL);
    for (Z80_REG_T reg = regAF; reg <= regIY; reg++)
        z80ex_set_reg(z80ex, reg, 0);
    z80ex_set_reg(z80ex, regPC, pc);
    z80ex_set_reg(z80ex, regSP, sp);
}

/* It steps a prefix at a time. */
static uint32_t run_z80ex(uint32_t tstates)
{
    uint32_t done = 0;
    while (done < tstates || z80ex_last_op_type(z80ex) != 0)
        done += z80ex_step(z80ex);
    return done;
}

static bool open_peer(struct core *core, const char *path, struct diag *diag)
{
    void *library = dlopen(path, RTLD_NOW);
    if (library != NULL) {
        *(void **)&core->start = dlsym(library, "peer_start");
        *(void **)&core->run = dlsym(library, "peer_run");
    }
    if (core->start == NULL || core->run == NULL)
        diag_file_error(diag, STATUS_HOST, NULL, "%s", dlerror());
    return diag->errors == 0;
}

static void race(struct core *cores, size_t count)
{
    for (unsigned slice = 0; slice < SLICES; slice++) {
        for (size_t i = 0; i < count; i++) {
            clock_t start = clock();
            cores[i].run(SLICE);
            cores[i].seconds += (double)(clock() - start) / CLOCKS_PER_SEC;
        }
    }
}

static double megahertz(const struct core *core)
{
    return SLICE / 1e6 * SLICES / core->seconds;
}

int main(int argc, char **argv)
{
    static struct core cores[MAX_CORES];
    struct diag diag = DIAG_PRINTED(.program = "z80-bench", .stream = stderr);
    size_t count = argc;
    if (argc < 2 || argc > MAX_CORES) {
        fputs("usage: z80-bench ZEXDOC.COM [REDCODE.so]\n", stderr);
        return STATUS_USAGE;
    }
    cores[0] = (struct core){ .name = "typein", .run = run_ours };
    cores[1] = (struct core){ "libz80ex", start_z80ex, run_z80ex, .target = 2 };
    cores[2] = (struct core){ "redcode/Z80", .target = 1.3 };
    if (!cpm_load(&ours, argv[1], &diag))
        return diag.status;
    for (size_t i = 1; i < count; i++) {
        if (i > 1 && !open_peer(&cores[i], argv[i], &diag))
            return diag.status;
        memcpy(cores[i].memory, ours.memory, sizeof ours.memory);
        cores[i].start(cores[i].memory, ours.cpu.pc, ours.cpu.sp);
    }

    race(cores, count);
    for (size_t i = 1; i < count; i++) {
        printf("Z80 on zexdoc: %.0f MHz; %s %.0f MHz; %.2f times as fast; target %g\n",
               megahertz(&cores[0]), cores[i].name, megahertz(&cores[i]),
               cores[i].seconds / cores[0].seconds, cores[i].target);
        if (memcmp(cores[i].memory, ours.memory, sizeof ours.memory) != 0)
            diag_file_error(&diag, STATUS_BAD_INPUT, cores[i].name, "it ends with other memory");
    }
    if (count < MAX_CORES)
        puts("Z80 beside redcode/Z80: not measured; give REDCODE_Z80=PEER.so");
    z80ex_destroy(z80ex);
    buf_free(&ours.printed);
    return diag.status;
}
