/* ACTION! for -O. It is a target of its own, so that its many paths do not starve the parser's. */
#include "tests/fuzz/actionc/compile.h"

void fuzz(struct bytes input)
{
    struct actionc_options options = actionc_defaults;
    options.optimise = true;
    if (parses(input))
        compile((struct build_request){ "listing", .contents = input }, options, true);
}
