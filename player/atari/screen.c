/* The screen as text: the character rows of the display list, from top to bottom. */
#include "common/charset/atari.h"
#include "player/atari/addresses.h"
#include "player/atari/bus.h"

/* In the ROM's fonts, this bit of CHBASE gives the big modes the half with the lower case. */
#define CHBASE_SECOND_HALF 0x02

/* The editor keeps the byte under its cursor, and then its address. The cursor is not text. */
static bool is_cursor(const struct atari *atari, uint16_t address, uint16_t kept)
{
    return address == atari_word(atari, kept + 1) &&
           atari->cpu.memory[address] == (atari->cpu.memory[kept] ^ ATARI_INVERSE);
}

static uint8_t screen_code(const struct atari *atari, unsigned mode, uint16_t address)
{
    const uint8_t *memory = atari->cpu.memory;
    uint8_t code = memory[address], chbase = atari->antic.chbase;

    if (mode >= 6)
        return (code & 0x3F) |
               (chbase >= ROM_START >> 8 && (chbase & CHBASE_SECOND_HALF) ? 0x40 : 0);
    if (mode >= 4)
        return code & ~ATARI_INVERSE;

    return is_cursor(atari, address, OS_OLDCHR) || is_cursor(atari, address, OS_WINDOW_OLDCHR)
               ? code ^ ATARI_INVERSE
               : code;
}

static void add_row(const struct atari *atari, uint8_t instruction, uint16_t address, unsigned line,
                    struct screen *screen)
{
    unsigned fetched = antic_row_cells(instruction, atari->antic.dmactl);
    unsigned shown = antic_row_cells(instruction & ~LIST_HSCROLL, atari->antic.dmactl);
    unsigned row = screen->rows++, width = antic_modes[instruction & LIST_MODE].step * 4U;
    unsigned hidden = shown * width > PICTURE_WIDTH ? (shown - PICTURE_WIDTH / width + 1) / 2 : 0;
    uint16_t *cells = screen->cells[row];

    shown -= 2 * hidden;
    screen->first_cells[row].x =
        (uint16_t)((PICTURE_WIDTH - MIN(shown * width, PICTURE_WIDTH)) / 2);
    screen->first_cells[row].y = (uint16_t)line;
    screen->first_cells[row].own_font = mmu_is_ram(atari, (uint16_t)(atari->antic.chbase << 8));
    screen->first_cells[row].width = (uint8_t)width;
    screen->first_cells[row].height =
        (uint8_t)MIN(antic_row_height(instruction), PICTURE_HEIGHT - line);
    for (unsigned i = 0; i < SCREEN_MAX_COLUMNS; i++) {
        uint16_t at = antic_scan_after(address, (fetched - shown) / 2 + i);

        cells[i] = i < shown
                       ? atari_from_screen_code(screen_code(atari, instruction & LIST_MODE, at))
                       : ' ';
    }
    screen->columns = MAX(screen->columns, shown);
}

void atari_screen(const struct atari *atari, struct screen *screen)
{
    const struct antic *antic = &atari->antic;
    uint16_t list = antic->list, scan = antic->scan;

    screen->rows = screen->columns = 0;
    if (!(antic->dmactl & DMACTL_LIST) || !(antic->dmactl & DMACTL_WIDTH))
        return;
    for (unsigned lines = 0; lines < PICTURE_HEIGHT && screen->rows < SCREEN_MAX_ROWS;) {
        uint8_t instruction = antic_list_byte(atari->cpu.memory, &list);
        unsigned mode = instruction & LIST_MODE;

        lines += antic_row_height(instruction);
        if (mode == LIST_JUMP && (instruction & LIST_LOAD))
            return;
        if (mode == LIST_JUMP)
            list = antic_list_word(atari->cpu.memory, &list);
        if (mode < FIRST_TEXT_MODE)
            continue;
        if (instruction & LIST_LOAD)
            scan = antic_list_word(atari->cpu.memory, &list);
        if (mode < FIRST_BITMAP_MODE)
            add_row(atari, instruction, scan, lines - antic_row_height(instruction), screen);
        scan = antic_scan_after(scan, antic_row_cells(instruction, antic->dmactl));
    }
}
