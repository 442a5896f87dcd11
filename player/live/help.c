#include "player/live/help.h"

#include <string.h>

#include "player/live/keymap.h"

#define ENTRY_COLUMNS 19

static void add_shortcuts(struct page *page, const struct shortcut *shortcut)
{
    for (; shortcut->key != NULL; shortcut++) {
        page->column = (page->column + ENTRY_COLUMNS - 1) / ENTRY_COLUMNS * ENTRY_COLUMNS;
        if (page->column + ENTRY_COLUMNS > PAGE_COLUMNS)
            page_add(page, INK_PLAIN, "\n");
        page_add(page, INK_KEY, shortcut->key);
        page->column++;
        page_add(page, INK_PLAIN, shortcut->action);
    }
    page_add(page, INK_PLAIN, "\n");
}

static void add_joysticks(struct page *page, const struct machine *machine)
{
    static const struct shortcut atari[] = {
        { "F2", "OPTION" }, { "F3", "SELECT" }, { "F4", "START" }, { 0 }
    };
    static const struct shortcut two_sticks[] = {
        { "Arrows", "joystick 0" },
        { "Enter", "fire" },
        { "WASD", "joystick 1" },
        { "Tab", "fire" },
        { 0 },
    };
    static const struct shortcut one_stick[] = {
        { "Arrows", "keys 5 to 8 and the Kempston joystick" }, { "Tab", "fire" }, { 0 }
    };
    static const struct shortcut no_stick[] = { { "Arrows", "keys 5 to 8" }, { 0 } };
    if (machine->family == &atari_family) {
        add_shortcuts(page, atari);
        add_shortcuts(page, two_sticks);
    } else {
        add_shortcuts(page, machine->joysticks > 0 ? one_stick : no_stick);
    }
}

/* A row that starts with "SHIFT+" or "at K" holds the keys' other meanings, not the keys. */
static void add_keyboard(struct page *page, const char *keyboard)
{
    while (*keyboard != '\0') {
        char row[PAGE_COLUMNS + 2];
        size_t len = strcspn(keyboard, "\n");
        snprintf(row, sizeof row, "%.*s\n", (int)MIN(len, PAGE_COLUMNS), keyboard);
        size_t label = strcspn(row, " ");
        bool is_legend = (label > 0 && row[label - 1] == '+') || strncmp(row, "at ", 3) == 0;
        page_add(page, is_legend ? INK_FAINT : INK_PLAIN, row);
        keyboard += len + (keyboard[len] != '\0');
    }
}

void help_write(struct page *page, const struct machine *machine, const struct shortcut *own)
{
    static const struct shortcut common[] = {
        { "F1", "help" },        { "F5", "reset" },        { "F6", "rewind" },
        { "F7", "BREAK" },       { "F8", "fast forward" }, { "F9", "pause" },
        { "F10", "screenshot" }, { "F12", "record" },      { 0 },
    };
    add_shortcuts(page, common);
    add_shortcuts(page, own);
    add_joysticks(page, machine);
    struct buf heading = { 0 };
    buf_printf(&heading, "\nJust type. On the %s's own keyboard, Alt is %s:\n\n",
               machine->family->title, keymap_alt_name(machine));
    page_add(page, INK_KEY, buf_str(&heading));
    buf_free(&heading);
    add_keyboard(page, machine->family->keyboard);
}
