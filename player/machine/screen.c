#include "player/machine/screen.h"

#include "common/base/utf8.h"

void screen_spell(const struct charset *charset, const uint16_t *cells, size_t count,
                  struct buf *text)
{
    uint8_t run[SCREEN_MAX_COLUMNS];
    size_t len = 0;
    for (size_t i = 0; i < count; i++) {
        if (cells[i] != CELL_UNKNOWN)
            run[len++] = (uint8_t)cells[i];
        if (len > 0 && (cells[i] == CELL_UNKNOWN || i + 1 == count || len == sizeof run)) {
            charset->write(run, len, text);
            len = 0;
        }
        if (cells[i] == CELL_UNKNOWN)
            utf8_write(text, UTF8_REPLACEMENT);
    }
}

void screen_text(const struct machine *machine, struct buf *text)
{
    const struct charset *charset = machine->family->charset;
    struct screen screen = { 0 };
    machine->family->screen(machine, &screen);
    for (unsigned row = 0; row < screen.rows; row++) {
        size_t count = screen.columns;
        while (count > 0 && screen.cells[row][count - 1] == charset->space)
            count--;
        screen_spell(charset, screen.cells[row], count, text);
        buf_add_byte(text, '\n');
    }
}

bool screen_has_at(const struct screen *screen, struct bytes codes, unsigned row, unsigned column)
{
    for (size_t i = 0; i < codes.len; i++) {
        if (row >= screen->rows || column >= screen->columns ||
            screen->cells[row][column] != codes.data[i])
            return false;
        if (++column == screen->columns) {
            column = 0;
            row++;
        }
    }
    return true;
}

bool screen_find(const struct screen *screen, struct bytes codes, unsigned *row, unsigned *column)
{
    for (*row = 0; *row < screen->rows; ++*row) {
        for (*column = 0; *column < screen->columns; ++*column) {
            if (screen_has_at(screen, codes, *row, *column))
                return true;
        }
    }
    return false;
}
