/* What every cmocka test needs. */
#ifndef TESTS_UNIT_SUPPORT_UNIT_H
#define TESTS_UNIT_SUPPORT_UNIT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "common/base/memory.h"
#include "common/base/util.h"

/* The fields of a struct bytes, from a string literal that may hold zeros. */
#define BYTES(literal) (const uint8_t *)(literal), sizeof(literal) - 1

/* Reads a file of tests/measured. Tests run at the top of the project. */
void read_measured(const char *path, struct buf *out);

/* Reads other people's material from the reference folder, or skips the test if there is none. */
void read_shared(const char *path, struct buf *out);

#endif
