/* The .p file: a copy of memory from VERSN up to the address in E_LINE. */
#ifndef COMMON_ZX81_IMAGE_H
#define COMMON_ZX81_IMAGE_H

#include "common/base/diag.h"
#include "common/base/memory.h"
#include "common/sinclair/variable.h"
#include "common/zx81/memory.h"

/* The offset in a file of what is loaded to an address. */
#define ZX81_OFFSET(address) ((size_t)(address)-ZX81_VERSN)

#define ZX81_LONGEST_NAME 127

struct zx81_image {
    struct bytes name;   /* as on tape, before the rest in a .p81 file; else empty */
    struct bytes system; /* the start of all that LOAD reads; a tiny program may end within it */
    struct bytes program;
    struct bytes display;
    struct bytes variables; /* with the byte that ends them */
    struct bytes excess;    /* what follows in the file, which LOAD ignores */
};

/* How many bytes LOAD reads, after the name. */
static inline size_t zx81_image_size(const struct zx81_image *image)
{
    return image->system.len + image->program.len + image->display.len + image->variables.len;
}

/*
 * Finds the parts of a file, with or without a name; reports one that is damaged or of another
 * kind. If machine code has pointed D_FILE or VARS elsewhere, their parts are cut short.
 */
bool zx81_image_read(struct zx81_image *image, const char *name, struct bytes file,
                     struct diag *diag);

/* Whether the file is surely one, for when nothing else says which machine it is for. */
bool zx81_image_is(struct bytes file);

/* The length of the name on tape that these bytes start with, up to an inverse character; or 0. */
size_t zx81_name_length(struct bytes file);

/* Fills in the system variables as SAVE leaves them in SLOW, with no line to start at. */
void zx81_image_system(uint8_t *system, size_t program_len, size_t display_len,
                       size_t variables_len);

/* Moves the pointers of other system variables to suit parts that end at these offsets. */
void zx81_image_resize(uint8_t *system, size_t program_end, size_t display_end, size_t size);

/* Appends an empty screen: 24 rows of spaces, or only their NEWLINEs. */
void zx81_add_display(struct buf *file, bool is_collapsed);

/* The largest file that a machine with this much RAM can load. */
size_t zx81_image_limit(size_t ram_size);

extern const struct variable_format zx81_variables;

struct zx81_line {
    unsigned number;
    struct bytes whole;
    struct bytes text; /* without the head and the last NEWLINE */
};

/* Takes the first line off `rest`. False if no whole one, ended by NEWLINE, stands there. */
bool zx81_take_line(struct bytes *rest, struct zx81_line *line);

/* The first line with this number or a higher one, as GOTO finds it; or NULL. */
const uint8_t *zx81_find_line(struct bytes program, unsigned number);

#endif
