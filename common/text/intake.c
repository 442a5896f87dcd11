#include "common/text/intake.h"

#include "common/base/file.h"
#include "common/base/path.h"
#include "common/text/article.h"
#include "common/text/backslash.h"
#include "common/text/decode.h"
#include "common/text/errata.h"
#include "common/text/foreign.h"
#include "common/text/html.h"
#include "common/text/markup.h"
#include "common/text/unwrap.h"

const struct source *intake_read(struct tool *tool, const char *path)
{
    struct bytes contents;
    if (!tool_read(tool, path, &contents))
        return NULL;
    return text_decode(&tool->arena, path_shown(path), contents, &tool->diag);
}

/* One stage's output becomes the next one's input. */
static void pass_on(struct text *listing, struct text *next)
{
    text_free(listing);
    *listing = *next;
    *next = (struct text){ 0 };
}

static bool cut_article(struct tool *tool, const struct source *source, struct arguments picks,
                        const struct language *language, struct text *listing)
{
    if (language->layout == LAYOUT_LABELLED) {
        diag_usage(&tool->diag,
                   "--article finds a BASIC listing by its line numbers, so it cannot be "
                   "used with labels");
        return false;
    }
    struct text article = { 0 };
    if (html_is_page(source))
        html_to_text((struct span){ source, 0, source->len }, &article);
    else
        markup_to_text(source, &article);
    bool ok = article_cut(tool, source->name, &article, language, picks, listing);
    if (!ok)
        foreign_note_language(&article, &tool->diag);
    text_free(&article);
    return ok;
}

static void join_rows(struct tool *tool, const struct language *language, bool in_article,
                      struct text *listing)
{
    struct text next = { 0 };
    if (language->layout != LAYOUT_FREE &&
        unwrap_backslashes(listing, language, &tool->diag, &next))
        pass_on(listing, &next);
    if (language->layout == LAYOUT_NUMBERED &&
        unwrap_rows(listing, language, in_article, &tool->diag, &next))
        pass_on(listing, &next);
    if (language->unwrap != NULL &&
        language->unwrap(language->context, listing, &tool->diag, &next))
        pass_on(listing, &next);
}

/* One message that names the cure serves better than an error for every sentence. */
static bool take_bare_listing(struct tool *tool, const struct source *source,
                              const struct language *language, struct text *listing)
{
    if (html_is_page(source)) {
        diag_file_error(&tool->diag, STATUS_BAD_INPUT, source->name,
                        "this is a web page; --article finds the listing in it");
        return false;
    }
    *listing = text_of_source(source);
    struct span prose = article_find_prose(listing, language, true);
    if (prose.source != NULL)
        diag_error(&tool->diag, prose,
                   "this is prose, not a program; --article finds the listing in an article");
    return prose.source == NULL;
}

void intake_hint(struct tool *tool, const struct intake_options *options,
                 const struct language *language, const struct text *listing)
{
    if (tool->diag.errors == 0)
        return;
    tool->diag.last_hidden = false;
    if (foreign_note_language(listing, &tool->diag) || intake_wants_article(options))
        return;
    struct span prose = article_find_prose(listing, language, false);
    if (prose.source != NULL)
        diag_note(&tool->diag, prose,
                  "this looks like prose; --article finds the listing in an article");
}

static void drop_indents(const struct language *language, struct text *listing)
{
    struct text next = { 0 };
    if (language->drop_indents == NULL)
        return;
    language->drop_indents(listing, &next);
    pass_on(listing, &next);
}

static bool errata_fit(const struct source *errata, bool numbered, const struct text *listing)
{
    struct diag quiet = { 0 };
    struct text copy = { 0 };
    text_add_text(&copy, listing, 0, text_len(listing));
    errata_apply(errata, numbered, &copy, &quiet);
    text_free(&copy);
    return quiet.errors == 0;
}

/* An errata file may quote joined rows with their indents, or without them as --clean prints. */
static bool apply_errata(struct tool *tool, struct arguments paths, const struct language *language,
                         struct text *listing)
{
    unsigned errors = tool->diag.errors;
    bool numbered = language->layout != LAYOUT_FREE;
    for (size_t i = 0; i < paths.count; i++) {
        const struct source *errata = intake_read(tool, paths.items[i]);
        if (errata == NULL)
            continue;
        if (language->drop_indents != NULL && !errata_fit(errata, numbered, listing))
            drop_indents(language, listing);
        errata_apply(errata, numbered, listing, &tool->diag);
    }
    drop_indents(language, listing);
    return tool->diag.errors == errors;
}

bool intake_listing(struct tool *tool, const struct source *source,
                    const struct intake_options *options, const struct language *language,
                    struct text *listing)
{
    if (options->clean && (options->suggest != NULL || options->sheet != NULL)) {
        diag_usage(&tool->diag,
                   "--clean stops before the proofreader, so --suggest and --sheet need a "
                   "run of their own");
        return false;
    }
    bool in_article = intake_wants_article(options);
    if (in_article ? !cut_article(tool, source, options->picks, language, listing)
                   : !take_bare_listing(tool, source, language, listing))
        return false;
    join_rows(tool, language, in_article, listing);
    if (!apply_errata(tool, options->errata, language, listing))
        return false;
    if (options->clean)
        file_write("-", buf_bytes(&listing->bytes), &tool->diag);
    return !options->clean;
}
