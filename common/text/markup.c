/*
 * Strips an article of its markup, and leaves the rows that a reader would see. Every kind of code
 * block gets a fence of ``` above and below it, as in Markdown, for article.c to find.
 *
 * The gumbo library parses HTML as a browser would. Its tree is then laid out as rows, with the
 * place of each character in the user's file:
 *
 *     <p>Type this:<pre>10 IF a&lt;b THEN STOP</pre>        Type this:
 *                                                           ```
 *                                                           10 IF a<b THEN STOP
 *                                                           ```
 */
#include <gumbo.h>
#include <string.h>

#include "common/base/path.h"
#include "common/base/utf8.h"
#include "common/text/article.h"

#define FENCE "```\n"

/* One row may start with a > by chance, as the rest of a comparison. */
#define SHORTEST_QUOTATION 3

/* What stands for a listing's bare "<" while the page is parsed. It must be one byte too. */
#define LESS_THAN_STAND_IN '?'

#define FEWEST_OWN_ROWS 3 /* in a block that is taken to keep its line ends */

enum html_display {
    DISPLAY_BLOCK,
    DISPLAY_INLINE,
    DISPLAY_ROW,
    DISPLAY_CELL,
    DISPLAY_LITERAL,
    DISPLAY_NONE,
};

/* clang-format off */
static const uint8_t displays[GUMBO_TAG_LAST + 1] = {
    [GUMBO_TAG_A] = DISPLAY_INLINE, [GUMBO_TAG_ABBR] = DISPLAY_INLINE, [GUMBO_TAG_B] = DISPLAY_INLINE,
    [GUMBO_TAG_BIG] = DISPLAY_INLINE, [GUMBO_TAG_BR] = DISPLAY_INLINE, [GUMBO_TAG_CODE] = DISPLAY_INLINE,
    [GUMBO_TAG_EM] = DISPLAY_INLINE, [GUMBO_TAG_FONT] = DISPLAY_INLINE, [GUMBO_TAG_I] = DISPLAY_INLINE,
    [GUMBO_TAG_IMG] = DISPLAY_INLINE, [GUMBO_TAG_KBD] = DISPLAY_INLINE, [GUMBO_TAG_MARK] = DISPLAY_INLINE,
    [GUMBO_TAG_NOBR] = DISPLAY_INLINE, [GUMBO_TAG_SAMP] = DISPLAY_INLINE, [GUMBO_TAG_SMALL] = DISPLAY_INLINE,
    [GUMBO_TAG_SPAN] = DISPLAY_INLINE, [GUMBO_TAG_STRONG] = DISPLAY_INLINE, [GUMBO_TAG_SUB] = DISPLAY_INLINE,
    [GUMBO_TAG_SUP] = DISPLAY_INLINE, [GUMBO_TAG_TT] = DISPLAY_INLINE, [GUMBO_TAG_U] = DISPLAY_INLINE,
    [GUMBO_TAG_VAR] = DISPLAY_INLINE, [GUMBO_TAG_WBR] = DISPLAY_INLINE, [GUMBO_TAG_UNKNOWN] = DISPLAY_INLINE,
    [GUMBO_TAG_DIV] = DISPLAY_ROW, [GUMBO_TAG_LI] = DISPLAY_ROW, [GUMBO_TAG_TR] = DISPLAY_ROW,
    [GUMBO_TAG_DD] = DISPLAY_ROW, [GUMBO_TAG_DT] = DISPLAY_ROW,
    [GUMBO_TAG_TD] = DISPLAY_CELL, [GUMBO_TAG_TH] = DISPLAY_CELL,
    [GUMBO_TAG_PRE] = DISPLAY_LITERAL, [GUMBO_TAG_TEXTAREA] = DISPLAY_LITERAL,
    [GUMBO_TAG_XMP] = DISPLAY_LITERAL, [GUMBO_TAG_LISTING] = DISPLAY_LITERAL,
    [GUMBO_TAG_PLAINTEXT] = DISPLAY_LITERAL,
    [GUMBO_TAG_SCRIPT] = DISPLAY_NONE, [GUMBO_TAG_STYLE] = DISPLAY_NONE, [GUMBO_TAG_TITLE] = DISPLAY_NONE,
    [GUMBO_TAG_SVG] = DISPLAY_NONE,
};
/* clang-format on */

struct html_page {
    struct span span;
    const char *parsed; /* the copy that the tree points into */
    struct text *out;
    size_t literal_depth;
    bool keeps_rows; /* blanks and line ends count */
    bool has_breaks; /* its rows end in <br>, and a blank that starts one may be a wrapped line's */
    bool wants_space; /* one is owed before the next character */
};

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

/* Hand-made pages leave the < of "IF a<b THEN" bare, and a browser loses the text up to a >. */
static bool is_comparison(const char *text)
{
    static const char *const words[] = { "THEN", "AND", "OR", "XOR", "TO",
                                         "STEP", "DO",  "OD", "FI",  NULL };
    size_t end = 1;
    while (is_alnum(text[end]) ||
           (strchr("-:", text[end]) != NULL && text[end] != '\0' && is_letter(text[end + 1])))
        end++;
    if (!is_letter(text[1]) || text[end] == '>')
        return false;
    size_t next = end + strspn(text + end, " \t\n");
    size_t len = 0;
    while (is_letter(text[next + len]))
        len++;
    if (text[next] == '>' || (text[next] == '/' && text[next + 1] == '>'))
        return false;
    return next == end || len == 0 || choice_find(words, text + next, len) >= 0;
}

/* How many line ends the text ends with, up to 2. */
static size_t line_ends_behind(const struct text *text)
{
    size_t len = text_len(text);
    if (len == 0)
        return 2;
    const char *chars = text_chars(text);
    return chars[len - 1] != '\n' ? 0 : len > 1 && chars[len - 2] == '\n' ? 2 : 1;
}

static void end_rows(struct html_page *page, size_t count)
{
    while (line_ends_behind(page->out) < count)
        text_add_char(page->out, '\n');
    page->wants_space = false;
}

static enum html_display display_of(const GumboNode *node)
{
    if (node->type == GUMBO_NODE_ELEMENT)
        return (enum html_display)displays[node->v.element.tag];
    return node->type == GUMBO_NODE_TEXT || node->type == GUMBO_NODE_WHITESPACE ? DISPLAY_INLINE
                                                                                : DISPLAY_NONE;
}

static bool is_break(const GumboNode *node)
{
    return node->type == GUMBO_NODE_ELEMENT && node->v.element.tag == GUMBO_TAG_BR;
}

static const GumboNode *child_of(const GumboNode *node, size_t index)
{
    bool has_children = node->type == GUMBO_NODE_ELEMENT && display_of(node) != DISPLAY_NONE;
    return has_children && index < node->v.element.children.length
               ? node->v.element.children.data[index]
               : NULL;
}

/* The next node in the text's order, inside `block`. */
static const GumboNode *next_node(const GumboNode *node, const GumboNode *block)
{
    const GumboNode *next = child_of(node, 0);
    for (; next == NULL && node != block; node = node->parent)
        next = child_of(node->parent, node->index_within_parent + 1);
    return next;
}

/* Counts the rows of the source, and the <br>s, up to the first block inside this one. */
static size_t count_rows(const GumboNode *block, size_t *breaks)
{
    size_t rows = 0;
    bool has_text = false;
    *breaks = 0;
    for (const GumboNode *node = child_of(block, 0);
         node != NULL && (display_of(node) == DISPLAY_INLINE || display_of(node) == DISPLAY_NONE);
         node = next_node(node, block)) {
        *breaks += is_break(node);
        if (node->type != GUMBO_NODE_TEXT && node->type != GUMBO_NODE_WHITESPACE)
            continue;
        for (const char *c = node->v.text.text; *c != '\0'; c++) {
            rows += has_text && *c == '\n';
            has_text = *c != '\n' && (has_text || !is_blank(*c));
        }
    }
    return rows + has_text;
}

/*
 * Enters or leaves an element. A style sheet may make any block keep its line ends, and prose loses
 * nothing by that, so every block of several rows and no <br> is taken to keep them.
 */
static void pass_edge(struct html_page *page, const GumboNode *node, bool enters)
{
    enum html_display display = display_of(node);
    if (is_break(node) && enters) {
        text_add_char(page->out, '\n');
        page->wants_space = false;
    }
    if (display == DISPLAY_INLINE || display == DISPLAY_NONE)
        return;
    size_t breaks;
    bool has_own_rows = count_rows(node, &breaks) >= FEWEST_OWN_ROWS && breaks == 0;
    if (display == DISPLAY_CELL && !has_own_rows && breaks == 0)
        page->wants_space = true;
    else
        end_rows(page, display == DISPLAY_BLOCK && page->literal_depth == 0 ? 2 : 1);
    if (display == DISPLAY_LITERAL) {
        page->literal_depth += enters ? 1 : SIZE_MAX;
        text_add_as(page->out,
                    (struct span){ page->span.source,
                                   page->span.start + node->v.element.start_pos.offset, 0 },
                    FENCE);
    }
    page->has_breaks = enters && breaks > 0;
    page->keeps_rows = page->literal_depth > 0 || (enters && has_own_rows);
}

/* The length of the source that gave the first character of `text`. */
static size_t source_length(const char *source, const char *text, size_t size)
{
    size_t len = 1 + (source[1] == '#');
    while (is_alnum(source[len]))
        len++;
    len += source[len] == ';';
    bool is_itself = *text == '&' && strncmp(source, text, MAX(len, 2)) == 0;
    return source[0] != '&' || is_itself ? size : len;
}

static void add_characters(struct html_page *page, const GumboText *node)
{
    const char *source = span_text(page->span);
    size_t at = MIN((size_t)(node->original_text.data - page->parsed), page->span.len);
    for (const char *text = node->text; *text != '\0';) {
        /* The node's source may hold a tag that the parser ignored, or a dropped line end. */
        if (page->parsed[at] == '<' && *text != '<' && strchr(source + at, '>') != NULL)
            at = (size_t)(strchr(source + at, '>') + 1 - source);
        at += source[at] == '\n' && *text != '\n';
        at = MIN(at, page->span.len);
        uint32_t c;
        size_t size = utf8_read(text, strnlen(text, 4), &c);
        struct span place = { page->span.source, page->span.start + (uint32_t)at, 0 };
        place.len = (uint32_t)MIN(at < page->span.len ? source_length(source + at, text, size) : 0,
                                  page->span.len - at);
        /* A browser shows a run of spaces as one, but in a string the author meant them all. */
        bool starts_row = line_ends_behind(page->out) > 0;
        bool is_layout = c == '\n' || c == '\t' || c == '\f' ||
                         (c == ' ' && (text[strspn(text, " ")] == '\n' ||
                                       (starts_row ? !page->has_breaks : page->wants_space)));
        char own[5] = { 0 };
        memcpy(own, text, size);
        if (is_layout && !page->keeps_rows) {
            page->wants_space = true;
        } else {
            if (page->wants_space && !starts_row)
                text_add_char(page->out, ' ');
            page->wants_space = false;
            text_add_as(page->out, place,
                        c == 0xA0                                      ? " "
                        : c == LESS_THAN_STAND_IN && source[at] == '<' ? "<"
                                                                       : own);
        }
        text += size;
        at += place.len;
    }
}

static void lay_out(struct html_page *page, const GumboNode *root)
{
    for (const GumboNode *node = root; node != NULL;) {
        const GumboNode *before = node == root || node->index_within_parent == 0
                                      ? NULL
                                      : child_of(node->parent, node->index_within_parent - 1);
        if (node->type == GUMBO_NODE_TEXT || node->type == GUMBO_NODE_WHITESPACE) {
            GumboText text = node->v.text;
            /* A <br> and the line end after it are one break. */
            text.text += before != NULL && is_break(before) && text.text[0] == '\n';
            add_characters(page, &text);
        }
        pass_edge(page, node, true);
        const GumboNode *next = child_of(node, 0);
        for (; next == NULL && node != root; node = node->parent) {
            pass_edge(page, node, false);
            next = child_of(node->parent, node->index_within_parent + 1);
        }
        node = next;
    }
}

/* The library frees a tree by recursion, which a page of many open tags would overflow. */
static void *allocate(void *arena, size_t size)
{
    return arena_alloc(arena, size);
}

static void keep_block(void *arena, void *block)
{
    (void)arena;
    (void)block;
}

/* The span must end at the end of the source, or before a tag. */
static void html_to_text(struct span span, struct text *out)
{
    struct arena arena = { 0 };
    char *copy = arena_copy(&arena, span_text(span), span.len);
    for (char *at = copy; (at = strchr(at, '<')) != NULL; at++)
        *at = is_comparison(at) ? LESS_THAN_STAND_IN : '<';
    GumboOptions options = kGumboDefaultOptions;
    options.allocator = allocate;
    options.deallocator = keep_block;
    options.userdata = &arena;
    options.max_errors = 0;
    struct html_page page = { span, copy, out, .literal_depth = 0 };
    lay_out(&page, gumbo_parse_with_options(&options, copy, span.len)->root);
    arena_free(&arena);
}

static bool is_quoted(const struct source *source, uint32_t row)
{
    const char *text = span_text(source_row(source, row));
    return text[0] == '>' && (text[1] == ' ' || text[1] == '\n' || text[1] == '\0');
}

static uint32_t quotation_end(const struct source *source, uint32_t first)
{
    uint32_t end = first;
    while (end <= source->row_count && is_quoted(source, end))
        end++;
    return end - first >= SHORTEST_QUOTATION ? end : first;
}

static void drop_start(struct span *span, size_t len)
{
    len = MIN(len, span->len);
    span->start += (uint32_t)len;
    span->len -= (uint32_t)len;
}

/* Makes fences of a forum's [code] and a wiki's {{{. */
static void add_row(struct span row, struct text *out)
{
    static const char opener[] = "[code]";
    static const char closer[] = "[/code]";
    const char *text = span_text(row);
    if (row.len == 3 && (has_prefix(text, row.len, "{{{") || has_prefix(text, row.len, "}}}"))) {
        text_add_as(out, row, FENCE);
        return;
    }
    if (has_prefix(text, row.len, opener)) {
        text_add_as(out, row, FENCE);
        drop_start(&row, strlen(opener));
    }
    bool closes = row.len >= strlen(closer) &&
                  is_word(span_text(row) + row.len - strlen(closer), strlen(closer), closer);
    row.len -= closes ? (uint32_t)strlen(closer) : 0;
    text_add_span(out, row);
    if (closes)
        text_add_as(out, (struct span){ row.source, row.start + row.len, 0 }, "\n" FENCE);
    else
        text_add_char(out, '\n');
}

/* Returns the row after the one that closes it. */
static uint32_t add_preformatted(const struct source *source, uint32_t row, struct text *out)
{
    struct span span = source_row(source, row);
    const char *text = span_text(span);
    const char *close = strchr(text, '<');
    while (close != NULL && !has_prefix(close, SIZE_MAX, "</pre>"))
        close = strchr(close + 1, '<');
    span.len = close != NULL ? (uint32_t)(close - text) : source->len - span.start;
    html_to_text(span, out);
    text_add_as(out, (struct span){ source, span.start + span.len, 0 }, "\n\n");
    return span_position((struct span){ source, span.start + span.len, 0 }).row + 1;
}

void markup_to_text(const struct source *source, struct text *out)
{
    if (html_is_page(source)) {
        html_to_text((struct span){ source, 0, source->len }, out);
        return;
    }
    for (uint32_t row = 1, quoted_end = 0; row <= source->row_count;) {
        struct span span = source_row(source, row);
        if (has_prefix(span_text(span), span.len, "<pre>") ||
            has_prefix(span_text(span), span.len, "<pre ")) {
            row = add_preformatted(source, row, out);
            continue;
        }
        quoted_end = row < quoted_end ? quoted_end : quotation_end(source, row);
        drop_start(&span, row < quoted_end ? strlen("> ") : 0);
        add_row(span, out);
        row++;
    }
}
