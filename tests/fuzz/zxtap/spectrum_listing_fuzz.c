/* A digit that picks the flags, then a Spectrum listing. */
#include "tests/fuzz/support/listing.h"

void fuzz(struct bytes input)
{
    static const char *const flags[] = {
        "",   "--machine 128k", "--machine ts2068", "--notation bas2tap", "--notation basin",
        "-l", "--lenient",      "--article",
    };
    unsigned choice = take_choice(&input, COUNT_OF(flags));
    files_put("listing", input);
    if (build_listing_file("zxtap", flags[choice]))
        require(run("zxtap --list out -o listed") && run("zxtap listed -o again") &&
                    same_bytes(files_get("out"), files_get("again")),
                "the tape is rebuilt from its listing");
}
