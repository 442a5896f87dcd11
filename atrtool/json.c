#include "atrtool/json.h"

#include <stdio.h>
#include <string.h>

#include "common/base/escape.h"

static void start_item(struct buf *out, const char *name)
{
    if (out->len > 0 && out->data[out->len - 1] != '{' && out->data[out->len - 1] != '[')
        buf_add_byte(out, ',');
    if (name != NULL)
        buf_printf(out, "\"%s\":", name);
}

void json_open(struct buf *out, const char *name, char bracket)
{
    start_item(out, name);
    buf_add_byte(out, (uint8_t)bracket);
}

void json_text(struct buf *out, const char *name, const char *text)
{
    start_item(out, name);
    if (text != NULL)
        escape_json(out, text, strlen(text));
    else
        buf_add_str(out, "null");
}

void json_number(struct buf *out, const char *name, size_t number)
{
    start_item(out, name);
    buf_printf(out, "%zu", number);
}

void json_flag(struct buf *out, const char *name, bool flag)
{
    start_item(out, name);
    buf_add_str(out, flag ? "true" : "false");
}

void print_report(struct buf *out)
{
    fputs(buf_str(out), stdout);
    buf_free(out);
}
