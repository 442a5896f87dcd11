#include "tests/unit/player/atari_os/rig.h"

enum {
    APPMHI = 0x0E,
    SDLSTL = 0x0230,
    GPRIOR = 0x026F,
    COLOR0 = 0x02C4,
    MEMTOP = 0x02E5,
    ATACHR = 0x02FB,
    FILDAT = 0x02FD,
    CLEAR = 0x7D,
};

/* As measured on Atari's OS. */
static const struct mode {
    unsigned antic, columns, rows, row_bytes, screen, window_list, full_list;
} modes[] = {
    { 0x2, 40, 24, 40, 0xBC40, 0, 0xBC20 },        { 0x6, 20, 24, 20, 0xBD80, 0xBD5E, 0xBD60 },
    { 0x7, 20, 12, 20, 0xBE70, 0xBE58, 0xBE5C },   { 0x8, 40, 24, 10, 0xBE70, 0xBE4E, 0xBE50 },
    { 0x9, 80, 48, 10, 0xBD80, 0xBD4A, 0xBD48 },   { 0xA, 80, 48, 20, 0xBBA0, 0xBB6A, 0xBB68 },
    { 0xB, 160, 96, 20, 0xB7E0, 0xB782, 0xB778 },  { 0xD, 160, 96, 40, 0xB060, 0xAFA2, 0xAF98 },
    { 0xF, 320, 192, 40, 0xA150, 0xA050, 0xA036 }, { 0xF, 80, 192, 40, 0xA150, 0, 0xA036 },
    { 0xF, 80, 192, 40, 0xA150, 0, 0xA036 },       { 0xF, 80, 192, 40, 0xA150, 0, 0xA036 },
    { 0x4, 40, 24, 40, 0xBBA0, 0xBB7E, 0xBB80 },   { 0x5, 40, 12, 40, 0xBD80, 0xBD68, 0xBD6C },
    { 0xC, 160, 192, 20, 0xB060, 0xAF52, 0xAF38 }, { 0xE, 160, 192, 40, 0xA150, 0xA050, 0xA036 },
};

static void position(struct machine *machine, unsigned column, unsigned row)
{
    os_poke_word(machine, COLCRS, column);
    os_poke(machine, ROWCRS, row);
}

static struct registers send(struct machine *machine, enum cio_command command, unsigned value)
{
    os_poke(machine, ATACHR, value);
    os_begin_cio(machine, SCREEN_CHANNEL, command, 0, value);
    return os_finish(machine);
}

static struct registers send_at(struct machine *machine, unsigned column, unsigned row,
                                enum cio_command command, unsigned value)
{
    position(machine, column, row);
    return send(machine, command, value);
}

static void assert_cursor(const struct machine *machine, unsigned column, unsigned row)
{
    assert_int_equal(machine_peek_word(machine, COLCRS), column);
    assert_int_equal(os_peek(machine, ROWCRS), row);
}

/* Follows the list as ANTIC would, whose counter stays within 4K. Returns where the rows end. */
static unsigned assert_rows(const struct machine *machine, unsigned list, const struct mode *mode,
                            unsigned rows, unsigned first)
{
    unsigned address = 0;

    for (unsigned row = 0; row < rows; row++) {
        unsigned instruction = os_peek(machine, list++);

        if (instruction & 0x40) {
            address = machine_peek_word(machine, list);
            list += 2;
        }
        assert_int_equal(instruction & ~0x40U, mode->antic);
        assert_int_equal(address, first + row * mode->row_bytes);
        address = (address & 0xF000) | ((address + mode->row_bytes) & 0x0FFF);
    }
    return list;
}

static void assert_layout(const struct machine *machine, const struct mode *mode, bool window,
                          unsigned lowered)
{
    unsigned start = (window ? mode->window_list : mode->full_list) - lowered, list = start;

    assert_int_equal(machine_peek_word(machine, SDLSTL), start);
    assert_int_equal(machine_peek_word(machine, MEMTOP), start - 1);
    assert_int_equal(machine_peek_word(machine, SAVMSC), mode->screen - lowered);
    for (int i = 0; i < 3; i++)
        assert_int_equal(os_peek(machine, list++), 0x70);
    list = assert_rows(machine, list, mode, mode->rows * (window ? 20 : 24) / 24,
                       mode->screen - lowered);
    if (window)
        list = assert_rows(machine, list, &modes[0], 4, WINDOW - lowered);
    assert_int_equal(os_peek(machine, list), 0x41);
    assert_int_equal(machine_peek_word(machine, list + 1), start);
}

static void every_mode_is_laid_out_as_on_an_atari(void **state)
{
    for (unsigned lowered = 0; lowered <= 0x2000; lowered += 0x2000) {
        os_poke(*state, RAMTOP, 0xC0 - (lowered >> 8));
        for (unsigned n = 0; n < 2 * COUNT_OF(modes); n++) {
            const struct mode *mode = &modes[n & 15];

            assert_int_equal(os_graphics(*state, n), 1);
            assert_int_equal(os_peek(*state, DINDEX), n & 15);
            assert_layout(*state, mode, n < FULL_SCREEN && mode->window_list != 0, lowered);
        }
    }
}

static void opening_resets_colours_but_not_priority(void **state)
{
    static const uint8_t colours[] = { 0x28, 0xCA, 0x94, 0x46, 0x00 };

    os_poke(*state, GPRIOR, 0x11);
    for (unsigned mode = 11; mode >= 8; mode--) {
        os_poke(*state, COLOR0 + 2, 0xFF);
        os_graphics(*state, mode);
        assert_int_equal(os_peek(*state, GPRIOR), (mode - 8) << 6 | 0x11);
        for (unsigned i = 0; i < COUNT_OF(colours); i++)
            assert_int_equal(os_peek(*state, COLOR0 + i), mode == 11 && i == 4 ? 6 : colours[i]);
    }
}

static void opening_can_keep_the_pixels(void **state)
{
    os_graphics(*state, 7);
    os_poke(*state, modes[7].screen, 0x55);
    os_graphics(*state, 7 + KEEP_PIXELS);
    assert_int_equal(os_peek(*state, modes[7].screen), 0x55);
    os_graphics(*state, 7);
    assert_int_equal(os_peek(*state, modes[7].screen), 0);
}

/* Programs move SAVMSC and RAMTOP to clear other memory. */
static void clearing_runs_from_the_screen_to_the_top_of_memory(void **state)
{
    enum {
        MOVED = 0x5010,
        TOP = 0x5800
    };

    for (unsigned n = 0; n < COUNT_OF(modes); n++) {
        os_poke(*state, RAMTOP, 0xC0);
        os_graphics(*state, n);
        os_poke_word(*state, SAVMSC, MOVED);
        os_poke(*state, RAMTOP, TOP >> 8);
        os_poke_text(*state, MOVED - 1, "AA");
        os_poke_text(*state, TOP - 1, "AA");
        send(*state, CIO_PUT_BYTES, CLEAR);
        assert_int_equal(machine_peek_word(*state, MOVED - 1), 'A');
        assert_int_equal(machine_peek_word(*state, TOP - 1), 'A' << 8);
    }
}

static void a_screen_may_not_reach_the_program(void **state)
{
    os_poke_word(*state, APPMHI, 0xB000);
    os_poke(*state, 0xAFFF, 0x55);
    assert_int_equal(os_graphics(*state, 8), 147);
    assert_int_equal(os_peek(*state, 0xAFFF), 0x55);
    assert_int_equal(os_graphics(*state, 6), 1);
}

static void the_last_cell_works_and_the_next_does_not(void **state)
{
    for (unsigned n = 1; n < COUNT_OF(modes); n++) {
        const struct mode *mode = &modes[n];
        unsigned bits = mode->row_bytes * 8 / mode->columns, all = (1U << bits) - 1;

        os_graphics(*state, n + FULL_SCREEN);
        assert_int_equal(send_at(*state, mode->columns - 1, mode->rows - 1, CIO_PUT_BYTES, 255).y,
                         1);
        assert_int_equal(os_peek(*state, mode->screen + mode->rows * mode->row_bytes - 1), all);
        assert_cursor(*state, 0, mode->rows);
        assert_int_equal(send(*state, CIO_PUT_BYTES, 1).y, 141);
        assert_cursor(*state, 0, 0);
        assert_int_equal(send_at(*state, mode->columns, 0, CIO_GET_BYTES, 0).y, 141);
        assert_int_equal(send_at(*state, mode->columns, 0, CIO_DRAW, 1).y, 141);
        assert_int_equal(send_at(*state, mode->columns - 1, mode->rows - 1, CIO_GET_BYTES, 0).a,
                         all);
        assert_cursor(*state, 0, mode->rows);
    }
}

static void characters_are_stored_as_screen_codes(void **state)
{
    os_graphics(*state, 2 + FULL_SCREEN);
    assert_int_equal(send(*state, CIO_GET_BYTES, 0).a, ' ');
    for (unsigned code = 0; code < 256; code++) {
        unsigned low = code & 127, stored = low < 32 ? code + 64 : low < 96 ? code - 32 : code;

        if (code == CLEAR || code == EOL)
            continue;
        send_at(*state, 3, 1, CIO_PUT_BYTES, code);
        assert_int_equal(os_peek(*state, modes[2].screen + 23), stored);
        assert_int_equal(send_at(*state, 3, 1, CIO_GET_BYTES, 0).a, code);
    }
    send_at(*state, 3, 1, CIO_PUT_BYTES, EOL);
    assert_cursor(*state, 0, 2);
    assert_int_equal(os_peek(*state, modes[2].screen + 23), 255);
    send(*state, CIO_PUT_BYTES, CLEAR);
    assert_cursor(*state, 0, 0);
    assert_int_equal(os_peek(*state, modes[2].screen + 23), 0);
}

/* The top left corner of mode 3. */
static void assert_corner(const struct machine *machine, const char *wanted)
{
    char picture[5 * 9 + 1] = "", *next = picture;

    for (unsigned row = 0; row < 5; row++) {
        for (unsigned x = 0; x < 8; x++)
            *next++ =
                ".123"[os_peek(machine, modes[3].screen + 10 * row + x / 4) >> (6 - x % 4 * 2) & 3];
        *next++ = ' ';
    }
    next[-1] = '\0';
    assert_string_equal(picture, wanted);
}

static void lines_run_from_the_last_point(void **state)
{
    static const struct {
        unsigned from_x, from_y, to_x, to_y;
        const char *picture;
    } cases[] = {
        { 0, 0, 7, 2, "12...... ..2222.. ......22 ........ ........" },
        { 7, 2, 0, 0, "22...... ..2222.. ......21 ........ ........" },
        { 1, 4, 2, 0, "..2..... ..2..... ..2..... .2...... .1......" },
        { 4, 0, 0, 4, "....1... ...2.... ..2..... .2...... 2......." },
        { 3, 3, 3, 3, "........ ........ ........ ...1.... ........" },
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        os_graphics(*state, 3);
        send_at(*state, cases[i].from_x, cases[i].from_y, CIO_PUT_BYTES, 1);
        assert_int_equal(send_at(*state, cases[i].to_x, cases[i].to_y, CIO_DRAW, 2).y, 1);
        assert_corner(*state, cases[i].picture);
        assert_cursor(*state, cases[i].to_x, cases[i].to_y);
    }
}

static void lines_can_be_longer_than_255_pixels(void **state)
{
    os_graphics(*state, 8);
    send_at(*state, 319, 0, CIO_PUT_BYTES, 1);
    send_at(*state, 0, 1, CIO_DRAW, 1);
    for (unsigned byte = 0; byte < 80; byte++)
        assert_int_equal(os_peek(*state, modes[8].screen + byte),
                         byte >= 20 && byte < 60 ? 255 : 0);
}

static void fill_goes_right_to_a_border_or_round_the_edge(void **state)
{
    os_graphics(*state, 3);
    os_poke(*state, FILDAT, 3);
    send_at(*state, 6, 0, CIO_PUT_BYTES, 1);
    send_at(*state, 6, 3, CIO_DRAW, 1);
    send_at(*state, 0, 0, CIO_PUT_BYTES, 2);
    send_at(*state, 4, 4, CIO_FILL, 2);
    assert_corner(*state, "2.....1. .233331. ..23331. ...2331. 33332333");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        os_test(every_mode_is_laid_out_as_on_an_atari),
        os_test(opening_resets_colours_but_not_priority),
        os_test(opening_can_keep_the_pixels),
        os_test(clearing_runs_from_the_screen_to_the_top_of_memory),
        os_test(a_screen_may_not_reach_the_program),
        os_test(the_last_cell_works_and_the_next_does_not),
        os_test(characters_are_stored_as_screen_codes),
        os_test(lines_run_from_the_last_point),
        os_test(lines_can_be_longer_than_255_pixels),
        os_test(fill_goes_right_to_a_border_or_round_the_edge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
