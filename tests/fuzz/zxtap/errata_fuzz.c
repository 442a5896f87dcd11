/* An errata file, a form feed, and the BASIC listing that it corrects. */
#include "tests/fuzz/support/fuzz.h"
#include "tests/fuzz/support/program.h"

void fuzz(struct bytes input)
{
    files_put("errata", take_part(&input));
    files_put("listing", input);
    if (run("zxtap --errata errata --clean listing"))
        run("zxtap --errata errata --check listing");
}
