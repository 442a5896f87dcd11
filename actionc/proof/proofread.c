#include "actionc/proof/proofread.h"

#include "actionc/front/parse.h"
#include "actionc/intake/trial.h"
#include "actionc/proof/checks.h"

void proofread_parse(struct proof *proof, struct report *report, const char *path,
                     struct arguments include_folders, struct program *program)
{
    struct mender mender = { proof, .searches = 0 };
    report->after_error = mend_error;
    report->context = &mender;
    parse_program(proof->build, report, proof->listing, path, include_folders, program);
    report->after_error = NULL;
    report->context = NULL;
    mend_finish(&mender);

    bool has_parsed = mender.searches == 0;
    check_words(proof);
    if (has_parsed) {
        check_unset(proof, program);
        check_constants(proof, program);
        check_connectives(proof, program);
    }
}

static bool spell_keys(enum key_mode mode, const char *keys, struct buf *out)
{
    if (mode == TYPED_INVERSE)
        buf_printf(out, "\\{INV:%s}", keys);
    for (; mode == TYPED_CONTROL && is_letter(*keys); keys++)
        buf_printf(out, "\\{$%02X}", to_upper(*keys) - 'A' + 1);
    return mode == TYPED_INVERSE || *keys == '\0';
}

static void reread(struct proof *proof, const void *context)
{
    (void)context;
    const struct trial *trial = proof->language->context;
    struct report report = { .diag = proof->build->diag, .strict = trial->strict };
    struct program program = { 0 };
    proofread_parse(proof, &report, trial->path, trial->include_folders, &program);
    program_free(&program);
    report_free(&report);
}

const struct proof_builder action_proof_builder = { spell_keys, reread, NULL };
