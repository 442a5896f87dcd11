/*
 * ANTIC halts the CPU for each byte that it fetches. Stepping both through all 114 cycles of a scan
 * line would be slow, so each line starts with a request that says what it will fetch. The request
 * yields a plan, which maps the line's cycles to the CPU's and back. For a line that fetches
 * missiles and an instruction, but no players:
 *
 *     the line's cycle   0  1  2  3  4  5  6  7
 *     taken by ANTIC     x  x
 *     free_before        0  0  0  1  2  3  4  5      so cycle_of[0] is 2
 *
 * The bytes themselves are read late, by antic_fetch(), when something needs them or is about to
 * change them.
 */
#include "player/machines/atari/hardware/antic.h"

#include <string.h>

/* In NMIEN and NMIST. The display list's interrupt has the same bit as in an instruction. */
#define NMI_BLANK 0x40
#define NMIST_UNUSED 0x1F

#define CHACTL_BLANK 1
#define CHACTL_INVERT 2
#define CHACTL_REFLECT 4

/* The cycles of a scan line at which things happen. */
#define MISSILE_CYCLE 0
#define INSTRUCTION_CYCLE 1
#define PLAYER_CYCLE 2
#define ADDRESS_CYCLE 6
#define PLAYFIELD_LIMIT 106 /* later fetches do not stop the CPU */
#define FIRST_REFRESH 25
#define REFRESH_STEP 4
#define REFRESH_COUNT 9
#define LAST_VSCROL_FOR_INTERRUPT 5
#define NMIST_CYCLE 7
#define NMI_CYCLE 8
#define LAST_VSCROL_FOR_ROW_END 108
#define VCOUNT_CYCLE 111
#define EDGE_DELAY 2 /* from a write until it can move an edge of the playfield */

const struct antic_mode antic_modes[16] = {
    [2] = { 8, 2, true },   [3] = { 10, 2, true },  [4] = { 8, 2, false },  [5] = { 16, 2, false },
    [6] = { 8, 4, false },  [7] = { 16, 4, false }, [8] = { 8, 8, false },  [9] = { 4, 8, false },
    [10] = { 4, 4, false }, [11] = { 2, 4, false }, [12] = { 1, 4, false }, [13] = { 2, 2, false },
    [14] = { 1, 2, false }, [15] = { 1, 2, true },
};

/* Stealing cycles */

static void take_playfield(bool taken[], struct dma_request request, unsigned delay)
{
    unsigned stop = MIN(request.stop + delay, PLAYFIELD_LIMIT);

    for (unsigned cycle = request.start + delay; cycle < stop; cycle += request.step)
        taken[cycle] = true;
}

/* A refresh waits for a free cycle, and is dropped if the next one finds it still waiting. */
static void take_refreshes(bool taken[])
{
    unsigned cycle = 0;

    for (unsigned i = 0; i < REFRESH_COUNT; i++) {
        unsigned due = FIRST_REFRESH + i * REFRESH_STEP;

        if (cycle >= due)
            continue;
        for (cycle = due; taken[cycle];)
            cycle++;
        taken[cycle] = true;
    }
}

static void take_cycles(bool taken[], struct dma_request request)
{
    memset(taken, 0, LINE_CYCLES * sizeof *taken);
    taken[MISSILE_CYCLE] = request.fetches & FETCH_MISSILES;
    taken[INSTRUCTION_CYCLE] = request.fetches & FETCH_INSTRUCTION;
    for (unsigned i = 0; i < 4; i++)
        taken[PLAYER_CYCLE + i] = request.fetches & FETCH_PLAYERS;
    taken[ADDRESS_CYCLE] = taken[ADDRESS_CYCLE + 1] = request.fetches & FETCH_ADDRESS;
    if (request.fetches & FETCH_CHARACTERS)
        take_playfield(taken, request, 0);
    if (request.fetches & FETCH_BITMAP)
        take_playfield(taken, request, BITMAP_DELAY);
    if (request.fetches & FETCH_GLYPHS)
        take_playfield(taken, request, GLYPH_DELAY);
    take_refreshes(taken);
}

static void count_free_cycles(struct dma_plan *plan, const bool taken[])
{
    uint8_t count = 0;

    for (uint8_t cycle = 0; cycle < LINE_CYCLES; cycle++) {
        plan->free_before[cycle] = count;
        plan->cycle_of[count] = cycle;
        count += !taken[cycle];
    }
    plan->free_before[LINE_CYCLES] = count;
}

static inline uint32_t dma_key(struct dma_request request)
{
    return request.fetches | (uint32_t)request.step << 8 | (uint32_t)request.start << 16 |
           (uint32_t)request.stop << 24;
}

static inline unsigned dma_slot(uint32_t key)
{
    return key * 0x9E3779B1U >> (32 - DMA_CACHE_BITS);
}

static void dma_make_plan(struct dma_plan *plan, uint32_t key)
{
    bool taken[LINE_CYCLES];

    take_cycles(taken, (struct dma_request){ (uint8_t)key, (uint8_t)(key >> 8),
                                             (uint8_t)(key >> 16), (uint8_t)(key >> 24) });
    count_free_cycles(plan, taken);
    plan->key = key;
}

static inline void dma_start_line(struct dma *dma, struct dma_request request)
{
    uint32_t key = dma_key(request);

    dma->current = dma_slot(key);
    if (dma->plans[dma->current].key != key)
        dma_make_plan(&dma->plans[dma->current], key);
}

/* The cycles that a line would leave the CPU. */
static unsigned dma_free_cycles(const struct dma *dma, struct dma_request request)
{
    uint32_t key = dma_key(request);
    const struct dma_plan *kept = &dma->plans[dma_slot(key)];
    struct dma_plan plan;

    if (kept->key == key)
        return kept->free_before[LINE_CYCLES];
    dma_make_plan(&plan, key);
    return plan.free_before[LINE_CYCLES];
}

/* Keeps the line as planned before `cycle`, and follows the request from there on. */
static void dma_change_line(struct dma *dma, struct dma_request request, unsigned cycle)
{
    const struct dma_plan *old = dma_plan(dma);
    bool taken[LINE_CYCLES];

    take_cycles(taken, request);
    for (unsigned i = 0; i < MIN(cycle, LINE_CYCLES); i++)
        taken[i] = old->free_before[i] == old->free_before[i + 1];
    dma->current = DMA_SPLICED;
    count_free_cycles(&dma->plans[DMA_SPLICED], taken);
}

void antic_power_on(struct antic *antic, bool pal)
{
    antic->lines_per_frame = pal ? PAL_LINES : NTSC_LINES;
    for (size_t i = 0; i < COUNT_OF(antic->dma.plans); i++)
        antic->dma.plans[i].key = UINT32_MAX; /* no request has this key */
    dma_start_line(&antic->dma, (struct dma_request){ 0 });
}

void antic_reset(struct antic *antic)
{
    antic->dmactl = antic->nmien = 0;
    antic->replanned = true;
    antic->waits_for_blank = false;
}

/* Fetching the playfield */

struct fetch_edges {
    uint8_t start, stop;
};

/* A scrolled row fetches for the next width up, later by half its scroll. */
static struct fetch_edges fetch_edges(uint8_t instruction, uint8_t dmactl, uint8_t hscrol)
{
    static const struct fetch_edges plain[] = { { 0, 0 }, { 26, 90 }, { 18, 98 }, { 10, 106 } };
    unsigned width = dmactl & DMACTL_WIDTH;

    if (width == 0 || !(instruction & LIST_HSCROLL))
        return plain[width];
    width = MIN(width + 1, DMACTL_WIDTH);
    return (struct fetch_edges){ plain[width].start + hscrol / 2, plain[width].stop + hscrol / 2 };
}

/* The cells that start before a cycle. Steps are 2, 4 or 8, so a shift can divide. */
static unsigned cells_before(struct dma_request request, unsigned cycle)
{
    cycle = MIN(cycle, request.stop);
    if (cycle <= request.start)
        return 0;
    return MIN((cycle - request.start + request.step - 1) >> (request.step / 4 + 1),
               LINE_BUFFER_SIZE);
}

unsigned antic_row_cells(uint8_t instruction, uint8_t dmactl)
{
    struct fetch_edges edges = fetch_edges(instruction, dmactl, 0);
    uint8_t step = antic_modes[instruction & LIST_MODE].step;

    return cells_before((struct dma_request){ 0, step, edges.start, edges.stop }, LINE_CYCLES);
}

/* Modes 2 and 3 have ten lines to a glyph; codes from $60 can show their top two at the bottom. */
static bool shows_glyph(unsigned mode, unsigned row_line, uint8_t code)
{
    bool descends = (code & 0x60) == 0x60;

    if (row_line == 8 || row_line == 9)
        return descends;
    return !(mode == 3 && row_line < 2 && descends);
}

static void fetch_glyphs(struct antic *antic, const uint8_t *memory, unsigned from, unsigned to)
{
    unsigned mode = antic->instruction & LIST_MODE, row_line = antic->row_line;
    unsigned line = (antic_doubles_glyphs(mode) ? row_line / 2 : row_line) & 7;
    unsigned codes = mode >= FIRST_BROAD_MODE ? 0x3F : 0x7F;
    const uint8_t *font = &memory[(antic->chbase & (mode >= FIRST_BROAD_MODE ? 0xFE : 0xFC)) << 8];

    font += antic->chactl & CHACTL_REFLECT ? 7 - line : line;
    for (unsigned i = from; i < to; i++)
        antic->glyphs[i] = font[(antic->buffer[i] & codes) * 8];
    if (mode >= FIRST_MULTICOLOUR_MODE)
        return;

    if (mode == 3 || row_line >= 8)
        for (unsigned i = from; i < to; i++)
            antic->glyphs[i] = shows_glyph(mode, row_line, antic->buffer[i]) ? antic->glyphs[i] : 0;

    uint8_t keep = antic->chactl & CHACTL_BLANK ? 0 : 0xFF;
    uint8_t flip = antic->chactl & CHACTL_INVERT ? 0xFF : 0;
    for (unsigned i = from; i < to; i++)
        if (antic->buffer[i] & 0x80)
            antic->glyphs[i] = (antic->glyphs[i] & keep) ^ flip;
}

static void fill_buffer(struct antic *antic, const uint8_t *memory, unsigned from, unsigned to)
{
    unsigned count = to - from, before_wrap = MIN(count, 0x1000U - (antic->scan & 0x0FFF));

    memcpy(&antic->buffer[from], &memory[antic->scan], before_wrap);
    if (count > before_wrap)
        memcpy(&antic->buffer[from + before_wrap], &memory[antic->scan & 0xF000],
               count - before_wrap);
    antic->scan = antic_scan_after(antic->scan, count);
}

void antic_fetch(struct antic *antic, const uint8_t *memory, unsigned cycle)
{
    bool text = !antic_in_bitmap(antic);
    unsigned delay = text ? GLYPH_DELAY : BITMAP_DELAY, from = antic->cells_fetched;
    unsigned to = cells_before(antic->request, MAX(cycle + 1, delay) - delay);

    if (to <= from)
        return;
    if (antic->first_line)
        fill_buffer(antic, memory, from, to);
    if (text)
        fetch_glyphs(antic, memory, from, to);
    antic->cells_fetched = (uint8_t)to;
}

/* Running the display list */

/* Returns what it fetched. */
static unsigned fetch_instruction(struct antic *antic, const uint8_t *memory)
{
    antic->instruction = antic_list_byte(memory, &antic->list);

    unsigned mode = antic->instruction & LIST_MODE;
    if (mode != LIST_JUMP && (mode == 0 || !(antic->instruction & LIST_LOAD)))
        return FETCH_INSTRUCTION;

    uint16_t address = antic_list_word(memory, &antic->list);
    if (mode == LIST_JUMP) {
        antic->list = address;
        antic->waits_for_blank = antic->instruction & LIST_LOAD;
    } else {
        antic->scan = address;
    }
    return FETCH_INSTRUCTION | FETCH_ADDRESS;
}

static bool scrolls_vertically(uint8_t instruction)
{
    return (instruction & LIST_MODE) >= FIRST_TEXT_MODE && (instruction & LIST_VSCROLL);
}

/* Without the list's DMA, the last instruction runs again. Returns what it fetched. */
static unsigned start_row(struct antic *antic, const uint8_t *memory)
{
    bool scrolled_before = scrolls_vertically(antic->instruction);
    bool fetches = (antic->dmactl & DMACTL_LIST) && !antic->waits_for_blank;
    unsigned fetched = fetches ? fetch_instruction(antic, memory) : 0;
    bool scrolled = scrolls_vertically(antic->instruction);

    antic->row_line = scrolled && !scrolled_before ? antic->vscrol : 0;
    antic->ends_at_vscrol = scrolled_before && !scrolled;
    antic->last_row_line =
        (uint8_t)(antic->ends_at_vscrol ? antic->vscrol : antic_row_height(antic->instruction) - 1);
    return fetched;
}

static uint8_t playfield_fetches(const struct antic *antic, bool first_line)
{
    if (!(antic->dmactl & DMACTL_WIDTH))
        return 0;
    if (!antic_in_bitmap(antic))
        return first_line ? FETCH_CHARACTERS | FETCH_GLYPHS : FETCH_GLYPHS;
    return first_line ? FETCH_BITMAP : 0;
}

/* For a displayed line, apart from the display list's own fetches. */
static inline struct dma_request row_request(const struct antic *antic, bool first_line)
{
    struct dma_request request = { .step = antic_mode(antic)->step };

    if (antic->dmactl & DMACTL_PLAYERS)
        request.fetches = FETCH_MISSILES | FETCH_PLAYERS;
    else if (antic->dmactl & DMACTL_MISSILES)
        request.fetches = FETCH_MISSILES;
    if (request.step != 0) {
        struct fetch_edges edges = fetch_edges(antic->instruction, antic->dmactl, antic->hscrol);

        request.fetches |= playfield_fetches(antic, first_line);
        request.start = edges.start;
        request.stop = edges.stop;
    }
    return request;
}

static void set_nmi_cause(struct antic *antic, uint8_t cause)
{
    antic->nmi_cause = cause;
    antic->nmi_cycle = cause & antic->nmien ? NMI_CYCLE : 0;
}

static uint8_t list_nmi_cause(const struct antic *antic)
{
    return antic->row_line == antic->last_row_line ? antic->instruction & LIST_INTERRUPT : 0;
}

static void follow_request(struct antic *antic, struct dma_request request)
{
    antic->request = request;
    dma_start_line(&antic->dma, request);
}

static void start_display_line(struct antic *antic, const uint8_t *memory)
{
    bool followed_row = !antic->first_line && !antic->replanned;
    unsigned fetched = 0;

    antic->first_line =
        antic->row_line == antic->last_row_line || antic->line == FIRST_DISPLAY_LINE;
    if (antic->first_line) {
        fetched = start_row(antic, memory);
    } else {
        antic->row_line = (antic->row_line + 1) & 15;
        if (antic->ends_at_vscrol)
            antic->last_row_line = antic->vscrol;
    }
    set_nmi_cause(antic, list_nmi_cause(antic));

    /* After its first, all the lines of a row take the same cycles. */
    if (antic->first_line || !followed_row) {
        struct dma_request request = row_request(antic, antic->first_line);

        request.fetches |= fetched;
        follow_request(antic, request);
    }
}

void antic_next_line(struct antic *antic, const uint8_t *memory)
{
    /* Glyphs that nobody has asked for can be skipped, but the row's bytes are needed later. */
    if (antic->first_line && antic->request.step != 0)
        fill_buffer(antic, memory, antic->cells_fetched, cells_before(antic->request, LINE_CYCLES));
    antic->cells_fetched = 0;
    if (antic->nmi_cause)
        antic->nmist = antic->nmi_cause;

    if (++antic->line == antic->lines_per_frame)
        antic->line = 0;
    antic->fonts[antic->line] = antic->chbase;
    if (antic_in_display(antic)) {
        start_display_line(antic, memory);
    } else {
        antic->waits_for_blank = false;
        set_nmi_cause(antic, antic->line == VERTICAL_BLANK_LINE ? NMI_BLANK : 0);
        follow_request(antic, (struct dma_request){ 0 });
    }
    antic->replanned = false;
}

/* Looking ahead */

static unsigned quiet_row_lines(const struct antic *antic)
{
    bool interrupts = antic->instruction & antic->nmien & LIST_INTERRUPT;
    unsigned left = (antic->last_row_line - antic->row_line) & 15U;

    if (antic->ends_at_vscrol || (antic->first_line && antic->request.step != 0))
        return 0;
    if (antic->waits_for_blank)
        return interrupts ? 0 : VERTICAL_BLANK_LINE;
    return interrupts && left > 0 ? left - 1 : left;
}

struct quiet_lines antic_quiet_lines(const struct antic *antic)
{
    struct dma_request request = { 0 };
    const struct dma_plan *plan = dma_plan(&antic->dma);
    unsigned next = antic->line + 1U, count;

    if (antic_in_display(antic)) {
        count = MIN(quiet_row_lines(antic), VERTICAL_BLANK_LINE - next);
        if (count == 0)
            return (struct quiet_lines){ 0 };
        if (!antic->first_line && !antic->replanned)
            return (struct quiet_lines){ count, plan->free_before[LINE_CYCLES] };
        request = row_request(antic, false);
    } else {
        count = (next > VERTICAL_BLANK_LINE ? antic->lines_per_frame : FIRST_DISPLAY_LINE) - next;
    }
    return (struct quiet_lines){ count, dma_free_cycles(&antic->dma, request) };
}

uint8_t antic_font_at(const struct antic *antic, unsigned line)
{
    /* Where nothing changed it during the last frame, the vertical blank may have since. */
    return antic->fonts[line] == antic->fonts[FIRST_DISPLAY_LINE] ? antic->chbase
                                                                  : antic->fonts[line];
}

struct page_range antic_font_pages(const struct antic *antic)
{
    return (struct page_range){ antic->chbase & 0xFCU, 4 };
}

struct page_range antic_object_pages(const struct antic *antic)
{
    if (!(antic->dmactl & (DMACTL_PLAYERS | DMACTL_MISSILES)))
        return (struct page_range){ 0xFF, 0 };
    return antic->dmactl & DMACTL_SINGLE_LINE
               ? (struct page_range){ (antic->pmbase & 0xF8U) + 3, 5 }
               : (struct page_range){ (antic->pmbase & 0xFCU) + 1, 3 };
}

/* Registers */

/* An edge of the playfield moves only if neither its old cycle nor its new one has gone by. */
static void replan_playfield(struct antic *antic, unsigned cycle)
{
    struct dma_request request = antic->request;
    struct fetch_edges edges = fetch_edges(antic->instruction, antic->dmactl, antic->hscrol);
    unsigned soonest = cycle + EDGE_DELAY;

    antic->replanned = true;
    if (request.step == 0)
        return;
    if (request.stop == 0 || soonest <= request.start) {
        bool in_time = soonest <= edges.start;

        request.start = in_time ? edges.start : 0;
        request.stop = in_time ? edges.stop : 0;
    } else if (soonest <= request.stop && edges.stop != 0) {
        request.stop = soonest <= edges.stop ? edges.stop : LINE_CYCLES;
    }
    request.fetches =
        (request.fetches & ~FETCH_PLAYFIELD) | playfield_fetches(antic, antic->first_line);
    if (dma_key(request) != dma_key(antic->request))
        dma_change_line(&antic->dma, request, soonest);
    antic->request = request;
}

static void write_vscrol(struct antic *antic, uint8_t value, unsigned cycle)
{
    antic->vscrol = value & 15;
    if (!antic->ends_at_vscrol || !antic_in_display(antic) || cycle > LAST_VSCROL_FOR_ROW_END)
        return;
    antic->last_row_line = antic->vscrol;
    if (cycle <= LAST_VSCROL_FOR_INTERRUPT)
        set_nmi_cause(antic, list_nmi_cause(antic));
}

/* At the last moment an interrupt can still be let in, a cycle late, but no longer kept out. */
static void write_nmien(struct antic *antic, uint8_t value, unsigned cycle)
{
    antic->nmien = value;
    if (cycle < NMIST_CYCLE)
        set_nmi_cause(antic, antic->nmi_cause);
    else if (cycle == NMIST_CYCLE && antic->nmi_cycle == 0 && (antic->nmi_cause & value))
        antic->nmi_cycle = NMI_CYCLE + 1;
}

void antic_write(struct antic *antic, unsigned reg, uint8_t value, unsigned cycle)
{
    switch (reg) {
    case ANTIC_DMACTL:
        antic->dmactl = value;
        replan_playfield(antic, cycle);
        break;
    case ANTIC_CHACTL:
        antic->chactl = value;
        break;
    case ANTIC_DLISTL:
        antic->list = (antic->list & 0xFF00) | value;
        break;
    case ANTIC_DLISTH:
        antic->list = (uint16_t)(value << 8 | (antic->list & 0xFF));
        break;
    case ANTIC_HSCROL:
        antic->hscrol = value & 15;
        replan_playfield(antic, cycle);
        break;
    case ANTIC_VSCROL:
        write_vscrol(antic, value, cycle);
        break;
    case ANTIC_PMBASE:
        antic->pmbase = value;
        break;
    case ANTIC_CHBASE:
        antic->chbase = value;
        break;
    case ANTIC_NMIEN:
        write_nmien(antic, value, cycle);
        break;
    case ANTIC_NMIRES:
        antic->nmist = 0;
        if (cycle > NMIST_CYCLE)
            antic->nmi_cause = 0;
        break;
    default:
        break;
    }
}

/* The count runs ahead of the line, and for one cycle past the frame's end. */
static uint8_t read_vcount(const struct antic *antic, unsigned cycle)
{
    unsigned line = antic->line + (cycle >= VCOUNT_CYCLE);

    return line == antic->lines_per_frame && cycle > VCOUNT_CYCLE ? 0 : (uint8_t)(line / 2);
}

uint8_t antic_read(const struct antic *antic, unsigned reg, unsigned cycle)
{
    switch (reg) {
    case ANTIC_VCOUNT:
        return read_vcount(antic, cycle);
    case ANTIC_PENH:
        return 0;
    case ANTIC_NMIRES:
        return (antic->nmi_cause && cycle >= NMIST_CYCLE ? antic->nmi_cause : antic->nmist) |
               NMIST_UNUSED;
    default:
        return 0xFF;
    }
}
