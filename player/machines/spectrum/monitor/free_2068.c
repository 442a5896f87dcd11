/*
 * Ends a program that needs a part of Timex's firmware which the adapted OpenSE lacks.
 *
 * On a 48K, an address that is not known to match may still work, since most of OpenSE lies where
 * Sinclair's code does. Nothing lies where Timex's does, so here such an address is never tried.
 * One that we have is trusted only if it is a common routine; any other may excuse a later crash.
 */
#include "player/machines/spectrum/monitor/monitor.h"

static void lack(struct spectrum *zx, const char *verb, uint16_t address)
{
    const char *part = address >= SPECTRUM_ROM_SIZE                    ? "routines in RAM"
                       : timex_bank(&zx->board, address) == BANK_EXROM ? "extension ROM"
                                                                       : "ROM";
    spectrum_stop(zx, ACTIVITY_BEYOND, -1,
                  "the program %s address %u ($%04X) of the 2068's %s, which OpenSE lacks; give "
                  "Timex's two ROMs with --rom",
                  verb, address, address, part);
}

static bool is_in_routines(uint16_t address)
{
    return (uint16_t)(address - TIMEX_ROUTINES) < TIMEX_ROUTINES_SIZE;
}

uint16_t free_2068_call(struct spectrum *zx, uint16_t address)
{
    if (timex_bank(&zx->board, address) == BANK_DOCK)
        return address;
    int32_t found = timex_entry(&zx->board, &zx->firmware, address);
    if (found < 0)
        lack(zx, "called", address);
    else if (address > ROM_INTERRUPT && !spectrum_is_common_routine(address, true))
        opense_rely(&zx->firmware, RELIES_BY_CALL, address);
    return found < 0 ? address : found;
}

bool free_2068_take_error(struct spectrum *zx)
{
    bool is_taken = timex_take_error(&zx->board);
    zx->cassette.taken_errors +=
        is_taken && (spectrum_reads_tape(&zx->watch) || zx->watch.keyword == TOKEN_SAVE);
    return is_taken;
}

void free_2068_peek(struct spectrum *zx)
{
    uint16_t address = zx->board.cpu.bc;
    int32_t found = address < SPECTRUM_ROM_SIZE ? timex_find_data(address) : address;
    if (found < 0 || (is_in_routines(address) && zx->board.memory[address] == 0))
        lack(zx, "read", address);
    else
        zx->board.cpu.bc = found;
}

/* Programs POKE a channel with their own routine, or with one of Timex's that does nothing. */
void free_2068_use_channel(struct spectrum *zx)
{
    struct z80 *cpu = &zx->board.cpu;
    int32_t usual = timex_channel_entry(&zx->board, cpu->hl);
    cpu->pc = usual >= 0                    ? usual
              : cpu->hl < SPECTRUM_ROM_SIZE ? free_2068_call(zx, cpu->hl)
                                            : cpu->hl;
}

void free_2068_end_usr(struct spectrum *zx)
{
    uint16_t address = zx->board.cpu.hl_alt;
    if (!timex_end_usr(&zx->board))
        spectrum_stop(zx, ACTIVITY_BEYOND, -1,
                      "machine code came back to BASIC with $%04X in H'L', and only Timex's ROMs "
                      "can show what follows; give the two with --rom",
                      address);
}

/*
 * The first of the routines in RAM calls the ROM by a service's number. Above that number, the
 * stack has the sizes of what is to be passed to and from another bank, for which the ROM has no
 * use.
 */
static bool dispatch(struct spectrum *zx)
{
    struct spectrum_board *board = &zx->board;
    uint16_t back = spectrum_pop(board);
    int32_t service = timex_find_service(spectrum_pop(board));
    unsigned passed = spectrum_pop(board);
    passed += spectrum_pop(board);
    if (service < 0 || passed > 0 || board->timex.paged != 0)
        return false;
    spectrum_push(board, back);
    board->cpu.pc = free_2068_call(zx, service);
    return true;
}

/* A program may put its own code over the routines. */
bool free_2068_enter_routines(struct spectrum *zx)
{
    uint16_t pc = zx->board.cpu.pc;
    if (zx->firmware.kind != FIRMWARE_OPENSE_2068 || !is_in_routines(pc) ||
        spectrum_word(&zx->board, pc) != 0 || spectrum_word(&zx->board, pc + 2) != 0)
        return false;
    if (pc != TIMEX_ROUTINES || !dispatch(zx))
        lack(zx, "called", pc);
    return true;
}

/*
 * Timex's LOAD and SAVE run through the routines in RAM, so they would meet what is there now. They
 * also crash once ON ERR has taken enough of their errors.
 */
void free_2068_check_tape(struct spectrum *zx)
{
    enum {
        FATAL_ERRORS = 15
    };
    if (zx->firmware.kind != FIRMWARE_OPENSE_2068 || zx->watch.in_usr)
        return;
    if (zx->cassette.taken_errors >= FATAL_ERRORS)
        spectrum_stop(zx, ACTIVITY_BEYOND, -1,
                      "ON ERR has taken %d errors of the tape, after which Timex's ROMs may crash; "
                      "give the two with --rom",
                      FATAL_ERRORS);
    for (uint16_t address = TIMEX_ROUTINES; is_in_routines(address); address++) {
        if (zx->board.memory[address] != 0)
            lack(zx, "wrote over", address);
    }
}

void free_2068_end_frame(struct spectrum *zx)
{
    const struct z80 *cpu = &zx->board.cpu;
    uint16_t vector = cpu->i << 8 | UINT8_MAX;
    if (zx->firmware.kind == FIRMWARE_OPENSE_2068 && cpu->interrupt_mode == 2 && cpu->iff1 &&
        vector < ROM_GLYPHS)
        lack(zx, "takes its interrupt's vector from", vector);
}
