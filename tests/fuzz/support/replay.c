/* Stands in for libFuzzer in `make test`: gives the target each case and seed once. */
#include <glob.h>
#include <string.h>
#include <unistd.h>

#include "common/base/path.h"
#include "tests/fuzz/support/fuzz.h"

/* Only so that a case which once hung fails, however busy the machine is. */
#define PATIENCE_SECONDS 120

static void replay(const char *path)
{
    fprintf(stderr, "# %s\n", path);
    FILE *file = fopen(path, "rb");
    require(file != NULL && fseek(file, 0, SEEK_END) == 0, "the case can be read");
    size_t size = (size_t)ftell(file);
    uint8_t *data = memory_alloc(size);
    rewind(file);
    require(fread(data, 1, size, file) == size, "the case can be read");
    fclose(file);
    alarm(PATIENCE_SECONDS);
    LLVMFuzzerTestOneInput(data, size);
    free(data);
}

/* With no arguments it is a test, and finds its inputs by its own name: PART/NAME_fuzz. */
int main(int argc, char **argv)
{
    LLVMFuzzerInitialize(&argc, &argv);
    for (int i = 1; i < argc; i++)
        replay(argv[i]);
    if (argc > 1)
        return 0;

    struct arena arena = { 0 };
    const char *name = path_name(argv[0]);
    int len = (int)(strlen(name) - strlen("_fuzz"));
    glob_t found;
    glob(arena_printf(&arena, "%s/../seeds/%.*s/*", path_beside(&arena, argv[0], "."), len, name),
         0, NULL, &found);
    glob(arena_printf(&arena, "tests/fuzz/*/%.*s/*", len, name), GLOB_APPEND, NULL, &found);
    require(found.gl_pathc > 0, "the target has seeds or cases");
    for (size_t i = 0; i < found.gl_pathc; i++)
        replay(found.gl_pathv[i]);
    fprintf(stderr, "ok - %.*s takes its %zu seeds and cases\n", len, name, found.gl_pathc);
    globfree(&found);
    arena_free(&arena);
    return 0;
}
