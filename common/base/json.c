#include "common/base/json.h"

#include <inttypes.h>
#include <string.h>

#include "common/base/utf8.h"

static void start_value(struct json *json, const char *name)
{
    if (json->has_items)
        buf_add_byte(json->out, ',');
    if (json->is_spaced)
        buf_add_str(json->out, json->arrays & 1 ? "\n  " : json->has_items ? " " : "");
    if (name != NULL)
        buf_printf(json->out, "\"%s\":%s", name, json->is_spaced ? " " : "");
    json->has_items = true;
}

static void start_container(struct json *json, const char *name, bool is_array)
{
    start_value(json, name);
    buf_add_byte(json->out, is_array ? '[' : '{');
    json->depth++;
    json->arrays = json->arrays << 1 | is_array;
    json->has_items = false;
}

void json_object(struct json *json, const char *name)
{
    start_container(json, name, false);
}

void json_array(struct json *json, const char *name)
{
    start_container(json, name, true);
}

void json_end(struct json *json)
{
    buf_add_str(json->out, !(json->arrays & 1) ? "}" : json->is_spaced ? "\n]" : "]");
    json->arrays >>= 1;
    json->has_items = --json->depth > 0;
    if (json->depth == 0)
        buf_add_byte(json->out, '\n');
}

void json_text(struct json *json, const char *name, const char *text)
{
    start_value(json, name);
    if (text == NULL) {
        buf_add_str(json->out, "null");
        return;
    }
    buf_add_byte(json->out, '"');
    for (size_t at = 0, len = strlen(text); at < len;) {
        uint32_t c;
        at += utf8_read(text + at, len - at, &c);
        if (c == '"' || c == '\\' || c == '\n')
            buf_printf(json->out, "\\%c", c == '\n' ? 'n' : (int)c);
        else if (utf8_is_control(c))
            buf_printf(json->out, "\\u%04x", (unsigned)c);
        else
            utf8_write(json->out, c);
    }
    buf_add_byte(json->out, '"');
}

void json_number(struct json *json, const char *name, uint64_t number)
{
    start_value(json, name);
    buf_printf(json->out, "%" PRIu64, number);
}

void json_flag(struct json *json, const char *name, bool flag)
{
    start_value(json, name);
    buf_add_str(json->out, flag ? "true" : "false");
}

void json_decimal(struct json *json, const char *name, double number)
{
    start_value(json, name);
    buf_printf(json->out, "%.3f", number);
}
