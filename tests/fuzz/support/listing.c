#include "tests/fuzz/support/listing.h"

#include <string.h>

#include "common/media/srcmap.h"

static void require_map(void)
{
    struct tool tool;
    struct srcmap map = { 0 };
    start_quietly(&tool, "map");
    require(srcmap_read(&map, "out.map", files_get("out.map"), &tool.arena, &tool.diag) &&
                srcmap_describes(&map, files_get("out")),
            "the map describes the output");
    srcmap_free(&map);
    tool_finish(&tool);
}

bool build_listing_file(const char *tool, const char *flags)
{
    /* A proof sheet is slow to draw. */
    const char *sheet = files_get("listing").len % 64 == 1 ? "--sheet sheet.png" : "";
    bool built = run("%s %s %s -g --suggest suggested listing -o out", tool, flags, sheet);
    require(built == (files_get("out").data != NULL), "there is an output just after success");
    if (built)
        require_map();
    /* The reports come last among the flags, and --clean takes none. */
    const char *reports = strstr(flags, "--listing");
    int reading_flags = reports != NULL ? (int)(reports - flags) : (int)strlen(flags);
    /* Rows that are open to two readings stay an error, with the errata or without. */
    if (files_get("suggested").len > 0 &&
        run("%s %.*s --clean listing", tool, reading_flags, flags))
        require(run("%s %.*s --errata suggested --clean listing", tool, reading_flags, flags),
                "suggested errata apply");
    return built;
}
