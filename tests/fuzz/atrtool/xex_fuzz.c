/* An Atari executable. */
#include "tests/fuzz/support/fuzz.h"
#include "tests/fuzz/support/program.h"

void fuzz(struct bytes input)
{
    files_put("in.xex", input);
    run("atrtool info %s in.xex", input.len % 2 == 0 ? "--json" : "");
    if (run("atrtool create out.atr --boot in.xex %s", input.len % 3 == 0 ? "--dos builtin" : ""))
        require(run("atrtool check out.atr") && run("atrtool get out.atr IN.XEX -o again") &&
                    bytes_equal(input, files_get("again")),
                "the disk is sound, and holds the program");
}
