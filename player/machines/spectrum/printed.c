#include "player/machines/spectrum/printed.h"

#include "player/machines/spectrum/spectrum.h"

/* Reports, prompts, the echo of typing and the names of files on tape are the firmware's. */
static bool is_programs_own(const struct spectrum *zx)
{
    const struct watch *watch = &zx->watch;
    bool uses_tape = watch_reads_tape(watch) || watch->keyword == TOKEN_SAVE;
    return !activity_is_over(watch->activity) && !watch->reporting && !watch->prompting &&
           !uses_tape && watch->keyword != TOKEN_NEW && !(zx->memory[SYS_FLAGX] & FLAGX_INPUT) &&
           !(zx->memory[SYS_FLAGS] & FLAGS_PRINTER);
}

/* A keyword comes back through here, a letter at a time. */
static bool is_keyword(const struct spectrum *zx, uint8_t code)
{
    if (code >= SPECTRUM_FIRST_KEYWORD)
        return true;
    if (zx->firmware != FIRMWARE_TIMEX || code < TOKEN_ON_ERR || code > TOKEN_RESET)
        return false;
    return code == TOKEN_STICK || code == TOKEN_FREE ||
           !(zx->memory[SYS_FLAGS] & FLAGS_TIMEX_LITERAL);
}

void printed_character(struct spectrum *zx)
{
    uint8_t code = zx->cpu.a;
    uint16_t font = spectrum_word(zx, SYS_CHARS);
    zx->watch.mute_frames = 0;
    if (font != ROM_FONT)
        zx->watch.font = font;

    /* The other control codes move or colour; a comma or TAB comes back as spaces. */
    if (spectrum_is_meaningless(code))
        code = '?';
    struct buf *printed = zx->output->printed;
    if (printed != NULL && (code >= ' ' || code == SPECTRUM_ENTER) && !is_keyword(zx, code) &&
        is_programs_own(zx))
        buf_add_byte(printed, code);
}
