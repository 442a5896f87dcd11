/*
 * A ZX81's tape starts with a name, whose last character has its top bit set. Then D_FILE, VARS and
 * E_LINE must point at the NEWLINEs round the screen, and past the byte that ends the variables.
 * As for the ZX80, the bits are tried at each shift.
 */
#include "common/charset/zx81.h"
#include "common/zx81/image.h"
#include "common/zx8x/layout.h"

/* The top two bits of a name's first character are known, so they may go unheard. */
#define MOST_MISSING_BITS 2

/* Offsets in a file with its name; all 0 if it has none. The middle two are 0 unless in order. */
struct tape_parts {
    size_t system, display, variables, end;
};

static struct tape_parts parts_of(struct bytes file)
{
    size_t name = zx81_name_length(file);
    if (name == 0 || file.len < name + ZX81_OFFSET(ZX81_CH_ADD))
        return (struct tape_parts){ 0 };
    size_t display = get_le16(file.data + name + ZX81_OFFSET(ZX81_D_FILE));
    size_t variables = get_le16(file.data + name + ZX81_OFFSET(ZX81_VARS));
    size_t end = get_le16(file.data + name + ZX81_OFFSET(ZX81_E_LINE));
    if (display < ZX81_PROGRAM || variables <= display || end <= variables)
        return (struct tape_parts){ name, .end = end >= ZX81_CH_ADD ? name + ZX81_OFFSET(end) : 0 };
    return (struct tape_parts){ name, name + ZX81_OFFSET(display), name + ZX81_OFFSET(variables),
                                name + ZX81_OFFSET(end) };
}

static size_t claimed_size(struct bytes file)
{
    struct tape_parts parts = parts_of(file);
    /* Noise has pointers in order often enough, but seldom a screen of a likely size. */
    bool is_likely = parts.display > 0 && parts.variables - parts.display <= ZX81_FULL_DISPLAY_SIZE;
    return is_likely ? parts.end : 0;
}

static unsigned byte_of(struct bytes bits, long shift, size_t offset)
{
    return byte_at(&zx81_layout, bits, shift, offset);
}

/* The parts, if the bits are a whole program when they start at `shift`. */
static struct tape_parts whole_parts(struct bytes bits, long shift, unsigned first, bool is_clear)
{
    uint8_t head[ZX81_LONGEST_NAME + ZX81_OFFSET(ZX81_CH_ADD)] = { (uint8_t)first };
    size_t len = 1;
    for (; len < ZX81_LONGEST_NAME && head[len - 1] < ZX81_INVERSE; len++)
        head[len] = (uint8_t)byte_of(bits, shift, len);
    for (size_t end = len + ZX81_OFFSET(ZX81_CH_ADD); len < end; len++)
        head[len] = (uint8_t)byte_of(bits, shift, len);
    struct tape_parts parts = parts_of((struct bytes){ head, len });
    if (parts.end == 0 || shift + 8 * (long)parts.end > (long)bits.len)
        return (struct tape_parts){ 0 };
    unsigned last = byte_of(bits, shift, parts.end - 1);
    /* Machine code may have overwritten the markers, but only a flawless signal can show that. */
    bool is_flawless =
        is_clear && shift == 0 && bits.len == 8 * parts.end && last != ZX81_VARIABLES_END + 1;
    bool has_markers = parts.display > 0 && last == ZX81_VARIABLES_END &&
                       byte_of(bits, shift, parts.display) == ZX81_NEWLINE &&
                       byte_of(bits, shift, parts.variables - 1) == ZX81_NEWLINE;
    return is_flawless || has_markers ? parts : (struct tape_parts){ 0 };
}

static bool fits_at(const struct layout_check *check, struct bytes bits, long shift, unsigned first,
                    struct buf *file)
{
    struct tape_parts parts = whole_parts(bits, shift, first, check->run->gap_count == 0);
    size_t heard = (size_t)((long)bits.len - shift);
    if (parts.end == 0 || (check->extent == WITH_EXCESS && heard % 8 != 0) ||
        (shift != 0 && !has_clear_start(check->run, parts.system + ZX81_OFFSET(ZX81_D_FILE))))
        return false;
    buf_add_byte(file, first);
    for (size_t i = 1; i < (check->extent == WITH_EXCESS ? heard / 8 : parts.end); i++)
        buf_add_byte(file, byte_of(bits, shift, i));
    return true;
}

static bool layout_fits(const void *context, struct bytes bits, struct buf *file)
{
    for (long shift = 0; shift <= MOST_STRAY_BITS; shift = next_shift(shift)) {
        /* The first bit is hard to time, but is 1 only in a name of one character. */
        unsigned first = byte_of(bits, shift, 0) & ~(unsigned)ZX81_INVERSE;
        bool is_zx80 = (first | ZX81_INVERSE) == ZX81_NO_ERROR;
        if (shift >= -MOST_MISSING_BITS && !(is_zx80 && shift == 0) &&
            (fits_at(context, bits, shift, first, file) ||
             fits_at(context, bits, shift, first | ZX81_INVERSE, file)))
            return true;
    }
    return false;
}

static const char *place_of(struct arena *arena, struct bytes file, size_t offset)
{
    struct tape_parts parts = parts_of(file);
    size_t first = parts.system + ZX81_SYSTEM_SIZE;
    if (offset < first || file.len < first)
        return offset < parts.system ? "in the name"
                                     : "in the system variables, before the first line";
    if (offset >= parts.display)
        return offset < parts.variables ? "in the screen, after the last line"
                                        : "in the variables, after the last line";
    const char *place = "at the start of the first line";
    for (size_t at = first; at + ZX81_LINE_HEAD_SIZE <= MIN(offset, file.len);) {
        unsigned number = get_be16(file.data + at);
        at += ZX81_LINE_HEAD_SIZE + get_le16(file.data + at + 2);
        place = arena_printf(arena, at <= offset ? "in the line after %u" : "in line %u", number);
    }
    return place;
}

const struct file_layout zx81_layout = { "ZX81", 0, layout_fits, claimed_size, place_of };
