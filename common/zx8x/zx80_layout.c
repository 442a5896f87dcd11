/*
 * In a ZX80's file VARS and E_LINE, near its start, must point just past a NEWLINE and the byte
 * that ends the variables. One bit too many or too few anywhere between moves those away.
 *
 * Nothing marks the first bit, so the bits are tried at each shift. If a click before the program
 * was heard as a bit, the pointers make sense only at a shift of 1.
 */
#include "common/charset/zx80.h"
#include "common/zx80/memory.h"
#include "common/zx8x/layout.h"

#define OFFSET(address) ((size_t)(address)-ZX80_RAM)

static size_t pointer_at(struct bytes bits, long shift, enum zx80_address address)
{
    return byte_at(&zx80_layout, bits, shift, OFFSET(address)) |
           byte_at(&zx80_layout, bits, shift, OFFSET(address) + 1) << 8;
}

static size_t size_between(size_t variables, size_t end)
{
    return variables >= ZX80_PROGRAM && end > variables && end <= ZX80_RAM + ZX80_MAX_RAM
               ? OFFSET(end)
               : 0;
}

static size_t claimed_size(struct bytes file)
{
    return file.len < OFFSET(ZX80_D_FILE) ? 0
                                          : size_between(get_le16(file.data + OFFSET(ZX80_VARS)),
                                                         get_le16(file.data + OFFSET(ZX80_E_LINE)));
}

static size_t size_at(struct bytes bits, long shift)
{
    return size_between(pointer_at(bits, shift, ZX80_VARS), pointer_at(bits, shift, ZX80_E_LINE));
}

static bool is_whole(struct bytes bits, long shift, bool is_clear)
{
    size_t size = size_at(bits, shift);
    if (size == 0 || shift + 8 * (long)size > (long)bits.len)
        return false;
    size_t variables = OFFSET(pointer_at(bits, shift, ZX80_VARS));
    /* Machine code may have overwritten the markers, but only a flawless signal can show that. */
    return (is_clear && shift == 0 && bits.len == 8 * size &&
            byte_at(&zx80_layout, bits, 0, size - 1) >> 1 != ZX80_VARIABLES_END >> 1) ||
           (byte_at(&zx80_layout, bits, shift, size - 1) == ZX80_VARIABLES_END &&
            (variables == ZX80_SYSTEM_SIZE ||
             byte_at(&zx80_layout, bits, shift, variables - 1) == ZX80_NEWLINE));
}

static bool is_listed(size_t offset)
{
    size_t word = offset & ~(size_t)1;
    return offset >= ZX80_SYSTEM_SIZE || word == OFFSET(ZX80_VARS) || word == OFFSET(ZX80_E_LINE) ||
           word == OFFSET(ZX80_SEED);
}

static bool layout_fits(const void *context, struct bytes bits, struct buf *file)
{
    const struct layout_check *check = context;
    long before_pointers = 8 * (long)OFFSET(ZX80_VARS);
    bool starts_clear = has_clear_start(check->run, OFFSET(ZX80_VARS));
    long most_missing = check->extent == LISTED_BYTES ? before_pointers : 7;
    long shift = 0;
    while (shift > MOST_STRAY_BITS || !is_whole(bits, shift, check->run->gap_count == 0)) {
        shift = next_shift(shift);
        if (shift < -MAX(most_missing, MOST_STRAY_BITS + 1))
            return false;
    }
    if (shift != 0 && !starts_clear && check->extent != LISTED_BYTES)
        return false;
    size_t heard = (size_t)((long)bits.len - shift);
    if (shift < -most_missing || (check->extent == WITH_EXCESS && heard % 8 != 0))
        return false;
    size_t size = check->extent == WITH_EXCESS ? heard / 8 : size_at(bits, shift);
    for (size_t i = 0; i < size; i++)
        buf_add_byte(file, check->extent != LISTED_BYTES || is_listed(i)
                               ? byte_at(&zx80_layout, bits, shift, i)
                               : 0);
    /* With no bit before it to time it by, the first 1 that is heard may look like a 0. */
    unsigned first_heard = shift <= 0 && shift > -8 ? 0x80U >> -shift : 0;
    if ((file->data[0] | first_heard) == ZX80_NO_ERROR)
        file->data[0] = ZX80_NO_ERROR;
    return file->data[0] == ZX80_NO_ERROR || check->extent == LISTED_BYTES ||
           (shift == 0 && starts_clear);
}

static const char *place_of(struct arena *arena, struct bytes file, size_t offset)
{
    if (offset < ZX80_SYSTEM_SIZE || file.len < ZX80_SYSTEM_SIZE)
        return "in the system variables, before the first line";
    size_t variables = OFFSET(get_le16(file.data + OFFSET(ZX80_VARS)));
    if (offset >= variables)
        return "in the variables, after the last line";
    const char *place = "at the start of the first line";
    for (size_t at = ZX80_SYSTEM_SIZE; at + 2 <= MIN(offset, file.len);) {
        const uint8_t *end =
            memchr(file.data + at + 2, ZX80_NEWLINE, MIN(offset, file.len) - at - 2);
        place = arena_printf(arena, end != NULL ? "in the line after %u" : "in line %u",
                             get_be16(file.data + at));
        at = end != NULL ? (size_t)(end - file.data) + 1 : offset;
    }
    return place;
}

/* The first byte is ERR_NR, which is all 1s. */
const struct file_layout zx80_layout = { "ZX80", 1, layout_fits, claimed_size, place_of };
