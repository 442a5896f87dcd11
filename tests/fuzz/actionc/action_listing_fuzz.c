/* A digit that picks the options, then ACTION!. What follows a form feed is the file `A`. */
#include "tests/fuzz/actionc/compile.h"

#define ONE_BAD_INPUT_IN 32

enum {
    PLAIN,
    STRICT,
    WITH_REPORTS,
    ARTICLE,
    IN_CARTRIDGE,
    CHOICES
};

void fuzz(struct bytes input)
{
    unsigned choice = take_choice(&input, CHOICES);
    bool persist = input.len % ONE_BAD_INPUT_IN == 0;
    struct build_request request = { "listing", take_part(&input), .article = choice == ARTICLE };
    struct actionc_options options = actionc_defaults;
    options.strict = choice == STRICT;
    if (choice == IN_CARTRIDGE)
        options.origin = 0x9FC1;
    files_put("A", input);
    if (persist || parses(request.contents))
        compile(request, options, choice == WITH_REPORTS);
}
