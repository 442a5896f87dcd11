#include "player/window/sdl.h"

#include "common/base/util.h"

#ifdef WITH_SDL
#include <dlfcn.h>
#include <string.h>

struct sdl sdl;

/* ISO C has no cast from an object pointer to a function pointer. */
static bool find(const char *name, void *function)
{
    void *symbol = dlsym(sdl.library, name);
    memcpy(function, &symbol, sizeof symbol);
    return symbol != NULL;
}

bool sdl_load(void)
{
    static const char *const names[] = {
        "libSDL2-2.0.so.0",
        "libSDL2.so",
        "libSDL2-2.0.0.dylib",
        "/opt/homebrew/lib/libSDL2-2.0.0.dylib",
    };
    for (size_t i = 0; i < COUNT_OF(names) && sdl.library == NULL; i++)
        sdl.library = dlopen(names[i], RTLD_NOW);
    bool ok = sdl.library != NULL;
#define FIND(name) ok = ok && find("SDL_" #name, &sdl.name);
    SDL_FUNCTIONS(FIND)
    return ok;
}
#endif
