/* Spectrum tapes: the blocks of a TAP or TZX file, and the headers that the ROM writes. */
#ifndef COMMON_MEDIA_TAPE_H
#define COMMON_MEDIA_TAPE_H

#include "common/base/diag.h"

#define TAPE_FLAG_HEADER 0x00
#define TAPE_FLAG_DATA 0xFF
#define TAPE_NAME_SIZE 10
#define TAPE_HEADER_SIZE 17
#define TAPE_PAYLOAD_LIMIT 65533 /* with flag and check byte, what a TAP's size field holds */
#define TAPE_BLOCK_LIMIT 32767   /* as far as a TZX jump reaches */
#define TAPE_NO_AUTOSTART 0x8000

enum tape_format {
    TAPE_TAP,
    TAPE_TZX,
};

struct tape_block {
    uint8_t id;        /* a TZX block id; every block of a TAP is TZX_STANDARD */
    size_t offset;     /* where it starts in the file */
    struct bytes body; /* all of it, after a TZX id */
    struct bytes data; /* flag, payload and check byte; NULL for a block of another kind */
};

/* All zeros is an empty tape. The blocks point into the file. */
struct tape {
    enum tape_format format;
    VEC(struct tape_block) blocks;
    struct bytes rest; /* what follows the last whole block of a damaged file */
};

/* A TZX by its signature; a TAP when it starts with a sound block. */
bool tape_recognises(struct bytes file);

/*
 * Splits a file into blocks. A file that is cut short or malformed is an error that gives the
 * block's number, counted from 1; the blocks before it stay. Check bytes are not judged here.
 */
bool tape_read(struct tape *tape, const char *name, struct bytes file, struct diag *diag);
void tape_free(struct tape *tape);

/* For the readers of both formats. Past the limit, the block and all after it become `rest`. */
bool tape_add_block(struct tape *tape, struct tape_block block, const char *name, struct bytes file,
                    struct diag *diag);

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

#endif
