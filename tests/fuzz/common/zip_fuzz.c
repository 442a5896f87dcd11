/* A zip archive. */
#include "common/host/library.h"
#include "tests/fuzz/support/fuzz.h"

void fuzz(struct bytes input)
{
    struct tool tool;
    struct zip zip;
    start_quietly(&tool, "zip");
    bool opened = zip_open(&zip, "in.zip", input, &tool.arena, &tool.diag);
    require(opened == (tool.diag.errors == 0), "a failure has a message");
    for (size_t i = 0; opened && i < zip.count; i++) {
        struct buf out = { 0 };
        bool unpacked = zip_unpack(&zip, &zip.members[i], &out, &tool.diag);
        require(unpacked || out.len == 0, "a member comes whole or not");
        buf_free(&out);
    }
    tool_finish(&tool);
}
