#include "player/host/console.h"

#include <string.h>

#include "common/base/path.h"
#include "common/base/utf8.h"

#define INPUT_NAME path_shown("-")
#define LONGEST_LINE 65536

void console_print(struct console *console, const struct machine *machine, bool all)
{
    const struct charset *charset = machine->family->charset;
    struct buf *printed = &console->printed;
    if (console->output == NULL)
        printed->len = 0;
    if (printed->len == 0)
        return;

    struct buf text = { 0 };
    size_t done = 0;
    while (done < printed->len) {
        const uint8_t *start = printed->data + done;
        const uint8_t *end = memchr(start, charset->newline, printed->len - done);
        if (end == NULL && !all && printed->len - done < LONGEST_LINE)
            break;
        size_t count = end != NULL ? (size_t)(end - start) : printed->len - done;
        charset->write(start, count, &text);
        if (end != NULL)
            buf_add_byte(&text, '\n');
        done += count + (end != NULL);
    }
    printed->len -= done;
    memmove(printed->data, printed->data + done, printed->len);
    if (text.len > 0)
        fwrite(text.data, 1, text.len, console->output);
    if (all)
        fflush(console->output);
    buf_free(&text);
}

/* False at the end of the input. */
static bool read_text(FILE *input, struct buf *text)
{
    int c;
    while ((c = getc(input)) != EOF && c != '\n' && text->len < LONGEST_LINE)
        buf_add_byte(text, (unsigned)c);
    if (text->len > 0 && text->data[text->len - 1] == '\r')
        text->len--;
    return c != EOF || text->len > 0;
}

static bool read_line(struct console *console, const struct family *family)
{
    struct buf text = { 0 };
    bool ok = read_text(console->input, &text);
    const char *chars = buf_str(&text);
    size_t start = console->line_number++ == 0 && strncmp(chars, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    console->line.len = console->typed = 0;
    size_t read = start + family->charset->read(chars + start, text.len - start, &console->line);
    if (read < text.len) {
        uint32_t character;
        diag_file_error(console->diag, STATUS_BAD_INPUT, INPUT_NAME,
                        "line %u: the %s has no character '%.*s'", console->line_number,
                        family->title, (int)utf8_read(chars + read, text.len - read, &character),
                        chars + read);
        ok = false;
    }
    buf_free(&text);
    return ok;
}

bool console_feed(struct console *console, struct machine *machine, enum activity activity)
{
    const struct family *family = machine->family;
    if (!activity_is_waiting(activity) || family->is_typing(machine))
        return true;
    if (activity == ACTIVITY_PAGING)
        return family->type(machine, TYPE_ENTER);
    if (!console->has_line) {
        console_print(console, machine, true);
        if (!read_line(console, family))
            return false;
    }
    console->has_line = console->typed < console->line.len;
    if (family->type(machine,
                     console->has_line ? console->line.data[console->typed++] : TYPE_ENTER))
        return true;
    diag_file_error(console->diag, STATUS_BAD_INPUT, INPUT_NAME,
                    "line %u: character %zu cannot be typed on the %s", console->line_number,
                    console->typed, family->title);
    return false;
}

void console_free(struct console *console)
{
    buf_free(&console->printed);
    buf_free(&console->line);
}
