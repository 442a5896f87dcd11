/* A digit that picks the flags, then an article or web page in any encoding, with BASIC in it. */
#include "tests/fuzz/support/fuzz.h"
#include "tests/fuzz/support/program.h"

void fuzz(struct bytes input)
{
    static const char *const flags[] = { "--article", "--pick 1",     "--pick 2 --pick 1", "",
                                         "--wrap 32", "--wrap words", "--rows 2-9" };
    unsigned choice = take_choice(&input, COUNT_OF(flags));
    files_put("article", input);
    run("zxtap %s --clean article", flags[choice]);
}
