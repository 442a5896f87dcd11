#include "actionc/proof/proofread.h"

#include "actionc/front/parse.h"
#include "actionc/proof/checks.h"

void proofread_parse(struct proof *proof, struct report *report, const char *path,
                     struct arguments include_folders, struct program *program)
{
    struct mender mender = { proof, .searches = 0 };
    report->after_error = mend_error;
    report->context = &mender;
    parse_program(proof->tool, report, proof->listing, path, include_folders, program);
    report->after_error = NULL;
    report->context = NULL;
    VEC_FREE(&mender.mends);

    bool has_parsed = mender.searches == 0;
    check_words(proof);
    if (has_parsed) {
        check_unset(proof, program);
        check_constants(proof, program);
        check_connectives(proof, program);
    }
}
