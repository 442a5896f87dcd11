/* A program as it lies in memory and on tape. */
#include <string.h>

#include "common/proof/proof.h"
#include "zxtap/listing/builder.h"

/* Measured: with one byte more, LOAD "" gives "Out of memory". */
#define SINCLAIR_SIZE_LIMIT 41476
#define TIMEX_SIZE_LIMIT 38532

size_t program_size_limit(enum machine machine)
{
    return machine == MACHINE_TS2068 ? TIMEX_SIZE_LIMIT : SINCLAIR_SIZE_LIMIT;
}

static bool read_name(const char *text, bool may_cut, uint8_t name[TAPE_NAME_SIZE])
{
    struct buf codes = { 0 };
    bool ok = spectrum_charset.read(text, strlen(text), &codes) == strlen(text) &&
              (may_cut || codes.len <= TAPE_NAME_SIZE);
    buf_fill(&codes, ' ', TAPE_NAME_SIZE);
    memcpy(name, codes.data, TAPE_NAME_SIZE);
    buf_free(&codes);
    return ok;
}

static struct span number_span(const struct builder *b, const struct program_line *line)
{
    return text_span(b->listing, line->start, line->body - line->start);
}

static int compare_lines(const void *left, const void *right)
{
    const struct program_line *a = left;
    const struct program_line *b = right;
    if (a->number != b->number)
        return a->number < b->number ? -1 : 1;
    return (a->start > b->start) - (a->start < b->start);
}

/* As typing them in would: in order, and the last of each number. Returns how many stay. */
static size_t sort_lines(struct builder *b, struct program_line *lines, size_t count)
{
    bool sorted = true;
    for (size_t i = 1; i < count; i++) {
        sorted &= lines[i].number >= lines[i - 1].number;
        if (lines[i].number < lines[i - 1].number) {
            diag_warn(b->diag, W_LINE_ORDER, number_span(b, &lines[i]),
                      "line %u comes after line %u; it is stored in its place by number",
                      lines[i].number, lines[i - 1].number);
            proof_misplaced_line(b->options->proof, lines[i].start);
        }
    }
    if (!sorted)
        qsort(lines, count, sizeof *lines, compare_lines);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        /* Lines beyond the editor's range can be neither typed nor replaced. */
        if (i + 1 == count || lines[i + 1].number != lines[i].number || lines[i].number < 1 ||
            lines[i].number > LAST_LINE) {
            lines[kept++] = lines[i];
            continue;
        }
        diag_warn(b->diag, W_REPEATED_LINE, number_span(b, &lines[i + 1]),
                  "line %u is given again, and this replaces the earlier one", lines[i].number);
        diag_note(b->diag, number_span(b, &lines[i]), "the earlier one is here");
        proof_misplaced_line(b->options->proof, lines[i + 1].start);
    }
    return kept;
}

static void map_line(const struct builder *b, const struct program_line *line, struct srcmap *map)
{
    for (size_t i = line->statement; i < line->statement_end; i++) {
        size_t offset = line->body + b->program->tokenized.statements.items[i];
        struct srcmap_statement statement = { (uint16_t)line->number,
                                              (uint16_t)(i - line->statement + 1),
                                              srcmap_place(map, text_span(b->listing, offset, 1)) };
        VEC_PUSH(&map->statements, statement);
    }
}

/* The lines are still in the order of the text. */
static void state_sizes(const struct builder *b, struct program_line *lines, size_t count)
{
    size_t next = 0;
    for (size_t i = 0; i < count; i++) {
        lines[i].stated_size = lines[i].size;
        for (; next < b->extras.line_lengths.count &&
               b->extras.line_lengths.items[next].at <= lines[i].start;
             next++)
            lines[i].stated_size = b->extras.line_lengths.items[next].value;
    }
}

static void add_lines(struct builder *b, struct srcmap *map)
{
    struct program *program = b->program;
    size_t count = program->lines.count;
    struct program_line *lines = program->lines.items;
    state_sizes(b, lines, count);
    if (!b->settings.verbatim)
        program->lines.count = count = sort_lines(b, lines, count);
    buf_reserve(&program->bytes, program->tokenized.bytes.len + count * LINE_HEAD_SIZE);
    for (size_t i = 0; i < count; i++) {
        buf_add_be16(&program->bytes, lines[i].number);
        buf_add_le16(&program->bytes, lines[i].stated_size);
        if (lines[i].size > 0)
            buf_add(&program->bytes, program->tokenized.bytes.data + lines[i].stored,
                    lines[i].size);
        if (map != NULL)
            map_line(b, &lines[i], map);
    }
}

/* The first line that does not fit, or else the program's last directive. */
static struct span overflow_span(const struct builder *b, size_t limit)
{
    size_t size = 0;
    for (size_t i = 0; i < b->program->lines.count; i++) {
        size += LINE_HEAD_SIZE + b->program->lines.items[i].size;
        if (size > limit)
            return number_span(b, &b->program->lines.items[i]);
    }
    return text_span(b->listing, b->directives.items[b->directives.count - 1].start, 1);
}

static void check_size(struct builder *b)
{
    enum machine machine = b->tokenizer.options.machine;
    size_t size = b->program->bytes.len;
    size_t limit = b->settings.verbatim ? TAPE_PAYLOAD_LIMIT : program_size_limit(machine);
    if (size > limit)
        diag_error(b->diag, overflow_span(b, limit),
                   "the program is too big: it takes %zu bytes, and the %s has room for %zu", size,
                   b->settings.verbatim ? "tape block" : zxtap_machines[machine], limit);
}

static void apply_options(struct builder *b, struct tape_header *header)
{
    const char *name =
        b->options->given.name != NULL ? b->options->given.name : b->options->given.name_to_cut;
    const char *autostart = b->options->given.autostart;
    if (name != NULL && !read_name(name, b->options->given.name == NULL, header->name))
        diag_usage(b->diag, "--name takes up to %d of the Spectrum's characters, not '%s'",
                   TAPE_NAME_SIZE, name);
    if (autostart == NULL)
        return;
    long line = autostart_read(&b->tokenizer.labels, autostart, strlen(autostart));
    if (line == UNSET || line > LAST_LINE)
        diag_usage(b->diag,
                   "--autostart takes a line from 0 to %d or one of the program's @labels, "
                   "not '%s'",
                   LAST_LINE, autostart);
    header->param1 = (uint16_t)line;
}

void lay_out_program(struct builder *b, struct srcmap *map)
{
    struct program *program = b->program;
    const struct extras *extras = &b->extras;
    add_lines(b, map);
    buf_add(&program->bytes, extras->junk.data, extras->junk.len);
    program->header = extras->header;
    program->header.param2 = (uint16_t)(extras->program_length != UNSET ? extras->program_length
                                                                        : (long)program->bytes.len);
    buf_add(&program->bytes, extras->variables.data, extras->variables.len);
    program->header.length = (uint16_t)program->bytes.len;
    apply_options(b, &program->header);
    check_size(b);
}
