/* Recognises a ROM, installs it, and marks the places where the CPU is to stop. */
#include <string.h>
#include <zlib.h>

#include "player/machines/spectrum/firmware/opense.h"

/* Of all but the font. */
#define SINCLAIR_CRC 0x5C6017A6U
#define OPENSE_CRC 0x8518C023U /* version 3.2.1 */

#define TIMEX_CRC 0x48004230U /* of both its ROMs, whole */
#define TIMEX_ROM_SIZE (SPECTRUM_ROM_SIZE + TIMEX_EXROM_SIZE)

#define ABSENT 0x7FFF
#define EXROM 0x8000

/* By place, then for Sinclair's ROM, OpenSE and the 2068. */
static const uint16_t addresses[PLACE_COUNT][3] = {
    [PLACE_RESET] = { 0x0000, 0x0000, 0x0000 },
    [PLACE_NEW] = { 0x11CB, 0x11CF, 0x0D31 },
    [PLACE_RESTART] = { 0x1219, 0x1219, 0x0D7F },
    [PLACE_STATEMENT] = { 0x1B3D, 0x1B3D, 0x1A5A },
    [PLACE_REPORT] = { 0x1303, 0x1303, 0x0EC8 },
    [PLACE_SAY_REPORT] = { 0x1313, 0x130F, 0x0EE3 },
    [PLACE_PRINT] = { 0x09F4, 0x09F4, 0x0500 },
    [PLACE_SCROLL_ASK] = { 0x0C9B, 0x0C9B, 0x07D6 },
    [PLACE_SCROLL_DONE] = { 0x0CC5, 0x0CC1, 0x0800 },
    [PLACE_WAIT_KEY] = { 0x15DE, 0x15DE, 0x11D9 },
    [PLACE_TAKE_KEY] = { 0x15E1, 0x15E1, 0x11DC },
    [PLACE_WAIT_SCROLL] = { ABSENT, 0x1903, ABSENT },
    [PLACE_PAUSE] = { 0x1F3D, 0x1F3D, 0x1FF2 },
    [PLACE_KEY_SCAN] = { 0x028E, 0x028E, 0x02B0 },
    [PLACE_KEY_INPUT] = { 0x10A8, 0x10A6, 0x0C0E },
    [PLACE_IN] = { 0x34A8, 0x3488, 0x3867 },
    [PLACE_PEEK] = { 0x34AF, 0x348F, 0x386E },
    [PLACE_USR] = { 0x34B6, 0x3496, 0x3875 },
    [PLACE_AFTER_USR] = { ABSENT, TIMEX_AFTER_USR, ABSENT },
    [PLACE_CHANNEL] = { ABSENT, TIMEX_USE_CHANNEL, ABSENT },
    [PLACE_LOAD] = { 0x056C, 0x056C, EXROM | 0x0112 },
    [PLACE_SAVE] = { 0x04C2, 0x04C2, EXROM | 0x0068 },
    [PLACE_SAVE_GAP] = { 0x0991, 0x0991, EXROM | 0x089A },
    [PLACE_WAIT_TAPE] = { ABSENT, ABSENT, EXROM | 0x08B5 },
    [PLACE_TAPE_EXIT] = { 0x053F, 0x053F, EXROM | 0x00E5 },
    [PLACE_IN_EDITOR] = { 0x0F3B, 0x0F3B, 0x0A91 },
    [PLACE_IN_SCROLL] = { 0x0CB6, ABSENT, 0x07F1 },
    [PLACE_IN_SAVE] = { 0x0984, 0x0984, ABSENT },
    [PLACE_IN_INTERRUPT] = { 0x02C2, 0x02C2, 0x02E4 },
    [PLACE_AFTER_RUN] = { 0x1303, 0x1303, 0x0E8D },
};

static uint16_t entry_of(enum spectrum_rom kind, enum spectrum_place place)
{
    return addresses[place][kind == FIRMWARE_OPENSE_2068 ? FIRMWARE_OPENSE : kind];
}

uint16_t spectrum_place_address(enum spectrum_rom kind, enum spectrum_place place)
{
    return entry_of(kind, place) & ~EXROM;
}

void spectrum_mark_places(struct spectrum_board *board, enum spectrum_rom kind)
{
    for (enum spectrum_place place = PLACE_RESET; place < PLACE_UNRUN; place++) {
        uint16_t entry = entry_of(kind, place), address = entry & ~EXROM;
        if (entry == ABSENT)
            continue;
        enum timex_bank bank = timex_bank(board, address);
        bool present = bank == (entry & EXROM ? BANK_EXROM : BANK_HOME) ||
                       (bank == BANK_EXROM && kind == FIRMWARE_OPENSE_2068);
        board->marks[address] = MARK_FIRMWARE | (present ? place : PLACE_NONE);
    }
}

bool spectrum_rom_has_no_code_at(const struct spectrum_board *board, enum spectrum_rom kind,
                                 uint16_t address)
{
    if (address < ROM_SPARE || address >= SPECTRUM_ROM_SIZE ||
        timex_bank(board, address) != BANK_HOME)
        return false;
    return address >= ROM_GLYPHS || kind == FIRMWARE_OPENSE ||
           (kind != FIRMWARE_OPENSE_2068 && spectrum_word(board, address) == UINT16_MAX);
}

static uint32_t code_crc(struct bytes rom)
{
    return crc32(0, rom.data, ROM_GLYPHS);
}

bool spectrum_rom_is_opense(struct bytes rom)
{
    return rom.len == SPECTRUM_ROM_SIZE && code_crc(rom) == OPENSE_CRC;
}

bool spectrum_rom_is_known(struct bytes rom)
{
    uint32_t crc = code_crc(rom);
    return rom.len == SPECTRUM_ROM_SIZE ? crc == SINCLAIR_CRC || crc == OPENSE_CRC
                                        : crc32(0, rom.data, rom.len) == TIMEX_CRC;
}

/* Both ROMs start with DI. Only the home ROM has a font, whose first glyph is blank. */
static bool has_font(const uint8_t *rom)
{
    static const uint8_t blank[8];
    const uint8_t *font = rom + ROM_FONT;
    return memcmp(font + ' ' * 8, blank, sizeof blank) == 0 && font['!' * 8 + 2] != 0;
}

static void install_timex(struct spectrum_board *board, const uint8_t *roms)
{
    bool home_first = has_font(roms);
    memcpy(board->memory, roms + (home_first ? 0 : TIMEX_EXROM_SIZE), SPECTRUM_ROM_SIZE);
    memcpy(board->timex.exrom, roms + (home_first ? SPECTRUM_ROM_SIZE : 0), TIMEX_EXROM_SIZE);
    memset(board->marks + TIMEX_ROUTINES, MARK_FIRMWARE, TIMEX_ROUTINES_SIZE);
}

/* On the 2068 its first half is the extension ROM too, for the tape routines that are in it. */
static void install_opense(struct spectrum_board *board, const uint8_t *rom)
{
    memcpy(board->memory, rom, SPECTRUM_ROM_SIZE);
    opense_adapt(board);
    memcpy(board->timex.exrom, board->memory, TIMEX_EXROM_SIZE);
}

static bool check_size(struct named_bytes rom, bool wants_timex, struct diag *diag)
{
    size_t size = rom.bytes.len;
    if (size == TIMEX_ROM_SIZE || spectrum_rom_is_opense(rom.bytes))
        return true;
    if (wants_timex) {
        diag_file_error(diag, STATUS_HOST, rom.name,
                        "the Timex 2068 takes OpenSE 3.2.1, or its own two ROMs: give --rom for "
                        "the 16K home ROM, and again for the 8K extension ROM");
        return false;
    }
    if (size != SPECTRUM_ROM_SIZE)
        diag_file_error(
            diag, STATUS_BAD_INPUT, rom.name,
            "a Spectrum's ROM has %d bytes, and a Timex 2068's two have %d; this has %zu",
            SPECTRUM_ROM_SIZE, TIMEX_ROM_SIZE, size);
    return size == SPECTRUM_ROM_SIZE;
}

bool spectrum_install_rom(struct spectrum_board *board, struct spectrum_firmware *firmware,
                          struct named_bytes rom, bool wants_timex, struct diag *diag)
{
    if (!check_size(rom, wants_timex, diag))
        return false;
    board->is_timex = wants_timex || rom.bytes.len == TIMEX_ROM_SIZE;
    memset(board->marks, MARK_FIRMWARE, SPECTRUM_ROM_SIZE);
    memset(board->marks + SPECTRUM_ROM_SIZE, MARK_PROGRAM | PLACE_UNRUN,
           sizeof board->marks - SPECTRUM_ROM_SIZE);
    if (rom.bytes.len == TIMEX_ROM_SIZE) {
        firmware->kind = FIRMWARE_TIMEX;
        install_timex(board, rom.bytes.data);
    } else if (spectrum_rom_is_opense(rom.bytes)) {
        firmware->kind = board->is_timex ? FIRMWARE_OPENSE_2068 : FIRMWARE_OPENSE;
        install_opense(board, rom.bytes.data);
        if (board->is_timex)
            opense_find_entries(board, firmware);
    } else {
        memcpy(board->memory, rom.bytes.data, rom.bytes.len);
    }
    spectrum_mark_places(board, firmware->kind);
    return true;
}
