/* ACTION! for -O. It is a target of its own, so that its many paths do not starve the parser's. */
#include "tests/fuzz/actionc/compile.h"
#include "tests/fuzz/support/listing.h"

void fuzz(struct bytes input)
{
    files_put("listing", input);
    if (listing_parses() && build_listing_file("actionc", "-O --listing code"))
        require_sound_executable();
}
