#include "common/media/tape.h"

#include <string.h>

#include "common/media/tzx.h"

#define TAP_SIZE_FIELD 2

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

bool tape_add_block(struct tape *tape, struct tape_block block, const char *name, struct bytes file,
                    struct diag *diag)
{
    if (tape->blocks.count == TAPE_BLOCK_LIMIT) {
        diag_file_error(diag, STATUS_BAD_INPUT, name, "the tape is over the limit of %d blocks",
                        TAPE_BLOCK_LIMIT);
        tape->rest = (struct bytes){ file.data + block.offset, file.len - block.offset };
        return false;
    }
    VEC_PUSH(&tape->blocks, block);
    return true;
}

static bool read_tap(struct tape *tape, const char *name, struct bytes file, struct diag *diag)
{
    for (size_t at = 0; at < file.len;) {
        size_t left = file.len - at;
        size_t size = TAP_SIZE_FIELD + (left >= TAP_SIZE_FIELD ? get_le16(file.data + at) : 0U);
        if (size > left) {
            diag_file_error(diag, STATUS_BAD_INPUT, name,
                            "block %zu is cut short: it needs %zu bytes, and the file has %zu left",
                            tape->blocks.count + 1, size, left);
            tape->rest = (struct bytes){ file.data + at, left };
            return false;
        }
        struct bytes data = { file.data + at + TAP_SIZE_FIELD, size - TAP_SIZE_FIELD };
        struct tape_block block = { TZX_STANDARD, at, { file.data + at, size }, data };
        if (!tape_add_block(tape, block, name, file, diag))
            return false;
        at += size;
    }
    return true;
}

bool tape_read(struct tape *tape, const char *name, struct bytes file, struct diag *diag)
{
    *tape = (struct tape){ .format = tzx_recognises(file) ? TAPE_TZX : TAPE_TAP };
    if (tape->format == TAPE_TZX)
        return tzx_read(tape, name, file, diag);
    if (file.len == 0)
        diag_file_error(diag, STATUS_BAD_INPUT, name, "the file is empty");
    return file.len > 0 && read_tap(tape, name, file, diag);
}

void tape_free(struct tape *tape)
{
    VEC_FREE(&tape->blocks);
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
