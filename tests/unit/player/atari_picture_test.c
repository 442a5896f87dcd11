/* What ANTIC and GTIA draw, and what collides. */
#include "tests/unit/support/unit.h"

#include <string.h>

#include "tests/unit/player/atari_bare.h"

#define LEFT_EDGE 48
#define PLAYER_AREA 0x4000

/* In a test's picture, a-d are the players, 0-3 the playfields, * a lit pixel and . the background.
 */
static const char names[] = "abcd0123.*";
static const uint8_t colours[] = { 0x12, 0x24, 0x36, 0x48, 0x50, 0x6C, 0x72, 0x84, 0x96, 0x7C };

static struct picture picture;

static struct atari *start_row(uint8_t instruction, uint8_t first_byte, uint8_t dmactl)
{
    struct atari *atari = bare_start((struct machine_setup){ 0 });

    for (unsigned i = 0; i < 9; i++)
        atari_poke(atari, GTIA(COLPM0) + i, colours[i]);
    bare_show(atari, &instruction, 1, dmactl);
    atari->cpu.memory[BARE_SCREEN] = first_byte;
    atari->cpu.memory[BARE_FONT + 8] = 0x1B;
    atari->cpu.memory[BARE_FONT + 8 + 7] = 0xF0;
    return atari;
}

static const uint8_t *pixels_at(size_t row, size_t clock)
{
    return &picture.pixels[row * picture.width + 2 * (clock - PICTURE_LEFT)];
}

/* Compares every `stride`th pixel. */
static void expect_pixels(const char *name, const uint8_t *pixels, size_t stride, const char *want)
{
    char got[64] = "";

    for (size_t i = 0; i < strlen(want); i++) {
        const uint8_t *found = memchr(colours, pixels[i * stride], sizeof colours);

        got[i] = found != NULL ? names[found - colours] : '?';
    }
    if (strcmp(got, want) != 0)
        fail_msg("%s: %s, not %s", name, got, want);
}

static void every_mode_shows_its_pixels(void **state)
{
    static const struct {
        const char *name, *pixels;
        uint8_t mode, byte, chactl;
    } cases[] = {
        { "2", "222**2**22", 2, 0x01, 0 },
        { "2, inverse", "***22*2222", 2, 0x81, 2 },
        { "2, blanked", "2222222222", 2, 0x81, 1 },
        { "2, upside down", "****222222", 2, 0x01, 4 },
        { "3", "222**2**22", 3, 0x01, 0 },
        { "4", "..001122..", 4, 0x01, 0 },
        { "5, fifth colour", "..001133..", 5, 0x81, 0 },
        { "6", "......1111..1111..", 6, 0x41, 0 },
        { "7", "......3333..3333..", 7, 0xC1, 0 },
        { "8", "........000000001111111122222222..", 8, 0x1B, 0 },
        { "9", "............00000000....00000000..", 9, 0x1B, 0 },
        { "A", "....000011112222..", 10, 0x1B, 0 },
        { "B", "......0000..0000..", 11, 0x1B, 0 },
        { "C", "00..........0000..", 12, 0x83, 0 },
        { "D", "..001122..", 13, 0x1B, 0 },
        { "E", "221100....", 14, 0xE4, 0 },
        { "F", "222**2**22", 15, 0x1B, 0 },
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct atari *atari = start_row(cases[i].mode, cases[i].byte, 0x22);

        atari_poke(atari, ANTIC(CHACTL), cases[i].chactl);
        bare_frame(atari, &picture);
        free(atari);
        expect_pixels(cases[i].name, pixels_at(0, LEFT_EDGE), 1, cases[i].pixels);
    }
}

static void width_and_scrolling_move_the_playfield(void **state)
{
    static const struct {
        const char *name, *clocks;
        uint8_t instruction, dmactl, hscrol, from;
    } cases[] = {
        { "narrow", "..2222.", 0x0E, 0x21, 5, 62 },
        { "normal", "..2222.", 0x0E, 0x22, 5, 46 },
        { "narrow, scrolled", "..222..", 0x1E, 0x21, 15, 62 },
        { "normal, scrolled", "..22...", 0x1E, 0x22, 14, 46 },
        { "wide, scrolled", "...2222.", 0x1E, 0x23, 15, 44 },
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct atari *atari = start_row(cases[i].instruction, 0xFF, cases[i].dmactl);

        atari_poke(atari, ANTIC(HSCROL), cases[i].hscrol);
        bare_frame(atari, &picture);
        free(atari);
        expect_pixels(cases[i].name, pixels_at(0, cases[i].from), 2, cases[i].clocks);
    }
}

/* The row is background, then playfields 0, 1 and 2, and the object covers all four. */
static void prior_picks_what_is_on_top(void **state)
{
    static const struct {
        const char *clocks;
        uint8_t prior, object;
    } cases[] = {
        { "aaaa", 0x01, 0 }, { "dddd", 0x01, 3 }, { "bbbb", 0x02, 1 }, { "c012", 0x02, 2 },
        { "a012", 0x04, 0 }, { "a01a", 0x08, 0 }, { "c01c", 0x08, 2 }, { "bbbb", 0x01, 5 },
        { "3333", 0x11, 5 }, { "a??a", 0x00, 0 },
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct atari *atari = start_row(0x0E, 0x1B, 0x22);
        unsigned object = cases[i].object;

        atari_poke(atari, GTIA(PRIOR), cases[i].prior);
        atari_poke(atari, GTIA(HPOSP0) + object, LEFT_EDGE);
        atari_poke(atari, GTIA(SIZEM), 0x55);
        atari_poke(atari, GTIA(GRAFP0) + MIN(object, 4), 0xFF);
        bare_frame(atari, &picture);
        free(atari);
        expect_pixels(cases[i].clocks, pixels_at(0, LEFT_EDGE), 2, cases[i].clocks);
    }
}

static void players_come_from_memory_at_their_width(void **state)
{
    static const struct {
        const char *name, *clocks;
        uint8_t dmactl, size, vdelay;
        unsigned offset, row;
    } cases[] = {
        { "double lines", "b.bb....", 0x2E, 0, 0x00, 512 + 128 + 16, 25 },
        { "above them", "........", 0x2E, 0, 0x00, 512 + 128 + 16, 23 },
        { "delayed", "b.bb....", 0x2E, 0, 0x20, 512 + 128 + 16, 26 },
        { "single lines", "bb..bbbb.", 0x3E, 1, 0x00, 1024 + 256 + 32, 24 },
        { "four times", "bbbb....bbbbbbbb.", 0x3E, 3, 0x00, 1024 + 256 + 32, 24 },
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct atari *atari = start_row(0x0E, 0, cases[i].dmactl);

        atari->cpu.memory[PLAYER_AREA + cases[i].offset] = 0xB0;
        atari_poke(atari, ANTIC(PMBASE), PLAYER_AREA >> 8);
        atari_poke(atari, GTIA(GRACTL), 3);
        atari_poke(atari, GTIA(VDELAY), cases[i].vdelay);
        atari_poke(atari, GTIA(SIZEP0) + 1, cases[i].size);
        atari_poke(atari, GTIA(HPOSP0) + 1, 100);
        bare_frame(atari, &picture);
        free(atari);
        expect_pixels(cases[i].name, pixels_at(cases[i].row, 100), 2, cases[i].clocks);
    }
}

static void gtia_modes_make_four_bit_pixels(void **state)
{
    static const struct {
        uint8_t prior, byte, clocks[5];
    } cases[] = {
        { 0x40, 0x18, { 0x97, 0x97, 0x9E, 0x9E, 0x96 } },
        { 0x80, 0x25, { 0x12, 0x36, 0x36, 0x6C, 0x6C } },
        { 0x80, 0x9F, { 0x12, 0x96, 0x96, 0x84, 0x84 } },
        { 0xC0, 0x24, { 0xB6, 0xB6, 0xD6, 0xD6, 0x90 } },
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct atari *atari = start_row(0x0F, cases[i].byte, 0x22);

        atari_poke(atari, GTIA(PRIOR), cases[i].prior);
        bare_frame(atari, &picture);
        free(atari);
        for (size_t clock = 0; clock < sizeof cases[i].clocks; clock++)
            if (*pixels_at(0, LEFT_EDGE + clock) != cases[i].clocks[clock])
                fail_msg("case %zu, clock %zu: $%02X", i, clock, *pixels_at(0, LEFT_EDGE + clock));
    }
}

/* Player 0 is one colour clock wide, and missile 1 is at the left edge. */
static void collisions_need_no_picture(void **state)
{
    static const struct {
        uint8_t mode, prior, position, playfields, missile_hits;
    } cases[] = {
        { 0x0E, 0x00, 48, 0, 1 }, { 0x0E, 0x00, 49, 1, 0 }, { 0x0E, 0x00, 50, 2, 0 },
        { 0x0E, 0x00, 51, 4, 0 }, { 0x0F, 0x00, 48, 0, 1 }, { 0x0F, 0x00, 49, 4, 0 },
        { 0x0F, 0x40, 50, 0, 0 }, { 0x0F, 0x80, 49, 0, 0 },
    };
    (void)state;
    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        struct atari *atari = start_row(cases[i / 2].mode, 0x1B, 0x22);

        atari_poke(atari, GTIA(PRIOR), cases[i / 2].prior);
        atari_poke(atari, GTIA(GRAFP0), 0x80);
        atari_poke(atari, GTIA(HPOSP0), cases[i / 2].position);
        atari_poke(atari, GTIA(GRAFM), 0x08);
        atari_poke(atari, GTIA(HPOSP0) + 5, LEFT_EDGE);
        bare_frame(atari, i % 2 ? &picture : NULL);
        if (atari_peek(atari, GTIA(P0PF)) != cases[i / 2].playfields ||
            atari_peek(atari, GTIA(M0PL) + 1) != cases[i / 2].missile_hits ||
            atari_peek(atari, GTIA(P0PL)) != 0)
            fail_msg("case %zu, picture %zu", i / 2, i % 2);
        atari_poke(atari, GTIA(HITCLR), 0);
        assert_int_equal(atari_peek(atari, GTIA(P0PF)) | atari_peek(atari, GTIA(M0PL) + 1), 0);
        free(atari);
    }
}

static void changes_show_from_the_middle_of_a_line(void **state)
{
    struct atari *atari = start_row(0x0E, 0, 0x00);
    struct buf code = { 0 };

    (void)state;
    atari_poke(atari, GTIA(GRAFP0), 0xC0);
    atari_poke(atari, GTIA(HPOSP0), 60);
    code_wait_for_line(&code, 20);
    code_store(&code, ANTIC(WSYNC), 0);
    code_delay(&code, LINE_CYCLES + 64 - 103 - 9 - 6);
    code_store(&code, GTIA(COLBK), colours[4]); /* in cycle 64 */
    code_store(&code, GTIA(HPOSP0), 160);
    bare_run(atari, &code, &picture);
    free(atari);
    expect_pixels("colour", pixels_at(21 - FIRST_DISPLAY_LINE, 127), 2, "..00");
    expect_pixels("first image", pixels_at(21 - FIRST_DISPLAY_LINE, 59), 2, ".aa.");
    expect_pixels("second image", pixels_at(21 - FIRST_DISPLAY_LINE, 159), 2, "0aa0");
}

static void screen_text_knows_each_rows_font(void **state)
{
    static struct screen screen;
    struct atari *atari = bare_start((struct machine_setup){ 0 });
    struct buf code = { 0 };

    (void)state;
    bare_show(atari, (uint8_t[]){ 2, 14, 6, 4 }, 4, 0x22);
    atari->cpu.memory[BARE_SCREEN + 80] = 0xE1;
    code_wait_for_line(&code, 16);
    code_store(&code, ANTIC(CHBASE), 0xE2);
    code_wait_for_line(&code, 248);
    code_store(&code, ANTIC(CHBASE), BARE_FONT >> 8);
    bare_run(atari, &code, NULL);
    atari_screen(atari, &screen);
    free(atari);
    assert_int_equal(screen.rows, 3);
    assert_true(screen.first_cells[0].own_font && !screen.first_cells[1].own_font);
    assert_int_equal(screen.cells[1][0], 'a');
    assert_int_equal(screen.first_cells[1].y, 9);
    assert_int_equal(screen.first_cells[1].width, 16);
    assert_int_equal(screen.first_cells[2].width, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_mode_shows_its_pixels),
        cmocka_unit_test(width_and_scrolling_move_the_playfield),
        cmocka_unit_test(prior_picks_what_is_on_top),
        cmocka_unit_test(players_come_from_memory_at_their_width),
        cmocka_unit_test(gtia_modes_make_four_bit_pixels),
        cmocka_unit_test(collisions_need_no_picture),
        cmocka_unit_test(changes_show_from_the_middle_of_a_line),
        cmocka_unit_test(screen_text_knows_each_rows_font),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
