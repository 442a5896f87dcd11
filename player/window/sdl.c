#include "player/window/sdl.h"

#include "common/base/util.h"

#ifdef WITH_SDL
#include "common/host/library.h"

struct sdl sdl;

bool sdl_load(void)
{
    static const char *const names[] = {
        "libSDL2-2.0.so.0",
        "libSDL2.so",
        "libSDL2-2.0.0.dylib",
        "/opt/homebrew/lib/libSDL2-2.0.0.dylib",
        NULL,
    };
    sdl.library = shared_library_open(names);
    bool ok = sdl.library != NULL;
#define FIND(name) ok = ok && shared_library_find(sdl.library, "SDL_" #name, &sdl.name);
    SDL_FUNCTIONS(FIND)
    return ok;
}
#endif
