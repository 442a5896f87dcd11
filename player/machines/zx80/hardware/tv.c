#include "player/machines/zx80/hardware/tv.h"

#include <string.h>

#include "common/charset/zx80.h"

/* In T-states. A T-state is two pixels. */
#define LINE_SLACK 12        /* how late a line's sync may come before the set starts without it */
#define SHORTEST_VSYNC 500   /* anything shorter starts only a line */
#define ACKNOWLEDGE_DELAY 16 /* from an interrupt to its sync pulse */
#define FIRST_COLUMN 55      /* from a sync pulse to the firmware's first character */

#define BORDER_CELLS ((TV_CELLS - TV_COLUMNS) / 2)
#define BORDER_LINES 24
#define PICTURE_LINES (TV_ROWS * 8 + 2 * BORDER_LINES)

/* Fields outside these lengths, such as the stripes of SAVE, are no picture. */
#define FEWEST_LINES 200
#define MOST_LINES 400
#define PAL_LINES 304
#define NTSC_LINES 256

/* Where the firmware's text starts. A set centres a field, whatever its length. */
static unsigned first_text_line(const struct tv_field *field)
{
    return field->lines > (PAL_LINES + NTSC_LINES) / 2 ? TV_PAL_BORDER : TV_NTSC_BORDER;
}

/* Without sync pulses the beam sweeps on at its own pace. */
static void sweep(struct tv *tv, uint64_t now)
{
    if (now < tv->line_start + TV_LINE_CYCLES + LINE_SLACK)
        return;
    uint64_t lines = (now - tv->line_start - LINE_SLACK) / TV_LINE_CYCLES;
    tv->line_start += lines * TV_LINE_CYCLES;
    tv->line = (unsigned)MIN(tv->line + lines, MOST_LINES + 1);
}

static void fly_back(struct tv *tv, uint64_t now)
{
    sweep(tv, now);
    tv->line += now > tv->line_start + TV_LINE_CYCLES / 2 && tv->line <= MOST_LINES;
    tv->line_start = now;
}

void zx80_tv_start_line(struct tv *tv, uint64_t now)
{
    if (tv->in_sync)
        return;
    fly_back(tv, now + ACKNOWLEDGE_DELAY);
    if (now < tv->first_line_by)
        tv->line = 1;
    tv->first_line_by = 0;
    tv->glyph_row = (tv->glyph_row + 1) % 8;
}

void zx80_tv_start_sync(struct tv *tv, uint64_t now)
{
    if (!tv->in_sync)
        tv->sync_start = now;
    tv->in_sync = true;
    tv->glyph_row = 0;
}

static void end_field(struct tv *tv, uint64_t now)
{
    sweep(tv, tv->sync_start);
    tv->fields[tv->drawing].lines = tv->line;
    bool is_steady = tv->field_is_fresh && tv->line >= FEWEST_LINES && tv->line <= MOST_LINES;
    tv->locked_until = is_steady ? now + (uint64_t)2 * MOST_LINES * TV_LINE_CYCLES : 0;
    tv->drawing ^= 1;
    memset(&tv->fields[tv->drawing], 0, sizeof tv->fields[0]);
    tv->field_is_fresh = true;
    tv->line = 0;
    tv->first_line_by = now + 2 * TV_LINE_CYCLES;
    /* Lines keep step with the start of the pulse, and the one in which it ends is line 0. */
    tv->line_start = now - (now - tv->sync_start) % TV_LINE_CYCLES;
}

void zx80_tv_end_sync(struct tv *tv, uint64_t now)
{
    if (!tv->in_sync)
        return;
    tv->in_sync = false;
    if (now - tv->sync_start >= SHORTEST_VSYNC)
        end_field(tv, now);
    else if (!tv->has_steady_lines)
        fly_back(tv, tv->sync_start);
}

void zx80_tv_draw(struct tv *tv, uint64_t now, uint8_t code, uint8_t pattern)
{
    sweep(tv, now);
    int x = ((int)(now - tv->line_start) - FIRST_COLUMN) * 2 + BORDER_CELLS * 8;
    if (tv->in_sync || tv->line >= TV_LINES || x < 0 || x > (TV_CELLS - 1) * 8)
        return;
    struct tv_field *field = &tv->fields[tv->drawing];
    uint8_t ink = code >= ZX80_INVERSE ? (uint8_t)~pattern : pattern;
    uint8_t *pixels = &field->pixels[tv->line][x / 8];
    pixels[0] |= ink >> x % 8;
    if (x % 8 != 0)
        pixels[1] |= (uint8_t)(ink << (8 - x % 8));
    /* The middle of a character says best which cell it is in. */
    if (tv->line % 8 == 4)
        field->codes[tv->line / 8][(x + 3) / 8] = code;
}

void zx80_tv_forget(struct tv *tv)
{
    tv->locked_until = 0;
    tv->field_is_fresh = false;
}

const struct tv_field *zx80_tv_shown(const struct tv *tv, uint64_t now)
{
    return now < tv->locked_until ? &tv->fields[tv->drawing ^ 1] : NULL;
}

void zx80_tv_compose(struct tv_field *field, const struct screen *screen, const uint8_t *font)
{
    *field = (struct tv_field){ .lines = PAL_LINES };
    unsigned top = first_text_line(field);
    for (unsigned y = 0; y < TV_ROWS * 8; y++) {
        for (unsigned column = 0; column < TV_COLUMNS; column++) {
            unsigned code = screen->cells[y / 8][column];
            uint8_t pattern = font[code % ZX80_GLYPH_COUNT * 8 + y % 8];
            field->pixels[top + y][BORDER_CELLS + column] =
                (code & ZX80_INVERSE) != 0 ? (uint8_t)~pattern : pattern;
        }
    }
}

void zx80_tv_place_rows(struct screen *screen)
{
    for (unsigned row = 0; row < TV_ROWS; row++) {
        screen->first_cells[row].x = BORDER_CELLS * 8;
        screen->first_cells[row].y = (uint16_t)(BORDER_LINES + row * 8);
        screen->first_cells[row].width = screen->first_cells[row].height = 8;
    }
}

void zx80_tv_read_text(const struct tv_field *field, struct screen *screen)
{
    unsigned top = first_text_line(field) / 8;
    for (unsigned row = 0; row < TV_ROWS; row++) {
        for (unsigned column = 0; column < TV_COLUMNS; column++)
            screen->cells[row][column] = field->codes[top + row][BORDER_CELLS + column];
    }
}

void zx80_tv_read_picture(const struct tv_field *field, struct picture *picture)
{
    picture->width = TV_CELLS * 8;
    picture->height = PICTURE_LINES;
    memset(picture->palette, 0, sizeof picture->palette);
    picture->palette[0] = 0xFFFFFF;
    uint8_t *out = picture->pixels;
    for (unsigned y = 0; y < PICTURE_LINES; y++) {
        const uint8_t *line = field->pixels[first_text_line(field) - BORDER_LINES + y];
        for (unsigned x = 0; x < picture->width; x++)
            *out++ = line[x / 8] >> (7 - x % 8) & 1;
    }
}
