/*
 * plant KIND NUMBER MEDIA OUT: copies a TAP, XEX, ATR, ZX80 or Atari BASIC file with one fault in
 * it. NUMBER seeds the choice of place; for `line` it is the BASIC line. The status is 1 if the
 * fault does not apply.
 *
 *     line      the line becomes PRINT of an unknown variable, or on the Atari an ERROR- line
 *     cut       the file ends early
 *     block     a tape lacks a file after the first, or an XEX a segment
 *     code      the block or segment that the program is entered at loads 100 to 4,000 bytes away
 *     data      any other does
 *     boot      one of a disk's first three sectors is blank
 */
#include <string.h>

#include "common/atari_basic/program.h"
#include "common/base/path.h"
#include "common/charset/spectrum.h"
#include "common/charset/zx80.h"
#include "common/host/diag_printer.h"
#include "common/host/file.h"
#include "common/zx80/memory.h"

#define ATR_HEADER_SIZE 16
#define SECTOR_SIZE 128
#define RUNAD 0x2E0
#define INITAD 0x2E2

/* From the start of a TAP block. */
enum {
    TAP_FLAG = 2,
    TAP_TYPE = 3,
    TAP_LENGTH = 14,
    TAP_ADDRESS = 16,
    TAP_HEADER_SIZE = 21,
    TYPE_PROGRAM = 0,
    TYPE_CODE = 3,
};

/* A tape's block with its header, or a segment. */
struct part {
    size_t start, end;
    size_t address_at; /* or 0 */
    unsigned address, size;
    bool is_program, is_entered;
};

struct media {
    struct buf file;
    bool is_tape;
    VEC(struct part) parts;
    uint64_t random;
};

static size_t below(struct media *m, size_t limit)
{
    m->random = m->random * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (size_t)(m->random >> 33) % limit;
}

static void note_entry(struct media *m, unsigned address)
{
    for (size_t i = 0; i < m->parts.count; i++) {
        struct part *part = &m->parts.items[i];
        part->is_entered |= address >= part->address && address - part->address < part->size;
    }
}

static size_t block_end(const struct media *m, size_t at)
{
    return at + 2 <= m->file.len ? at + 2 + get_le16(m->file.data + at) : SIZE_MAX;
}

static void split_tape(struct media *m)
{
    const uint8_t *data = m->file.data;
    for (size_t at = 0; block_end(m, at) <= m->file.len;) {
        struct part part = { .start = at, .end = block_end(m, at) };
        if (part.end - at == TAP_HEADER_SIZE && data[at + TAP_FLAG] == 0 &&
            block_end(m, part.end) <= m->file.len) {
            part.end = block_end(m, part.end);
            part.is_program = data[at + TAP_TYPE] == TYPE_PROGRAM;
            if (data[at + TAP_TYPE] == TYPE_CODE) {
                part.address_at = at + TAP_ADDRESS;
                part.address = get_le16(data + part.address_at);
                part.size = get_le16(data + at + TAP_LENGTH);
            }
        }
        VEC_PUSH(&m->parts, part);
        at = part.end;
    }
    /* USR 40000, or USR VAL "40000". */
    const char *text = buf_str(&m->file);
    for (size_t i = 0; m->parts.count > 0 && i < m->parts.items[0].end; i++) {
        if ((uint8_t)text[i] == TOKEN_USR)
            note_entry(m,
                       (unsigned)strtoul(text + i + 1 + strspn(text + i + 1, "\xB0\""), NULL, 10));
    }
}

static void split_program(struct media *m)
{
    const uint8_t *data = m->file.data;
    for (size_t at = 0; at + 4 < m->file.len;) {
        if (get_le16(data + at) == 0xFFFF) {
            at += 2;
            continue;
        }
        unsigned first = get_le16(data + at);
        unsigned size = (uint16_t)(get_le16(data + at + 2) - first) + 1U;
        if (at + 4 + size > m->file.len)
            break;
        bool is_vector = first == RUNAD || first == INITAD;
        VEC_PUSH(&m->parts,
                 (struct part){ at, at + 4 + size, is_vector ? 0 : at, first, .size = size });
        if (is_vector && size >= 2)
            note_entry(m, get_le16(data + at + 4));
        at += 4 + size;
    }
}

static void mend_check_byte(struct media *m, size_t block)
{
    uint8_t *check = &m->file.data[block_end(m, block) - 1];
    *check = 0;
    for (uint8_t *at = &m->file.data[block + TAP_FLAG]; at < check; at++)
        *check ^= *at;
}

static bool plant_spectrum_line(struct media *m, unsigned number)
{
    for (size_t i = 0; i < m->parts.count; i++) {
        if (m->parts.items[i].is_program != (i == 0))
            return false; /* a line's number would not say which program it is in */
    }
    if (m->parts.count == 0)
        return false;
    size_t block = m->parts.items[0].start + TAP_HEADER_SIZE;
    size_t end = m->parts.items[0].end - 1;
    for (size_t at = block + TAP_FLAG + 1, len; at + 4 < end; at += 4 + len) {
        uint8_t *line = &m->file.data[at];
        len = get_le16(line + 2);
        if (get_be16(line) != number || len < 4 || at + 4 + len > end)
            continue;
        memset(line + 4, ' ', len - 1);
        memcpy(line + 4, (const uint8_t[]){ TOKEN_PRINT, 'q', 'q' }, 3);
        mend_check_byte(m, block);
        return true;
    }
    return false;
}

static bool plant_zx80_line(struct media *m, unsigned number)
{
    for (size_t at = ZX80_SYSTEM_SIZE, len; at + 2 < m->file.len; at += len + 3) {
        uint8_t *line = &m->file.data[at];
        const uint8_t *end = memchr(line + 2, ZX80_NEWLINE, m->file.len - at - 2);
        if (end == NULL)
            break;
        len = (size_t)(end - line) - 2;
        if (get_be16(line) != number || len < 3)
            continue;
        memset(line + 2, ZX80_SPACE, len);
        memcpy(line + 2, (const uint8_t[]){ ZX80_PRINT, ZX80_LETTER('Q'), ZX80_LETTER('Q') }, 3);
        return true;
    }
    return false;
}

static bool plant_atari_line(struct media *m, unsigned number)
{
    struct atari_program program;
    if (!atari_program_read(&program, NULL, buf_bytes(&m->file), &(struct diag){ 0 }))
        return false;
    for (struct bytes line; atari_next_line(&program.lines, &line);) {
        if (get_le16(line.data) == number && line.len > ATARI_LINE_HEADER + 1) {
            m->file.data[line.data - m->file.data + ATARI_LINE_HEADER + 1] = STMT_ERROR;
            return true;
        }
    }
    return false;
}

static bool drop_part(struct media *m)
{
    if (m->parts.count < 2)
        return false;
    struct part part = m->parts.items[m->is_tape + below(m, m->parts.count - m->is_tape)];
    memmove(m->file.data + part.start, m->file.data + part.end, m->file.len - part.end);
    m->file.len -= part.end - part.start;
    return true;
}

static bool move_part(struct media *m, bool is_entered)
{
    size_t first = m->parts.count > 0 ? below(m, m->parts.count) : 0;
    for (size_t i = 0; i < m->parts.count; i++) {
        struct part part = m->parts.items[(first + i) % m->parts.count];
        if (part.address_at == 0 || part.is_entered != is_entered)
            continue;
        unsigned distance = 100 + (unsigned)below(m, 3901);
        bool is_down = part.address + part.size + distance > 0x10000 || below(m, 2) == 0;
        if (is_down && part.address < distance)
            is_down = false;
        unsigned address = is_down ? part.address - distance : part.address + distance;
        put_le16(m->file.data + part.address_at, address);
        if (m->is_tape)
            mend_check_byte(m, part.start);
        else
            put_le16(m->file.data + part.address_at + 2, address + part.size - 1);
        return true;
    }
    return false;
}

static bool plant(struct media *m, const char *kind, unsigned number, const char *path)
{
    m->is_tape = path_has_ending(path, ".tap");
    if (m->is_tape)
        split_tape(m);
    else if (get_le16(m->file.data) == 0xFFFF)
        split_program(m);

    if (strcmp(kind, "line") == 0)
        return m->is_tape                    ? plant_spectrum_line(m, number)
               : path_has_ending(path, ".o") ? plant_zx80_line(m, number)
                                             : plant_atari_line(m, number);
    if (strcmp(kind, "block") == 0)
        return drop_part(m);
    if (strcmp(kind, "code") == 0 || strcmp(kind, "data") == 0)
        return move_part(m, strcmp(kind, "code") == 0);
    if (strcmp(kind, "cut") == 0) {
        m->file.len = 1 + below(m, m->file.len - 1);
        return true;
    }
    size_t sector = ATR_HEADER_SIZE + SECTOR_SIZE * below(m, 3);
    if (strcmp(kind, "boot") != 0 || !path_has_ending(path, ".atr") ||
        sector + SECTOR_SIZE > m->file.len)
        return false;
    memset(m->file.data + sector, 0, SECTOR_SIZE);
    return true;
}

int main(int argc, char **argv)
{
    struct diag diag = DIAG_PRINTED(.program = "plant", .stream = stderr);
    if (argc != 5) {
        fputs("usage: plant line|cut|block|code|data|boot NUMBER MEDIA OUT\n", stderr);
        return STATUS_USAGE;
    }
    unsigned number = (unsigned)strtoul(argv[2], NULL, 10);
    struct media m = { .random = number };
    bool ok = file_read(argv[3], &m.file, &diag) && m.file.len > 2 &&
              plant(&m, argv[1], number, argv[3]) && file_write(argv[4], buf_bytes(&m.file), &diag);
    buf_free(&m.file);
    VEC_FREE(&m.parts);
    return ok ? STATUS_OK : STATUS_BAD_INPUT;
}
