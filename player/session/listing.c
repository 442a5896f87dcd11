/*
 * Builds a listing for the player, and tells which language it is in.
 *
 * --language settles it, or else an ending that only one language has, or else --machine. Failing
 * those, the builders themselves decide, so that no second grammar is kept here. Each one whose
 * kind of rows the text has builds it in silence, and the one with the fewest grave errors wins. An
 * error is grave at a word, a number, a call, an escape or a second statement. Any other symbol
 * counts for nothing, since one machine's `<=` or `!` is a common slip in a listing for another:
 *
 *                            zx80tok   zxtap
 *     10 PRINT RND(6)        builds    grave     ZX80 BASIC
 *     10 BEEP 1,             grave     slip      zxtap's errors
 *     10 PRINT "HELLO"       builds    builds    an error that names --language
 *     10 PRINT 1<=2          slip      builds    the same
 *     10 PRIMT 1             grave     grave     the same
 */
#include "player/session/media.h"

#include <string.h>

#include "common/base/path.h"
#include "common/text/text.h"

const struct family *family_of_language(const struct listing_language *language)
{
    return family_named(language->machine, &(const char *){ 0 });
}

/* The candidates */

/* A language that the listing may be in, and what its builder made of it. */
struct language_trial {
    const struct listing_language *language;
    size_t typical_rows;
    struct build_result *result;
};

struct language_search {
    struct tool *tool;
    const struct source *source;
    struct language_trial trials[LANGUAGE_COUNT];
    size_t count;
    bool had_choice; /* there were several at first */
};

static size_t count_typical_rows(const struct listing_language *language,
                                 const struct source *source)
{
    size_t count = 0;
    for (uint32_t number = 1; number <= source->row_count; number++) {
        const char *row = span_text(source_row(source, number));
        while (is_blank(*row) || (uint8_t)*row >= 0x80) /* web pages indent with hard spaces */
            row++;
        count += language->is_typical_row(row);
    }
    return count;
}

static void find_candidates(struct language_search *search, const struct machine_settings *settings)
{
    const char *name = settings->values[SETTING_LANGUAGE];
    const char *machine = settings->values[SETTING_MACHINE];
    const struct family *family =
        machine != NULL ? family_named(machine, &(const char *){ 0 }) : NULL;
    const struct listing_language *certain = name != NULL ? language_named(name) : NULL;
    for (size_t i = 0; i < LANGUAGE_COUNT && certain == NULL; i++) {
        if (languages[i].ending != NULL &&
            path_has_ending(search->source->name, languages[i].ending))
            certain = &languages[i];
    }
    for (size_t i = 0; i < LANGUAGE_COUNT; i++) {
        const struct listing_language *language = &languages[i];
        if (certain != NULL ? language != certain
                            : family != NULL && family_of_language(language) != family)
            continue;
        size_t rows = count_typical_rows(language, search->source);
        if (certain != NULL || family != NULL || rows > 0)
            search->trials[search->count++] =
                (struct language_trial){ language, .typical_rows = rows };
    }
    search->had_choice = search->count > 1;
}

void listing_build_free(struct build_result *result)
{
    if (result != NULL)
        build_result_free(result);
    free(result);
}

static void drop(struct language_search *search, size_t index)
{
    listing_build_free(search->trials[index].result);
    search->count--;
    memmove(&search->trials[index], &search->trials[index + 1],
            (search->count - index) * sizeof search->trials[0]);
}

/* Returns whether any of them builds it. */
static bool build_all(struct language_search *search, const struct build_request *request,
                      struct language_target target, const struct file_reader *reader)
{
    bool builds = false;
    for (size_t i = 0; i < search->count; i++) {
        struct language_trial *trial = &search->trials[i];
        listing_build_free(trial->result);
        trial->result = memory_alloc(sizeof *trial->result);
        builds |= trial->language->build(request, target, reader, trial->result);
    }
    return builds;
}

/* The choice */

static size_t count_grave_errors(const struct build_result *result)
{
    size_t count = result->has_foreign_address;
    for (size_t i = 0; i < result->diagnostics.count; i++) {
        const struct diagnostic *item = &result->diagnostics.items[i];
        const char *at = item->span.source != NULL ? span_text(item->span) : NULL;
        count += item->severity == SEVERITY_ERROR &&
                 (at == NULL || is_letter(*at) || is_digit(*at) || strspn(at, ".(:?\\") > 0);
    }
    return count;
}

static void keep_highest(struct language_search *search, const size_t *scores)
{
    size_t highest = 0;
    for (size_t i = 0; i < search->count; i++)
        highest = MAX(highest, scores[i]);
    for (size_t i = search->count; i-- > 0;) {
        if (scores[i] < highest)
            drop(search, i);
    }
}

/* Errors in unlike grammars cannot be compared, so the kind of rows comes before their number. */
static void keep_best(struct language_search *search)
{
    size_t scores[LANGUAGE_COUNT] = { 0 };
    for (size_t i = 0; i < search->count; i++) {
        const struct language_trial *trial = &search->trials[i];
        scores[i] = count_grave_errors(trial->result) == 0 ? SIZE_MAX : trial->typical_rows;
    }
    keep_highest(search, scores);
    for (size_t i = 0; i < search->count; i++)
        scores[i] = SIZE_MAX - count_grave_errors(search->trials[i].result);
    keep_highest(search, scores);
}

/* The first error of all, or the first in the row of `place`; or NULL. */
static const struct diagnostic *first_error(const struct build_result *result, struct span place)
{
    for (size_t i = 0; i < result->diagnostics.count; i++) {
        const struct diagnostic *item = &result->diagnostics.items[i];
        if (item->severity == SEVERITY_ERROR &&
            (place.source == NULL || (item->span.source == place.source &&
                                      span_position(item->span).row == span_position(place).row)))
            return item;
    }
    return NULL;
}

/* Reports a language with no builder, if its sign stands in a row that every builder refuses. */
static bool report_unsupported(const struct language_search *search)
{
    const char *title = NULL;
    struct span place = NO_SPAN;
    for (size_t i = 0; i < search->count; i++) {
        title = search->trials[i].result->unsupported_language;
        place = search->trials[i].result->unsupported_place;
        if (title == NULL || first_error(search->trials[i].result, place) == NULL)
            return false;
    }
    if (title == NULL)
        return false;
    struct diag *diag = &search->tool->diag;
    diag_file_error(diag, STATUS_HOST, search->source->name,
                    "this is in %s, which the player cannot build; if it is not, name its language "
                    "with --language %s",
                    title, language_names(&search->tool->arena));
    if (place.source != NULL)
        diag_note(diag, place, "this belongs to no language that the player builds");
    return true;
}

/* The messages */

/* A builder's advice may name one of its own options, such as --article, which the player lacks. */
static void note_option(const struct language_trial *trial, struct diag *diag)
{
    for (size_t i = 0; i < trial->result->diagnostics.count; i++) {
        const struct diagnostic *item = &trial->result->diagnostics.items[i];
        const char *option =
            item->severity != SEVERITY_WARNING ? strstr(item->message, "--") : NULL;
        int len = option != NULL ? (int)strspn(option, "-abcdefghijklmnopqrstuvwxyz") : 0;
        if (len < 4 || option[2] == '-' || has_prefix(option, SIZE_MAX, "--machine"))
            continue;
        diag->last_hidden = false;
        diag_note(diag, NO_SPAN,
                  "the player has no %.*s: build with '%s %.*s', and play the result", len, option,
                  trial->language->builder, len, option);
        return;
    }
}

static void report_undecided(const struct language_search *search)
{
    struct arena *arena = &search->tool->arena;
    struct diag *diag = &search->tool->diag;
    const char *name = search->source->name;
    if (search->count == 0) {
        diag_file_error(diag, STATUS_BAD_INPUT, name,
                        "this is text, but has no rows of a listing; if it is one, name its "
                        "language with --language %s",
                        language_names(arena));
        return;
    }
    const char *titles[LANGUAGE_COUNT + 1] = { 0 };
    const char *options[LANGUAGE_COUNT + 1] = { 0 };
    bool builds = false;
    for (size_t i = 0; i < search->count; i++) {
        builds |= search->trials[i].result->diag.errors == 0;
        titles[i] = search->trials[i].language->title;
        options[i] = arena_printf(arena, "--language %s", search->trials[i].language->name);
    }
    diag_file_error(diag, STATUS_BAD_INPUT, name, "this %s %s; say which with %s",
                    builds ? "could be" : "has errors whether it is", choice_list(arena, titles),
                    choice_list(arena, options));
    for (size_t i = 0; i < search->count; i++) {
        const struct diagnostic *error = first_error(search->trials[i].result, NO_SPAN);
        if (error == NULL)
            continue;
        diag_note(diag, error->span, "as %s: %s", titles[i], error->message);
        note_option(&search->trials[i], diag);
    }
}

static void show_diagnostics(const struct language_search *search)
{
    const struct language_trial *trial = &search->trials[0];
    const struct build_result *result = trial->result;
    struct diag *diag = &search->tool->diag;
    build_result_report(result, diag);
    diag->last_hidden = false;
    if (result->diag.errors > 0)
        note_option(trial, diag);
    if (result->diag.errors > 0 && search->had_choice)
        diag_note(diag, NO_SPAN, "%s was read as %s; --language names another",
                  search->source->name, trial->language->title);
}

const struct listing_language *listing_build(struct tool *tool,
                                             const struct machine_settings *settings,
                                             struct named_bytes listing,
                                             const struct file_reader *reader,
                                             struct build_result **result)
{
    struct build_request request = { .name = path_shown(listing.name),
                                     .contents = listing.bytes,
                                     .wants_map = true,
                                     .silenced = tool->diag.silenced };
    struct language_search search = { .tool = tool };
    search.source = text_decode(&tool->arena, request.name, listing.bytes, &tool->diag);
    if (search.source == NULL)
        return NULL;
    find_candidates(&search, settings);
    struct language_target target = settings_target(settings);
    /* Most of a wrong builder's time would go into joining rows, so that is the last resort. */
    struct build_request trial = request;
    trial.skips_cures = search.had_choice;
    trial.wrap = search.had_choice ? "none" : NULL;
    if (!build_all(&search, &trial, target, reader) && search.had_choice) {
        trial.wrap = NULL;
        build_all(&search, &trial, target, reader);
    }
    keep_best(&search);

    struct language_trial *best = &search.trials[0];
    bool is_supported = settings->values[SETTING_LANGUAGE] != NULL || !report_unsupported(&search);
    const struct listing_language *language = NULL;
    if (is_supported && search.count == 1) {
        language = best->language;
        /* -Werror comes only now, so that a warning cannot rule a language out. */
        request.warnings_are_errors = tool->diag.warnings_are_errors;
        if (search.had_choice || (request.warnings_are_errors && best->result->diag.warnings > 0)) {
            build_result_free(best->result);
            language->build(&request, target, reader, best->result);
        }
        const struct srcmap *map = &best->result->map;
        if (best->result->diag.errors == 0 && map->statements.count + map->code.count == 0)
            diag_file_error(&best->result->diag, STATUS_BAD_INPUT, request.name,
                            "this listing has nothing to run");
        show_diagnostics(&search);
        *result = best->result;
        best->result = NULL;
    } else if (is_supported) {
        report_undecided(&search);
    }
    while (search.count > 0)
        drop(&search, 0);
    return language;
}
