/* A digit that picks the options, then a ZX80 listing. */
#include "tests/fuzz/zx80tok/listing.h"

void fuzz(struct bytes input)
{
    unsigned choice = take_choice(&input, 5);
    build_and_list(ZX80TOK_ZX80, (int)choice % 3, choice >= 3, input);
}
