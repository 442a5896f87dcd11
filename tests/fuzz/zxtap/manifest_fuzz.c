/* A tape folder's manifest; after a form feed its file `a`, and after another its file `b`. */
#include "common/host/file.h"
#include "tests/fuzz/support/fuzz.h"
#include "tests/fuzz/support/program.h"

void fuzz(struct bytes input)
{
    file_make_folder("parts", NULL);
    files_put("parts/tape.txt", take_part(&input));
    files_put("parts/a", take_part(&input));
    files_put("parts/b", input);
    run("zxtap parts -o out.tap");
    run("zxtap parts -o out.tzx");
}
