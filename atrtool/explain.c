#include "atrtool/explain.h"

#include <string.h>

#include "atrtool/commands.h"
#include "common/base/json.h"
#include "common/media/xex.h"

/* The places where a segment tells something, or may not load as meant. */
static const struct {
    uint16_t first, last;
    const char *name;
} regions[] = {
    { 0x0000, 0x00FF, "page 0" },         { 0x0100, 0x01FF, "the stack" },
    { 0x0200, 0x02DF, "OS variables" },   { 0x02E4, 0x05FF, "OS variables" },
    { 0x0600, 0x06FF, "page 6" },         { 0x0700, 0x1CFB, "DOS's memory" },
    { 0xA000, 0xBFFF, "BASIC's area" },   { 0xC000, 0xCFFF, "the OS ROM" },
    { 0xD000, 0xD7FF, "chip registers" }, { 0xD800, 0xFFFF, "the OS ROM" },
};

/* -1 if there is none. The last value wins. */
static long run_address(const struct xex *xex)
{
    long address = -1;
    for (size_t i = 0; i < xex->segments.count; i++) {
        long value = xex_vector(&xex->segments.items[i], XEX_RUNAD);
        address = value >= 0 ? value : address;
    }
    return address;
}

static void add_remarks(const struct xex_segment *segment, struct buf *out)
{
    const char *gap = "  ";
    const char *said = "";
    for (size_t i = 0; i < COUNT_OF(regions); i++) {
        if (xex_overlaps(segment, regions[i].first, regions[i].last) &&
            strcmp(regions[i].name, said) != 0) {
            buf_printf(out, "%sin %s", gap, said = regions[i].name);
            gap = "; ";
        }
    }
    if (xex_vector(segment, XEX_INITAD) >= 0) {
        buf_printf(out, "%sINITAD: calls $%04lX now", gap, xex_vector(segment, XEX_INITAD));
        gap = "; ";
    }
    if (xex_vector(segment, XEX_RUNAD) >= 0)
        buf_printf(out, "%sRUNAD: $%04lX", gap, xex_vector(segment, XEX_RUNAD));
}

static void explain_text(const struct xex *xex, size_t file_size, struct buf *out)
{
    buf_printf(out, "Atari executable, %zu bytes\n\nsegment  offset  addresses    bytes\n",
               file_size);
    for (size_t i = 0; i < xex->segments.count; i++) {
        const struct xex_segment *segment = &xex->segments.items[i];
        buf_printf(out, "%7zu %7zu  $%04X-$%04X %6zu", i + 1, segment->offset, segment->first,
                   segment->last, xex_segment_size(segment));
        add_remarks(segment, out);
        buf_add_byte(out, '\n');
    }
    if (run_address(xex) >= 0)
        buf_printf(out, "\nOnce loaded, it runs at $%04lX.\n", run_address(xex));
    else
        buf_printf(out, "\nThere is no RUNAD%s.\n",
                   xex_sets(xex, XEX_INITAD) ? ": it runs through INITAD" : " and no INITAD");
}

static void add_address(struct json *json, const char *name, long address)
{
    if (address >= 0)
        json_number(json, name, (size_t)address);
    else
        json_text(json, name, NULL);
}

static void explain_json(const struct xex *xex, size_t file_size, struct buf *out)
{
    struct json json = { .out = out };
    json_object(&json, NULL);
    json_text(&json, "container", "xex");
    json_number(&json, "size", file_size);
    add_address(&json, "run", run_address(xex));
    json_array(&json, "segments");
    for (size_t i = 0; i < xex->segments.count; i++) {
        const struct xex_segment *segment = &xex->segments.items[i];
        json_object(&json, NULL);
        json_number(&json, "offset", segment->offset);
        json_number(&json, "start", segment->first);
        json_number(&json, "end", segment->last);
        json_number(&json, "size", xex_segment_size(segment));
        add_address(&json, "init", xex_vector(segment, XEX_INITAD));
        add_address(&json, "run", xex_vector(segment, XEX_RUNAD));
        json_end(&json);
    }
    json_end(&json);
    json_end(&json);
}

void explain_xex(struct tool *tool, const char *name, struct bytes file, bool json)
{
    struct xex xex;
    xex_read(&xex, file, name, &tool->diag);
    if (xex.segments.count > 0) {
        struct buf out = { 0 };
        (json ? explain_json : explain_text)(&xex, file.len, &out);
        print_report(&out);
    }
    xex_free(&xex);
}
