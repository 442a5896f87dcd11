/* An article or web page with ACTION! in it; after a form feed, its errata. */
#include "tests/fuzz/support/fuzz.h"
#include "tests/fuzz/support/program.h"

void fuzz(struct bytes input)
{
    files_put("article", take_part(&input));
    files_put("errata", input);
    run("actionc --article --errata errata --clean article");
}
