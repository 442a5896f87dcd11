#include "tests/unit/player/atari_os/transcript.h"

#include <string.h>

unsigned dice_roll(uint32_t *dice, unsigned limit)
{
    *dice = *dice * 1664525 + 1013904223;
    return (unsigned)((uint64_t)*dice * limit >> 32);
}

void transcribe_memory(const struct machine *machine, unsigned address, unsigned size,
                       struct buf *out)
{
    buf_add_byte(out, ' ');
    for (unsigned i = 0; i < size; i++)
        buf_printf(out, "%02X", os_peek(machine, address + i));
}

static const char *take_row(struct bytes *text, struct buf *row)
{
    row->len = 0;
    while (text->len > 0) {
        text->len--;
        if (*text->data++ == '\n')
            break;
        buf_add_byte(row, text->data[-1]);
    }
    return buf_str(row);
}

static bool agree(const char *original, const char *ours)
{
    const char *allowed = strstr(original, " changes"), *changed = strstr(ours, " changes");
    char word[8];
    int taken;

    if (allowed == NULL || changed == NULL)
        return strcmp(original, ours) == 0;
    for (; sscanf(changed, "%7s%n", word, &taken) == 1; changed += taken)
        if (strstr(allowed, word) == NULL)
            return false;
    return true;
}

size_t transcript_compare(struct bytes original, struct bytes ours, FILE *report)
{
    struct buf rows[2] = { 0 };
    size_t differences = 0;
    bool in_sequence = false, astray = false;

    for (size_t number = 1; original.len > 0 || ours.len > 0; number++) {
        const char *wanted = take_row(&original, &rows[0]), *got = take_row(&ours, &rows[1]);

        if (strncmp(wanted, "sequence ", strlen("sequence ")) == 0) {
            in_sequence = true;
            astray = false;
        }
        if (astray || agree(wanted, got))
            continue;
        fprintf(report, "row %zu\n  original: %s\n  ours:     %s\n", number, wanted, got);
        differences++;
        astray = in_sequence;
    }
    buf_free(&rows[0]);
    buf_free(&rows[1]);
    return differences;
}
