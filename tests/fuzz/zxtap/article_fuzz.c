/* A digit that picks the options, then an article or web page in any encoding, with BASIC in it. */
#include "tests/fuzz/zxtap/entry.h"

void fuzz(struct bytes input)
{
    static const char *picks[] = { "2", "1" };
    static const struct build_request requests[] = {
        { .article = true }, { .picks = { picks + 1, 1 } }, { .picks = { picks, 2 } }, { 0 },
        { .wrap = "32" },    { .wrap = "words" },           { .rows = "2-9" },
    };
    struct build_request request = requests[take_choice(&input, COUNT_OF(requests))];
    request.name = "article";
    request.contents = input;
    request.clean = true;
    build_to_file(entry, &zxtap_defaults, request);
}
