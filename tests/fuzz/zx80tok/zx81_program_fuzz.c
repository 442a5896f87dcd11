/*
 * A .p or .p81 file after a 0. After a 1, the sizes of the screen and of the variables, and then
 * all but the system variables.
 */
#include "common/zx81/image.h"
#include "tests/fuzz/support/fuzz.h"
#include "tests/fuzz/support/program.h"

void fuzz(struct bytes input)
{
    struct buf file = { 0 };
    if (take_choice(&input, 2) == 1) {
        size_t display = take_choice(&input, 256), variables = take_choice(&input, 256);
        variables = MIN(variables, input.len);
        display = MIN(display, input.len - variables);
        buf_fill(&file, 0, ZX81_SYSTEM_SIZE);
        zx81_image_system(file.data, input.len - display - variables, display, variables);
    }
    buf_add(&file, input.data, input.len);
    files_put("in.p", buf_bytes(&file));
    struct zx81_image image;
    if (zx81_image_read(&image, "in.p", buf_bytes(&file), &(struct diag){ 0 }))
        require(run("zx80tok --list --exact in.p -o listed") &&
                    run(image.name.len > 0 ? "zx80tok listed -o again.p81"
                                           : "zx80tok listed -o again.p") &&
                    bytes_equal(files_get("in.p"),
                                files_get(image.name.len > 0 ? "again.p81" : "again.p")),
                "the file is rebuilt from its listing");
    buf_free(&file);
}
