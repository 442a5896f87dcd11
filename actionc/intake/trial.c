#include "actionc/intake/trial.h"

struct listener {
    struct trial *trial;
    const struct source *source;
};

static void note_error(void *context, struct span span)
{
    const struct listener *listener = context;
    VEC_PUSH(&listener->trial->errors, span.source == listener->source ? span.start : SIZE_MAX);
}

size_t trial_parse(struct trial *trial, struct bytes text)
{
    struct arena arena = { 0 };
    struct diag diag = { 0 };
    struct build build = { &arena, &diag, .reader = trial->reader };
    struct listener listener = { trial, source_new(&arena, trial->path, (const char *)text.data,
                                                   text.len) };
    struct report report = {
        .diag = &diag, .strict = trial->strict, .after_error = note_error, .context = &listener
    };
    struct text listing = text_of_source(listener.source);
    trial->errors.count = 0;
    trial->inserted = parse_trial(&build, &report, &listing, trial->path, trial->include_folders,
                                  &trial->library);
    report_free(&report);
    text_free(&listing);
    arena_free(&arena);
    return trial->errors.count;
}

void trial_free(struct trial *trial)
{
    VEC_FREE(&trial->errors);
    library_names_free(&trial->library);
}
