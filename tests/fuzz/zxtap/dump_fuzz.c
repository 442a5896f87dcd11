/* A file for --code, which may be a printed dump. */
#include "tests/fuzz/support/fuzz.h"
#include "tests/fuzz/support/program.h"

void fuzz(struct bytes input)
{
    static const uint8_t listing[] = "10 STOP\n";
    files_put("listing", (struct bytes){ listing, sizeof listing - 1 });
    files_put("dump", input);
    run("zxtap --check --code dump@60000 listing");
}
