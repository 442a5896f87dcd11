#include "common/text/html.h"

#include <string.h>

#include "common/base/path.h"
#include "common/base/utf8.h"
#include "common/tool/options.h"

/* clang-format off */
static const char *const inline_tags[] = {
    "a", "abbr", "b", "big", "code", "em", "font", "i", "img", "kbd", "mark", "samp", "small",
    "span", "strong", "sub", "sup", "tt", "u", "var", "wbr", NULL,
};
static const char *const row_tags[] = { "br", "div", "li", "tr", "dd", "dt", NULL };
static const char *const cell_tags[] = { "td", "th", NULL };
static const char *const literal_tags[] = { "pre", "textarea", "xmp", "listing", NULL };
static const char *const hidden_tags[] = { "script", "style", "title", "svg", "template", NULL };

static const struct { const char *name; uint32_t character; } entities[] = {
    { "lt", '<' }, { "gt", '>' }, { "amp", '&' }, { "quot", '"' }, { "apos", '\'' },
    { "nbsp", ' ' }, { "pound", 0xA3 }, { "copy", 0xA9 }, { "ldquo", 0x201C }, { "rdquo", 0x201D },
    { "lsquo", 0x2018 }, { "rsquo", 0x2019 }, { "ndash", 0x2013 }, { "mdash", 0x2014 },
    { "minus", 0x2212 }, { "hellip", 0x2026 }, { "times", 0xD7 }, { "uarr", 0x2191 },
    { "hearts", 0x2665 }, { "spades", 0x2660 }, { "clubs", 0x2663 }, { "diams", 0x2666 },
    { "num", '#' }, { "dollar", '$' }, { "bsol", '\\' }, { "blk12", 0x2592 }, { "block", 0x2588 },
};
/* clang-format on */

/* Without a bound, each of many false starts could read on to the end of the page. */
#define MOST_QUOTED_OPENINGS 100

struct page {
    const struct source *source;
    struct text *out;
    size_t at, end;
    bool literal;     /* in <pre> */
    bool keeps_rows;  /* blanks and line ends count */
    bool wants_space; /* one is owed before the next character */
};

struct tag {
    const char *name;
    size_t name_len;
    bool closes;
    bool has_bare_word; /* as in the BASIC `a<b THEN c>d` */
    size_t end;
};

static bool is_space(char c)
{
    return is_blank(c) || c == '\n' || c == '\f';
}

bool html_is_page(const struct source *source)
{
    static const char *const signs[] = { "<!doctype html", "<html", "<body", "<pre>",
                                         "<pre ",          "<p>",   "<p ",   "<br",
                                         "<div",           "<code" };
    if (path_has_ending(source->name, ".html") || path_has_ending(source->name, ".htm"))
        return true;
    if (source->text[strspn(source->text, " \t\n")] != '<')
        return false;
    for (const char *at = source->text; (at = strchr(at, '<')) != NULL; at++) {
        for (size_t i = 0; i < COUNT_OF(signs); i++) {
            if (has_prefix(at, SIZE_MAX, signs[i]))
                return true;
        }
    }
    return false;
}

static bool is_among(const struct tag *tag, const char *const *names)
{
    return choice_find(names, tag->name, tag->name_len) >= 0;
}

static bool read_tag(const struct page *page, struct tag *tag)
{
    const char *text = page->source->text;
    size_t at = page->at + 1;
    *tag = (struct tag){ .closes = text[at] == '/' };
    at += tag->closes;
    tag->name = text + at;
    while (is_letter(text[at]) || (tag->name_len > 0 && (is_digit(text[at]) || text[at] == '-')))
        at++, tag->name_len++;
    if (tag->name_len == 0 || !(is_space(text[at]) || text[at] == '>' || text[at] == '/'))
        return false;

    bool bare = false;
    size_t openings = 0;
    for (char quote = '\0'; text[at] != '\0' && (quote != '\0' || text[at] != '<'); at++) {
        char c = text[at];
        if (c == '<' && ++openings > MOST_QUOTED_OPENINGS)
            return false;
        if (quote != '\0') {
            quote = c == quote ? '\0' : quote;
        } else if ((c == '"' || c == '\'') && text[at - 1] == '=') {
            quote = c;
        } else if (c == '>' || is_space(c)) {
            tag->has_bare_word = tag->has_bare_word || bare;
            tag->end = at + 1;
            if (c == '>')
                return true;
            bare = false;
        } else if (c == '=' || is_space(text[at - 1])) {
            bare = c != '=' && c != '/';
        }
    }
    return false;
}

static size_t line_ends_behind(const struct text *text)
{
    size_t len = text_len(text);
    if (len == 0)
        return 2;
    const char *chars = text_chars(text);
    return chars[len - 1] != '\n' ? 0 : len > 1 && chars[len - 2] == '\n' ? 2 : 1;
}

static void end_rows(struct page *page, size_t count)
{
    while (line_ends_behind(page->out) < count)
        text_add_char(page->out, '\n');
    page->wants_space = false;
}

static void skip_past(struct page *page, const char *marker)
{
    const char *text = page->source->text;
    while (page->at < page->end && !has_prefix(text + page->at, page->end - page->at, marker))
        page->at++;
    while (page->at < page->end && text[page->at++] != '>')
        continue;
}

/*
 * A style sheet may make any block keep its line ends. Prose loses nothing if it does, so every
 * block of several rows and no <br> is taken so.
 */
static bool has_rows_of_its_own(struct page page)
{
    enum {
        FEWEST_ROWS = 3
    };
    const char *text = page.source->text;
    size_t rows = 0;
    bool has_text = false;
    for (struct tag tag; page.at < page.end; page.at++) {
        if (text[page.at] == '<' && read_tag(&page, &tag)) {
            if (!is_among(&tag, inline_tags))
                return rows >= FEWEST_ROWS && !is_word(tag.name, tag.name_len, "br");
            page.at = tag.end - 1;
            continue;
        }
        rows += has_text && text[page.at] == '\n';
        has_text = text[page.at] != '\n' && (has_text || !is_space(text[page.at]));
    }
    return rows >= FEWEST_ROWS;
}

static void obey(struct page *page, const struct tag *tag)
{
    page->at = tag->end;
    if (is_among(tag, hidden_tags) && !tag->closes) {
        char closing[16];
        snprintf(closing, sizeof closing, "</%.*s", (int)tag->name_len, tag->name);
        skip_past(page, closing);
    } else if (is_word(tag->name, tag->name_len, "br")) {
        text_add_char(page->out, '\n');
        page->wants_space = false;
        page->at += page->source->text[page->at] == '\n';
    } else if (is_among(tag, row_tags)) {
        end_rows(page, 1);
        page->keeps_rows = page->literal || has_rows_of_its_own(*page);
    } else if (is_among(tag, cell_tags)) {
        page->wants_space = true;
    } else if (!is_among(tag, inline_tags)) {
        if (is_among(tag, literal_tags))
            page->literal = !tag->closes;
        end_rows(page, 2);
        page->keeps_rows = page->literal || has_rows_of_its_own(*page);
    }
}

/* Hand-made pages leave the < of a listing unescaped, so inside one only plain markup counts. */
static bool take_markup(struct page *page)
{
    const char *here = page->source->text + page->at;
    if (has_prefix(here, SIZE_MAX, "<!") || has_prefix(here, SIZE_MAX, "<?")) {
        skip_past(page, has_prefix(here, SIZE_MAX, "<!--") ? "-->" : ">");
        return true;
    }
    struct tag tag;
    if (*here != '<' || !read_tag(page, &tag))
        return false;
    bool known = is_among(&tag, inline_tags) || is_among(&tag, row_tags) || tag.closes;
    if (page->literal && (!known || tag.has_bare_word))
        return false;
    obey(page, &tag);
    return true;
}

/* The length of the character reference at `text`, or 0. */
static size_t read_entity(const char *text, uint32_t *character)
{
    size_t len = 1;
    while (len < 12 && (is_alnum(text[len]) || text[len] == '#'))
        len++;
    if (text[0] != '&' || text[len] != ';')
        return 0;
    for (size_t i = 0; i < COUNT_OF(entities); i++) {
        if (is_word(text + 1, len - 1, entities[i].name)) {
            *character = entities[i].character;
            return len + 1;
        }
    }
    bool hex = to_upper(text[2]) == 'X';
    char *end;
    unsigned long value = strtoul(text + 2 + hex, &end, hex ? 16 : 10);
    *character = value == 0xA0 ? ' ' : (uint32_t)value;
    bool valid = value > 0 && value <= 0x10FFFF && (value < 0xD800 || value > 0xDFFF);
    return text[1] == '#' && end == text + len && valid ? len + 1 : 0;
}

static void take_characters(struct page *page)
{
    const char *here = page->source->text + page->at;
    /* A browser shows a run of spaces as one, but in a string the author meant them all. */
    size_t blanks = strspn(here, " \t\n\f");
    if (!page->keeps_rows && blanks > 0 &&
        (strspn(here, " ") < blanks || line_ends_behind(page->out) > 0 || page->wants_space)) {
        page->wants_space = true;
        page->at += blanks;
        return;
    }
    if (page->wants_space && line_ends_behind(page->out) == 0)
        text_add_char(page->out, ' ');
    page->wants_space = false;

    uint32_t character;
    struct span span = { page->source, (uint32_t)page->at,
                         (uint32_t)read_entity(here, &character) };
    if (span.len == 0 && has_prefix(here, SIZE_MAX, "\xC2\xA0")) {
        span.len = 2;
        character = ' ';
    }
    if (span.len > 0) {
        struct buf spelled = { 0 };
        utf8_write(&spelled, character);
        text_add_as(page->out, span, buf_str(&spelled));
        buf_free(&spelled);
    } else {
        const char *stops = page->keeps_rows ? "<&\xC2" : "<&\xC2 \t\n\f";
        span.len = (uint32_t)(blanks > 0 ? blanks : 1 + strcspn(here + 1, stops));
        text_add_span(page->out, span);
    }
    page->at += span.len;
}

void html_to_text(struct span span, struct text *out)
{
    struct page page = { span.source, out, .at = span.start, .end = span.start + span.len };
    while (page.at < page.end) {
        if (!take_markup(&page))
            take_characters(&page);
    }
}
