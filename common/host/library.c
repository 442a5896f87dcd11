#include "common/host/library.h"

#include <dlfcn.h>
#include <string.h>

void *shared_library_open(const char *const *names)
{
    void *library = NULL;
    for (; library == NULL && *names != NULL; names++)
        library = dlopen(*names, RTLD_NOW);
    return library;
}

/* ISO C has no cast from an object pointer to a function pointer. */
bool shared_library_find(void *library, const char *name, void *function)
{
    void *symbol = dlsym(library, name);
    memcpy(function, &symbol, sizeof symbol);
    return symbol != NULL;
}
