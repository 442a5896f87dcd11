#include "player/terminal/terminal.h"

#include <string.h>

#include "player/live/pace.h"
#include "player/terminal/fit.h"
#include "player/terminal/keys.h"
#include "player/terminal/mosaic.h"
#include "player/terminal/tty.h"

#define TICKS_A_DRAWING 3
#define SETTLING_TICKS 3

struct terminal {
    struct live *live;
    struct grid shown, wanted;
    struct buf typed;
    unsigned quiet_ticks;
    bool true_color, tells_releases, leaving;
};

static void take_key(struct terminal *t, struct terminal_key event)
{
    uint32_t key = event.key;
    uint32_t id = t->tells_releases ? event.id : TAPPED;
    t->tells_releases = t->tells_releases || event.promises_releases;
    if (event.released) {
        controls_release(&t->live->controls, id);
        return;
    }
    if (key == CONTROL('C') || key == CONTROL('Q'))
        t->leaving = true;
    if (key == CONTROL('Z'))
        tty_suspend();
    if (key == CONTROL('Z') || key == CONTROL('L'))
        grid_free(&t->shown);
    if (key == CONTROL('Z') || event.lost_focus)
        controls_release_all(&t->live->controls);
    /* Some terminals keep F1 for themselves. */
    if (key == CONTROL('G'))
        key = KEY_F(1);
    if (key >= ' ')
        live_key(t->live, id, key, event.repeats);
}

static void take_keys(struct terminal *t)
{
    size_t before = t->typed.len;
    if (!tty_read(&t->typed))
        t->leaving = true;
    t->quiet_ticks = t->typed.len == before ? t->quiet_ticks + 1 : 0;

    size_t used = 0;
    while (used < t->typed.len) {
        struct bytes rest = { t->typed.data + used, t->typed.len - used };
        struct terminal_key key = terminal_key_read(rest, t->quiet_ticks >= SETTLING_TICKS);
        if (key.len == 0)
            break;
        used += key.len;
        struct buf pasted = { 0 };
        buf_add(&pasted, key.pasted.data, key.pasted.len);
        live_paste(t->live, buf_str(&pasted));
        buf_free(&pasted);
        take_key(t, key);
    }
    t->typed.len -= used;
    if (used > 0)
        memmove(t->typed.data, t->typed.data + used, t->typed.len);
}

static void draw(struct terminal *t)
{
    static const struct shortcut own[] = {
        { "Ctrl+C", "quit" },
        { "Ctrl+L", "redraw" },
        { "Ctrl+Z", "suspend" },
        { "Ctrl+G", "help" },
        { 0 },
    };
    struct live *live = t->live;
    unsigned columns;
    unsigned rows;
    tty_size(&columns, &rows);
    struct page page = { 0 };
    live_overlay(live, own, columns, &page);
    if (live->helping)
        grid_reset(&t->wanted, columns, rows, 0);
    else
        mosaic_draw(&t->wanted, columns, rows, live->session.machine, live->watch.picture);
    grid_write(&t->wanted, live->helping ? 0 : fit_find_room(&t->wanted, page.rows), &page);
    struct buf text = { 0 };
    grid_update(&t->shown, &t->wanted, t->true_color, &text);
    tty_write(buf_bytes(&text));
    buf_free(&text);
}

static bool has_true_color(void)
{
    const char *kind = getenv("COLORTERM");
    return kind != NULL && (strcmp(kind, "truecolor") == 0 || strcmp(kind, "24bit") == 0);
}

bool terminal_play(struct live *live)
{
    if (!tty_enter())
        return false;
    /* Diagnostics would scribble on the picture, so they wait until the end. */
    struct diag_printer *printer = &live->tool->printer;
    struct buf log = { 0 };
    FILE *stream = printer->stream;
    printer->stream = NULL;
    printer->log = &log;

    struct terminal t = { .live = live, .true_color = has_true_color() };
    struct pace pace = { 0 };
    live_notice(live, "F1 shows the keys; Ctrl+C quits");
    while (!t.leaving && !pace_is_stopped()) {
        pace_wait(&pace, live->session.machine);
        take_keys(&t);
        live_tick(live);
        if (live->ticks % TICKS_A_DRAWING == 0 && tty_is_ready())
            draw(&t);
    }
    tty_leave();

    printer->stream = stream;
    printer->log = NULL;
    fputs(buf_str(&log), stream);
    buf_free(&log);
    buf_free(&t.typed);
    grid_free(&t.shown);
    grid_free(&t.wanted);
    return true;
}
