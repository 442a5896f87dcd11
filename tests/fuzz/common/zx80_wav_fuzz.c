/* A recording of a ZX80 tape. A very short input is instead recorded, and must be heard again. */
#include "common/zx80/cassette.h"
#include "tests/fuzz/support/fuzz.h"

void fuzz(struct bytes input)
{
    struct tool tool;
    struct buf recorded = { 0 };
    struct buf heard = { 0 };
    start_quietly(&tool, "wav");
    if (input.len > 0 && input.len <= 4) {
        zx80_cassette_write(input, &recorded);
        require(zx80_cassette_unwrap("in.wav", buf_bytes(&recorded), &heard, &tool.diag) &&
                    same_bytes(input, buf_bytes(&heard)),
                "what was recorded is heard");
    } else {
        zx80_cassette_unwrap("in.wav", input, &heard, &tool.diag);
    }
    buf_free(&recorded);
    buf_free(&heard);
    tool_finish(&tool);
}
