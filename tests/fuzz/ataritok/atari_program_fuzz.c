/* A saved Atari BASIC program. */
#include "common/atari_basic/program.h"
#include "tests/fuzz/support/fuzz.h"
#include "tests/fuzz/support/program.h"

void fuzz(struct bytes input)
{
    struct atari_program old, new;
    struct diag quiet = { 0 };
    files_put("in.bas", input);
    run("ataritok --list in.bas -o out.lst");
    if (!run("ataritok --list in.bas -o listed") ||
        !atari_program_read(&old, "in.bas", input, &quiet))
        return;
    /* The proofreader may take a variable for a later dialect's function. */
    bool is_built = run("ataritok listed -o again.bas");
    require(is_built || strstr(buf_str(&transcript), "a function of other BASICs") != NULL,
            "the listing builds");
    require(!is_built || old.hidden.len > 0 ||
                (atari_program_read(&new, "again.bas", files_get("again.bas"), &quiet) &&
                 bytes_equal(old.lines, new.lines)),
            "the lines are rebuilt from their listing");
}
