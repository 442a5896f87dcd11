/* The number of bytes of variables, then a Spectrum program as it lies in memory. */
#include "common/media/tape.h"
#include "tests/fuzz/support/fuzz.h"
#include "tests/fuzz/support/program.h"

void fuzz(struct bytes input)
{
    size_t variables = take_choice(&input, 256);
    struct tape_header header = { TAPE_PROGRAM, "program  ", (uint16_t)input.len, TAPE_NO_AUTOSTART,
                                  (uint16_t)(input.len - MIN(variables, input.len)) };
    struct buf tap = { 0 };
    tap_add_header(&tap, &header);
    tap_add_block(&tap, TAPE_FLAG_DATA, input);
    files_put("in.tap", buf_bytes(&tap));
    buf_free(&tap);
    require(run("zxtap --list in.tap -o listed") && run("zxtap listed -o again") &&
                bytes_equal(files_get("in.tap"), files_get("again")),
            "the program is rebuilt from its listing");
}
