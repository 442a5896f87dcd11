/* A TAP or TZX file as it is after a 0, and with its check bytes put right after a 1. */
#include "common/media/tape.h"
#include "tests/fuzz/support/fuzz.h"
#include "tests/fuzz/support/program.h"

static void mend_check_bytes(struct buf *file)
{
    struct tape tape;
    struct diag quiet = { 0 };
    tape_read(&tape, "", buf_bytes(file), &quiet);
    for (size_t i = 0; i < tape.blocks.count; i++) {
        struct bytes data = tape.blocks.items[i].data;
        if (data.len > 0)
            file->data[(size_t)(data.data - file->data) + data.len - 1] ^= tape_parity(data);
    }
    tape_free(&tape);
}

void fuzz(struct bytes input)
{
    bool mend = take_choice(&input, 2) == 1;
    struct buf file = { 0 };
    buf_add(&file, input.data, input.len);
    if (mend)
        mend_check_bytes(&file);
    files_put("in", buf_bytes(&file));
    buf_free(&file);

    run("zxtap --info %s in", input.len % 2 == 0 ? "--json" : "");
    run("zxtap --list in");
    if (run("zxtap --extract in -o parts"))
        require(run("zxtap parts -o -") && bytes_equal(files_get("in"), files_get("-")),
                "the tape is rebuilt from its folder");
}
