/* A file that goes to a disk and back with --text: once as the Atari's text, once as the host's. */
#include "common/media/media.h"
#include "tests/fuzz/support/fuzz.h"
#include "tests/fuzz/support/program.h"

#define SMALL_DISK "--format sparta --sectors 64"

void fuzz(struct bytes input)
{
    files_put("in", input);
    run("atrtool create host.atr " SMALL_DISK " --text in");
    require(run("atrtool create disk " SMALL_DISK " in") &&
                run("atrtool get disk IN --text -o text"),
            "any Atari file has a text");
    /* One that starts as a PDF does, say, is rightly refused. */
    if (kind_by_signature(files_get("text")) != NULL)
        return;
    require(run("atrtool put disk --force --text text=IN") && run("atrtool get disk IN -o again") &&
                bytes_equal(input, files_get("again")),
            "an Atari file comes back from its text");
}
