#include "scanlist/listing/listing.h"

#include "common/base/utf8.h"

void review_start(struct buf *html)
{
    buf_add_str(
        html,
        "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
        "<title>Doubtful lines</title>\n"
        "<style>\n"
        "body { font-family: sans-serif; margin: 2em }\n"
        "section { display: grid; grid-template-columns: 1fr 1fr; gap: 0 2em; "
        "border-top: 1px solid #aaa; padding-bottom: 1em }\n"
        "h2 { grid-column: 1 / 3; font-size: 1em }\n"
        "img { max-width: 100% }\n"
        "pre { font-size: 1.3em; margin: 0; white-space: pre-wrap; overflow-wrap: anywhere }\n"
        "mark:empty { padding: 0 .15em }\n"
        "</style>\n<h1>Doubtful lines</h1>\n");
}

static void add_text(struct buf *html, const char *text)
{
    escape_xml(html, text, strlen(text));
}

static void add_picture(struct buf *html, struct bytes png)
{
    int len = 0;
    char *text = png.len > 0 ? encodeBase64(png.data, (int)png.len, &len) : NULL;
    if (text != NULL)
        buf_printf(html, "<img alt=\"The line as printed\" src=\"data:image/png;base64,%.*s\">",
                   len, text);
    lept_free(text);
}

void review_add(struct buf *html, const struct read_line *line,
                const struct listing_language *language)
{
    buf_add_str(html, "<section>\n<h2>");
    add_text(html, line->page);
    buf_add_str(html, "</h2>\n<div>");
    add_picture(html, line->picture);
    buf_add_str(html, "</div>\n<div><pre>");
    for (size_t i = 0; i < line->characters.count; i++) {
        const struct read_character *character = &line->characters.items[i];
        struct buf text = { 0 };
        spell_character(character, language, &text);
        buf_add_str(html, is_doubtful(character) ? "<mark>" : "");
        add_text(html, buf_str(&text));
        buf_add_str(html, is_doubtful(character) ? "</mark>" : "");
        buf_free(&text);
    }
    buf_add_str(html, "</pre>\n<ul>\n");
    for (size_t i = 0; i < line->doubts.count; i++) {
        buf_add_str(html, "<li>");
        add_text(html, line->doubts.items[i]);
        buf_add_byte(html, '\n');
    }
    buf_add_str(html, "</ul></div>\n</section>\n");
}

void review_finish(struct buf *html, size_t doubtful_lines)
{
    buf_printf(html, "<p>Lines in doubt: %zu.\n</html>\n", doubtful_lines);
}
