/*
 * Spectrum tapes, as lists of blocks.
 *
 * The ROM saves a file as two blocks: a header of 17 bytes, and then the data. Each is a flag byte
 * (0 for a header, 255 for data), the payload, and a check byte that is the XOR of those.
 *
 * A TAP file is just those blocks, each after its length in two bytes. A TZX file (version 1.20)
 * has a signature, and then blocks of many kinds, each after an id: the ROM's blocks, data at other
 * speeds, bare pulses, pauses, jumps and text.
 */
#ifndef COMMON_MEDIA_TAPE_H
#define COMMON_MEDIA_TAPE_H

#include "common/base/diag.h"

#define W_DAMAGED_TAPE "damaged-tape"

#define TAPE_FLAG_HEADER 0x00
#define TAPE_FLAG_DATA 0xFF
#define TAPE_NAME_SIZE 10
#define TAPE_HEADER_SIZE 17
#define TAPE_PAYLOAD_LIMIT 65533 /* with flag and check byte, what a TAP's size field holds */
#define TAPE_BLOCK_LIMIT 32767   /* as far as a TZX jump reaches */
#define TAPE_NO_AUTOSTART 0x8000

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

enum tape_format {
    TAPE_TAP,
    TAPE_TZX,
    TAPE_RECORDING,
};

/* Where and how well a block was heard in a recording. Times are counted in samples. */
struct heard_block {
    double start, end;
    bool is_good;       /* its bytes are beyond doubt */
    bool has_bad_check; /* every bit is clear, and they do not add up */
    size_t damaged_places;
    const double *edges; /* its pulses, unless its bytes are known */
    size_t edge_count;
};

struct tape_block {
    uint8_t id;        /* a TZX block id; every block of a TAP is TZX_STANDARD */
    size_t offset;     /* where it starts in the file */
    struct bytes body; /* all of it, after a TZX id */
    struct bytes data; /* flag, payload and check byte; NULL for a block of another kind */
    size_t number;     /* as messages call it, from 1 */
    bool is_all_heard; /* it has pulses, and the heard blocks nearby hold all that they say */

    /* For a block that was heard, which has no body. */
    const struct heard_block *heard;
    const char *fault; /* why its data is not to be trusted, or NULL */
};

static inline bool tape_is_misheard(const struct tape_block *block)
{
    return block->heard != NULL && !block->heard->is_good;
}

/* All zeros is an empty tape. The blocks point into the file. */
struct tape {
    enum tape_format format;
    VEC(struct tape_block) blocks;
    struct bytes rest;      /* padding, or a block that is cut short, after the last whole one */
    const char *rest_fault; /* says which */
    struct arena arena;
};

/* Such as "turbo data". */
const char *tzx_block_name(uint8_t id);
bool tzx_recognises(struct bytes file);

/* A TZX by its signature; a TAP if it starts with a header, or data whose check byte is right. */
bool tape_recognises(struct bytes file);

/* The same, by enough bytes that no machine code would pass for one. */
bool tape_is_certain(struct bytes file);

/*
 * Splits a TAP or TZX file into blocks. One with no whole block is an error. What follows the last
 * whole block is left for tape_report_rest(), and check bytes are not judged here.
 */
bool tape_read(struct tape *tape, const char *name, struct bytes file, struct diag *diag);
void tape_free(struct tape *tape);

/*
 * Reports what follows the last whole block. It is an error if a file may have been lost in it
 * (with `only_basic`, a BASIC program), and otherwise a warning.
 */
bool tape_report_rest(const struct tape *tape, bool only_basic, const char *name,
                      struct diag *diag);

/* Whether the block is an undamaged header of a BASIC program. */
bool tape_starts_program(const struct tape_block *block);
size_t tape_count_programs(const struct tape *tape);

/* The blocks of program `number`, counted from 1: its own, and those up to the next program. */
void tape_find_program(const struct tape *tape, size_t number, size_t *first, size_t *end);
void tape_keep_only(struct tape *tape, size_t first, size_t end);

/* The XOR of all the bytes: 0 for a block whose check byte is right. */
uint8_t tape_parity(struct bytes data);

enum tape_type {
    TAPE_PROGRAM,      /* param1 is the autostart line, param2 the length without variables */
    TAPE_NUMBER_ARRAY, /* param1's high byte is the array's name */
    TAPE_STRING_ARRAY,
    TAPE_CODE, /* param1 is the address */
};

struct tape_header {
    uint8_t type;
    uint8_t name[TAPE_NAME_SIZE];
    uint16_t length, param1, param2;
};

/* False when a block's data has not the flag and size of a header. */
bool tape_header_read(struct bytes data, struct tape_header *header);

/* Each appends to a TAP file: a block as it is; a payload with its check byte; a header. */
void tap_add_data(struct buf *tap, struct bytes data);
void tap_add_block(struct buf *tap, uint8_t flag, struct bytes payload);
void tap_add_header(struct buf *tap, const struct tape_header *header);

/* Each appends to a TZX file: its signature and version; one of the ROM's blocks. */
void tzx_add_header(struct buf *tzx, uint8_t major, uint8_t minor);
void tzx_add_standard(struct buf *tzx, struct bytes data, unsigned pause_ms);

#endif
