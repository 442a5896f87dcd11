#include "common/media/xex.h"

#define SIGNATURE 0xFFFF
#define HEADER_SIZE 4

bool xex_has_signature(struct bytes file)
{
    return file.len >= 2 && get_le16(file.data) == SIGNATURE;
}

/* Old transfer programs padded a file to a whole block with one byte. Returns where that starts. */
static size_t find_padding(struct bytes file)
{
    uint8_t last = file.data[file.len - 1];
    size_t start = file.len;
    while (start > 0 && file.data[start - 1] == last && (last == 0x00 || last == 0x1A))
        start--;
    return start;
}

static bool read_segment(struct xex *xex, struct bytes file, size_t at, const char *name,
                         struct diag *diag)
{
    struct xex_segment segment = {
        .offset = at,
        .first = get_le16(file.data + at),
        .last = get_le16(file.data + at + 2),
        .data = file.data + at + HEADER_SIZE,
    };
    size_t number = xex->segments.count + 1;
    if (number > XEX_SEGMENT_LIMIT) {
        diag_file_error(diag, STATUS_BAD_INPUT, name,
                        "the segment at offset %zu is past the limit of %d segments", at,
                        XEX_SEGMENT_LIMIT);
        return false;
    }
    if (segment.last < segment.first) {
        diag_file_error(diag, STATUS_BAD_INPUT, name,
                        "segment %zu at offset %zu ends at $%04X, before its start at $%04X",
                        number, at, segment.last, segment.first);
        return false;
    }
    size_t size = xex_segment_size(&segment);
    size_t left = file.len - at - HEADER_SIZE;
    if (size > left) {
        diag_file_error(diag, STATUS_BAD_INPUT, name,
                        "segment %zu ($%04X-$%04X) at offset %zu is cut off after %zu of its %zu "
                        "bytes",
                        number, segment.first, segment.last, at, left, size);
        return false;
    }
    VEC_PUSH(&xex->segments, segment);
    xex->used = at + HEADER_SIZE + size;
    return true;
}

bool xex_read(struct xex *xex, struct bytes file, const char *name, struct diag *diag)
{
    *xex = (struct xex){ 0 };
    if (!xex_has_signature(file)) {
        diag_file_error(diag, STATUS_BAD_INPUT, name,
                        "this is not an Atari executable: it does not start with $FF $FF");
        return false;
    }
    size_t padding = find_padding(file);
    struct diag quiet = { 0 };
    bool has_init = false;
    for (size_t at = 0; file.len - at >= HEADER_SIZE && quiet.errors == 0;) {
        bool may_be_unreached = has_init && xex->segments.count < XEX_SEGMENT_LIMIT;
        if (get_le16(file.data + at) == SIGNATURE) {
            at += 2;
        } else if (xex->used > 0 && at >= padding) {
            break;
        } else if (read_segment(xex, file, at, name, may_be_unreached ? &quiet : diag)) {
            at = xex->used;
            has_init |= xex_vector(&xex->segments.items[xex->segments.count - 1], XEX_INITAD) >= 0;
        } else if (!may_be_unreached) {
            return false;
        }
    }
    xex->has_broken_tail = quiet.errors > 0;
    if (xex->segments.count == 0) {
        diag_file_error(diag, STATUS_BAD_INPUT, name, "the executable has no segments");
        return false;
    }
    if (xex->used < file.len)
        diag_file_warn(diag, W_XEX_TAIL, name, "the %zu bytes from offset %zu are in no segment%s",
                       file.len - xex->used, xex->used,
                       xex->has_broken_tail
                           ? ", so loading fails unless an INITAD routine takes over before them"
                           : "");
    return true;
}

void xex_free(struct xex *xex)
{
    VEC_FREE(&xex->segments);
}

bool xex_overlaps(const struct xex_segment *segment, unsigned first, unsigned last)
{
    return segment->first <= last && segment->last >= first;
}

const struct xex_segment *xex_first_overlap(const struct xex *xex, unsigned first, unsigned last)
{
    for (size_t i = 0; i < xex->segments.count; i++) {
        if (xex_overlaps(&xex->segments.items[i], first, last))
            return &xex->segments.items[i];
    }
    return NULL;
}

long xex_vector(const struct xex_segment *segment, uint16_t vector)
{
    if (segment->first > vector || segment->last <= vector)
        return -1;
    return get_le16(segment->data + (vector - segment->first));
}

bool xex_sets(const struct xex *xex, uint16_t vector)
{
    return xex_first_overlap(xex, vector, vector + 1U) != NULL;
}

void xex_add_segment(struct buf *file, uint16_t address, struct bytes data)
{
    if (data.len == 0)
        return;
    if (file->len == 0)
        buf_add_le16(file, SIGNATURE);
    buf_add_le16(file, address);
    buf_add_le16(file, (unsigned)(address + data.len - 1));
    buf_add(file, data.data, data.len);
}

void xex_add_vector(struct buf *file, uint16_t vector, uint16_t address)
{
    uint8_t word[2];
    put_le16(word, address);
    xex_add_segment(file, vector, (struct bytes){ word, sizeof word });
}
