/* The statements that draw, make sound and POKE. */
#include "player/machines/atari/firmware/basic/interpreter.h"

#define PLAYFIELD_COLOURS 5
#define VOICES 4
#define OPEN_WINDOW 0x10
#define SKCTL_USUAL 3

/* 16 added to the mode means no text window, and 32 keeps the picture. */
static void open_screen(struct interpreter *in)
{
    unsigned mode = in->arguments[0].word;

    basic_open_channel(in, CIO_OPEN, basic_text(BASIC_SCREEN_NAME, 2),
                       (mode & 0xF0) ^ (OPEN_WINDOW | OPEN_READ | OPEN_WRITE), mode,
                       basic_next_statement);
}

void basic_graphics(struct interpreter *in)
{
    basic_select_channel(in, SCREEN_CHANNEL);
    basic_try_cio(in, CIO_CLOSE, open_screen);
}

void basic_color(struct interpreter *in)
{
    set_byte(in, COLOR, in->arguments[0].word);
}

void basic_position(struct interpreter *in)
{
    set_word(in, COLCRS, in->arguments[0].word);
    set_byte(in, ROWCRS, in->arguments[1].word);
    basic_select_channel(in, SCREEN_CHANNEL);
}

void basic_plot(struct interpreter *in)
{
    basic_position(in);
    basic_put_byte(in, byte_at(in, COLOR), basic_next_statement);
}

void basic_drawto(struct interpreter *in)
{
    basic_position(in);
    set_byte(in, ATACHR, byte_at(in, COLOR));
    set_word(in, ICAX1 + in->iocb, OPEN_READ | OPEN_WRITE);
    basic_call_cio(in, CIO_DRAW, basic_next_statement);
}

void basic_locate(struct interpreter *in)
{
    basic_position(in);
    basic_get(in);
}

static void poke(struct interpreter *in, unsigned address, unsigned value)
{
    set_word(in, TARGET, address);
    in->atari->cpu.a = (uint8_t)value;
    in->atari->cpu.y = 0;
    run_routine(in, BASIC_POKE, basic_next_statement);
}

void basic_poke(struct interpreter *in)
{
    poke(in, in->arguments[0].word, in->arguments[1].word);
}

void basic_setcolor(struct interpreter *in)
{
    const struct basic_operand *given = in->arguments;

    if (given[0].word >= PLAYFIELD_COLOURS)
        raise_error(in, ERROR_VALUE);
    poke(in, COLOR0 + given[0].word, given[1].word * 16U + given[2].word);
}

static void play_note(struct interpreter *in)
{
    const struct basic_operand *given = in->arguments;
    uint16_t voice = (uint16_t)(POKEY_BASE + 2 * given[0].word);

    atari_poke(in->atari, POKEY_BASE + POKEY_AUDCTL, 0);
    atari_poke(in->atari, POKEY_BASE + POKEY_SKCTL, SKCTL_USUAL);
    atari_poke(in->atari, voice, (uint8_t)given[1].word);
    poke(in, voice + 1U, given[2].word * 16U + given[3].word);
}

void basic_sound(struct interpreter *in)
{
    if (in->arguments[0].word >= VOICES)
        raise_error(in, ERROR_VALUE);
    run_routine(in, BASIC_RESUME, play_note);
}
