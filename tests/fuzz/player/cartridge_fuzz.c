/*
 * A character that picks the size of a cartridge, then its first bytes. They serve again as the
 * accesses that switch its banks.
 */
#include "player/machines/atari/hardware/cartridge.h"
#include "tests/fuzz/support/fuzz.h"

#define CAR_HEADER_SIZE 16

static void switch_banks(struct cartridge *cartridge, struct bytes accesses, size_t rom_len)
{
    cartridge->offset = 1;
    for (size_t i = 0; i + 1 < accesses.len; i++) {
        cartridge_access(cartridge, accesses.data[i], i % 2 == 0 ? accesses.data[i + 1] : -1);
        for (unsigned address = 0x8FFF; address < 0xC000; address += 0x1000)
            require(cartridge_source(cartridge, address) <= rom_len, "every bank is in the ROM");
    }
}

void fuzz(struct bytes input)
{
    unsigned choice = take_choice(&input, 17);
    struct buf file = { 0 };
    buf_add(&file, input.data, input.len);
    size_t size = choice == 16 ? 0 : (8192U << choice / 2) + choice % 2 * CAR_HEADER_SIZE;
    buf_fill(&file, 0, MAX(size, file.len) - file.len);

    struct tool tool;
    struct cartridge cartridge = { 0 };
    struct bytes rom;
    start_quietly(&tool, "cartridge");
    if (cartridge_read(&cartridge, (struct named_bytes){ "in.car", buf_bytes(&file) }, &rom,
                       &tool.diag))
        switch_banks(&cartridge, input, rom.len);
    buf_free(&file);
    tool_finish(&tool);
}
