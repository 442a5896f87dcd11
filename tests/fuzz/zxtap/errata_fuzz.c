/* An errata file, a form feed, and the BASIC listing that it corrects. */
#include "tests/fuzz/zxtap/entry.h"

void fuzz(struct bytes input)
{
    files_put("errata", take_part(&input));
    struct build_request request = { "listing", input,
                                     .errata = { (const char *[]){ "errata" }, 1 }, .clean = true };
    if (build_to_file(entry, &zxtap_defaults, request)) {
        request.clean = false;
        build_to_file(entry, &zxtap_defaults, request);
    }
}
