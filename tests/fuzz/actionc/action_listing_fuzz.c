/* A digit that picks the flags, then ACTION!. What follows a form feed is the file `A`. */
#include "common/media/xex.h"
#include "tests/fuzz/support/listing.h"

void fuzz(struct bytes input)
{
    static const char *const flags[] = { "", "--strict", "--listing code --stats stats",
                                         "--article" };
    unsigned choice = take_choice(&input, COUNT_OF(flags));
    files_put("listing", take_part(&input));
    files_put("A", input);
    if (!build_listing_file("actionc", flags[choice]))
        return;
    struct tool tool;
    struct xex xex = { 0 };
    start_quietly(&tool, "xex");
    require(xex_read(&xex, files_get("out"), "out", &tool.diag) && tool.diag.warnings == 0,
            "the output is a sound executable");
    xex_free(&xex);
    tool_finish(&tool);
}
