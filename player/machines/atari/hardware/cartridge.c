/* Reads the type of a cartridge, and switches its banks. */
#include "player/machines/atari/hardware/cartridge.h"

#include "player/machines/atari/hardware/board.h"

#define HEADER_SIZE 16
#define HEADER_TYPE 4
#define KB 1024U

#define OSS_FIXED 0xB000U

static const struct cartridge_type {
    unsigned number, size_kb;
    enum cartridge_scheme scheme;
    uint8_t first_bank;
} types[] = {
    { 1, 8, CARTRIDGE_PLAIN, 0 },
    { 2, 16, CARTRIDGE_PLAIN, 0 },
    { 3, 16, CARTRIDGE_OSS_034M, 0 },
    { 8, 64, CARTRIDGE_WILLIAMS, 0 },
    { 12, 32, CARTRIDGE_XEGS, 0 },
    { 13, 64, CARTRIDGE_XEGS, 0 },
    { 14, 128, CARTRIDGE_XEGS, 0 },
    { 15, 16, CARTRIDGE_OSS_M091, 1 },
    { 22, 32, CARTRIDGE_WILLIAMS, 0 },
    { 23, 256, CARTRIDGE_XEGS, 0 },
    { 24, 512, CARTRIDGE_XEGS, 0 },
    { 25, 1024, CARTRIDGE_XEGS, 0 },
    { 33, 32, CARTRIDGE_XEGS_SWITCHED, 0 },
    { 34, 64, CARTRIDGE_XEGS_SWITCHED, 0 },
    { 35, 128, CARTRIDGE_XEGS_SWITCHED, 0 },
    { 36, 256, CARTRIDGE_XEGS_SWITCHED, 0 },
    { 37, 512, CARTRIDGE_XEGS_SWITCHED, 0 },
    { 38, 1024, CARTRIDGE_XEGS_SWITCHED, 0 },
    { 41, 128, CARTRIDGE_ATARIMAX, 0 },
    { 42, 1024, CARTRIDGE_ATARIMAX, 127 },
    { 44, 8, CARTRIDGE_OSS_8K, 1 },
    { 45, 16, CARTRIDGE_OSS_043M, 0 },
};

bool cartridge_has_signature(struct bytes file)
{
    return file.len >= HEADER_SIZE && memcmp(file.data, "CART", 4) == 0;
}

/* A cartridge ends with its start address, a zero, its flags and its init address. */
static bool has_trailer(struct bytes rom, size_t end)
{
    const uint8_t *trailer = &rom.data[end - 6];
    unsigned init = get_le16(&trailer[4]);

    return trailer[2] == 0 && init >= CARTRIDGE_WINDOW && init < ROM_START;
}

/* A dump has no type. Only a one-chip OSS cartridge has its trailer in its first 4K. */
static unsigned guess_type(struct bytes rom)
{
    bool oss = rom.len >= 8 * KB && has_trailer(rom, 4 * KB) && !has_trailer(rom, rom.len);

    if (rom.len == 8 * KB)
        return oss ? 44 : 1;
    if (rom.len == 16 * KB)
        return oss ? 15 : 2;
    return 0;
}

bool cartridge_read(struct cartridge *cartridge, struct named_bytes file, struct bytes *rom,
                    struct diag *diag)
{
    bool has_header = cartridge_has_signature(file.bytes);
    const uint8_t *data = file.bytes.data;
    const struct cartridge_type *type = NULL;

    *rom = has_header ? (struct bytes){ data + HEADER_SIZE, file.bytes.len - HEADER_SIZE }
                      : file.bytes;
    unsigned number =
        has_header ? (unsigned)get_be16(&data[HEADER_TYPE]) << 16 | get_be16(&data[HEADER_TYPE + 2])
                   : guess_type(*rom);
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (types[i].number == number)
            type = &types[i];

    if (type == NULL && has_header) {
        diag_file_error(diag, STATUS_HOST, file.name, "cartridge type %u is not emulated", number);
    } else if (type == NULL) {
        diag_file_error(diag, STATUS_BAD_INPUT, file.name,
                        "a cartridge with no CAR header must be 8K or 16K, not %zu bytes",
                        rom->len);
    } else if (rom->len != type->size_kb * KB) {
        diag_file_error(diag, STATUS_BAD_INPUT, file.name,
                        "a cartridge of type %u holds %uK, not %zu bytes", number, type->size_kb,
                        rom->len);
    } else {
        *cartridge = (struct cartridge){ type->scheme, 0, (uint32_t)rom->len, type->first_bank };
        return true;
    }
    return false;
}

static unsigned selected_bank(const struct cartridge *cartridge, unsigned address, int value)
{
    static const uint8_t banks_034m[] = { 0, 0, 1, 1, 2, 2, 1, 1 };
    static const uint8_t banks_043m[] = { 0, 0, 2, 2, 1, 1, 2, 2 };
    static const uint8_t banks_m091[] = { 1, 3, CARTRIDGE_OFF, 2 };
    static const uint8_t banks_8k[] = { 1, 1, CARTRIDGE_OFF, 0 };
    unsigned count = cartridge->size / (8 * KB), two_lines = (address & 8) / 4 + (address & 1);

    switch (cartridge->scheme) {
    case CARTRIDGE_OSS_034M:
        return address & 8 ? CARTRIDGE_OFF : banks_034m[address & 7];
    case CARTRIDGE_OSS_043M:
        return address & 8 ? CARTRIDGE_OFF : banks_043m[address & 7];
    case CARTRIDGE_OSS_M091:
        return banks_m091[two_lines];
    case CARTRIDGE_OSS_8K:
        return banks_8k[two_lines];
    case CARTRIDGE_XEGS:
    case CARTRIDGE_XEGS_SWITCHED:
        if (value < 0)
            return cartridge->bank;
        return cartridge->scheme == CARTRIDGE_XEGS_SWITCHED && value >= 0x80
                   ? CARTRIDGE_OFF
                   : (unsigned)value % count;
    case CARTRIDGE_WILLIAMS:
        if (address >= 16)
            return cartridge->bank;
        return address & 8 ? CARTRIDGE_OFF : address % count;
    case CARTRIDGE_ATARIMAX:
        if (address >= 2 * count)
            return cartridge->bank;
        return address < count ? address : CARTRIDGE_OFF;
    default:
        return cartridge->bank;
    }
}

bool cartridge_access(struct cartridge *cartridge, uint8_t address, int value)
{
    uint8_t old = cartridge->bank;

    cartridge->bank = (uint8_t)selected_bank(cartridge, address, value);
    return cartridge->bank != old;
}

size_t cartridge_source(const struct cartridge *cartridge, unsigned address)
{
    size_t start = cartridge->offset, end = start + cartridge->size;
    size_t from_end = end - (ROM_START - address), bank = cartridge->bank;
    size_t in_8k_bank = start + bank * 8 * KB + address % (8 * KB);
    size_t in_4k_bank = start + bank * 4 * KB + address % (4 * KB);

    if (address < CARTRIDGE_WINDOW || address >= ROM_START || !cartridge_is_on(cartridge))
        return 0;
    if (cartridge->scheme == CARTRIDGE_PLAIN)
        return ROM_START - address <= cartridge->size ? from_end : 0;
    if (cartridge->scheme == CARTRIDGE_XEGS || cartridge->scheme == CARTRIDGE_XEGS_SWITCHED)
        return address < CARTRIDGE_UPPER_HALF ? in_8k_bank : from_end;
    if (address < CARTRIDGE_UPPER_HALF)
        return 0;
    if (cartridge->scheme == CARTRIDGE_WILLIAMS || cartridge->scheme == CARTRIDGE_ATARIMAX)
        return in_8k_bank;
    if (address < OSS_FIXED)
        return in_4k_bank;
    if (cartridge->scheme == CARTRIDGE_OSS_034M || cartridge->scheme == CARTRIDGE_OSS_043M)
        return from_end;
    return start + address - OSS_FIXED;
}
