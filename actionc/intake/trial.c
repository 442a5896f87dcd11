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
    struct tool tool = { 0 };
    struct listener listener = { trial, source_new(&tool.arena, trial->path,
                                                   (const char *)text.data, text.len) };
    struct report report = {
        .diag = &tool.diag, .strict = trial->strict, .after_error = note_error, .context = &listener
    };
    struct text listing = text_of_source(listener.source);
    trial->errors.count = 0;
    trial->inserted =
        parse_trial(&tool, &report, &listing, trial->path, trial->include_folders, &trial->library);
    report_free(&report);
    text_free(&listing);
    VEC_FREE(&tool.inputs);
    arena_free(&tool.arena);
    return trial->errors.count;
}

void trial_free(struct trial *trial)
{
    VEC_FREE(&trial->errors);
    library_names_free(&trial->library);
}
