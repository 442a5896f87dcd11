/*
 * Writes JSON, and looks after its commas and brackets:
 *
 *     struct json json = { .out = &buf };
 *     json_object(&json, NULL);
 *     json_number(&json, "size", 3);
 *     json_array(&json, "names");
 *     json_text(&json, NULL, "A");
 *     json_end(&json);
 *     json_end(&json);                  gives {"size":3,"names":["A"]} and a line end
 *
 * A name is NULL for the outermost value and for an item of an array. It is not escaped.
 */
#ifndef COMMON_BASE_JSON_H
#define COMMON_BASE_JSON_H

#include "common/base/memory.h"

struct json {
    struct buf *out;
    bool is_spaced; /* a blank after each comma and colon, and a row for each item of an array */

    unsigned depth;  /* of open objects and arrays; at most 32 */
    uint32_t arrays; /* a bit for each of those, innermost lowest, that is set for an array */
    bool has_items;  /* the innermost is not empty */
};

void json_object(struct json *json, const char *name);
void json_array(struct json *json, const char *name);

/* Closes the innermost object or array. */
void json_end(struct json *json);

/* NULL gives null. Bytes that are not UTF-8 become U+FFFD. */
void json_text(struct json *json, const char *name, const char *text);
void json_number(struct json *json, const char *name, uint64_t number);
void json_flag(struct json *json, const char *name, bool flag);

/* With three decimal places. */
void json_decimal(struct json *json, const char *name, double number);

#endif
