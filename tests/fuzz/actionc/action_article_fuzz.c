/* An article or web page with ACTION! in it; after a form feed, its errata. */
#include "tests/fuzz/actionc/compile.h"

void fuzz(struct bytes input)
{
    struct build_request request = { "article", take_part(&input), .article = true, .clean = true,
                                     .errata = { (const char *[]){ "errata" }, 1 } };
    files_put("errata", input);
    build_to_file(entry, &actionc_defaults, request);
}
