/* Bank switching, by PORTB and by cartridges. */
#include "tests/unit/support/unit.h"

#include "tests/unit/player/atari_bare.h"

#define PORTB (PIA_BASE + 1)
#define PBCTL (PIA_BASE + 3)
#define RAM 0xFE

static struct atari *start_with_portb(unsigned ram_kb)
{
    struct atari *atari = bare_start((struct machine_setup){ .ram_kb = ram_kb });

    atari_poke(atari, PORTB, 0xFF);
    atari_poke(atari, PBCTL, 0x3C);
    atari_poke(atari, PORTB, 0xFF);
    return atari;
}

static void portb_hides_ram_and_keeps_it(void **state)
{
    static const struct {
        uint16_t address;
        uint8_t ram, rom;
    } cases[] = { { 0xC000, 0xFE, 0xFF }, { 0xD800, 0xFE, 0xFF }, { 0x57FF, 0x7E, 0x7F } };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct atari *atari = start_with_portb(64);

        atari_poke(atari, PORTB, cases[i].ram);
        atari_poke(atari, cases[i].address, 1);
        atari_poke(atari, PORTB, cases[i].rom);
        atari_poke(atari, cases[i].address, 2);
        assert_int_equal(atari_peek(atari, cases[i].address), 0);
        atari_poke(atari, PORTB, cases[i].ram);
        assert_int_equal(atari_peek(atari, cases[i].address), 1);
        free(atari);
    }
}

static void only_128k_has_four_more_banks(void **state)
{
    static const uint8_t banks[] = { 0xFF, 0xE3, 0xE7, 0xEB, 0xEF };
    (void)state;
    for (unsigned ram_kb = 64; ram_kb <= 128; ram_kb += 64) {
        struct atari *atari = start_with_portb(ram_kb);

        for (size_t i = 0; i < sizeof banks; i++) {
            atari_poke(atari, PORTB, banks[i]);
            atari_poke(atari, 0x7FFF, banks[i]);
        }
        for (size_t i = 0; i < sizeof banks; i++) {
            atari_poke(atari, PORTB, banks[i]);
            assert_int_equal(atari_peek(atari, 0x7FFF), ram_kb == 128 ? banks[i] : 0xEF);
        }
        free(atari);
    }
}

/* Every byte of the ROM is the number of its 4K. */
static void make_cartridge(struct buf *file, unsigned type, unsigned size_kb)
{
    buf_add(file, "CART\0\0\0", 7);
    buf_add_byte(file, type);
    buf_fill(file, 0, 8);
    for (unsigned i = 0; i < size_kb / 4; i++)
        buf_fill(file, (uint8_t)i, 4096);
}

static void cartridges_switch_their_banks(void **state)
{
    static const struct {
        unsigned type, size_kb;
        uint8_t control, value, shown[4];
    } cases[] = {
        { 1, 8, 0x08, 0, { RAM, RAM, 0, 1 } },
        { 2, 16, 0x08, 0, { 0, 1, 2, 3 } },
        { 3, 16, 0x00, 0, { RAM, RAM, 0, 3 } },
        { 3, 16, 0x03, 0, { RAM, RAM, 1, 3 } },
        { 3, 16, 0x04, 0, { RAM, RAM, 2, 3 } },
        { 3, 16, 0x08, 0, { RAM, RAM, RAM, RAM } },
        { 45, 16, 0x03, 0, { RAM, RAM, 2, 3 } },
        { 45, 16, 0x04, 0, { RAM, RAM, 1, 3 } },
        { 15, 16, 0x00, 0, { RAM, RAM, 1, 0 } },
        { 15, 16, 0x01, 0, { RAM, RAM, 3, 0 } },
        { 15, 16, 0x09, 0, { RAM, RAM, 2, 0 } },
        { 15, 16, 0x08, 0, { RAM, RAM, RAM, RAM } },
        { 44, 8, 0x00, 0, { RAM, RAM, 1, 0 } },
        { 44, 8, 0x09, 0, { RAM, RAM, 0, 0 } },
        { 12, 32, 0xFF, 0x81, { 2, 3, 6, 7 } },
        { 33, 32, 0xFF, 0x81, { RAM, RAM, RAM, RAM } },
        { 8, 64, 0x05, 0, { RAM, RAM, 10, 11 } },
        { 41, 128, 0x0F, 0, { RAM, RAM, 30, 31 } },
        { 41, 128, 0x10, 0, { RAM, RAM, RAM, RAM } },
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct buf file = { 0 };

        make_cartridge(&file, cases[i].type, cases[i].size_kb);
        struct atari *atari =
            bare_start((struct machine_setup){ .cart = { "x.car", buf_bytes(&file) } });
        buf_free(&file);
        atari_poke(atari, CARTRIDGE_CONTROL + cases[i].control, cases[i].value);
        for (unsigned part = 0; part < 4; part++) {
            uint16_t address = (uint16_t)(CARTRIDGE_WINDOW + part * 4096 + 4095);

            atari_poke(atari, address, RAM);
            if (atari_peek(atari, address) != cases[i].shown[part])
                fail_msg("case %zu: $%04X shows %d", i, address, atari_peek(atari, address));
        }
        assert_int_equal(atari_peek(atari, GTIA(TRIG0) + 3), cases[i].shown[3] != RAM);
        free(atari);
    }
}

static void option_is_down_from_power_on(void **state)
{
    struct atari *atari = bare_start((struct machine_setup){ 0 });

    (void)state;
    assert_int_equal(atari_peek(atari, GTIA(CONSOL)) & 7, 3);
    free(atari);
}

static void a_dump_is_known_by_its_trailer(void **state)
{
    static uint8_t dump[16384];
    struct named_bytes file = { "x.rom", { dump, sizeof dump } };
    struct cartridge cartridge;
    struct diag diag = { 0 };
    struct bytes rom;

    (void)state;
    dump[0x0FFF] = 0xB7;
    assert_true(cartridge_read(&cartridge, file, &rom, &diag));
    assert_int_equal(cartridge.scheme, CARTRIDGE_OSS_M091);
    dump[0x3FFF] = 0x80;
    assert_true(cartridge_read(&cartridge, file, &rom, &diag));
    assert_int_equal(cartridge.scheme, CARTRIDGE_PLAIN);
    file.bytes.len--;
    assert_false(cartridge_read(&cartridge, file, &rom, &diag));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(portb_hides_ram_and_keeps_it),
        cmocka_unit_test(only_128k_has_four_more_banks),
        cmocka_unit_test(cartridges_switch_their_banks),
        cmocka_unit_test(option_is_down_from_power_on),
        cmocka_unit_test(a_dump_is_known_by_its_trailer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
