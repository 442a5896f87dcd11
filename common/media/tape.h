/* Spectrum tapes: the blocks of a TAP or TZX file, and the headers that the ROM writes. */
#ifndef COMMON_MEDIA_TAPE_H
#define COMMON_MEDIA_TAPE_H

#include "common/base/diag.h"
#include "common/base/memory.h"

#define W_DAMAGED_TAPE "damaged-tape"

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
    TAPE_RECORDING,
};

/* Where and how a block was heard. Times are in samples (common/sound/samples.h). */
struct heard_block {
    double start, end;
    bool is_sound;
    bool has_bad_check; /* every bit is clear, and they do not add up */
    size_t damaged_places;
    const double *edges; /* its pulses, unless it was read soundly */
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
    return block->heard != NULL && !block->heard->is_sound;
}

/* All zeros is an empty tape. The blocks point into the file. */
struct tape {
    enum tape_format format;
    VEC(struct tape_block) blocks;
    struct bytes rest;      /* padding, or a block that is cut short, after the last whole one */
    const char *rest_fault; /* says which */
    struct arena arena;
};

/* A TZX by its signature; a TAP when it starts with a sound block. */
bool tape_recognises(struct bytes file);

/* The same, by enough bytes that no machine code would pass for one. */
bool tape_is_certain(struct bytes file);

/*
 * Splits a TAP or TZX file into blocks. One with no whole block is an error. What follows the last
 * whole block is left for tape_report_rest(), and check bytes are not judged here.
 */
bool tape_read(struct tape *tape, const char *name, struct bytes file, struct diag *diag);
void tape_free(struct tape *tape);

/* A warning; or an error, if a file's data may be in the rest. With `only_basic`, a program's. */
bool tape_report_rest(const struct tape *tape, bool only_basic, const char *name,
                      struct diag *diag);

/* Whether the block is a sound header of a BASIC program. */
bool tape_starts_program(const struct tape_block *block);
size_t tape_count_programs(const struct tape *tape);

/* The blocks of program `number`, counted from 1: its own, and those up to the next program. */
void tape_find_program(const struct tape *tape, size_t number, size_t *first, size_t *end);
void tape_keep_only(struct tape *tape, size_t first, size_t end);

/* For the readers of both formats: takes all from `at` on as the rest. `fault` is NULL for padding.
 */
void tape_end_at(struct tape *tape, struct bytes file, size_t at, const char *fault);

/* Where the run of equal bytes starts that a file ends with. From a block's start, it is padding.
 */
size_t tape_padding_start(struct bytes file);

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
