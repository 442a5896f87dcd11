/* A file for --code, which may be a printed dump. */
#include "tests/fuzz/zxtap/entry.h"

void fuzz(struct bytes input)
{
    static const uint8_t listing[] = "10 STOP\n";
    struct zxtap_options options = zxtap_defaults;
    options.code = (struct strings){ (const char *[]){ "dump@60000" }, .count = 1 };
    files_put("dump", input);
    build_to_file(entry, &options,
                  (struct build_request){ "listing", .contents = { listing, sizeof listing - 1 } });
}
