/* A digit that picks the options, then a ZX81 listing. With 0 or 6, no notation is given. */
#include "tests/fuzz/zx80tok/listing.h"

void fuzz(struct bytes input)
{
    unsigned choice = take_choice(&input, 8);
    build_and_list(ZX80TOK_ZX81, (int)choice % 6 - 1, choice >= 6, input);
}
