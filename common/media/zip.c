#include "common/media/zip.h"

#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

#include "common/base/file.h"

enum {
    END_SIZE = 22,
    ENTRY_SIZE = 46,
    LOCAL_SIZE = 30,
    METHOD_STORED = 0,
    METHOD_DEFLATED = 8,
    FLAG_ENCRYPTED = 1,
};

/* The record at an offset, if it is whole and has its signature. */
static const uint8_t *record_at(struct bytes file, size_t offset, size_t size,
                                const char *signature)
{
    if (offset > file.len || size > file.len - offset ||
        memcmp(file.data + offset, signature, 4) != 0)
        return NULL;
    return file.data + offset;
}

bool zip_has_signature(struct bytes file)
{
    return record_at(file, 0, 4, "PK\3\4") != NULL || record_at(file, 0, 4, "PK\5\6") != NULL;
}

static const uint8_t *find_end(struct bytes file)
{
    for (size_t back = END_SIZE; back <= file.len && back <= END_SIZE + UINT16_MAX; back++) {
        const uint8_t *end = record_at(file, file.len - back, END_SIZE, "PK\5\6");
        if (end != NULL)
            return end;
    }
    return NULL;
}

bool zip_open(struct zip *zip, const char *name, struct bytes file, struct arena *arena,
              struct diag *diag)
{
    *zip = (struct zip){ .name = name, .file = file };
    const uint8_t *end = find_end(file);
    if (end == NULL) {
        diag_file_error(diag, STATUS_BAD_INPUT, name,
                        "the zip archive has no directory; it may be cut short");
        return false;
    }
    size_t count = get_le16(end + 10);
    size_t offset = get_le32(end + 16);
    zip->members = arena_alloc(arena, count * sizeof *zip->members);
    for (; zip->count < count; zip->count++) {
        const uint8_t *entry = record_at(file, offset, ENTRY_SIZE, "PK\1\2");
        size_t name_len = entry != NULL ? get_le16(entry + 28) : 0;
        if (entry == NULL || name_len > file.len - offset - ENTRY_SIZE) {
            diag_file_error(diag, STATUS_BAD_INPUT, name,
                            "entry %zu of the zip archive's directory is damaged", zip->count + 1);
            return false;
        }
        zip->members[zip->count] = (struct zip_member){
            .name = arena_copy(arena, entry + ENTRY_SIZE, name_len),
            .flags = get_le16(entry + 8),
            .method = get_le16(entry + 10),
            .crc = get_le32(entry + 16),
            .packed_size = get_le32(entry + 20),
            .size = get_le32(entry + 24),
            .offset = get_le32(entry + 42),
        };
        offset += ENTRY_SIZE + name_len + get_le16(entry + 30) + get_le16(entry + 32);
    }
    return true;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): zlib writes through the copy in `stream`. */
static bool inflate_exactly(struct bytes packed, uint8_t *out, uint32_t size)
{
    z_stream stream = {
        .next_in = packed.data, .avail_in = (uInt)packed.len, .next_out = out, .avail_out = size
    };
    if (inflateInit2(&stream, -MAX_WBITS) != Z_OK)
        return false;
    bool ok = inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_out == 0;
    inflateEnd(&stream);
    return ok;
}

/* NULL, or what is wrong. */
static const char *unpack(const struct zip *zip, const struct zip_member *member, struct buf *out)
{
    if (member->flags & FLAG_ENCRYPTED)
        return "it needs a password";
    if (member->method != METHOD_STORED && member->method != METHOD_DEFLATED)
        return "it is neither stored nor deflated; unpack it with unzip";
    if (member->size > FILE_SIZE_LIMIT)
        return "it is over the limit of 64 MiB";
    const uint8_t *local = record_at(zip->file, member->offset, LOCAL_SIZE, "PK\3\4");
    if (local == NULL)
        return "its header is damaged";
    size_t start =
        (size_t)member->offset + LOCAL_SIZE + get_le16(local + 26) + get_le16(local + 28);
    if (start > zip->file.len || member->packed_size > zip->file.len - start)
        return "it is cut short";

    struct bytes packed = { zip->file.data + start, member->packed_size };
    buf_reserve(out, (size_t)member->size + 1);
    uint8_t *data = out->data + out->len;
    if (member->method == METHOD_STORED && packed.len == member->size)
        memcpy(data, packed.data, packed.len);
    else if (member->method == METHOD_STORED || !inflate_exactly(packed, data, member->size))
        return "its data is damaged";
    if (crc32(0, data, member->size) != member->crc)
        return "its checksum is wrong";
    out->len += member->size;
    return NULL;
}

bool zip_unpack(const struct zip *zip, const struct zip_member *member, struct buf *out,
                struct diag *diag)
{
    const char *problem = unpack(zip, member, out);
    if (problem != NULL)
        diag_file_error(diag, STATUS_BAD_INPUT, zip->name, "cannot unpack %s: %s", member->name,
                        problem);
    return problem == NULL;
}
