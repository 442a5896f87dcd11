/* The functions. Each takes its arguments from the stack, and leaves its result there. */
#include "player/machines/atari/firmware/basic/interpreter.h"

static void push_word(struct interpreter *in, unsigned word)
{
    xl_push_number(in, bcd_from_word(&in->meter, (uint16_t)word));
}

static uint16_t pop_word(struct interpreter *in)
{
    return bcd_to_word(&in->meter, xl_pop(in).number);
}

/* The OS puts the first pair of digits at LBUFF, so the text starts a little before or after it. */
struct basic_operand xl_spell_number(struct interpreter *in, struct bcd number)
{
    char text[ATARI_NUMBER_TEXT_SIZE];
    size_t length = atari_number_write(number.bytes, text);
    int offset = bcd_exponent(number) == -1 ? -1 : !bcd_is_zero(number) && number.bytes[1] < 0x10;
    uint16_t address = (uint16_t)(LBUFF + offset - bcd_is_negative(number));

    spend_each(&in->meter, COST_SPELL, !bcd_is_zero(number));
    xl_set_bytes(in, LBUFF - 1, string_bytes("00"));
    xl_set_bytes(in, address, string_bytes(text));
    set_word(in, INBUFF, address);
    return xl_text(address, (unsigned)length);
}

size_t xl_parse_number(struct interpreter *in, struct bytes text, struct bcd *number)
{
    size_t length = atari_number_read(text, number->bytes);

    spend_each(&in->meter, COST_PARSE_CHARACTER, (unsigned)length);
    charge(in, COST_PARSE);
    return length;
}

static void take_peeked(struct interpreter *in)
{
    push_word(in, in->atari->cpu.a);
    in->next = xl_evaluate;
}

static void peek(struct interpreter *in, unsigned address)
{
    set_word(in, SOURCE, address);
    in->atari->cpu.y = 0;
    run_routine(in, BASIC_PEEK, take_peeked);
}

static void read_controller(struct interpreter *in, enum basic_address first)
{
    uint16_t index = pop_word(in);

    if (index > UINT8_MAX)
        raise_error(in, ERROR_VALUE);
    peek(in, PADDL0 + (uint8_t)(first - PADDL0 + index));
}

static void take_random(struct interpreter *in)
{
    static const struct bcd range = { { 0x42, 0x06, 0x55, 0x36 } };
    const struct m6502 *cpu = &in->atari->cpu;
    struct bcd word = bcd_from_word(&in->meter, (uint16_t)(cpu->a | cpu->x << 8));

    xl_push_number(in, bcd_divide(&in->meter, word, range));
    in->next = xl_evaluate;
}

static void take_usr_result(struct interpreter *in)
{
    push_word(in, word_at(in, FR0));
    in->next = xl_evaluate;
}

static void push_on_cpu(struct m6502 *cpu, unsigned byte)
{
    cpu->memory[M6502_STACK + cpu->s--] = (uint8_t)byte;
}

static void call_usr(struct interpreter *in)
{
    struct m6502 *cpu = &in->atari->cpu;
    uint8_t stack = cpu->s;

    if (in->has_stray_commas)
        raise_error(in, ERROR_EXPRESSION);
    in->has_stray_commas = in->enclosed > 1;
    m6502_call(cpu, BASIC_USR, BASIC_USR_RETURN);
    for (unsigned i = 1; i < in->enclosed; i++) {
        uint16_t argument = pop_word(in);

        push_on_cpu(cpu, argument);
        push_on_cpu(cpu, argument >> 8);
    }
    push_on_cpu(cpu, in->enclosed - 1);
    set_word(in, FR0, pop_word(in));
    cpu->a = (uint8_t)(in->enclosed - 1);
    if (has_failed(in))
        cpu->s = stack;
    run_routine(in, BASIC_USR, take_usr_result);
}

static void call_string_function(struct interpreter *in, enum atari_item_token function)
{
    struct basic_operand string = xl_pop_string(in);
    struct bcd number = BCD_ZERO;

    if (function == ITEM_VAL) {
        set_word(in, INBUFF, string.address);
        if (xl_parse_number(in, bytes_at(in, string.address, string.length), &number) == 0)
            raise_error(in, ERROR_NOT_A_NUMBER);
        xl_push_number(in, number);
    } else if (function == ITEM_ASC) {
        push_word(in, byte_at(in, string.address));
    } else {
        push_word(in, function == ITEM_LEN ? string.length : string.address);
    }
}

static struct bcd calculate(struct interpreter *in, enum atari_item_token function, struct bcd x)
{
    struct basic_meter *meter = &in->meter;
    bool in_degrees = byte_at(in, RADFLG) != 0;

    switch (function) {
    case ITEM_ATN:
        return bcd_arctangent(meter, x, in_degrees);
    case ITEM_COS:
        return bcd_cosine(meter, x, in_degrees);
    case ITEM_SIN:
        return bcd_sine(meter, x, in_degrees);
    case ITEM_EXP:
        return bcd_exp(meter, x);
    case ITEM_LOG:
        return bcd_log(meter, x);
    case ITEM_CLOG:
        return bcd_log10(meter, x);
    case ITEM_SQR:
        return bcd_square_root(meter, x);
    case ITEM_INT:
        return bcd_floor(meter, x);
    case ITEM_ABS:
        return bcd_absolute(x);
    case ITEM_SGN:
        spend_each(meter, COST_SIGN, !bcd_is_zero(x));
        return bcd_is_zero(x) ? x : bcd_is_negative(x) ? bcd_negate(BCD_ONE) : BCD_ONE;
    default:
        return bcd_from_word(meter, (uint16_t)(word_at(in, HIMEM) - word_at(in, MEMTOP)));
    }
}

void xl_call_function(struct interpreter *in, enum atari_item_token function)
{
    switch (function) {
    case ITEM_STR:
        xl_push(in, xl_spell_number(in, xl_pop(in).number));
        break;
    case ITEM_CHR:
        set_byte(in, CHR_BUFFER, pop_word(in));
        xl_push(in, xl_text(CHR_BUFFER, 1));
        break;
    case ITEM_USR:
        call_usr(in);
        break;
    case ITEM_ASC:
    case ITEM_VAL:
    case ITEM_LEN:
    case ITEM_ADR:
        call_string_function(in, function);
        break;
    case ITEM_PEEK:
        peek(in, pop_word(in));
        break;
    case ITEM_RND:
        xl_pop(in);
        run_routine(in, BASIC_RANDOM, take_random);
        break;
    case ITEM_PADDLE:
        read_controller(in, PADDL0);
        break;
    case ITEM_STICK:
        read_controller(in, STICK0);
        break;
    case ITEM_PTRIG:
        read_controller(in, PTRIG0);
        break;
    case ITEM_STRIG:
        read_controller(in, STRIG0);
        break;
    default:
        xl_push_number(in, calculate(in, function, xl_pop(in).number));
        if (in->meter.error == ERROR_OVERFLOW)
            in->meter.error = ERROR_VALUE;
        break;
    }
}
