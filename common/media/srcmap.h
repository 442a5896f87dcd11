/* Source maps: from a program in memory back to its listing. docs/formats.md has the format. */
#ifndef COMMON_MEDIA_SRCMAP_H
#define COMMON_MEDIA_SRCMAP_H

#include "common/base/diag.h"

struct srcmap_place {
    uint32_t file; /* index into srcmap.files */
    struct position position;
};

/* A BASIC statement; the first of a line is 1. */
struct srcmap_statement {
    uint16_t line, statement;
    struct srcmap_place place;
};

/* The machine code of one statement, or of part of one. */
struct srcmap_code {
    uint16_t address, size;
    struct srcmap_place place;
    bool is_aside; /* no statement starts here: the rest of one, a routine's entry, an OD's jump */
};

struct srcmap_routine {
    const char *name;
    uint16_t address, size;
};

enum srcmap_type {
    SRCMAP_BYTE,
    SRCMAP_CARD,
    SRCMAP_INT,
    SRCMAP_RECORD,
};

enum srcmap_shape {
    SRCMAP_SCALAR,
    SRCMAP_ARRAY,          /* the elements are at the address */
    SRCMAP_POINTER,        /* a POINTER variable; the type is that of its target */
    SRCMAP_INDIRECT_ARRAY, /* an array whose address holds a pointer to the elements */
};

struct srcmap_variable {
    const char *name;
    const char *routine; /* NULL for a global */
    uint16_t address;
    enum srcmap_type type;
    enum srcmap_shape shape;
    uint16_t size; /* bytes of the value or of all the elements; 0 if unknown */
};

/* All zeros is an empty map. It does not own its strings. */
struct srcmap {
    struct strings files; /* the paths of the listings */
    VEC(struct srcmap_statement) statements;
    VEC(struct srcmap_code) code;
    VEC(struct srcmap_routine) routines;
    VEC(struct srcmap_variable) variables;
    bool never_parks;   /* no loop of the source is endless, though optimised code may look it */
    uint32_t media_crc; /* set by srcmap_parse */
};

/* The place of a span, adding its file to the map if that is new. */
struct srcmap_place srcmap_place(struct srcmap *map, struct span span);
void srcmap_free(struct srcmap *map);

/* MEDIA.map */
const char *srcmap_path(struct arena *arena, const char *media_path);

/* A map as text, and back; the arena gets its names. `path` is only for messages. */
void srcmap_format(const struct srcmap *map, struct bytes media, struct buf *out);
bool srcmap_parse(struct srcmap *map, const char *path, struct bytes text, struct arena *arena,
                  struct diag *diag);

/* False when the media has been rebuilt since the map was written. */
bool srcmap_describes(const struct srcmap *map, struct bytes media);

/* Each gives NULL when there is none. Names match in any letter case. */
const struct srcmap_place *srcmap_find_statement(const struct srcmap *map, unsigned line,
                                                 unsigned statement);
const struct srcmap_place *srcmap_find_code(const struct srcmap *map, uint16_t address);
const struct srcmap_routine *srcmap_find_routine(const struct srcmap *map, uint16_t address);
const struct srcmap_variable *srcmap_find_global(const struct srcmap *map, const char *name,
                                                 size_t len);

#endif
