#include "tests/unit/player/spectrum_rig.h"

#include <string.h>

#include "common/host/diag_printer.h"
#include "common/host/file.h"
#include "common/media/tape.h"
#include "player/machine/machine.h"

#define PATIENCE 3000 /* frames */

struct rig rig;

static void read_rom(const char *variable, struct buf *rom)
{
    const char *path = getenv(variable);
    if (path != NULL)
        assert_true(file_read(path, rom, &DIAG_PRINTED(.stream = stderr)));
    else if (!file_read("/usr/share/spectrum-roms/opense.rom", rom, &(struct diag){ 0 }))
        skip();
}

/* A program with no lines, so that the machine comes to its prompt. */
static void add_empty_program(struct buf *tzx)
{
    struct buf tap = { 0 };
    struct tape_header header = { .param1 = TAPE_NO_AUTOSTART };
    memcpy(header.name, "empty     ", sizeof header.name);
    tap_add_header(&tap, &header);
    tzx_add_header(tzx, TZX_MAJOR, TZX_MINOR);
    tzx_add_standard(tzx, (struct bytes){ tap.data + 2, tap.len - 2 }, TZX_USUAL_PAUSE_MS);
    tzx_add_standard(tzx, (struct bytes){ (const uint8_t *)"\xFF\xFF", 2 }, TZX_USUAL_PAUSE_MS);
    buf_free(&tap);
}

static void start(const char *model, const char *variable, const struct buf *tape)
{
    struct buf tzx = { 0 };
    rig_end(NULL);
    read_rom(variable, &rig.rom);
    add_empty_program(&tzx);
    if (tape != NULL)
        buf_add(&tzx, tape->data, tape->len);
    struct machine_setup setup = {
        .model = model,
        .seed = -1,
        .media = { "test.tzx", buf_bytes(&tzx) },
        .rom = { "test.rom", buf_bytes(&rig.rom) },
    };
    rig.machine = spectrum_family.start(&setup, &DIAG_PRINTED(.stream = stderr));
    rig.zx = (struct spectrum *)rig.machine;
    rig.output.printed = &rig.printed;
    buf_free(&tzx);
    assert_non_null(rig.machine);
}

void rig_start(const struct buf *tape)
{
    start("48k", "SPECTRUM_ROM", tape);
}

void rig_start_timex(const struct buf *tape)
{
    start("ts2068", "TIMEX_ROM", tape);
}

int rig_end(void **state)
{
    (void)state;
    free(rig.machine);
    buf_free(&rig.printed);
    buf_free(&rig.text);
    buf_free(&rig.rom);
    rig = (struct rig){ 0 };
    return 0;
}

void rig_run(unsigned frames)
{
    while (frames-- > 0)
        machine_step(rig.machine, &rig.output);
}

struct machine_status rig_settle(void)
{
    for (unsigned frame = 0; frame < PATIENCE; frame++) {
        rig_run(1);
        if (machine_status(rig.machine).activity != ACTIVITY_RUNNING)
            break;
    }
    return machine_status(rig.machine);
}

static void type_code(unsigned code)
{
    assert_true(spectrum_family.type(rig.machine, code));
    for (unsigned frame = 0; spectrum_family.is_typing(rig.machine); frame++) {
        assert_true(frame < PATIENCE);
        rig_run(1);
    }
}

void rig_type(const char *text)
{
    while (*text != '\0') {
        struct buf codes = { 0 };
        size_t len = strcspn(text, "\n");
        assert_int_equal(spectrum_charset.read(text, len, &codes), len);
        for (size_t i = 0; i < codes.len; i++)
            type_code(codes.data[i]);
        buf_free(&codes);
        text += len;
        if (*text == '\n') {
            type_code(TYPE_ENTER);
            text++;
        }
    }
}

struct machine_status rig_enter(const char *lines)
{
    rig.printed.len = 0;
    rig_type(lines);
    uint64_t before = rig.machine->frames;
    rig_type("\n");
    /* The firmware checks the command's syntax before it runs it. */
    while (rig.zx->watch.statement_frames > rig.machine->frames - before) {
        assert_true(rig.machine->frames < before + PATIENCE);
        rig_run(1);
    }
    return rig_settle();
}

const char *rig_printed(void)
{
    rig.text.len = 0;
    for (size_t i = 0; i < rig.printed.len; i++) {
        if (rig.printed.data[i] == spectrum_charset.newline)
            buf_add_byte(&rig.text, '\n');
        else
            spectrum_charset.write(rig.printed.data + i, 1, &rig.text);
    }
    return buf_str(&rig.text);
}

const char *rig_screen(unsigned rows)
{
    struct buf all = { 0 };
    screen_text(rig.machine, &all);
    rig.text.len = 0;
    for (const char *row = buf_str(&all); rows-- > 0; row += strcspn(row, "\n") + 1) {
        row += strspn(row, " ");
        if (*row != '\n')
            buf_printf(&rig.text, "%s%.*s", rig.text.len > 0 ? " / " : "", (int)strcspn(row, "\n"),
                       row);
    }
    buf_free(&all);
    return buf_str(&rig.text);
}

void rig_poke(uint16_t address, const uint8_t *bytes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        spectrum_poke(&rig.zx->board, address + i, bytes[i]);
}
