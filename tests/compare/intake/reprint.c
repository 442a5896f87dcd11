/*
 * reprint STYLE WIDTH INDENT: wraps standard input as a magazine or a transcription would.
 *   keep    at a column, as `fold -w` does
 *   cut     at a column; the blanks at the ends of rows are lost
 *   trim    at a column; the blanks at their starts are lost too
 *   fold    after a blank, which stays, as `fold -s` does
 *   word    at a blank, which is lost; any others beside it stay
 *   reflow  between words; all the blanks there are lost, as in a word processor
 * Rows that start with # or are BASin's are no part of a printed listing, and stay whole.
 * The status is 1 if a run of blanks was lost, so that the text no longer holds the program.
 */
#include <stdio.h>
#include <string.h>

#include "common/base/utf8.h"
#include "common/host/diag_printer.h"
#include "common/host/file.h"

static size_t bytes_of(const char *text, size_t len, size_t characters)
{
    size_t at = 0;
    for (uint32_t character; at < len && characters > 0; characters--)
        at += utf8_read(text + at, len - at, &character);
    return at;
}

static size_t row_length(const char *line, size_t len, char style, size_t room)
{
    size_t full = bytes_of(line, len, room);
    if (full == len || style == 'c' || style == 'k' || style == 't')
        return full;
    size_t end = full + (style == 'r' || style == 'w');
    while (end > 0 && line[end - 1] != ' ')
        end--;
    if (end <= strspn(line, " ") && style != 'f')
        return full;
    return end == 0 ? full : style == 'r' ? end + strspn(line + end, " ") : end;
}

static bool wrap(const char *line, size_t len, char style, size_t width, size_t indent)
{
    bool is_whole = true;
    for (size_t margin = 0, row = 0; len > 0; margin = indent, row++) {
        bool is_aside = row == 0 && (line[0] == '#' || strncmp(line, "Var ", 4) == 0);
        size_t taken = is_aside ? len : row_length(line, len, style, width - margin);
        size_t shown = taken;
        size_t lost = style == 'f' || style == 'k' || (taken == len && len <= width - margin) ? 0
                      : style == 'w'                                                          ? 1
                                     : taken;
        while (taken - shown < lost && line[shown - 1] == ' ')
            shown--;
        is_whole &= style != 'r' || taken - shown < 2;
        size_t skipped = style == 't' ? MIN(strspn(line, " "), shown) : 0;
        printf("%*s%.*s\n", shown > 0 ? (int)margin : 0, "", (int)(shown - skipped),
               line + skipped);
        line += taken;
        len -= taken;
    }
    return is_whole;
}

int main(int argc, char **argv)
{
    long width;
    long indent;
    if (argc != 4 || !parse_number(argv[2], strlen(argv[2]), &width) ||
        !parse_number(argv[3], strlen(argv[3]), &indent) || indent >= width) {
        fputs("usage: reprint keep|cut|trim|fold|word|reflow WIDTH INDENT\n", stderr);
        return STATUS_USAGE;
    }
    struct diag diag = DIAG_PRINTED(.program = "reprint", .stream = stderr);
    struct buf text = { 0 };
    file_read("-", &text, &diag);
    for (const char *line = buf_str(&text); *line != '\0';) {
        size_t len = strcspn(line, "\n");
        if (!wrap(line, len, argv[1][0], (size_t)width, (size_t)indent))
            diag.status = STATUS_BAD_INPUT;
        line += len + (line[len] != '\0');
    }
    buf_free(&text);
    return (int)diag.status;
}
