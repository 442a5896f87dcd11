/* The run-time library, in pieces that are linked only when a program can reach them. */
#ifndef ACTIONC_LINK_LIBRARY_H
#define ACTIONC_LINK_LIBRARY_H

#include "common/base/memory.h"
#include "common/base/util.h"

struct piece {
    const char *name;
    uint16_t cartridge;   /* where the cartridge has it, or 0 */
    unsigned start, size; /* in the library as built */
    bool continued;       /* the piece before runs on into it */
    bool used;
    uint16_t address;
};

struct library {
    VEC(struct piece) pieces;
    unsigned size; /* of those that are used */
};

void library_open(struct library *library);
void library_close(struct library *library);

/* Each gives NULL if there is none. */
struct piece *library_at(const struct library *library, uint16_t cartridge);
struct piece *library_named(const struct library *library, const char *name);

/* Marks a piece, and all that it leads to. */
void library_use(struct library *library, struct piece *piece);

/* Gives the used pieces their addresses. Returns whether any has moved. */
bool library_place(struct library *library, uint16_t address);

/* Writes the `size` bytes of a piece that has been placed. */
void library_copy(const struct library *library, const struct piece *piece, uint8_t *out);

#endif
