/* What each operator and function does to the values on the calculator's stack. */
#include "player/machines/zx81/firmware/basic.h"

/* As for zx81_need_room(). */
#define DEPTH_OF_JOIN 35
#define DEPTH_OF_CHR 27
#define DEPTH_OF_COMPARISON 28
#define DEPTH_OF_STR 17 /* beyond that of PRINT */

static struct sinclair_number truth(bool is_true)
{
    return sinclair_from_whole(is_true);
}

static bool is_reversed(unsigned code)
{
    return code == ZX81_LESS || code == ZX81_GREATER_EQUAL;
}

/* `order` is the difference, taken the other way round for < and >=. */
static struct sinclair_number compare(struct zx81 *m, unsigned code, struct sinclair_number order)
{
    bool is_equality = code == ZX81_EQUAL || code == ZX81_UNEQUAL;
    bool is_denied = code == ZX81_EQUAL || code == ZX81_LESS_EQUAL || code == ZX81_GREATER_EQUAL;
    spend(m, COST_COMPARE_REVERSED, is_reversed(code));
    spend(m, COST_COMPARE_EQUALITY, is_equality);
    spend(m, COST_COMPARE_DENIED, is_denied);
    return truth((is_equality ? !sinclair_is_zero(order) : sinclair_is_positive(order)) !=
                 is_denied);
}

static struct sinclair_number on_numbers(struct zx81 *m, unsigned code, struct sinclair_number left,
                                         struct sinclair_number right)
{
    switch (code) {
    case ZX81_PLUS:
        return zx81_add(m, left, right);
    case ZX81_MINUS:
        return zx81_subtract(m, left, right);
    case ZX81_TIMES:
        return zx81_multiply(m, left, right);
    case ZX81_DIVIDE:
        return zx81_divide(m, left, right);
    case ZX81_POWER:
        return zx81_power(m, left, right);
    case ZX81_AND:
    case ZX81_OR:
        spend(m, COST_LOGIC, 1);
        if (sinclair_is_zero(right) != (code == ZX81_AND))
            return left;
        spend(m, COST_LOGIC_REPLACED, 1);
        return truth(code == ZX81_OR);
    default:
        spend(m, COST_COMPARE, 1);
        return compare(m, code,
                       is_reversed(code) ? zx81_subtract(m, right, left)
                                         : zx81_subtract(m, left, right));
    }
}

static struct sinclair_number order_of(struct zx81 *m, struct zx81_string a, struct zx81_string b)
{
    unsigned len = MIN(a.len, b.len);
    unsigned i = 0;
    while (i < len && zx81_peek(m, a.address + i) == zx81_peek(m, b.address + i))
        i++;
    zx81_need_room(m, SINCLAIR_NUMBER_SIZE, DEPTH_OF_COMPARISON);
    spend(m, COST_COMPARE_STRINGS, 1);
    spend(m, COST_CODE_COMPARED, i);
    spend(m, COST_CODE_DIFFERS, i < len);
    int order = i < len ? zx81_peek(m, a.address + i) - zx81_peek(m, b.address + i) : a.len - b.len;
    return order < 0 ? sinclair_negate(truth(true)) : truth(order > 0);
}

static void on_strings(struct zx81 *m, unsigned code)
{
    if (code == ZX81_AND) {
        bool is_kept = !sinclair_is_zero(zx81_pop_number(m));
        struct zx81_string text = zx81_pop_string(m);
        spend(m, COST_STRING_AND, 1);
        zx81_push_string(m, (struct zx81_string){ text.address, is_kept ? text.len : 0, false });
        return;
    }
    struct zx81_string right = zx81_pop_string(m);
    struct zx81_string left = zx81_pop_string(m);
    if (code != ZX81_PLUS) {
        zx81_push_number(
            m, compare(m, code,
                       is_reversed(code) ? order_of(m, right, left) : order_of(m, left, right)));
        return;
    }
    spend(m, COST_JOIN, 1);
    unsigned len = (uint16_t)(left.len + right.len);
    unsigned joined = zx81_reserve(m, len, DEPTH_OF_JOIN);
    zx81_push_string(m, (struct zx81_string){ (uint16_t)joined, (uint16_t)len, false });
    zx81_move(m, joined, left.address, left.len);
    zx81_move(m, joined + left.len, right.address, right.len);
}

static void push_codes(struct zx81 *m, const uint8_t *codes, size_t len, unsigned address)
{
    for (unsigned i = 0; i < len; i++)
        zx81_poke(m, address + i, codes[i]);
    zx81_push_string(m, (struct zx81_string){ (uint16_t)address, (uint16_t)len, false });
}

/* The original prints into the work space, before a NEWLINE of its own. */
static void spell(struct zx81 *m)
{
    uint8_t codes[ZX81_LONGEST_NUMBER + 1];
    cpu_of(m)->sp -= DEPTH_OF_STR;
    size_t len = zx81_spell_number(m, zx81_pop_number(m), codes);
    unsigned address = zx81_reserve(m, (unsigned)len + 1, DEPTH_OF_STR);
    cpu_of(m)->sp += DEPTH_OF_STR;
    set_bit(m, ZX81_FLAGS, ZX81_FLAG_AFTER_KEYWORD, false);
    spend(m, COST_STR_CODE, (unsigned)len);
    zx81_poke(m, address + len, ZX81_NEWLINE);
    push_codes(m, codes, len, address);
}

static void apply_function(struct zx81 *m, unsigned code)
{
    switch (code) {
    case ZX81_CODE:
    case ZX81_LEN: {
        struct zx81_string text = zx81_pop_string(m);
        spend(m, code == ZX81_CODE ? COST_CODE : COST_LEN, 1);
        zx81_push_whole(m,
                        code == ZX81_LEN || text.len == 0 ? text.len : zx81_peek(m, text.address));
        break;
    }
    case ZX81_PEEK: {
        unsigned address = zx81_pop_whole(m, UINT16_MAX);
        spend(m, COST_PEEK, 1);
        if (m->base.board.makes_nmi && address < ZX81_PROGRAM) {
            zx81_catch_up(m);
            zx81_note_read(&m->base.board, address);
        }
        zx81_push_whole(m, zx81_peek(m, address));
        break;
    }
    case ZX81_CHR: {
        uint8_t glyph = (uint8_t)zx81_pop_whole(m, UINT8_MAX);
        spend(m, COST_CHR, 1);
        push_codes(m, &glyph, 1, zx81_reserve(m, 1, DEPTH_OF_CHR));
        break;
    }
    case ZX81_STR:
        spell(m);
        break;
    case ZX81_NOT:
        spend(m, COST_NOT, 1);
        zx81_push_number(m, truth(sinclair_is_zero(zx81_pop_number(m))));
        break;
    default:
        zx81_push_number(m, zx81_function(m, code, zx81_pop_number(m)));
        break;
    }
}

void zx81_operate(struct zx81 *m, unsigned code, bool is_on_strings)
{
    if (zx81_priority(code) == PRIORITY_NONE) {
        apply_function(m, code);
    } else if (is_on_strings) {
        on_strings(m, code);
    } else {
        struct sinclair_number right = zx81_pop_number(m);
        struct sinclair_number left = zx81_pop_number(m);
        zx81_push_number(m, on_numbers(m, code, left, right));
    }
}
