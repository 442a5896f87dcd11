/* The Spectrum behind the interface of machine.h. */
#include "common/charset/spectrum.h"
#include "player/machines/spectrum/keyboard.h"
#include "player/machines/spectrum/program.h"
#include "player/machines/spectrum/report.h"
#include "player/machines/spectrum/screen.h"
#include "player/machines/spectrum/spectrum.h"
#include "player/machines/spectrum/variables.h"

static void run_frame(struct machine *machine, const struct frame_output *output)
{
    struct spectrum *zx = (struct spectrum *)machine;
    struct watch *watch = &zx->watch;
    do {
        if (output->tracer != NULL && watch->untraced && watch->line != DIRECT_LINE)
            output->tracer->step(output->tracer, TRACE_STATEMENT(watch->line, watch->statement),
                                 machine->cycles);
        watch->untraced = false;
    } while (spectrum_advance(zx, output) != EVENT_FRAME);
}

static void status(const struct machine *machine, struct machine_status *out)
{
    report_status((const struct spectrum *)machine, out);
}

static void screen(const struct machine *machine, struct screen *out)
{
    spectrum_read_screen((const struct spectrum *)machine, out);
}

static uint8_t peek(const struct machine *machine, uint16_t address)
{
    return ((const struct spectrum *)machine)->memory[address];
}

static void poke(struct machine *machine, uint16_t address, uint8_t value)
{
    spectrum_poke((struct spectrum *)machine, address, value);
}

static uint8_t code_of(unsigned typed)
{
    return typed == TYPE_ENTER ? SPECTRUM_ENTER : (uint8_t)typed;
}

static bool keys_for(unsigned code, struct inputs *inputs)
{
    uint64_t keys = keyboard_keys_for(code_of(code));
    inputs->keys[0] |= keys;
    return keys != 0;
}

static bool type(struct machine *machine, unsigned code)
{
    if (code < ' ' && keyboard_keys_for(code) == 0)
        return false;
    typist_start((struct spectrum *)machine, code_of(code));
    return true;
}

static bool is_typing(const struct machine *machine)
{
    return typist_is_busy((const struct spectrum *)machine);
}

static void variables(const struct machine *machine, struct buf *text)
{
    spectrum_list_variables((const struct spectrum *)machine, text);
}

static bool saved(const struct machine *machine, struct buf *file)
{
    struct bytes tap = cassette_saved((const struct spectrum *)machine);
    buf_add(file, tap.data, tap.len);
    return tap.len > 0;
}

const struct family spectrum_family = {
    .title = "Spectrum",
    .models = (const char *const[]){ "48k", "ts2068", NULL },
    .charset = &spectrum_charset,
    .active_width = 256,
    .pixels_per_cycle = 2,
    .flash_frames = 2 * FLASH_PHASE,
    .has_letter_cursor = true,
    .recognises = tape_recognises,
    .endings = (const char *const[]){ ".tap", ".tzx", NULL },
    .start = spectrum_start,
    .run_frame = run_frame,
    .status = status,
    .screen = screen,
    .peek = peek,
    .poke = poke,
    .find_key = keyboard_find,
    .keys_for = keys_for,
    .type = type,
    .is_typing = is_typing,
    .variables = variables,
    .program = spectrum_read_program,
    .state = spectrum_state,
    .saved = saved,
    .saved_ending = ".tap",
    .keyboard = "SHIFT+  EDIT   CAPS                 left   down   up     right  GRAPH  DELETE\n"
                "        1      2      3      4      5      6      7      8      9      0\n"
                "SYMBOL+ !      @      #      $      %      &      '      (      )      _\n"
                "\n"
                "        Q      W      E      R      T      Y      U      I      O      P\n"
                "SYMBOL+ <=     <>     >=     <      >      AND    OR     AT     ;      \"\n"
                "\n"
                "        A      S      D      F      G      H      J      K      L      ENTER\n"
                "SYMBOL+ STOP   NOT    STEP   TO     THEN   ^      -      +      =\n"
                "\n"
                "        SHIFT  Z      X      C      V      B      N      M      SYMBOL SPACE\n"
                "SYMBOL+        :      pound  ?      /      *      ,      .    SHIFT+ is BREAK\n",
};
