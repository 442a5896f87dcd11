#include "actionc/compile.h"

#include "actionc/check/traps.h"
#include "actionc/intake/unwrap.h"
#include "actionc/link/describe.h"
#include "actionc/opt/optimise.h"
#include "actionc/proof/proofread.h"
#include "common/media/xex.h"

static void make_outputs(const struct linker *linker, const struct compile_options *options,
                         struct compiled *compiled)
{
    image_write(linker->image, &compiled->xex);
    xex_add_vector(&compiled->xex, XEX_RUNAD, linker->start);
    describe_map(linker, &compiled->map);
    describe_stats(linker, &compiled->stats);
    if (options->with_listing)
        describe_listing(linker, &compiled->listing);
}

static void compile_listing(struct proof *proof, const char *path,
                            const struct compile_options *options, struct compiled *compiled)
{
    struct tool *tool = proof->tool;
    struct report report = { .diag = &tool->diag, .strict = options->strict };
    struct program program = { 0 };
    proofread_parse(proof, &report, path, options->include_folders, &program);
    if (tool->diag.errors == 0) {
        struct linker linker = { .arena = &tool->arena,
                                 .report = &report,
                                 .program = &program,
                                 .origin = (uint16_t)options->origin };
        check_traps(&report, &program);
        linker.code = memory_alloc((program.routines.count + 1) * sizeof *linker.code);
        if (options->optimise)
            optimise(&tool->arena, &report, &program, linker.code);
        link_program(&linker);
        if (tool->diag.errors == 0)
            make_outputs(&linker, options, compiled);
        linker_free(&linker);
    }
    program_free(&program);
    report_free(&report);
}

bool compile(struct tool *tool, const struct source *source, const struct compile_options *options,
             struct compiled *compiled)
{
    struct trial trial = { source->name, options->include_folders, .strict = options->strict };
    const struct language action = action_language(&trial);
    struct text listing = { 0 };
    const char *readings;
    bool taken = intake_listing(tool, source, &options->intake, &action, &listing, &readings);
    if (taken) {
        struct proof proof = {
            tool, &listing, &action, readings, action_proof_builder, .effort = 0
        };
        compile_listing(&proof, source->name, options, compiled);
        proof_finish(&proof, &options->intake, atari_typeface);
    }
    text_free(&listing);
    trial_free(&trial);
    return taken && tool->diag.errors == 0;
}

void compiled_free(struct compiled *compiled)
{
    buf_free(&compiled->xex);
    buf_free(&compiled->listing);
    buf_free(&compiled->stats);
    srcmap_free(&compiled->map);
}
