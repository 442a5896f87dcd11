/* The statements that draw, make sound and POKE. */
#include "player/machines/atari/firmware/basic/interpreter.h"

#define OPEN_WINDOW 0x10
#define SKCTL_USUAL 3

/* 16 added to the mode means no text window, and 32 keeps the picture. */
static void open_screen(struct interpreter *in)
{
    unsigned mode = in->arguments[0].word;

    xl_open_channel(in, CIO_OPEN, xl_text(BASIC_SCREEN_NAME, 2),
                    (mode & 0xF0) ^ (OPEN_WINDOW | OPEN_READ | OPEN_WRITE), mode,
                    xl_next_statement);
}

void xl_graphics(struct interpreter *in)
{
    xl_select_channel(in, SCREEN_CHANNEL);
    xl_try_cio(in, CIO_CLOSE, open_screen);
}

void xl_color(struct interpreter *in)
{
    set_byte(in, COLOR, in->arguments[0].word);
}

void xl_position(struct interpreter *in)
{
    set_byte(in, ROWCRS, in->arguments[1].word);
    xl_select_channel(in, SCREEN_CHANNEL);
}

void xl_plot(struct interpreter *in)
{
    xl_position(in);
    xl_put_byte(in, byte_at(in, COLOR), xl_next_statement);
}

void xl_drawto(struct interpreter *in)
{
    xl_position(in);
    set_byte(in, ATACHR, byte_at(in, COLOR));
    set_word(in, ICAX1 + in->iocb, OPEN_READ | OPEN_WRITE);
    xl_call_cio(in, CIO_DRAW, xl_next_statement);
}

/* As on revision C, the byte goes wherever INBUFF points, which after VAL is into the string. */
void xl_locate(struct interpreter *in)
{
    xl_position(in);
    xl_get_byte(in);
}

static void poke(struct interpreter *in, unsigned address, unsigned value)
{
    set_word(in, TARGET, address);
    in->atari->cpu.a = (uint8_t)value;
    in->atari->cpu.y = 0;
    run_routine(in, BASIC_POKE, xl_next_statement);
}

void xl_poke(struct interpreter *in)
{
    poke(in, in->arguments[0].word, in->arguments[1].word);
}

void xl_setcolor(struct interpreter *in)
{
    const struct basic_operand *given = in->arguments;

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

void xl_sound(struct interpreter *in)
{
    run_routine(in, BASIC_RESUME, play_note);
}
