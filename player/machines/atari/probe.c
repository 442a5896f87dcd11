/*
 * Tries firmware of the user's out on a short program, before any verdict rests on it.
 *
 * An OS must do all that the monitor follows. Of a cartridge, the player must learn whether it is a
 * BASIC, and where that starts a statement. So it gives it a program whose path it knows, and looks
 * for an address that the cartridge jumps to once for each statement, and a cell that then tells
 * which. That needs no knowledge of any one ROM.
 */
#include <string.h>

#include "player/machines/atari/atari.h"

#define PROBE_FRAMES 60

/* An OS */

/* A program that uses all that the monitor follows in an OS. */
/* clang-format off */
static const uint8_t probe_file[] = {
    0xFF, 0xFF, 0x00, 0x60, 0x19, 0x60, /* one segment, at $6000 */
    0xA0, 0x06, 0xA9, 'A',              /* ldy #6: the editor's put routine; lda #'A' */
    0x20, 0x0D, 0x60,                   /* jsr call */
    0xA0, 0x04, 0x20, 0x0D, 0x60,       /* ldy #4: its get routine; jsr call */
    0x60,                               /* rts */
    0xAA,                               /* call: tax */
    0xB9, 0x01, 0xE4, 0x48,             /* lda EDITRV+1,y; pha */
    0xB9, 0x00, 0xE4, 0x48,             /* lda EDITRV,y; pha */
    0x8A, 0xA2, 0x00, 0x60,             /* txa; ldx #0; rts */
};
/* clang-format on */

static bool comes_to(struct machine *machine, enum activity activity, struct buf *printed)
{
    for (unsigned i = 0; i < PROBE_FRAMES && machine_status(machine).activity != activity; i++)
        machine_step(machine, &(struct frame_output){ .printed = printed });
    return machine_status(machine).activity == activity;
}

/* For a machine that has booted the probe: what its OS fails to do, or NULL. */
static const char *probe_fault(struct atari_monitor *monitor)
{
    struct machine *machine = &monitor->atari.machine;
    struct buf printed = { 0 };
    const char *fault = NULL;

    if (!monitor->started)
        fault = "boot a disk";
    else if (!comes_to(machine, ACTIVITY_WANTS_LINE, &printed) ||
             strcmp(buf_str(&printed), "A") != 0)
        fault = "print and wait for a line through its table at $E400";
    else if (!machine->family->type(machine, TYPE_ENTER) ||
             !comes_to(machine, ACTIVITY_ENDED, &printed))
        fault = "read the keyboard";
    buf_free(&printed);
    return fault;
}

bool atari_probe_os(struct named_bytes rom, struct diag *diag)
{
    struct machine_setup setup = { .rom = rom,
                                   .media = { "probe.xex", { probe_file, sizeof probe_file } } };
    struct atari_monitor *monitor = atari_switch_on(&setup, diag);
    const char *fault = monitor != NULL ? probe_fault(monitor) : NULL;

    if (fault != NULL)
        diag_file_error(diag, STATUS_HOST, rom.name,
                        "this is no XL operating system that the player can follow: it does not "
                        "%s; leave out --rom to use the player's own",
                        fault);

    bool ok = monitor != NULL && fault == NULL;
    free(monitor);
    return ok;
}

/* A BASIC */

#define BASIC_PROBE_FRAMES 200
#define CARTRIDGE_FLAGS 0xBFFD
#define CARTRIDGE_BOOTS_DISK 0x01
#define CELLS 0x80 /* the half of page 0 that the OS leaves to a cartridge */

static const char basic_probe[] = "1 A=1:GOSUB 4:FOR I=1 TO 2:NEXT I:IF A THEN TRAP 3:A=1/0\x9B"
                                  "3 IF A THEN 5\x9B"
                                  "4 RETURN\x9B"
                                  "5 IF 0 THEN STOP\x9B"
                                  "6 END\x9B";

/* Each statement that runs, as ten times its line and its number there. */
static const uint8_t basic_path[] = { 11, 12, 41, 13, 14, 14, 15, 16, 17, 31, 51, 61 };

struct entry_search {
    struct tracer tracer; /* first, so that the two pointers are one */
    const struct atari *atari;
    uint16_t last; /* the cartridge's last instruction */

    /* For each address and cell: how much of the path it has told, or more after a mistake. */
    uint8_t told[BASIC_ROM_SIZE][CELLS];
};

/* The CPU can be made to stop where these lead, but not after a branch. */
static bool is_jump(uint8_t opcode)
{
    return opcode == OPCODE_JSR || opcode == OPCODE_JMP || opcode == OPCODE_JMP_INDIRECT ||
           opcode == OPCODE_RTS;
}

static void note_instruction(struct tracer *tracer, uint32_t address, uint64_t cycles)
{
    struct entry_search *search = (struct entry_search *)tracer;
    const struct atari *atari = search->atari;
    uint16_t line_address = atari_word(atari, STMCUR);
    unsigned line = atari_word(atari, line_address);

    (void)cycles;
    if (!is_slot_address(address))
        return;

    bool has_jumped = is_jump(atari->cpu.memory[search->last]);
    search->last = (uint16_t)address;
    for (unsigned cell = 0; cell < CELLS && has_jumped && line <= ATARI_LAST_LINE; cell++) {
        uint8_t *told = &search->told[address - CARTRIDGE_UPPER_HALF][cell];
        struct atari_statement statement;
        bool is_right = *told < COUNT_OF(basic_path) &&
                        10 * line + atari_basic_find_statement(
                                        atari, line_address,
                                        atari->cpu.memory[PROGRAM_ZERO_PAGE + cell], &statement) ==
                            basic_path[*told] &&
                        statement.token != STMT_COUNT;

        *told = is_right ? *told + 1 : UINT8_MAX;
    }
}

static struct basic_entry find_entry(struct atari_monitor *monitor)
{
    struct entry_search *search = memory_alloc(sizeof *search);
    struct basic_entry entry = { 0 };

    search->tracer.step = note_instruction;
    search->atari = &monitor->atari;
    for (unsigned i = 0;
         i < BASIC_PROBE_FRAMES && atari_input_activity(monitor) == ACTIVITY_RUNNING; i++)
        atari_monitor_frame(monitor, &(struct frame_output){ .tracer = &search->tracer });

    const uint8_t *first = search->told[0];
    const uint8_t *found = memchr(first, COUNT_OF(basic_path), sizeof search->told);
    if (found != NULL)
        entry = (struct basic_entry){ (uint16_t)(CARTRIDGE_UPPER_HALF + (found - first) / CELLS),
                                      (uint8_t)(PROGRAM_ZERO_PAGE + (found - first) % CELLS) };
    free(search);
    return entry;
}

/* In one that switches banks, an address need not always mean the same. Games boot no disk. */
static bool may_be_basic(struct named_bytes file)
{
    struct cartridge cartridge;
    struct bytes rom;

    return cartridge_read(&cartridge, file, &rom, &(struct diag){ 0 }) &&
           cartridge.scheme == CARTRIDGE_PLAIN && rom.len == BASIC_ROM_SIZE &&
           (rom.data[CARTRIDGE_FLAGS - CARTRIDGE_UPPER_HALF] & CARTRIDGE_BOOTS_DISK);
}

struct basic_entry atari_probe_basic(struct named_bytes cartridge)
{
    struct machine_setup setup = {
        .cart = cartridge,
        .media = { "probe.lst", { (const uint8_t *)basic_probe, strlen(basic_probe) } },
    };
    /* With no entry known, the boot stops as soon as the disk asks for BASIC. */
    struct atari_monitor *monitor =
        may_be_basic(cartridge) ? atari_switch_on(&setup, &(struct diag){ 0 }) : NULL;
    struct basic_entry entry = monitor != NULL ? find_entry(monitor) : (struct basic_entry){ 0 };

    free(monitor);
    return entry;
}
