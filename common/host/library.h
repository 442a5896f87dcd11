/* Shared libraries that are loaded only when they are needed, so that the tools start quickly. */
#ifndef COMMON_HOST_LIBRARY_H
#define COMMON_HOST_LIBRARY_H

#include <stdbool.h>

/* The first of `names`, which ends with NULL, that the system has; or NULL. */
void *shared_library_open(const char *const *names);

/* Sets the function pointer at `function`. False if the library has no such function. */
bool shared_library_find(void *library, const char *name, void *function);

#endif
