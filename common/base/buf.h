/* A growable run of bytes. All zeros is an empty one. */
#ifndef COMMON_BASE_BUF_H
#define COMMON_BASE_BUF_H

#include <stdarg.h>

#include "common/base/util.h"

struct buf {
    uint8_t *data;
    size_t len, capacity;
};

/* Makes room for `extra` more bytes, without changing the length. */
void buf_reserve(struct buf *buf, size_t extra);
void buf_add(struct buf *buf, const void *data, size_t len);
void buf_add_str(struct buf *buf, const char *text);
void buf_add_le16(struct buf *buf, unsigned value);
void buf_add_le32(struct buf *buf, uint32_t value);
void buf_add_be16(struct buf *buf, unsigned value);
void buf_fill(struct buf *buf, uint8_t value, size_t count);
void buf_printf(struct buf *buf, const char *format, ...) PRINTF_LIKE(2, 3);
void buf_vprintf(struct buf *buf, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

/* The contents as a C string, valid until the next change. */
const char *buf_str(struct buf *buf);
void buf_free(struct buf *buf);

static inline void buf_add_byte(struct buf *buf, unsigned value)
{
    if (buf->len == buf->capacity)
        buf_reserve(buf, 1);
    buf->data[buf->len++] = (uint8_t)value;
}

static inline struct bytes buf_bytes(const struct buf *buf)
{
    return (struct bytes){ buf->data, buf->len };
}

#endif
