#include <string.h>

#include "actionc/link/link.h"
#include "common/media/xex.h"

/* Where the cartridge keeps its variables, in page zero and above. */
#define LOW_SETTINGS_START 0x80
#define LOW_SETTINGS_END 0xCB
#define HIGH_SETTINGS_START 0x480
#define HIGH_SETTINGS_END 0x580

void image_preset(struct memory_image *image, uint16_t address, uint16_t value)
{
    put_le16(image->bytes + address, value);
    image->cells[address] = image->cells[address + 1] = CELL_SETTING;
}

void image_reset(struct memory_image *image, uint16_t origin)
{
    memset(image, 0, sizeof *image);
    memset(image->cells + LOW_SETTINGS_START, CELL_SETTING, LOW_SETTINGS_END - LOW_SETTINGS_START);
    memset(image->cells + HIGH_SETTINGS_START, CELL_SETTING,
           HIGH_SETTINGS_END - HIGH_SETTINGS_START);
    image->pointer = origin;
    image_preset(image, CODE_BASE, origin);
    image_preset(image, MEMLO, origin);
}

uint32_t image_here(const struct memory_image *image)
{
    return image->offset != 0 ? (uint16_t)(image->pointer + image->offset) : image->pointer;
}

void image_add(struct memory_image *image, uint8_t value, unsigned flags)
{
    uint32_t address = image_here(image);
    image->pointer++;
    image->relocated |= image->offset != 0;
    if (address >= MEMORY_SIZE)
        return;
    uint8_t *cell = &image->cells[address];
    if (flags & CELL_VALUE) {
        image->bytes[address] = value;
        *cell &= ~(CELL_SYMBOLIC | CELL_SETTING);
    }
    *cell |= flags | CELL_PROGRAM;
}

static uint16_t with_byte(unsigned word, unsigned byte, uint8_t value)
{
    return (uint16_t)(byte == 0 ? (word & 0xFF00) | value : (word & 0x00FF) | value << 8);
}

static bool is_in_word(uint16_t address, unsigned word)
{
    return address == word || address == word + 1;
}

void image_store(struct memory_image *image, uint16_t address, uint8_t value, unsigned flags)
{
    if (is_in_word(address, CODE_POINTER)) {
        image->pointer = with_byte(image->pointer, address - CODE_POINTER, value);
        image->pointer_set = true;
    } else if (is_in_word(address, CODE_OFFSET)) {
        image->offset = with_byte(image->offset, address - CODE_OFFSET, value);
    } else {
        uint8_t *cell = &image->cells[address];
        if ((*cell & CELL_PROGRAM) || is_in_word(address, MEMLO))
            *cell &= ~CELL_SETTING;
        *cell = (uint8_t)((*cell & ~CELL_SYMBOLIC) | flags | CELL_VALUE);
        image->bytes[address] = value;
    }
}

bool image_fetch(const struct memory_image *image, uint16_t address, uint8_t *value)
{
    if (is_in_word(address, CODE_POINTER))
        *value = (uint8_t)(image->pointer >> 8 * (address - CODE_POINTER));
    else if (is_in_word(address, CODE_OFFSET))
        *value = (uint8_t)(image->offset >> 8 * (address - CODE_OFFSET));
    else if (image->cells[address] == 0 &&
             (address < HIGH_SETTINGS_START || address >= CARTRIDGE_START))
        return false;
    else
        *value = image->bytes[address];
    return true;
}

bool image_is_taken(const struct memory_image *image, uint32_t address, unsigned size)
{
    for (uint32_t at = address; at < address + size && at < MEMORY_SIZE; at++) {
        if (image->cells[at] & (CELL_PROGRAM | CELL_LIBRARY))
            return true;
    }
    return false;
}

/*
 * Variables with no value are loaded as zeros, to keep one segment; but not in the low pages.
 * $FFFF is ROM, and a loader would take a segment that starts there for the file's signature.
 */
static bool is_loaded(const struct memory_image *image, uint32_t address)
{
    unsigned cell = address < MEMORY_SIZE - 1 ? image->cells[address] : 0;
    if (cell & CELL_SETTING)
        return false;
    return (cell & CELL_VALUE) || ((cell & CELL_PROGRAM) && address >= DOS_START);
}

/* The program goes first, so that what SET has stored elsewhere takes effect after the loading. */
void image_write(const struct memory_image *image, struct buf *xex)
{
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t start = 0, end; start < MEMORY_SIZE; start = end + 1) {
            while (start < MEMORY_SIZE && image->cells[start] == 0)
                start++;
            for (end = start; is_loaded(image, end);)
                end++;
            if (end > start && image_is_taken(image, start, end - start) == (pass == 0))
                xex_add_segment(xex, (uint16_t)start,
                                (struct bytes){ image->bytes + start, end - start });
        }
    }
}
