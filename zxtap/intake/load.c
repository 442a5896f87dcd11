#include "zxtap/intake/load.h"

#include "zxtap/intake/trial.h"
#include "zxtap/listing/directives.h"
#include "zxtap/listing/notation.h"
#include "zxtap/proof/proofread.h"

/* What must be known of a file before its rows can be joined. */
struct survey {
    struct settings settings;
    bool has_labels, has_directives, has_several_programs;
    bool starts_unnumbered;
    bool has_fragment; /* a row that is not a number and then a line */
    bool has_disorder;
    struct span basin_row; /* the first of BASin's own, if any */
};

static struct survey survey_of(const struct source *source)
{
    struct survey survey = { .settings = DEFAULT_SETTINGS };
    struct diag silent = { 0 };
    struct text raw = text_of_source(source);
    bool has_lines = false;
    long last = NO_NUMBER;
    for (size_t at = 0; at < source->len;) {
        struct entry entry = entry_read(source->text, source->len, at);
        at = entry.end + 1;
        survey.has_labels |= entry.label_len > 0;
        if (entry.kind == ENTRY_DIRECTIVE) {
            survey.has_directives = true;
            survey.has_several_programs |= directive_starts_program(&raw, &entry);
            directive_read_setting(&survey.settings, &raw, &entry, &silent);
        } else if (entry.kind == ENTRY_BASIN && survey.basin_row.source == NULL) {
            survey.basin_row =
                (struct span){ source, (uint32_t)entry.start, (uint32_t)(entry.end - entry.start) };
        } else if (entry.kind == ENTRY_LINE) {
            survey.starts_unnumbered |= !has_lines && entry.number == NO_NUMBER;
            survey.has_fragment |= entry.number == NO_NUMBER || source->text[entry.body] != ' ';
            survey.has_disorder |= entry.number <= last;
            has_lines = true;
            last = entry.number;
        }
    }
    text_free(&raw);
    return survey;
}

/* --list may write lines that are out of order or start oddly; they are not wrapped rows. */
static bool is_as_listed(const struct survey *survey)
{
    return survey->has_directives && !survey->has_fragment &&
           (!survey->has_disorder || survey->settings.verbatim || survey->has_several_programs);
}

static int detect_notation(const struct source *source, const struct survey *survey,
                           struct diag *diag)
{
    struct text raw = text_of_source(source);
    enum notation notation = notation_detect(&raw, survey->basin_row, diag);
    text_free(&raw);
    return (int)notation;
}

static void reread(struct proof *proof, const void *context)
{
    struct listing_options options = *(const struct listing_options *)context;
    struct programs programs = { 0 };
    options.proof = proof;
    programs_build(&programs, proof->listing, &options, NULL, proof->build->diag);
    programs_free(&programs);
}

bool listing_load(struct build *build, const struct source *source,
                  const struct zxtap_options *options, struct programs *programs,
                  struct srcmap *map)
{
    unsigned errors = build->diag->errors;
    size_t first = programs->count;
    struct survey survey = survey_of(source);
    bool in_article = intake_wants_article(build->request);
    struct listing_options own = { .given = *options };
    own.given.labelled |= survey.has_labels && survey.starts_unnumbered && !in_article;
    bool detects_notation = own.given.notation == UNSET && survey.settings.notation == UNSET;
    struct diag first_look = { 0 };
    if (detects_notation)
        own.given.notation = detect_notation(source, &survey, &first_look);
    struct tokenizer_options tokenizer_options = settings_resolve(&survey.settings, &own);
    if (build->result != NULL)
        build->result->model = zxtap_machines[tokenizer_options.machine];
    struct trial trial;
    trial_init(&trial, source, &tokenizer_options,
               survey.settings.verbatim ? UINT16_MAX : LAST_LINE);
    bool row_is_line = own.given.labelled ||
                       (!in_article && build->request->wrap == NULL && is_as_listed(&survey));
    const struct language language =
        trial_language(&trial, row_is_line ? LAYOUT_LABELLED : LAYOUT_NUMBERED);

    struct text listing = { 0 };
    const char *readings;
    bool ok = intake_listing(build, source, &language, &listing, &readings);
    /* The first look also saw the prose round the listing, and what errata have since mended. */
    if (ok && detects_notation &&
        (!listing.is_borrowed || first_look.errors + first_look.warnings > 0) &&
        (in_article || own.given.notation != NOTATION_BAS2TAP)) {
        own.given.notation = (int)notation_detect(&listing, survey.basin_row, build->diag);
        trial.tokenizer.options.notation = (enum notation)own.given.notation;
    }
    if (ok) {
        struct proof proof = {
            build, &listing, &language, readings, { spectrum_spell_keys, reread, &own }, .effort = 0
        };
        own.proof = &proof;
        own.proofread = proofread_program;
        programs_build(programs, &listing, &own, map, build->diag);
        proof_finish(&proof, spectrum_typeface(&trial.tokenizer));
    }
    text_free(&listing);
    spectrum_trial_free(&trial);
    if (ok && build->diag->errors == errors && programs->items[first].bytes.len == 0 &&
        !survey.has_directives)
        diag_file_error(build->diag, STATUS_BAD_INPUT, source->name, "there is no program here");
    return ok && build->diag->errors == errors;
}
