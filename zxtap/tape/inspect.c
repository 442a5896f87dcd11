/* Shows what is on a tape, and what is damaged: its blocks in rows or as JSON, and its programs. */

#include "common/base/json.h"
#include "common/base/utf8.h"
#include "common/media/tape_deck.h"
#include "common/sound/recording.h"
#include "zxtap/detokenize/detokenize.h"
#include "zxtap/tape/files.h"

static const char *type_name(uint8_t type)
{
    static const char *const names[] = { "program", "number array", "string array", "code" };
    return type < COUNT_OF(names) ? names[type] : "unknown file";
}

static void describe_header(const struct tape_header *header, struct buf *out)
{
    buf_printf(out, "header: %s ", type_name(header->type));
    zxtap_spell_padded(out, (struct bytes){ header->name, TAPE_NAME_SIZE });
    buf_printf(out, ", %u bytes", header->length);
    unsigned letter = header->param1 >> 8 & SINCLAIR_LETTER_MASK;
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
    const char *fault = zxtap_block_fault(arena, block);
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
    return is_judged ? zxtap_find_file(arena, tape, index, &file) : NULL;
}

/* Only a tape that can be played has its jumps and loops in order, and its pulses well formed. */
static void check_playing(struct diag *diag, const char *name, const struct tape *tape)
{
    struct tape played = { tape->format, .blocks = { 0 } };
    struct buf reel = { 0 };
    for (size_t i = 0; i < tape->blocks.count; i++) {
        if (tape->blocks.items[i].heard == NULL)
            VEC_PUSH(&played.blocks, tape->blocks.items[i]);
    }
    tape_reel_make(&reel, &played, name, diag);
    buf_free(&reel);
    tape_free(&played);
}

void zxtap_describe(const struct tape *tape, const char *name, bool json, struct buf *out,
                    struct diag *diag)
{
    struct arena arena = { 0 };
    static const char *const formats[] = { "tap", "tzx", "recording" };
    if (tape_report_rest(tape, false, name, diag))
        check_playing(diag, name, tape);
    struct json writer = { out, .is_spaced = true };
    if (json) {
        json_object(&writer, NULL);
        json_text(&writer, "format", formats[tape->format]);
        json_array(&writer, "blocks");
    }
    for (size_t i = 0; i < tape->blocks.count; i++) {
        const struct tape_block *block = &tape->blocks.items[i];
        const char *fault = fault_of(&arena, tape, i);
        if (json)
            add_json(block, fault, &writer);
        else
            add_row(&arena, tape, block, fault, out);
        if (fault != NULL)
            diag_file_error(diag, STATUS_BAD_INPUT, name, "block %zu: %s", block->number, fault);
    }
    if (json) {
        json_end(&writer);
        json_flag(&writer, "ok", diag->errors == 0);
        json_end(&writer);
    }
    arena_free(&arena);
}

/* The programs that have been found on a tape. */
struct program_search {
    const struct tape *tape;
    const char *name;
    struct diag *diag;
    struct arena arena;
    VEC(struct tape_file) files;
};

/* Takes the program whose header is at `index`; returns the index of its last block. */
static size_t take_program(struct program_search *search, size_t index)
{
    const struct tape *tape = search->tape;
    struct tape_file file;
    const char *fault = zxtap_block_fault(&search->arena, &tape->blocks.items[index]);
    size_t next = zxtap_next_data_block(tape, index);
    if (fault == NULL && next < tape->blocks.count && tape->blocks.items[next].fault != NULL) {
        index = next;
        fault = tape->blocks.items[next].fault;
    }
    if (fault == NULL)
        fault = zxtap_find_file(&search->arena, tape, index, &file);
    if (fault == NULL) {
        index = next;
        fault = zxtap_block_fault(&search->arena, &tape->blocks.items[index]);
        VEC_PUSH(&search->files, file);
    }
    if (fault != NULL && (tape->rest.len == 0 || index + 1 < tape->blocks.count))
        diag_file_error(search->diag, STATUS_BAD_INPUT, search->name, "block %zu: %s",
                        tape->blocks.items[index].number, fault);
    return index;
}

static void find_programs(struct program_search *search)
{
    const struct tape *tape = search->tape;
    bool follows_header = false;
    for (size_t i = 0; i < tape->blocks.count; i++) {
        const struct tape_block *block = &tape->blocks.items[i];
        if (tape_starts_program(block)) {
            i = take_program(search, i);
            follows_header = false;
            continue;
        }
        const char *fault =
            tape_has_rom_timing(block) ? zxtap_block_fault(&search->arena, block) : NULL;
        /* A block that was misheard may be a program's header, unless it follows a header. */
        bool may_be_program =
            tape_is_misheard(block) && !follows_header &&
            (!block->heard->has_bad_check || block->data.len <= TAPE_HEADER_SIZE + 3);
        if (fault != NULL && may_be_program)
            diag_file_error(search->diag, STATUS_BAD_INPUT, search->name, "block %zu: %s",
                            block->number, fault);
        else if (fault != NULL)
            diag_file_warn(search->diag, W_DAMAGED_TAPE, search->name, "block %zu: %s",
                           block->number, fault);
        struct tape_header header;
        if (block->data.data != NULL)
            follows_header = fault == NULL && tape_header_read(block->data, &header);
    }
}

void zxtap_list(const struct tape *tape, const char *name, int machine, struct buf *out,
                struct diag *diag)
{
    struct program_search search = { tape, name, .diag = diag };
    tape_report_rest(tape, true, name, diag);
    find_programs(&search);
    for (size_t i = 0; i < search.files.count; i++) {
        if (search.files.count > 1)
            buf_add_str(out, i > 0 ? "\n#!program\n" : "#!program\n");
        zxtap_list_program(out, &search.files.items[i].header, search.files.items[i].contents,
                           machine);
    }
    if (search.files.count == 0 && diag->errors == 0)
        diag_file_error(diag, STATUS_BAD_INPUT, name,
                        "there is no BASIC program on this tape; --info shows its blocks");
    VEC_FREE(&search.files);
    arena_free(&search.arena);
}

void zxtap_note_programs(const struct tape *tape, struct diag *diag)
{
    size_t number = 0;
    for (size_t i = 0; i < tape->blocks.count; i++) {
        struct tape_header header;
        struct buf name = { 0 };
        if (!tape_starts_program(&tape->blocks.items[i]) ||
            !tape_header_read(tape->blocks.items[i].data, &header))
            continue;
        zxtap_spell_padded(&name, (struct bytes){ header.name, TAPE_NAME_SIZE });
        diag->last_hidden = false;
        diag_note(diag, NO_SPAN, "--pick %zu takes only the program %s, from block %zu", ++number,
                  buf_str(&name), tape->blocks.items[i].number);
        buf_free(&name);
    }
}
