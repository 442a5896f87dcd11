/* The TZX 1.20 container. tape_read() is the way in; this is for code that opens the blocks. */
#ifndef COMMON_MEDIA_TZX_H
#define COMMON_MEDIA_TZX_H

#include "common/media/tape.h"

#define TZX_SIGNATURE_SIZE 8 /* the major and minor version follow */
#define TZX_HEADER_SIZE 10
#define TZX_MAJOR 1
#define TZX_MINOR 20
#define TZX_USUAL_PAUSE_MS 1000

enum tzx_id {
    TZX_STANDARD = 0x10,
    TZX_TURBO = 0x11,
    TZX_TONE = 0x12,
    TZX_PULSES = 0x13,
    TZX_PURE_DATA = 0x14,
    TZX_DIRECT = 0x15,
    TZX_CSW = 0x18,
    TZX_GENERALIZED = 0x19,
    TZX_PAUSE = 0x20,
    TZX_GROUP_START = 0x21,
    TZX_GROUP_END = 0x22,
    TZX_JUMP = 0x23,
    TZX_LOOP_START = 0x24,
    TZX_LOOP_END = 0x25,
    TZX_CALL = 0x26,
    TZX_RETURN = 0x27,
    TZX_SELECT = 0x28,
    TZX_STOP_48K = 0x2A,
    TZX_LEVEL = 0x2B,
    TZX_TEXT = 0x30,
    TZX_MESSAGE = 0x31,
    TZX_ARCHIVE_INFO = 0x32,
    TZX_HARDWARE = 0x33,
    TZX_CUSTOM = 0x35,
    TZX_GLUE = 0x5A,
};

bool tzx_recognises(struct bytes file);
bool tzx_read(struct tape *tape, const char *name, struct bytes file, struct diag *diag);

/* Such as "turbo data". */
const char *tzx_block_name(uint8_t id);

/* A little-endian field of up to four bytes. */
uint32_t tzx_field(const uint8_t *p, size_t size);

void tzx_add_header(struct buf *tzx, uint8_t major, uint8_t minor);
void tzx_add_standard(struct buf *tzx, struct bytes data, unsigned pause_ms);

#endif
