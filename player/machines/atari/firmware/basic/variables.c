/* Variables, elements and substrings: finding them, making room for them, and assigning them. */
#include "player/machines/atari/firmware/basic/interpreter.h"

/* No size or subscript may be larger. */
#define SIZE_LIMIT 32767

struct basic_operand xl_variable(const struct interpreter *in, unsigned token)
{
    uint16_t at = (uint16_t)(word_at(in, VVTP) + (token - ITEM_VARIABLE) * ATARI_VALUE_SIZE);
    struct basic_operand variable = { .type = byte_at(in, at), .variable = at };

    if (variable.type & (ATARI_ARRAY | ATARI_STRING)) {
        variable.address = (uint16_t)(word_at(in, STARP) + word_at(in, at + VARIABLE_OFFSET));
        variable.length = word_at(in, at + VARIABLE_LENGTH);
    } else {
        variable.address = (uint16_t)(at + VARIABLE_NUMBER);
        variable.number = xl_load_number(in, variable.address);
    }
    return variable;
}

/* The room is not cleared. As on an Atari, its size is worked out in 16 bits. */
static void dimension(struct interpreter *in, const struct basic_operand *variable, unsigned length,
                      unsigned size, uint16_t room)
{
    uint16_t end = word_at(in, RUNSTK);

    if ((variable->type & DIMENSIONED) || room == 0 || room > SIZE_LIMIT)
        raise_error(in, ERROR_DIMENSION);
    xl_make_room(in, RUNSTK, end, room);
    if (has_failed(in))
        return;
    set_byte(in, variable->variable, variable->type | DIMENSIONED);
    set_word(in, variable->variable + VARIABLE_OFFSET, (unsigned)(end - word_at(in, STARP)));
    set_word(in, variable->variable + VARIABLE_LENGTH, length);
    set_word(in, variable->variable + VARIABLE_SIZE, size);
}

static void find_element(struct interpreter *in, struct basic_operand *array, unsigned row,
                         unsigned column)
{
    unsigned columns = word_at(in, array->variable + VARIABLE_SIZE);

    if (!(array->type & DIMENSIONED) || row >= array->length || column >= columns)
        raise_error(in, ERROR_DIMENSION);
    for (unsigned bits = row; bits != 0; bits &= bits - 1)
        charge(in, COST_ROW_BIT);
    array->type = ATARI_SCALAR;
    array->address += (row * columns + column) * ATARI_NUMBER_SIZE;
    array->number = xl_load_number(in, array->address);
}

/* One that is about to be assigned may reach beyond the length, up to the size. */
static void find_substring(struct interpreter *in, struct basic_operand *string, unsigned first,
                           unsigned last, bool is_target)
{
    unsigned limit = is_target ? word_at(in, string->variable + VARIABLE_SIZE) : string->length;

    if (string->subscripts == 1)
        last = limit;
    if (first > last || last > limit)
        raise_error(in, ERROR_STRING_LENGTH);
    string->address += first - 1;
    string->length = (uint16_t)(last - first + 1);
}

static unsigned pop_subscript(struct interpreter *in, enum atari_item_token bracket)
{
    unsigned subscript = bcd_to_word(&in->meter, xl_pop(in).number);

    if (bracket == ITEM_OPEN_SUBSTRING ? subscript == 0 : subscript > SIZE_LIMIT)
        raise_error(in, bracket == ITEM_OPEN_SUBSTRING ? ERROR_STRING_LENGTH : ERROR_DIMENSION);
    return subscript;
}

void xl_subscript(struct interpreter *in, enum atari_item_token bracket, bool is_target)
{
    unsigned second = in->enclosed > 1 ? pop_subscript(in, bracket) : 0;
    unsigned first = pop_subscript(in, bracket);
    struct basic_operand variable = xl_pop(in);

    variable.subscripts = (uint8_t)in->enclosed;

    /*
     * Revision C goes on counting USR's commas to the end of the expression, and then takes a
     * single subscript for the second of two. So A(1)=USR(X,Y) and USR(X,Y)+A(1) fail on an Atari.
     */
    if (in->has_stray_commas && in->enclosed == 1)
        raise_error(in, bracket == ITEM_OPEN_SUBSTRING ? ERROR_VALUE : ERROR_DIMENSION);
    spend_each(&in->meter, COST_FETCH_ELEMENT, bracket == ITEM_OPEN_ELEMENT && !is_target);
    if (bracket == ITEM_OPEN_ELEMENT)
        find_element(in, &variable, first, second);
    else if (bracket == ITEM_OPEN_SUBSTRING)
        find_substring(in, &variable, first, second, is_target);
    else if (bracket == ITEM_OPEN_DIM_STRING)
        dimension(in, &variable, 0, first, first);
    else
        dimension(in, &variable, first + 1, second + 1,
                  (uint16_t)((first + 1) * (second + 1) * ATARI_NUMBER_SIZE));
    xl_push(in, variable);
}

void xl_assign_number(struct interpreter *in, const struct basic_operand *to, struct bcd value)
{
    if (!has_failed(in))
        xl_store_number(in, to->address, value);
}

/* The CPU does it, since a string may be laid over the screen, a player or a chip. */
static void copy(struct interpreter *in, unsigned to, unsigned from, unsigned count,
                 basic_step *then)
{
    uint8_t skipped = (uint8_t)-count; /* of the first page, so that the last is whole */

    set_word(in, SOURCE, from - skipped);
    set_word(in, TARGET, to - skipped);
    in->atari->cpu.x = (uint8_t)((count + skipped) >> 8);
    in->atari->cpu.y = skipped;
    run_routine(in, count != 0 ? BASIC_COPY : BASIC_RESUME, then);
}

void xl_assign_string(struct interpreter *in, struct basic_operand to, struct basic_operand text,
                      basic_step *then)
{
    uint16_t start = (uint16_t)(word_at(in, STARP) + word_at(in, to.variable + VARIABLE_OFFSET));
    unsigned room = to.subscripts != 0 ? to.length : word_at(in, to.variable + VARIABLE_SIZE);
    unsigned count = MIN(text.length, room), end = (uint16_t)(to.address - start) + count;

    if (!(to.type & DIMENSIONED))
        raise_error(in, ERROR_DIMENSION);
    if (has_failed(in))
        return;
    if (to.subscripts < 2 || end > word_at(in, to.variable + VARIABLE_LENGTH))
        set_word(in, to.variable + VARIABLE_LENGTH, end);
    copy(in, to.address, text.address, count, then);
}
