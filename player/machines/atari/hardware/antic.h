/*
 * ANTIC: the display list, the cycles that it takes from the CPU, its interrupts, and the bytes of
 * playfield that it fetches. playfield.h turns those into pixels.
 *
 * Not emulated: the light pen, the doubled fetches after a change of HSCROL that makes ANTIC miss
 * the playfield's end, and the bytes that it picks up from the bus when it fetches without DMA.
 */
#ifndef PLAYER_MACHINES_ATARI_HARDWARE_ANTIC_H
#define PLAYER_MACHINES_ATARI_HARDWARE_ANTIC_H

#include "common/base/util.h"

#define NTSC_LINES 262
#define PAL_LINES 312
#define FIRST_DISPLAY_LINE 8
#define VERTICAL_BLANK_LINE 248
#define LINE_BUFFER_SIZE 48

/* Display list instructions. */
#define LIST_MODE 0x0F
#define LIST_JUMP 1 /* as the mode */
#define LIST_HSCROLL 0x10
#define LIST_VSCROLL 0x20
#define LIST_LOAD 0x40 /* with a jump: and wait for the vertical blank */
#define LIST_INTERRUPT 0x80
#define FIRST_TEXT_MODE 2
#define FIRST_MULTICOLOUR_MODE 4
#define FIRST_BROAD_MODE 6 /* twenty characters to a row */
#define FIRST_BITMAP_MODE 8

#define DMACTL_WIDTH 0x03
#define DMACTL_MISSILES 0x04
#define DMACTL_PLAYERS 0x08
#define DMACTL_SINGLE_LINE 0x10
#define DMACTL_LIST 0x20

#define LINE_CYCLES 114

/* A cell's bitmap byte and its glyph byte are fetched this long after its character would be. */
#define BITMAP_DELAY 2
#define GLYPH_DELAY 3

enum dma_fetch {
    FETCH_MISSILES = 1,
    FETCH_PLAYERS = 2,
    FETCH_INSTRUCTION = 4,
    FETCH_ADDRESS = 8,
    FETCH_CHARACTERS = 16,
    FETCH_GLYPHS = 32,
    FETCH_BITMAP = 64,
    FETCH_PLAYFIELD = FETCH_CHARACTERS | FETCH_GLYPHS | FETCH_BITMAP,
};

/* The playfield has a cell every `step` cycles, from `start` and before `stop`. */
struct dma_request {
    uint8_t fetches, step, start, stop;
};

/* Which cycles of a scan line are left to the CPU. */
struct dma_plan {
    uint32_t key;
    uint8_t free_before[LINE_CYCLES + 1]; /* the CPU's cycles before each of the line's */
    uint8_t cycle_of[LINE_CYCLES];        /* the line's cycle for each of the CPU's */
};

#define DMA_CACHE_BITS 6
#define DMA_SPLICED (1 << DMA_CACHE_BITS) /* the plan for a line whose request changed in it */

/* A screen needs only a few plans, so they are cached. */
struct dma {
    unsigned current;
    struct dma_plan plans[DMA_SPLICED + 1];
};

enum antic_register {
    ANTIC_DMACTL,
    ANTIC_CHACTL,
    ANTIC_DLISTL,
    ANTIC_DLISTH,
    ANTIC_HSCROL,
    ANTIC_VSCROL,
    ANTIC_PMBASE = 7,
    ANTIC_CHBASE = 9,
    ANTIC_WSYNC, /* for the machine to serve, as it halts the CPU */
    ANTIC_VCOUNT,
    ANTIC_PENH,
    ANTIC_PENV,
    ANTIC_NMIEN,
    ANTIC_NMIRES, /* NMIST when read */
};

struct antic_mode {
    uint8_t height; /* in scan lines */
    uint8_t step;   /* cycles to a byte */
    bool high_resolution;
};

extern const struct antic_mode antic_modes[16];

struct antic {
    uint16_t line, lines_per_frame;
    uint8_t dmactl, chactl, hscrol, vscrol, pmbase, chbase, nmien, nmist;
    uint16_t list, scan; /* the addresses of the next instruction and the next row's data */

    /* The row: one instruction's scan lines. */
    uint8_t instruction;
    uint8_t row_line, last_row_line; /* four-bit counts */
    bool ends_at_vscrol;             /* it closes a vertically scrolled region */
    bool first_line, waits_for_blank;

    /* The scan line. */
    struct dma_request request;
    uint8_t nmi_cause; /* what NMIST is to show from cycle 7 */
    uint8_t nmi_cycle; /* when the CPU's NMI input falls; 0 if it does not */
    bool replanned;    /* DMACTL or HSCROL was written in it */
    uint8_t cells_fetched;
    uint8_t buffer[LINE_BUFFER_SIZE]; /* characters or bitmap, kept for the row's other lines */
    uint8_t glyphs[LINE_BUFFER_SIZE];

    uint8_t fonts[PAL_LINES]; /* CHBASE as each line last began */
    struct dma dma;
};

struct page_range {
    unsigned first, count;
};

/* Whole lines to come that are all alike, and need nothing from memory but fonts and objects. */
struct quiet_lines {
    unsigned count, free_cycles;
};

void antic_power_on(struct antic *antic, bool pal);
void antic_reset(struct antic *antic);

/* Ends the scan line and plans the next. `memory` is all 64K, as ANTIC sees it. */
void antic_next_line(struct antic *antic, const uint8_t *memory);

/* The lines stop short of an interrupt and of the frame's end. A register write voids them. */
struct quiet_lines antic_quiet_lines(const struct antic *antic);
struct page_range antic_font_pages(const struct antic *antic);
struct page_range antic_object_pages(const struct antic *antic);

/* `cycle` counts from the start of the scan line. Before a write, call antic_fetch(). */
uint8_t antic_read(const struct antic *antic, unsigned reg, unsigned cycle);
void antic_write(struct antic *antic, unsigned reg, uint8_t value, unsigned cycle);

/* Brings `buffer` and `glyphs` up to a cycle; LINE_CYCLES for the whole line. */
void antic_fetch(struct antic *antic, const uint8_t *memory, unsigned cycle);

/* This line's missile byte; each player's follows at `stride`. */
static inline const uint8_t *antic_objects(const struct antic *antic, const uint8_t *memory,
                                           size_t *stride)
{
    bool single = antic->dmactl & DMACTL_SINGLE_LINE;

    *stride = single ? 256 : 128;
    return single ? &memory[((antic->pmbase & 0xF8) << 8) + 3 * 256 + antic->line]
                  : &memory[((antic->pmbase & 0xFC) << 8) + 3 * 128 + antic->line / 2];
}

static inline bool antic_in_display(const struct antic *antic)
{
    return antic->line >= FIRST_DISPLAY_LINE && antic->line < VERTICAL_BLANK_LINE;
}

static inline const struct antic_mode *antic_mode(const struct antic *antic)
{
    return &antic_modes[antic->instruction & LIST_MODE];
}

static inline bool antic_in_bitmap(const struct antic *antic)
{
    return (antic->instruction & LIST_MODE) >= FIRST_BITMAP_MODE;
}

/* These text modes show each line of a glyph twice. */
static inline bool antic_doubles_glyphs(unsigned mode)
{
    return mode == 5 || mode == 7;
}

/* Whether the line reads the same bytes as the one above, for the playfield and for objects. */
static inline bool antic_repeats_line(const struct antic *antic)
{
    unsigned mode = antic->instruction & LIST_MODE;
    bool same_playfield = antic_doubles_glyphs(mode)
                              ? antic->row_line % 2 == 1
                              : mode < FIRST_TEXT_MODE || mode >= FIRST_BITMAP_MODE;
    bool same_objects = !(antic->request.fetches & FETCH_MISSILES) ||
                        (!(antic->dmactl & DMACTL_SINGLE_LINE) && antic->line % 2 == 1);

    return !antic->first_line && same_playfield && same_objects;
}

static inline unsigned antic_row_height(uint8_t instruction)
{
    unsigned mode = instruction & LIST_MODE;

    if (mode >= FIRST_TEXT_MODE)
        return antic_modes[mode].height;
    return mode == LIST_JUMP ? 1 : (instruction >> 4 & 7) + 1;
}

/* These read a display list and step on. Its counter has no carry out of 1K. */
static inline uint8_t antic_list_byte(const uint8_t *memory, uint16_t *list)
{
    uint8_t byte = memory[*list];

    *list = (*list & 0xFC00) | ((*list + 1) & 0x03FF);
    return byte;
}

static inline uint16_t antic_list_word(const uint8_t *memory, uint16_t *list)
{
    unsigned low = antic_list_byte(memory, list);

    return (uint16_t)(low | antic_list_byte(memory, list) << 8);
}

/* The counter of screen data has no carry out of 4K. */
static inline uint16_t antic_scan_after(uint16_t address, unsigned count)
{
    return (address & 0xF000) | ((address + count) & 0x0FFF);
}

/* The CHBASE that a line is likely to have in the next frame. */
uint8_t antic_font_at(const struct antic *antic, unsigned line);

/* The cells of a row, when DMACTL does not change under it. */
unsigned antic_row_cells(uint8_t instruction, uint8_t dmactl);

static inline const struct dma_plan *dma_plan(const struct dma *dma)
{
    return &dma->plans[dma->current];
}

#endif
