/* Compares our ZX80 firmware with the original ROM. docs/accuracy.md has the results. */
#include "tests/compare/zx80/command.h"

int main(int argc, char **argv)
{
    static const struct trial_kind kinds[] = {
        { "programs", try_program }, { "tight", try_tight },   { "editor", try_editor },
        { "syntax", try_syntax },    { "timing", try_timing }, { "tight-editor", try_tight_editor },
        { "refused", try_refused },  { NULL, NULL },
    };
    return compare_main(&(struct comparison){ "zx80-compare", kinds, try_file }, argc, argv);
}
