#include "player/machines/zx80/original.h"

#include <string.h>

#include "common/zx80/image.h"
#include "player/machines/zx80/core/board.h"
#include "player/machines/zx80/core/watch.h"

enum landmark {
    AT_RESET = 0x0000,
    AT_KEY_SCAN = 0x013F,
    AT_KEY_DECISION = 0x0188, /* Z: it has one */
    AT_SAVE = 0x01B6,
    AT_LOAD = 0x0206,
    AT_NEW_COMMAND = 0x0283,
    AT_EDIT_LINE = 0x02F7,
    AT_RUN = 0x043C,
    AT_LINE = 0x0444, /* also for a command, and an answer to INPUT */
    AT_REPORT = 0x0488,
    AT_GLYPH = 0x0580, /* A goes to DE; carry: there is room */
    AT_THEN = 0x08C1,  /* the condition is true */
};

void zx80_original_install(struct zx80 *m, const uint8_t *rom)
{
    static const uint16_t landmarks[] = {
        AT_RESET,     AT_KEY_SCAN, AT_KEY_DECISION, AT_SAVE,   AT_LOAD,  AT_NEW_COMMAND,
        AT_EDIT_LINE, AT_RUN,      AT_LINE,         AT_REPORT, AT_GLYPH, AT_THEN,
    };
    memcpy(m->rom, rom, sizeof m->rom);
    for (size_t i = 0; i < COUNT_OF(landmarks); i++)
        m->traps[landmarks[i]] = true;
    m->has_original_rom = true;
}

/* NEW resets the machine too. Its keyword is then the last thing that was read. */
static void notice_reset(struct zx80 *m)
{
    uint16_t at = zx80_word(m, ZX80_CH_ADD) - 1;
    while (at >= ZX80_PROGRAM && zx80_peek(m, at) == ZX80_SPACE)
        at--;
    if (m->watch.is_interpreting && zx80_peek(m, at) == ZX80_NEW)
        zx80_watch_edit(m);
    else if (zx80_now(m) > 0)
        zx80_watch_reset(m);
}

static void notice_load(struct zx80 *m)
{
    zx80_watch_edit(m);
    zx80_load_tape(m);
    m->cpu.sp += 2;
    m->cpu.pc = AT_NEW_COMMAND;
}

void zx80_original_notice(struct zx80 *m)
{
    switch (m->cpu.pc % ZX80_ROM_SIZE) {
    case AT_RESET:
        notice_reset(m);
        break;
    case AT_KEY_SCAN:
        zx80_watch_wait(m);
        break;
    case AT_KEY_DECISION:
        if ((m->cpu.f & Z80_Z) != 0)
            zx80_watch_key(m);
        break;
    case AT_SAVE:
        zx80_save_tape(m);
        break;
    case AT_LOAD:
        notice_load(m);
        break;
    case AT_RUN:
        zx80_watch_run(m);
        break;
    case AT_LINE:
        if (zx80_word(m, ZX80_PPC) != ZX80_DIRECT && !zx80_is_in_input(m))
            zx80_watch_statement(m, true);
        break;
    case AT_THEN:
        if (m->watch.is_interpreting && zx80_byte(m, ZX80_ERR_NR) == ZX80_NO_ERROR)
            zx80_watch_statement(m, false);
        break;
    case AT_REPORT:
        zx80_watch_report(m);
        break;
    case AT_GLYPH:
        /* STR$ comes this way too, but writes below the display file. */
        if ((m->cpu.f & Z80_C) != 0 && m->cpu.de > zx80_word(m, ZX80_D_FILE))
            zx80_watch_print(m, m->cpu.a);
        break;
    default:
        zx80_watch_edit(m);
        break;
    }
}

/* clang-format off */
static const uint8_t probe[] = {
    0, 1, ZX80_INPUT, ZX80_A, ZX80_NEWLINE,
    0, 2, ZX80_PRINT, ZX80_A, ZX80_NEWLINE,
    0, 3, ZX80_IF, ZX80_A, ZX80_THEN, ZX80_RETURN, ZX80_NEWLINE,
};
/* clang-format on */

void zx80_original_write_probe(struct buf *file)
{
    uint8_t system[ZX80_SYSTEM_SIZE] = { 0 };
    zx80_image_system(system, sizeof probe, 1);
    buf_add(file, system, sizeof system);
    buf_add(file, probe, sizeof probe);
    buf_add_byte(file, ZX80_VARIABLES_END);
}

static struct machine_status run_a_second(struct zx80 *m, struct buf *printed)
{
    for (int frame = 0; frame < 50; frame++)
        machine_step(&m->base, &(struct frame_output){ .printed = printed });
    return machine_status(&m->base);
}

bool zx80_original_passes_probe(struct zx80 *m)
{
    static const uint8_t answer[] = { ZX80_0 + 5, ZX80_NEWLINE };
    struct buf printed = { 0 };
    struct machine_status asked = run_a_second(m, &printed);
    zx80_typist_add(&m->typist, zx80_keys_for(answer[0]));
    zx80_typist_add(&m->typist, zx80_keys_for(TYPE_ENTER));
    struct machine_status end = run_a_second(m, &printed);
    bool passes = asked.activity == ACTIVITY_WANTS_LINE && asked.line == 1 &&
                  end.activity == ACTIVITY_FAILED && end.code[0] == '0' + REPORT_NO_GO_SUB &&
                  end.line == 3 && end.statement == 2 && printed.len == sizeof answer &&
                  memcmp(printed.data, answer, sizeof answer) == 0;
    buf_free(&printed);
    return passes;
}
