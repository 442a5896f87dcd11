#include "common/text/intake.h"

#include <string.h>

#include "common/base/path.h"
#include "common/text/article.h"
#include "common/text/decode.h"
#include "common/text/joiner.h"

/* One stage's output becomes the next one's input. */
static void pass_on(struct text *listing, struct text *next)
{
    text_free(listing);
    *listing = *next;
    *next = (struct text){ 0 };
}

/* Keeps the rows that came from those rows of the user's file. */
static bool select_rows(struct build *build, const struct source *source, const char *range,
                        struct text *page)
{
    size_t dash = strcspn(range, "-");
    long first;
    long last;
    if (range[dash] == '\0' || !parse_number(range, dash, &first) ||
        !parse_number(range + dash + 1, strlen(range + dash + 1), &last) || first < 1 ||
        first > last || last > (long)source->row_count) {
        diag_usage(build->diag, "--rows takes FIRST-LAST, from 1 to %u here, not '%s'",
                   source->row_count, range);
        return false;
    }
    struct text kept = { 0 };
    struct rows rows = rows_of(page);
    for (size_t i = 0; i < rows.count; i++) {
        struct span place = text_span(page, rows.items[i].offset, 1);
        long row = place.source != NULL ? (long)span_position(place).row : 0;
        if (row >= first && row <= last)
            rows_copy(&rows, &rows.items[i], 0, &kept);
    }
    VEC_FREE(&rows);
    pass_on(page, &kept);
    return true;
}

static bool cut_page(struct build *build, const struct source *source,
                     const struct language *language, struct text *listing)
{
    bool in_article = intake_wants_article(build->request);
    if (in_article && language->layout == LAYOUT_LABELLED) {
        diag_usage(build->diag,
                   "--article finds a BASIC listing by its line numbers, so it cannot be "
                   "used with labels");
        return false;
    }
    struct text page = { 0 };
    struct text next = { 0 };
    if (html_is_page(source))
        html_to_text((struct span){ source, 0, source->len }, &page);
    else
        markup_to_text(source, &page);
    bool ok =
        build->request->rows == NULL || select_rows(build, source, build->request->rows, &page);
    if (ok && language->layout == LAYOUT_NUMBERED && columns_unfold(&page, language, &next))
        pass_on(&page, &next);
    if (ok && !in_article) {
        article_copy_all(&page, listing);
    } else if (ok &&
               !article_cut(build, source->name, &page, language, build->request->picks, listing)) {
        foreign_note_language(&page, language->builder, build->diag);
        ok = false;
    }
    text_free(&page);
    return ok;
}

static void join_rows(const struct language *language, struct unwrapping *job, struct text *listing)
{
    struct text next = { 0 };
    if (language->unwrap != NULL ? language->unwrap(language->context, listing, job, &next)
                                 : unwrap_basic(listing, language, job, &next))
        pass_on(listing, &next);
}

/* One message that names the cure serves better than an error for every sentence. */
static bool take_bare_listing(struct build *build, const struct source *source,
                              const struct language *language, struct text *listing)
{
    if (html_is_page(source)) {
        diag_file_error(build->diag, STATUS_BAD_INPUT, source->name,
                        "this is a web page; --article finds the listing in it");
        return false;
    }
    *listing = text_of_source(source);
    struct span prose = article_find_prose(listing, language, true);
    if (prose.source != NULL)
        diag_error(build->diag, prose,
                   "this is prose, not a program; --article finds the listing in an article");
    return prose.source == NULL;
}

void intake_hint(struct build *build, const struct language *language, const struct text *listing)
{
    if (build->diag->errors == 0)
        return;
    build->diag->last_hidden = false;
    if (foreign_note_language(listing, language->builder, build->diag) ||
        intake_wants_article(build->request))
        return;
    struct span prose = article_find_prose(listing, language, false);
    if (prose.source != NULL)
        diag_note(build->diag, prose,
                  "this looks like prose; --article finds the listing in an article");
}

static bool apply_errata(struct build *build, struct arguments paths,
                         const struct language *language, struct text *listing)
{
    unsigned errors = build->diag->errors;
    for (size_t i = 0; i < paths.count; i++) {
        const struct source *errata = build_read_text(build, paths.items[i]);
        if (errata != NULL)
            errata_apply(errata, language->layout != LAYOUT_FREE, listing, build->diag);
    }
    return build->diag->errors == errors;
}

static bool check_options(struct build *build, const struct language *language, struct wrap *stated)
{
    if (build->request->clean && (build->request->wants_errata || build->request->wants_sheet))
        diag_usage(build->diag,
                   "--clean stops before the proofreader, so --suggest and --sheet need a "
                   "run of their own");
    else if (build->request->wrap != NULL && !wrap_parse(build->request->wrap, stated))
        diag_usage(build->diag, "--wrap takes none, words or a column from %d to %d, not '%s'",
                   WRAP_NARROWEST, WRAP_WIDEST, build->request->wrap);
    else if (stated->style > WRAP_NONE && language->layout == LAYOUT_LABELLED)
        diag_usage(build->diag,
                   "--wrap finds lines by their numbers, so it cannot be used with labels");
    else
        return true;
    return false;
}

bool intake_listing(struct build *build, const struct source *source,
                    const struct language *language, struct text *listing, const char **readings)
{
    struct unwrapping job = { .in_article = intake_wants_article(build->request),
                              .arena = build->arena,
                              .diag = build->diag };
    if (!check_options(build, language, &job.stated))
        return false;
    if (job.in_article || build->request->rows != NULL
            ? !cut_page(build, source, language, listing)
            : !take_bare_listing(build, source, language, listing))
        return false;
    join_rows(language, &job, listing);
    bool ok = apply_errata(build, build->request->errata, language, listing);
    *readings = ok && job.ambiguities.count > 0 ? ambiguities_report(&job, listing, language) : "";
    VEC_FREE(&job.ambiguities);
    if (ok && build->request->clean)
        buf_add(&build->result->clean, text_chars(listing), text_len(listing));
    build->result->has_clean = ok && build->request->clean;
    return ok && !build->request->clean;
}
