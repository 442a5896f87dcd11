#include "common/media/tape.h"

#include <string.h>

#define TAP_SIZE_FIELD 2

static const char tzx_signature[] = "ZXTape!\x1A";

/* A block is `fixed` bytes, whose last `count_size` give the number of `unit`s that follow. */
struct tzx_layout {
    const char *name;
    uint8_t id, fixed, count_size, unit;
};

static const struct tzx_layout tzx_layouts[] = {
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

static const struct tzx_layout *layout_of(uint8_t id)
{
    /* The format promises that every later kind of block starts with its length. */
    static const struct tzx_layout unknown = { "unknown", 0, 4, 4, 1 };
    for (size_t i = 0; i < COUNT_OF(tzx_layouts); i++) {
        if (tzx_layouts[i].id == id)
            return &tzx_layouts[i];
    }
    return &unknown;
}

const char *tzx_block_name(uint8_t id)
{
    return layout_of(id)->name;
}

bool tzx_recognises(struct bytes file)
{
    return file.len >= TZX_SIGNATURE_SIZE &&
           memcmp(file.data, tzx_signature, TZX_SIGNATURE_SIZE) == 0;
}

uint8_t tape_parity(struct bytes data)
{
    uint64_t parity = 0, word;
    size_t at = 0;
    for (; data.len - at >= sizeof word; at += sizeof word) {
        memcpy(&word, data.data + at, sizeof word);
        parity ^= word;
    }
    for (; at < data.len; at++)
        parity ^= data.data[at];
    parity ^= parity >> 32;
    parity ^= parity >> 16;
    return (uint8_t)(parity ^ parity >> 8);
}

bool tape_recognises(struct bytes file)
{
    if (tzx_recognises(file))
        return true;
    if (file.len < TAP_SIZE_FIELD)
        return false;
    struct bytes data = { file.data + TAP_SIZE_FIELD, get_le16(file.data) };
    if (data.len < 2 || data.len > file.len - TAP_SIZE_FIELD)
        return false;
    struct tape_header header;
    return (tape_header_read(data, &header) && header.type <= TAPE_CODE) ||
           (data.data[0] == TAPE_FLAG_DATA && tape_parity(data) == 0);
}

/* Past the limit, the block and all after it become the rest. */
static bool add_block(struct tape *tape, struct tape_block block, const char *name,
                      struct bytes file, struct diag *diag)
{
    if (tape->blocks.count == TAPE_BLOCK_LIMIT) {
        diag_file_error(diag, STATUS_BAD_INPUT, name, "the tape is over the limit of %d blocks",
                        TAPE_BLOCK_LIMIT);
        tape->rest = (struct bytes){ file.data + block.offset, file.len - block.offset };
        return false;
    }
    block.number = tape->blocks.count + 1;
    VEC_PUSH(&tape->blocks, block);
    return true;
}

/* Where the run of equal bytes starts that a file ends with. Old transfer programs added those. */
static size_t padding_start(struct bytes file)
{
    size_t start = file.len;
    while (start > 0 && file.data[start - 1] == file.data[file.len - 1])
        start--;
    return start;
}

/* Takes everything from `at` on as the rest. `fault` is NULL for padding. */
static void end_tape_at(struct tape *tape, struct bytes file, size_t at, const char *fault)
{
    tape->rest = (struct bytes){ file.data + at, file.len - at };
    tape->rest_fault = fault != NULL
                           ? fault
                           : arena_printf(&tape->arena, "the file ends in %zu byte%s of padding",
                                          tape->rest.len, tape->rest.len == 1 ? "" : "s");
}

static bool read_tap(struct tape *tape, const char *name, struct bytes file, struct diag *diag)
{
    size_t padding = padding_start(file);
    for (size_t at = 0; at < file.len;) {
        size_t left = file.len - at;
        size_t size = TAP_SIZE_FIELD + (left >= TAP_SIZE_FIELD ? get_le16(file.data + at) : 0U);
        if (at > 0 && left > 1 && at >= padding) {
            end_tape_at(tape, file, at, NULL);
            break;
        }
        if (size > left) {
            end_tape_at(tape, file, at,
                        arena_printf(
                            &tape->arena,
                            "block %zu is cut short: it needs %zu bytes, and the file has %zu left",
                            tape->blocks.count + 1, size, left));
            break;
        }
        struct bytes data = { file.data + at + TAP_SIZE_FIELD, size - TAP_SIZE_FIELD };
        struct tape_block block = { TZX_STANDARD, at, { file.data + at, size }, .data = data };
        if (!add_block(tape, block, name, file, diag))
            return false;
        at += size;
    }
    return true;
}

/* The size that a block claims, after its id. It may be more than the file has left. */
static uint64_t body_size(const struct tzx_layout *layout, struct bytes rest)
{
    uint64_t count = 0;
    for (size_t i = 1; i <= layout->count_size && rest.len >= layout->fixed; i++)
        count = count << 8 | rest.data[layout->fixed - i];
    return layout->fixed + count * layout->unit;
}

static bool read_tzx(struct tape *tape, const char *name, struct bytes file, struct diag *diag)
{
    if (file.len < TZX_HEADER_SIZE || file.data[TZX_SIGNATURE_SIZE] > TZX_MAJOR) {
        diag_file_error(diag, STATUS_BAD_INPUT, name, "the TZX header %s",
                        file.len < TZX_HEADER_SIZE ? "is cut short" : "is of a version after 1");
        return false;
    }
    size_t padding = padding_start(file);
    for (size_t at = TZX_HEADER_SIZE; at < file.len;) {
        struct tape_block block = {
            file.data[at], at, { file.data + at + 1, file.len - at - 1 }, .data = { 0 }
        };
        const struct tzx_layout *layout = layout_of(block.id);
        uint64_t size = body_size(layout, block.body);
        if (layout->id == 0 && at >= padding) {
            end_tape_at(tape, file, at, NULL);
            break;
        }
        if (size > block.body.len) {
            end_tape_at(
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
        if (!add_block(tape, block, name, file, diag))
            return false;
        at += 1 + block.body.len;
    }
    return true;
}

bool tape_read(struct tape *tape, const char *name, struct bytes file, struct diag *diag)
{
    *tape = (struct tape){ .format = tzx_recognises(file) ? TAPE_TZX : TAPE_TAP };
    if (file.len == 0) {
        diag_file_error(diag, STATUS_BAD_INPUT, name, "the file is empty");
        return false;
    }
    if (!(tape->format == TAPE_TZX ? read_tzx : read_tap)(tape, name, file, diag))
        return false;
    if (tape->format == TAPE_TAP && tape->blocks.count == 0 && file.len > TAP_SIZE_FIELD &&
        file.data[TAP_SIZE_FIELD] != TAPE_FLAG_HEADER &&
        file.data[TAP_SIZE_FIELD] != TAPE_FLAG_DATA)
        tape->rest_fault = "this is not a Spectrum tape: it starts with neither a block nor the "
                           "signature of a TZX";
    return tape->blocks.count > 0 || tape_report_rest(tape, false, name, diag);
}

bool tape_is_certain(struct bytes file)
{
    struct tape tape = { 0 };
    bool is_certain = tzx_recognises(file) ||
                      (tape_recognises(file) && tape_read(&tape, NULL, file, &(struct diag){ 0 }) &&
                       tape.blocks.count > 0 && tape_parity(tape.blocks.items[0].data) == 0 &&
                       (tape.rest.len == 0 || tape.blocks.count > 1));
    tape_free(&tape);
    return is_certain;
}

void tape_free(struct tape *tape)
{
    VEC_FREE(&tape->blocks);
    arena_free(&tape->arena);
}

/* A wrong length field may have swallowed whole files, so a header anywhere in the rest counts. */
static bool rest_is_needed(const struct tape *tape, uint8_t highest_type)
{
    static const uint8_t header_start[] = { TAPE_HEADER_SIZE + 2, 0, TAPE_FLAG_HEADER };
    for (size_t at = 0; at + sizeof header_start < tape->rest.len; at++) {
        struct bytes data = { tape->rest.data + at + TAP_SIZE_FIELD,
                              MIN(tape->rest.len - at - TAP_SIZE_FIELD, TAPE_HEADER_SIZE + 2) };
        if (memcmp(tape->rest.data + at, header_start, sizeof header_start) == 0 &&
            data.data[1] <= highest_type && data.len == TAPE_HEADER_SIZE + 2 &&
            tape_parity(data) == 0)
            return true;
    }
    size_t last = tape->blocks.count;
    while (last > 0 && tape->blocks.items[last - 1].id >= TZX_PAUSE)
        last--;
    struct tape_header header;
    return last == 0 || (tape_header_read(tape->blocks.items[last - 1].data, &header) &&
                         header.type <= highest_type);
}

bool tape_report_rest(const struct tape *tape, bool only_basic, const char *name, struct diag *diag)
{
    if (tape->rest_fault == NULL)
        return true;
    bool is_needed = rest_is_needed(tape, only_basic ? TAPE_PROGRAM : TAPE_CODE);
    if (is_needed)
        diag_file_error(diag, STATUS_BAD_INPUT, name, "%s", tape->rest_fault);
    else
        diag_file_warn(diag, W_DAMAGED_TAPE, name, "%s", tape->rest_fault);
    return !is_needed;
}

static bool is_good_header(const struct tape_block *block, struct tape_header *header)
{
    return !tape_is_misheard(block) && tape_header_read(block->data, header);
}

bool tape_starts_program(const struct tape_block *block)
{
    struct tape_header header;
    return is_good_header(block, &header) && header.type == TAPE_PROGRAM;
}

size_t tape_count_programs(const struct tape *tape)
{
    size_t count = 0;
    for (size_t i = 0; i < tape->blocks.count; i++)
        count += tape_starts_program(&tape->blocks.items[i]);
    return count;
}

/* An unreadable block with no header before it may be the header of the next program. */
static bool may_start_program(const struct tape_block *block)
{
    struct tape_header header;
    return tape_starts_program(block) ||
           (tape_is_misheard(block) && block->data.len <= TAPE_HEADER_SIZE + 3 &&
            !is_good_header(block - 1, &header));
}

void tape_find_program(const struct tape *tape, size_t number, size_t *first, size_t *end)
{
    for (*first = 0; *first < tape->blocks.count; ++*first) {
        if (tape_starts_program(&tape->blocks.items[*first]) && --number == 0)
            break;
    }
    *end = MIN(*first + 1, tape->blocks.count);
    while (*end < tape->blocks.count && !may_start_program(&tape->blocks.items[*end]))
        ++*end;
}

void tape_keep_only(struct tape *tape, size_t first, size_t end)
{
    if (end < tape->blocks.count) {
        tape->rest = (struct bytes){ 0 };
        tape->rest_fault = NULL;
    }
    for (size_t i = first; i < end; i++)
        tape->blocks.items[i - first] = tape->blocks.items[i];
    tape->blocks.count = end - first;
}

bool tape_header_read(struct bytes data, struct tape_header *header)
{
    if (data.len != TAPE_HEADER_SIZE + 2 || data.data[0] != TAPE_FLAG_HEADER)
        return false;
    const uint8_t *numbers = data.data + 2 + TAPE_NAME_SIZE;
    header->type = data.data[1];
    memcpy(header->name, data.data + 2, TAPE_NAME_SIZE);
    header->length = get_le16(numbers);
    header->param1 = get_le16(numbers + 2);
    header->param2 = get_le16(numbers + 4);
    return true;
}

void tap_add_data(struct buf *tap, struct bytes data)
{
    buf_add_le16(tap, (unsigned)data.len);
    buf_add(tap, data.data, data.len);
}

void tap_add_block(struct buf *tap, uint8_t flag, struct bytes payload)
{
    buf_add_le16(tap, (unsigned)payload.len + 2);
    buf_add_byte(tap, flag);
    buf_add(tap, payload.data, payload.len);
    buf_add_byte(tap, flag ^ tape_parity(payload));
}

void tap_add_header(struct buf *tap, const struct tape_header *header)
{
    uint8_t payload[TAPE_HEADER_SIZE] = { header->type };
    uint8_t *numbers = payload + 1 + TAPE_NAME_SIZE;
    memcpy(payload + 1, header->name, TAPE_NAME_SIZE);
    put_le16(numbers, header->length);
    put_le16(numbers + 2, header->param1);
    put_le16(numbers + 4, header->param2);
    tap_add_block(tap, TAPE_FLAG_HEADER, (struct bytes){ payload, sizeof payload });
}

void tzx_add_header(struct buf *tzx, uint8_t major, uint8_t minor)
{
    buf_add_str(tzx, tzx_signature);
    buf_add_byte(tzx, major);
    buf_add_byte(tzx, minor);
}

void tzx_add_standard(struct buf *tzx, struct bytes data, unsigned pause_ms)
{
    buf_add_byte(tzx, TZX_STANDARD);
    buf_add_le16(tzx, pause_ms);
    tap_add_data(tzx, data);
}
