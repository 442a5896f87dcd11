/* A digit that picks the flags, then a ZX80 listing. */
#include "tests/fuzz/support/listing.h"

void fuzz(struct bytes input)
{
    static const char *const flags[] = { "", "--notation sync", "--notation eightyone", "--article",
                                         "--article --notation sync" };
    unsigned choice = take_choice(&input, COUNT_OF(flags));
    files_put("listing", input);
    if (build_listing_file("zx80tok", flags[choice]))
        require(run("zx80tok --list --exact out -o listed") && run("zx80tok listed -o again") &&
                    same_bytes(files_get("out"), files_get("again")),
                "the program is rebuilt from its listing");
}
