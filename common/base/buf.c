#include "common/base/buf.h"

#include <stdio.h>
#include <string.h>

#include "common/base/memory.h"

void buf_reserve(struct buf *buf, size_t extra)
{
    if (extra <= buf->capacity - buf->len)
        return;
    /* A sum that wrapped round would leave the caller with no room and no failure. */
    buf->data =
        memory_grow(buf->data, &buf->capacity, buf->len + MIN(extra, SIZE_MAX - buf->len), 1);
}

void buf_add(struct buf *buf, const void *data, size_t len)
{
    if (len == 0)
        return;
    buf_reserve(buf, len);
    memcpy(buf->data + buf->len, data, len);
    buf->len += len;
}

void buf_add_str(struct buf *buf, const char *text)
{
    buf_add(buf, text, strlen(text));
}

void buf_add_le16(struct buf *buf, unsigned value)
{
    buf_add_byte(buf, value);
    buf_add_byte(buf, value >> 8);
}

void buf_add_le32(struct buf *buf, uint32_t value)
{
    buf_add_le16(buf, value & 0xFFFF);
    buf_add_le16(buf, value >> 16);
}

void buf_add_be16(struct buf *buf, unsigned value)
{
    buf_add_byte(buf, value >> 8);
    buf_add_byte(buf, value);
}

void buf_fill(struct buf *buf, uint8_t value, size_t count)
{
    if (count == 0)
        return;
    buf_reserve(buf, count);
    memset(buf->data + buf->len, value, count);
    buf->len += count;
}

void buf_vprintf(struct buf *buf, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    buf_reserve(buf, 64);
    size_t room = buf->capacity - buf->len;
    int len = vsnprintf((char *)buf->data + buf->len, room, format, arguments);
    if (len > 0 && (size_t)len >= room) {
        buf_reserve(buf, (size_t)len + 1);
        vsnprintf((char *)buf->data + buf->len, (size_t)len + 1, format, again);
    }
    va_end(again);
    if (len > 0)
        buf->len += (size_t)len;
}

void buf_printf(struct buf *buf, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buf_vprintf(buf, format, arguments);
    va_end(arguments);
}

const char *buf_str(struct buf *buf)
{
    buf_reserve(buf, 1);
    buf->data[buf->len] = '\0';
    return (const char *)buf->data;
}

void buf_free(struct buf *buf)
{
    free(buf->data);
    *buf = (struct buf){ 0 };
}
