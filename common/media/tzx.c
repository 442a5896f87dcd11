#include "common/media/tzx.h"

#include <string.h>

static const char signature[] = "ZXTape!\x1A";

/* A block is `fixed` bytes, whose last `count_size` give the number of `unit`s that follow. */
struct layout {
    const char *name;
    uint8_t id, fixed, count_size, unit;
};

static const struct layout layouts[] = {
    { "standard data", TZX_STANDARD, 4, 2, 1 },
    { "turbo data", TZX_TURBO, 18, 3, 1 },
    { "tone", TZX_TONE, 4, 0, 0 },
    { "pulses", TZX_PULSES, 1, 1, 2 },
    { "pure data", TZX_PURE_DATA, 10, 3, 1 },
    { "direct recording", TZX_DIRECT, 8, 3, 1 },
    { "CSW recording", TZX_CSW, 4, 4, 1 },
    { "generalized data", TZX_GENERALIZED, 4, 4, 1 },
    { "pause", TZX_PAUSE, 2, 0, 0 },
    { "group start", TZX_GROUP_START, 1, 1, 1 },
    { "group end", TZX_GROUP_END, 0, 0, 0 },
    { "jump", TZX_JUMP, 2, 0, 0 },
    { "loop start", TZX_LOOP_START, 2, 0, 0 },
    { "loop end", TZX_LOOP_END, 0, 0, 0 },
    { "call", TZX_CALL, 2, 2, 2 },
    { "return", TZX_RETURN, 0, 0, 0 },
    { "menu", TZX_SELECT, 2, 2, 1 },
    { "stop if 48K", TZX_STOP_48K, 4, 4, 1 },
    { "signal level", TZX_LEVEL, 4, 4, 1 },
    { "text", TZX_TEXT, 1, 1, 1 },
    { "message", TZX_MESSAGE, 2, 1, 1 },
    { "archive info", TZX_ARCHIVE_INFO, 2, 2, 1 },
    { "hardware info", TZX_HARDWARE, 1, 1, 3 },
    { "emulation info", 0x34, 8, 0, 0 },
    { "custom info", TZX_CUSTOM, 20, 4, 1 },
    { "snapshot", 0x40, 4, 3, 1 },
    { "glue", TZX_GLUE, 9, 0, 0 },
};

static const struct layout *layout_of(uint8_t id)
{
    /* The format promises that every later kind of block starts with its length. */
    static const struct layout unknown = { "unknown", 0, 4, 4, 1 };
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        if (layouts[i].id == id)
            return &layouts[i];
    }
    return &unknown;
}

const char *tzx_block_name(uint8_t id)
{
    return layout_of(id)->name;
}

uint32_t tzx_field(const uint8_t *p, size_t size)
{
    uint32_t value = 0;
    while (size-- > 0)
        value = value << 8 | p[size];
    return value;
}

bool tzx_recognises(struct bytes file)
{
    return file.len >= TZX_SIGNATURE_SIZE && memcmp(file.data, signature, TZX_SIGNATURE_SIZE) == 0;
}

static uint64_t body_size(const struct layout *layout, struct bytes rest)
{
    if (rest.len < layout->fixed)
        return layout->fixed;
    uint64_t count = tzx_field(rest.data + layout->fixed - layout->count_size, layout->count_size);
    return layout->fixed + count * layout->unit;
}

bool tzx_read(struct tape *tape, const char *name, struct bytes file, struct diag *diag)
{
    if (file.len < TZX_HEADER_SIZE || file.data[TZX_SIGNATURE_SIZE] > TZX_MAJOR) {
        diag_file_error(diag, STATUS_BAD_INPUT, name, "the TZX header %s",
                        file.len < TZX_HEADER_SIZE ? "is cut short" : "is of a version after 1");
        return false;
    }
    size_t padding = tape_padding_start(file);
    for (size_t at = TZX_HEADER_SIZE; at < file.len;) {
        struct tape_block block = {
            file.data[at], at, { file.data + at + 1, file.len - at - 1 }, .data = { 0 }
        };
        const struct layout *layout = layout_of(block.id);
        uint64_t size = body_size(layout, block.body);
        if (layout->id == 0 && at >= padding) {
            tape_end_at(tape, file, at, NULL);
            break;
        }
        if (size > block.body.len) {
            tape_end_at(
                tape, file, at,
                arena_printf(&tape->arena,
                             "block %zu (%s, id 0x%02X) is cut short: it needs %llu bytes, and the "
                             "file has %zu left",
                             tape->blocks.count + 1, layout->name, block.id,
                             (unsigned long long)size, block.body.len));
            break;
        }
        block.body.len = (size_t)size;
        if (block.id == TZX_STANDARD || block.id == TZX_TURBO || block.id == TZX_PURE_DATA)
            block.data = (struct bytes){ block.body.data + layout->fixed, size - layout->fixed };
        if (!tape_add_block(tape, block, name, file, diag))
            return false;
        at += 1 + block.body.len;
    }
    return true;
}

void tzx_add_header(struct buf *tzx, uint8_t major, uint8_t minor)
{
    buf_add_str(tzx, signature);
    buf_add_byte(tzx, major);
    buf_add_byte(tzx, minor);
}

void tzx_add_standard(struct buf *tzx, struct bytes data, unsigned pause_ms)
{
    buf_add_byte(tzx, TZX_STANDARD);
    buf_add_le16(tzx, pause_ms);
    tap_add_data(tzx, data);
}
