#include "player/live/page.h"

#include <string.h>

#include "common/base/utf8.h"

static void new_row(struct page *page)
{
    page->column = 0;
    page->row++;
}

static void add_words(struct page *page, enum ink ink, const char *text, size_t len, unsigned wrap)
{
    struct buf safe = { 0 };
    escape_terminal(&safe, text, len);
    for (size_t at = 0; at < safe.len; page->column++) {
        uint32_t character;
        at += utf8_read(buf_str(&safe) + at, safe.len - at, &character);
        if (page->column == wrap)
            new_row(page);
        if (page->row >= PAGE_ROWS || page->column >= PAGE_COLUMNS)
            continue;
        page->cells[page->row][page->column].character = character;
        page->cells[page->row][page->column].ink = ink;
        page->columns = MAX(page->columns, page->column + 1);
        page->rows = MAX(page->rows, page->row + 1);
    }
    buf_free(&safe);
}

void page_add(struct page *page, enum ink ink, const char *text)
{
    while (*text != '\0') {
        size_t len = strcspn(text, "\n");
        add_words(page, ink, text, len, UINT32_MAX);
        text += len;
        if (*text == '\n') {
            new_row(page);
            text++;
        }
    }
}

void page_add_wrapped(struct page *page, const char *text, unsigned columns)
{
    columns = MIN(columns, PAGE_COLUMNS);
    while (*text != '\0') {
        size_t len = strcspn(text, " ");
        if (page->column > 0 && page->column + utf8_count(text, len) > columns)
            new_row(page);
        add_words(page, INK_PLAIN, text, len, columns);
        page->column++;
        text += len + (text[len] != '\0');
    }
}
