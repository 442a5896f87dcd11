/* A digit that picks the flags, then ACTION!. What follows a form feed is the file `A`. */
#include "tests/fuzz/actionc/compile.h"
#include "tests/fuzz/support/listing.h"

#define ONE_BAD_INPUT_IN 32

void fuzz(struct bytes input)
{
    static const char *const flags[] = { "", "--strict", "--listing code --stats stats",
                                         "--article", "--origin 0x9FC1" };
    unsigned choice = take_choice(&input, COUNT_OF(flags));
    bool persist = input.len % ONE_BAD_INPUT_IN == 0;
    files_put("listing", take_part(&input));
    files_put("A", input);
    if ((persist || listing_parses()) && build_listing_file("actionc", flags[choice]))
        require_sound_executable();
}
