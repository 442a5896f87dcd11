/* The screen as text: the character rows of the display list, from top to bottom. */
#include "common/charset/atari.h"
#include "player/machines/atari/monitor/monitor.h"

/* In the ROM's fonts, this bit of CHBASE gives the big modes the half with the lower case. */
#define CHBASE_SECOND_HALF 0x02

/* The editor keeps the byte under its cursor, and then its address. The cursor is not text. */
static bool is_cursor(const struct atari *atari, uint16_t address, uint16_t kept)
{
    return address == atari_word(atari, kept + 1) &&
           atari->cpu.memory[address] == (atari->cpu.memory[kept] ^ ATARI_INVERSE);
}

static uint8_t screen_code(const struct atari *atari, unsigned mode, uint8_t chbase,
                           uint16_t address)
{
    uint8_t code = atari->cpu.memory[address];
    bool second_half = chbase >= ROM_START >> 8 && (chbase & CHBASE_SECOND_HALF);

    if (mode >= FIRST_BROAD_MODE)
        return (code & 0x3F) | (second_half ? 0x40 : 0);
    if (mode >= FIRST_MULTICOLOUR_MODE)
        return code & ~ATARI_INVERSE;
    if (is_cursor(atari, address, OS_OLDCHR) || is_cursor(atari, address, OS_WINDOW_OLDCHR))
        return code ^ ATARI_INVERSE;
    return code;
}

/* `top` counts from the top of the picture. Of a wide row, only the cells in the picture count. */
static void add_row(const struct atari *atari, uint8_t instruction, uint16_t address, unsigned top,
                    struct screen *screen)
{
    const struct antic *antic = &atari->antic;
    unsigned mode = instruction & LIST_MODE, row = screen->rows++;
    unsigned width = antic_modes[mode].step * 4U;
    unsigned height = MIN(antic_modes[mode].height, PICTURE_HEIGHT - top);
    unsigned fetched = antic_row_cells(instruction, antic->dmactl);
    unsigned shown = MIN(antic_row_cells(instruction & ~LIST_HSCROLL, antic->dmactl),
                         PICTURE_WIDTH / width & ~1U);
    uint8_t chbase = antic_font_at(antic, FIRST_DISPLAY_LINE + top + height / 2);
    bool legible = mode < FIRST_MULTICOLOUR_MODE || mode >= FIRST_BROAD_MODE;

    screen->first_cells[row].x = (uint16_t)((PICTURE_WIDTH - shown * width) / 2);
    screen->first_cells[row].y = (uint16_t)top;
    screen->first_cells[row].width = legible ? (uint8_t)width : 0;
    screen->first_cells[row].height = (uint8_t)height;
    screen->first_cells[row].own_font = mmu_is_ram(atari, (uint16_t)(chbase << 8));
    for (unsigned i = 0; i < SCREEN_MAX_COLUMNS; i++) {
        uint16_t at = antic_scan_after(address, (fetched - shown) / 2 + i);

        screen->cells[row][i] =
            i < shown ? atari_from_screen_code(screen_code(atari, mode, chbase, at)) : ' ';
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
        unsigned mode = instruction & LIST_MODE, top = lines;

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
            add_row(atari, instruction, scan, top, screen);
        scan = antic_scan_after(scan, antic_row_cells(instruction, antic->dmactl));
    }
}
