/* A digit that picks the options, then an article or web page in any encoding, with BASIC in it. */
#include "tests/fuzz/zxtap/entry.h"

void fuzz(struct bytes input)
{
    enum {
        ARTICLE,
        ONE_PICK,
        TWO_PICKS,
        PLAIN,
        AT_COLUMN,
        AT_WORDS,
        SOME_ROWS,
        CHOICES
    };
    static const char *picks[] = { "2", "1" };
    unsigned choice = take_choice(&input, CHOICES);
    struct build_request request = { "article", input, .article = choice == ARTICLE,
                                     .clean = true };
    if (choice == ONE_PICK || choice == TWO_PICKS)
        request.picks = choice == ONE_PICK ? (struct strings){ picks + 1, .count = 1 }
                                           : (struct strings){ picks, .count = 2 };
    if (choice == AT_COLUMN || choice == AT_WORDS)
        request.wrap = choice == AT_COLUMN ? "32" : "words";
    if (choice == SOME_ROWS)
        request.rows = "2-9";
    build_to_file(entry, &zxtap_defaults, request);
}
