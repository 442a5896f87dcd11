/* A gzip file. */
#include "common/media/media.h"
#include "tests/fuzz/support/fuzz.h"

void fuzz(struct bytes input)
{
    struct tool tool;
    struct buf out = { 0 };
    start_quietly(&tool, "gzip");
    if (gzip_has_signature(input))
        require(gzip_unpack(input, &out, "in.gz", &tool.diag) == (tool.diag.errors == 0),
                "a failure has a message");
    buf_free(&out);
    tool_finish(&tool);
}
