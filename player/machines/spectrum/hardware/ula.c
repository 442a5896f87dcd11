/*
 * The ULA's video: when it holds up the CPU, and the picture that it draws.
 *
 * In each of the 192 lines it spends 128 T-states on fetching, in groups of 8. A CPU that wants
 * memory from 4000h to 7FFFh then waits for the end of the group's fetches:
 *
 *     T-state in the group    0  1  2  3  4  5  6  7
 *     wait                    6  5  4  3  2  1  0  0
 *
 * `delays` holds that for every T-state of the frame, so that a contended access is one look-up.
 */
#include <string.h>

#include "player/machines/spectrum/hardware/board.h"

enum {
    FETCH_TIME = 128, /* of each line */
    FETCH_GROUP = 8,  /* two columns are fetched in the first half of each group */
    CELL_TIME = 4,
    PORT_SAMPLE_TIME = 3,
    IDLE_BUS = 0xFF,

    HEIGHT = ULA_ROWS + 2 * ULA_BORDER_ROWS,
    COLUMNS = ULA_COLUMNS + 2 * ULA_BORDER_COLUMNS,
    SCREEN_SIZE = ULA_SCREEN_END - ULA_BITMAP,
    ATTRIBUTE_BRIGHT = 0x40,
    ATTRIBUTE_FLASH = 0x80,
    BRIGHT = 8, /* in a colour's number */
    NORMAL_LEVEL = 0xD7,
};

void ula_start(struct spectrum_board *board, enum video video)
{
    static const uint8_t pattern[FETCH_GROUP] = { 6, 5, 4, 3, 2, 1, 0, 0 };
    bool timex = board->is_timex;
    bool ntsc = video == VIDEO_NTSC || (video == VIDEO_DEFAULT && timex);
    unsigned ntsc_lines = timex ? 262 : 264;
    struct ula *ula = &board->ula;

    board->machine.clock_hz = ntsc ? 3528000 : 3500000;
    board->machine.cycles_per_frame = ntsc ? ntsc_lines * ULA_LINE_TIME : ULA_LONGEST_FRAME;
    ula->first_pixel = (ntsc ? 40 : 64) * ULA_LINE_TIME;
    ula->interrupt_end = ULA_INTERRUPT_TIME;
    for (unsigned y = 0; y < ULA_ROWS; y++) {
        uint8_t *line = ula->delays + ula->first_pixel - 1 + y * ULA_LINE_TIME;
        for (unsigned time = 0; time < FETCH_TIME; time += FETCH_GROUP)
            memcpy(line + time, pattern, sizeof pattern);
    }
}

unsigned ula_idle_wait(struct ula *ula, uint32_t now, unsigned count)
{
    unsigned wait = 0;
    for (unsigned i = 0; i < count; i++)
        wait += ula->delays[now + wait + i];
    ula->waited += wait;
    return wait;
}

/* The ULA holds the clock for its own port, and for any that looks like an address of its RAM. */
unsigned ula_port_wait(struct ula *ula, uint16_t port, uint32_t now)
{
    if (ula_contends(port))
        return ula_idle_wait(ula, now, port & 1 ? 4 : 2);
    return port & 1 ? 0 : ula_idle_wait(ula, now + 1, 1);
}

uint8_t ula_floating_bus(const struct spectrum_board *board, uint32_t now)
{
    uint32_t since = now + PORT_SAMPLE_TIME - (board->ula.first_pixel + 2);
    unsigned y = since / ULA_LINE_TIME, time = since % ULA_LINE_TIME;
    if (y >= ULA_ROWS || time >= FETCH_TIME || time % FETCH_GROUP >= FETCH_GROUP / 2)
        return IDLE_BUS;
    unsigned column = time / FETCH_GROUP * 2 + time % FETCH_GROUP / 2;
    unsigned offset = time & 1 ? ula_attribute_offset(y, column) : ula_bitmap_offset(y, column);
    return board->memory[ULA_BITMAP + offset];
}

void ula_watch_screen(struct spectrum_board *board)
{
    bool both_screens =
        board->timex.control & (TIMEX_SECOND_SCREEN | TIMEX_FINE_COLOUR | TIMEX_WIDE);
    board->beam.watched = 0;
    if (board->output->picture != NULL)
        board->beam.watched = SCREEN_SIZE + (both_screens ? TIMEX_SCREEN_STEP : 0);
}

static void set_up(struct picture *picture, bool wide)
{
    picture->width = COLUMNS * (wide ? 16 : 8);
    picture->height = HEIGHT;
    memset(picture->palette, 0, sizeof picture->palette);
    for (unsigned colour = 0; colour < 16; colour++) {
        uint32_t channels = (colour & 2 ? 0x010000 : 0) | (colour & 4 ? 0x0100 : 0) | (colour & 1);
        picture->palette[colour] = channels * (colour & BRIGHT ? 0xFF : NORMAL_LEVEL);
    }
}

/* Sixteen half pixels, which is the 2068's finest, and their two colours. */
struct ula_cell {
    uint16_t bits;
    uint8_t ink, paper;
};

static uint16_t double_bits(unsigned bits)
{
    bits = (bits | bits << 4) & 0x0F0F;
    bits = (bits | bits << 2) & 0x3333;
    bits = (bits | bits << 1) & 0x5555;
    return bits * 3;
}

static struct ula_cell wide_cell(const struct spectrum_board *board, uint16_t bits)
{
    uint8_t ink = (board->timex.control >> TIMEX_WIDE_INK_SHIFT & 7) | BRIGHT;
    return (struct ula_cell){ bits, ink, ink ^ 7 };
}

static struct ula_cell cell_at(const struct spectrum_board *board, unsigned y, unsigned column)
{
    uint8_t mode = board->timex.control;
    if (y >= ULA_ROWS || column >= ULA_COLUMNS)
        return mode & TIMEX_WIDE ? wide_cell(board, 0)
                                 : (struct ula_cell){ .paper = board->ula.port & ULA_BORDER };

    const uint8_t *first = timex_home(board, ULA_BITMAP);
    const uint8_t *second = timex_home(board, ULA_BITMAP + TIMEX_SCREEN_STEP);
    const uint8_t *screen = mode & TIMEX_SECOND_SCREEN ? second : first;
    unsigned offset = ula_bitmap_offset(y, column);
    if (mode & TIMEX_WIDE)
        return wide_cell(board, first[offset] << 8 | second[offset]);

    uint8_t attribute =
        mode & TIMEX_FINE_COLOUR ? second[offset] : screen[ula_attribute_offset(y, column)];
    uint8_t bright = attribute & ATTRIBUTE_BRIGHT ? BRIGHT : 0;
    uint8_t flip = attribute & ATTRIBUTE_FLASH && board->beam.frames & ULA_FLASH_FRAMES ? 0xFF : 0;
    return (struct ula_cell){ double_bits(screen[offset] ^ flip), (attribute & 7) | bright,
                              (attribute >> 3 & 7) | bright };
}

static void draw(uint8_t *pixels, unsigned width, struct ula_cell cell)
{
    unsigned step = 16 / width;
    memset(pixels, cell.paper, width);
    for (; cell.bits != 0; cell.bits <<= step, pixels++) {
        if (cell.bits & 0x8000)
            *pixels = cell.ink;
    }
}

/* How many cells the beam has started by this time. */
static unsigned cells_before(const struct spectrum_board *board, uint32_t now)
{
    uint32_t start =
        board->ula.first_pixel - ULA_BORDER_ROWS * ULA_LINE_TIME - ULA_BORDER_COLUMNS * CELL_TIME;
    if (now < start)
        return 0;
    unsigned row = (now - start) / ULA_LINE_TIME, time = (now - start) % ULA_LINE_TIME;
    return MIN(row * COLUMNS + MIN(time / CELL_TIME + 1, COLUMNS), HEIGHT * COLUMNS);
}

void ula_draw_until(struct spectrum_board *board, uint32_t now)
{
    struct picture *picture = board->output->picture;
    if (picture == NULL)
        return;
    if (board->beam.cell == 0)
        set_up(picture, board->timex.control & TIMEX_WIDE);
    unsigned width = picture->width / COLUMNS, end = cells_before(board, now);
    for (unsigned cell = board->beam.cell; cell < end; cell++) {
        draw(picture->pixels + cell * width, width,
             cell_at(board, cell / COLUMNS - ULA_BORDER_ROWS, cell % COLUMNS - ULA_BORDER_COLUMNS));
    }
    board->beam.cell = MAX(board->beam.cell, end);
}

void ula_end_frame(struct spectrum_board *board)
{
    ula_draw_until(board, ULA_LONGEST_FRAME);
    board->beam.cell = 0;
    board->beam.frames++;
}
