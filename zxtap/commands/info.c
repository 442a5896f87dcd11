/* Describes each block of a tape, in rows or as JSON. */
#include <string.h>

#include "common/base/json.h"
#include "common/base/utf8.h"
#include "common/charset/spectrum.h"
#include "common/media/tape.h"
#include "common/media/tape_deck.h"
#include "common/sound/recording.h"
#include "zxtap/commands/inspect.h"
#include "zxtap/list/spell.h"
#include "zxtap/listing/variables.h"
#include "zxtap/tape/files.h"

static const char *type_name(uint8_t type)
{
    static const char *const names[] = { "program", "number array", "string array", "code" };
    return type < COUNT_OF(names) ? names[type] : "unknown file";
}

static void describe_header(const struct tape_header *header, struct buf *out)
{
    buf_printf(out, "header: %s ", type_name(header->type));
    spell_padded(out, (struct bytes){ header->name, TAPE_NAME_SIZE });
    buf_printf(out, ", %u bytes", header->length);
    unsigned letter = header->param1 >> 8 & VARIABLE_LETTER_MASK;
    if (header->type == TAPE_CODE)
        buf_printf(out, " at %u", header->param1);
    else if (header->type != TAPE_PROGRAM && header->type < TAPE_CODE && letter >= 1 &&
             letter <= 26)
        buf_printf(out, ", %c%s()", 'a' + letter - 1, header->type == TAPE_STRING_ARRAY ? "$" : "");
    if (header->type == TAPE_PROGRAM && header->param2 < header->length)
        buf_printf(out, " (%u of variables)", header->length - header->param2);
    if (header->type == TAPE_PROGRAM && header->param1 < TAPE_NO_AUTOSTART)
        buf_printf(out, ", autostart %u", header->param1);
}

static void describe_other(const struct tape_block *block, struct buf *out)
{
    buf_add_str(out, tzx_block_name(block->id));
    if (block->id == TZX_PAUSE) {
        buf_printf(out, ", %u ms", get_le16(block->body.data));
    } else if (block->id == TZX_TEXT || block->id == TZX_GROUP_START) {
        buf_add_str(out, ": ");
        escape_terminal(out, (const char *)block->body.data + 1, block->body.len - 1);
    }
}

static void describe_hearing(struct arena *arena, const struct tape *tape,
                             const struct tape_block *block, struct buf *out)
{
    size_t places = block->heard->damaged_places;
    if (tape->format == TAPE_RECORDING)
        buf_printf(out, " (%s to %s", recording_time(arena, block->heard->start),
                   recording_time(arena, block->heard->end));
    else
        buf_printf(out, " (heard in the %s", tzx_block_name(block->id));
    if (block->heard->is_good && places > 0)
        buf_printf(out, "; mended in %zu place%s", places, places == 1 ? "" : "s");
    buf_add_byte(out, ')');
}

static void add_row(struct arena *arena, const struct tape *tape, const struct tape_block *block,
                    const char *fault, struct buf *out)
{
    struct tape_header header;
    buf_printf(out, "%3zu  ", block->number);
    if (block->heard != NULL && block->data.len == 0)
        buf_add_str(out, block->heard->is_good ? "signal for another loader" : "unreadable signal");
    else if (block->data.data == NULL)
        describe_other(block, out);
    else if (tape_header_read(block->data, &header))
        describe_header(&header, out);
    else if (block->id == TZX_PURE_DATA || block->data.len < 2)
        buf_printf(out, "data: %zu bytes", block->data.len);
    else
        buf_printf(out, "data: %zu bytes, flag %u", block->data.len - 2, block->data.data[0]);
    if (block->heard != NULL)
        describe_hearing(arena, tape, block, out);
    else if (block->data.data != NULL && block->id != TZX_STANDARD)
        buf_printf(out, " (%s)", tzx_block_name(block->id));
    buf_add_str(out, fault != NULL ? "  DAMAGED\n" : "\n");
}

static void add_json_header(const struct tape_header *header, struct json *json)
{
    struct buf name = { 0 };
    size_t len = TAPE_NAME_SIZE;
    while (len > 0 && header->name[len - 1] == ' ')
        len--;
    spectrum_charset.write(header->name, len, &name);
    json_object(json, "header");
    json_text(json, "type", type_name(header->type));
    json_text(json, "name", buf_str(&name));
    json_number(json, "length", header->length);
    json_number(json, "param1", header->param1);
    json_number(json, "param2", header->param2);
    json_end(json);
    buf_free(&name);
}

static void add_json(const struct tape_block *block, const char *fault, struct json *json)
{
    struct tape_header header;
    json_object(json, NULL);
    json_number(json, "number", block->number);
    json_text(json, "kind", tzx_block_name(block->id));
    json_number(json, "offset", block->offset);
    if (block->heard != NULL) {
        json_object(json, "heard");
        json_decimal(json, "start", block->heard->start / SAMPLE_RATE);
        json_decimal(json, "end", block->heard->end / SAMPLE_RATE);
        json_number(json, "damaged", block->heard->damaged_places);
        json_end(json);
    }
    if (block->data.len >= 2) {
        json_number(json, "flag", block->data.data[0]);
        json_number(json, "length", block->data.len - 2);
    }
    if (tape_header_read(block->data, &header))
        add_json_header(&header, json);
    if (fault != NULL)
        json_text(json, "fault", fault);
    json_end(json);
}

/* Only the ROM's blocks are judged: a program's own loader has its own rules. */
static const char *fault_of(struct arena *arena, const struct tape *tape, size_t index)
{
    const struct tape_block *block = &tape->blocks.items[index];
    if (!tape_has_rom_timing(block))
        return NULL;
    const char *fault = block_fault(arena, block);
    struct tape_file file;
    if (fault != NULL || !tape_header_read(block->data, &file.header))
        return fault;
    size_t next = index + 1;
    while (next < tape->blocks.count &&
           (tape->blocks.items[next].id >= TZX_PAUSE || tape->blocks.items[next].is_all_heard))
        next++;
    bool is_judged = next < tape->blocks.count ? tape_has_rom_timing(&tape->blocks.items[next]) &&
                                                     !tape_is_misheard(&tape->blocks.items[next])
                                               : tape->rest.len == 0;
    return is_judged ? find_file(arena, tape, index, &file) : NULL;
}

/* Only a tape that can be played has its jumps and loops in order, and its pulses well formed. */
static void check_playing(struct tool *tool, const char *name, const struct tape *tape)
{
    struct tape played = { tape->format, .blocks = { 0 } };
    struct buf reel = { 0 };
    for (size_t i = 0; i < tape->blocks.count; i++) {
        if (tape->blocks.items[i].heard == NULL)
            VEC_PUSH(&played.blocks, tape->blocks.items[i]);
    }
    tape_reel_make(&reel, &played, name, &tool->diag);
    buf_free(&reel);
    tape_free(&played);
}

void tape_info(struct tool *tool, const char *name, const struct tape *tape, bool json,
               struct buf *out)
{
    static const char *const formats[] = { "tap", "tzx", "recording" };
    if (tape_report_rest(tape, false, name, &tool->diag))
        check_playing(tool, name, tape);
    struct json writer = { out, .is_spaced = true };
    if (json) {
        json_object(&writer, NULL);
        json_text(&writer, "format", formats[tape->format]);
        json_array(&writer, "blocks");
    }
    for (size_t i = 0; i < tape->blocks.count; i++) {
        const struct tape_block *block = &tape->blocks.items[i];
        const char *fault = fault_of(&tool->arena, tape, i);
        if (json)
            add_json(block, fault, &writer);
        else
            add_row(&tool->arena, tape, block, fault, out);
        if (fault != NULL)
            diag_file_error(&tool->diag, STATUS_BAD_INPUT, name, "block %zu: %s", block->number,
                            fault);
    }
    if (json) {
        json_end(&writer);
        json_flag(&writer, "ok", tool->diag.errors == 0);
        json_end(&writer);
    }
}
