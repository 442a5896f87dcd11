/* A .o file after a 0. After a 1, the number of bytes of variables and then all but the header. */
#include "common/zx80/image.h"
#include "tests/fuzz/support/fuzz.h"
#include "tests/fuzz/support/program.h"

void fuzz(struct bytes input)
{
    struct buf file = { 0 };
    if (take_choice(&input, 2) == 1) {
        size_t variables = take_choice(&input, 256);
        variables = MIN(variables, input.len);
        buf_fill(&file, 0, ZX80_SYSTEM_SIZE);
        zx80_image_system(file.data, input.len - variables, variables);
    }
    buf_add(&file, input.data, input.len);
    files_put("in.o", buf_bytes(&file));
    buf_free(&file);
    if (run("zx80tok --list --exact in.o -o listed"))
        require(run("zx80tok listed -o again") &&
                    bytes_equal(files_get("in.o"), files_get("again")),
                "the file is rebuilt from its listing");
}
