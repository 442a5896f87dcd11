#include "common/proof/atari.h"

#include "common/atari/font.h"
#include "common/charset/atari.h"

const struct known_address atari_known_addresses[] = {
    { 559, 1, "SDMCTL (display DMA)" },
    { 764, 1, "CH (the last key)" },
    { 752, 1, "CRSINH (the cursor)" },
    { 756, 1, "CHBAS (the font)" },
    { 708, 5, "a playfield colour" },
    { 704, 4, "a player's colour" },
    { 623, 1, "GPRIOR (priority)" },
    { 560, 2, "SDLSTL (the display list)" },
    { 512, 2, "VDSLST (the display list interrupt)" },
    { 632, 4, "a joystick" },
    { 644, 4, "a joystick's button" },
    { 0xD01F, 1, "CONSOL (the console keys)" },
    { 0xD20A, 1, "RANDOM" },
    { 0xD01D, 1, "GRACTL (players on)" },
    { 0xD407, 1, "PMBASE" },
    { 0xD40A, 1, "WSYNC" },
    { 0xD40B, 1, "VCOUNT" },
    { 0xD40E, 1, "NMIEN" },
    { 0xD01E, 1, "HITCLR (collisions)" },
    { 0xD000, 8, "a position or collision register" },
    { 0xD008, 8, "a size or collision register" },
    { 0xD010, 2, "a trigger" },
    { 0xD012, 9, "a colour register" },
    { 0xD01B, 1, "PRIOR" },
    { 0xD200, 8, "a sound register" },
    { 0xD208, 1, "AUDCTL" },
    { 0xD20E, 1, "IRQEN" },
    { 0xD20F, 1, "SKCTL" },
    { 0xD300, 4, "a PIA register" },
    { 0xD400, 1, "DMACTL" },
    { 0xD404, 2, "a scroll register" },
    { 0xD409, 1, "CHBASE" },
    { 0 },
};

#define MIRROR "is only a mirror of a register"

static const struct unused_region {
    uint16_t first, last;
    bool may_be_read;
    const char *why;
} regions[] = {
    { 0x0180, 0x01FF, false, "is in the stack" },
    { 0x0250, 0x0269, false, "is in the OS's work space" },
    { 0x03C0, 0x03E7, false, "is in the printer's buffer" },
    { 0xC000, 0xCBFF, false, ADDRESS_IN_ROM },
    { 0xCC00, 0xCFFF, true, ADDRESS_IN_ROM }, /* a font */
    { 0xD020, 0xD0FF, false, MIRROR },
    { 0xD100, 0xD1FE, false, "is connected to nothing" },
    { 0xD220, 0xD2FF, false, MIRROR }, /* a second POKEY may come before this */
    { 0xD304, 0xD3FF, false, MIRROR },
    { 0xD410, 0xD4FF, false, MIRROR },
    { 0xD600, 0xD7FF, false, "is connected to nothing" },
    { 0xD800, 0xDFFF, false, ADDRESS_IN_ROM },
    { 0xE000, 0xE4FF, true, ADDRESS_IN_ROM }, /* a font and the vectors */
    { 0xE500, 0xFBFF, false, ADDRESS_IN_ROM },
    { 0xFC00, 0xFFF9, true, ADDRESS_IN_ROM }, /* the bytes that tell one OS from another */
};

const char *atari_address_fault(unsigned address, bool is_write)
{
    for (const struct unused_region *r = regions; r < regions + COUNT_OF(regions); r++) {
        if (address >= r->first && address <= r->last)
            return is_write || !r->may_be_read ? r->why : NULL;
    }
    return NULL;
}

bool atari_spell_keys(enum key_mode mode, const char *keys, struct buf *out)
{
    if (mode == TYPED_INVERSE)
        buf_printf(out, "\\{INV:%s}", keys);
    for (; mode == TYPED_CONTROL && is_letter(*keys); keys++)
        buf_printf(out, "\\{$%02X}", to_upper(*keys) - 'A' + 1);
    return mode == TYPED_INVERSE || *keys == '\0';
}

void atari_add_tiles(struct tiles *tiles, struct bytes codes)
{
    for (size_t i = 0; i < codes.len; i++) {
        unsigned glyph = atari_to_screen_code(codes.data[i]) & ~ATARI_INVERSE;
        tiles_add(tiles, common_atari_font + glyph * GLYPH_SIZE, codes.data[i] >= ATARI_INVERSE);
    }
}
