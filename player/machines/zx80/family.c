/* The ZX80 behind the interface of player/machine/machine.h. */
#include "common/zx80/image.h"
#include "player/machine/program.h"
#include "player/machine/z80_trace.h"
#include "player/machines/zx80/core/watch.h"
#include "player/machines/zx80/frame.h"
#include "player/machines/zx80/screen.h"
#include "player/machines/zx80/start.h"

/* A tape's name can pass for VARS and E_LINE. An odd file still gets here by its ending. */
static bool recognises(struct bytes media)
{
    struct diag quiet = { 0 };
    struct zx80_image image;
    return zx80_image_read(&image, NULL, media, &quiet) &&
           image.variables.data[image.variables.len - 1] == ZX80_VARIABLES_END;
}

static void run_frame(struct machine *machine, const struct frame_output *output)
{
    struct zx80 *m = (struct zx80 *)machine;
    uint64_t start = machine->cycles;
    uint64_t keys = zx80_real_keys(machine->inputs.keys[0]);
    if (!m->watch.is_interpreting)
        zx80_typist_notice(&m->typist, m->keys, keys);
    m->keys = keys;
    m->printed = output->printed;
    m->tracer = output->tracer;
    zx80_run_frame(m);
    m->printed = NULL;
    m->tracer = NULL;
    if (output->picture != NULL)
        zx80_read_picture(m, output->picture);
    if (output->sound != NULL) {
        /* It has no loudspeaker, but a recording still needs the time to pass. */
        *output->sound =
            (struct sound){ .count = (unsigned)(machine->cycles * SOUND_RATE / ZX80_CLOCK_HZ -
                                                start * SOUND_RATE / ZX80_CLOCK_HZ) };
    }
}

static void status(const struct machine *machine, struct machine_status *result)
{
    zx80_watch_status((const struct zx80 *)machine, result);
}

static void screen(const struct machine *machine, struct screen *result)
{
    zx80_read_screen((const struct zx80 *)machine, result);
}

static uint8_t peek(const struct machine *machine, uint16_t address)
{
    return zx80_peek((const struct zx80 *)machine, address);
}

static void poke(struct machine *machine, uint16_t address, uint8_t value)
{
    zx80_poke((struct zx80 *)machine, address, value);
}

static bool keys_for(unsigned code, struct inputs *inputs)
{
    inputs->keys[0] |= zx80_keys_for(code);
    return zx80_keys_for(code) != 0;
}

static bool type(struct machine *machine, unsigned code)
{
    return zx80_typist_add(&((struct zx80 *)machine)->typist, zx80_keys_for(code));
}

static bool is_typing(const struct machine *machine)
{
    const struct zx80 *m = (const struct zx80 *)machine;
    /* Until the editor has acted on the key, the screen and the status are the old ones. */
    bool is_editing = !m->watch.is_waiting && !m->watch.is_interpreting;
    return (zx80_typist_is_busy(&m->typist) || is_editing) && !zx80_has_stopped(m);
}

static void variables(const struct machine *machine, struct buf *text)
{
    const struct zx80 *m = (const struct zx80 *)machine;
    unsigned start = zx80_word(m, ZX80_VARS);
    unsigned end = MIN(zx80_word(m, ZX80_E_LINE), ZX80_RAM + m->ram_mask + 1U);
    if (start < ZX80_PROGRAM || start >= end)
        return;
    struct bytes rest = { &m->ram[start - ZX80_RAM], end - start };
    for (struct bytes variable; zx80_take_variable(&rest, &variable); buf_add_byte(text, '\n'))
        zx80_describe_variable(variable, text);
}

static void spell(unsigned code, bool in_string, struct buf *text)
{
    const char *token = zx80_token_text(code);
    if (token != NULL)
        buf_printf(text, zx80_is_keyword(code) ? " %s " : "%s", token);
    else if (zx80_is_letter(code))
        buf_add_byte(text, code - ZX80_A + (in_string ? 'A' : 'a'));
    else if (zx80_is_digit(code))
        buf_add_byte(text, code - ZX80_0 + '0');
    else if (code != ZX80_SPACE || in_string)
        buf_add_byte(text, code == ZX80_QUOTE ? '"' : code == ZX80_DOLLAR ? '$' : ' ');
}

/* Returns the address of the next line. */
static unsigned add_line(const struct zx80 *m, unsigned at, unsigned end, struct program *program)
{
    unsigned line = (unsigned)zx80_peek(m, at) << 8 | zx80_peek(m, at + 1);
    unsigned statement = 1;
    struct buf text = { 0 };
    bool in_string = false;
    bool in_remark = false;
    for (at += ZX80_LINE_NUMBER_SIZE; at < end && zx80_peek(m, at) != ZX80_NEWLINE; at++) {
        unsigned code = zx80_peek(m, at);
        if (in_remark)
            continue;
        in_string ^= code == ZX80_QUOTE;
        in_remark = code == ZX80_REM && !in_string;
        spell(code, in_string, &text);
        if (code == ZX80_THEN && !in_string && statement < UINT8_MAX)
            program_add(program, TRACE_STATEMENT(line, statement++), &text);
    }
    program_add(program, TRACE_STATEMENT(line, statement), &text);
    buf_free(&text);
    return at + 1;
}

static void read_program(const struct machine *machine, struct program *program)
{
    const struct zx80 *m = (const struct zx80 *)machine;
    unsigned end = MIN(zx80_word(m, ZX80_VARS), ZX80_RAM + m->ram_mask + 1U);
    for (unsigned at = ZX80_PROGRAM; at < end && zx80_is_line_number(zx80_peek(m, at) << 8U);)
        at = add_line(m, at, end, program);
}

static void state(const struct machine *machine, struct bytes parts[STATE_PARTS])
{
    const struct zx80 *m = (const struct zx80 *)machine;
    parts[0] = z80_registers(&m->cpu);
    parts[1] = (struct bytes){ m->ram, m->ram_mask + 1U };
}

static bool saved(const struct machine *machine, struct buf *file)
{
    const struct zx80 *m = (const struct zx80 *)machine;
    if (m->has_saved)
        buf_add(file, m->tape, m->tape_len);
    return m->has_saved;
}

const struct family zx80_family = {
    .title = "ZX80",
    .models = (const char *const[]){ "zx80", NULL },
    .charset = &zx80_charset,
    .active_width = 256,
    .pixels_per_cycle = 2,
    .recognises = recognises,
    .endings = (const char *const[]){ ".o", ".80", NULL },
    .start = zx80_start,
    .run_frame = run_frame,
    .status = status,
    .screen = screen,
    .peek = peek,
    .poke = poke,
    .find_key = zx80_find_key,
    .keys_for = keys_for,
    .type = type,
    .is_typing = is_typing,
    .variables = variables,
    .program = read_program,
    .state = state,
    .saved = saved,
    .saved_ending = ".o",
    .keyboard = "SHIFT+ NOT    AND    THEN   TO     left   down   up     right  HOME   RUBOUT\n"
                "       1      2      3      4      5      6      7      8      9      0\n"
                "\n"
                "at K   NEW    LOAD   SAVE   RUN    CONT   REM    IF     INPUT  PRINT\n"
                "SHIFT+ block  block  block  block  block  \"      $      (      )      *\n"
                "       Q      W      E      R      T      Y      U      I      O      P\n"
                "at K   LIST   STOP   DIM    FOR    GO TO  POKE   RAND   LET\n"
                "SHIFT+ block  block  block  block  block  **     -      +      =      EDIT\n"
                "       A      S      D      F      G      H      J      K      L      ENTER\n"
                "at K                 CLEAR  CLS    GO SUB RETURN NEXT                 BREAK\n"
                "SHIFT+        :      ;      ?      /      OR     <      >      ,      pound\n"
                "       SHIFT  Z      X      C      V      B      N      M      .      SPACE\n",
};
