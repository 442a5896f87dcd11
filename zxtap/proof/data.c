/*
 * Finds a READ that runs past the DATA. Reads are counted along stretches that must run straight
 * through, with FOR loops of constant length multiplied out:
 *
 *     10 FOR i=1 TO 3: READ a,b: NEXT i      takes 6 items,
 *     20 DATA 1,2,3,4,5                      and there are 5
 *
 * Wherever the flow is unsure the count starts again, so it is never more than the truth.
 */
#include "zxtap/proof/proofread.h"

#define DEEPEST_LOOP 16
#define MOST_READS 1000000L

struct counted_loop {
    int32_t variable;
    long trips;
    long reads; /* in one trip, so far */
};

struct read_count {
    struct basic_proof *basic;
    long *items_from; /* for each line, the DATA items from there on */
    long available;
    const struct basic_word *last_read;
    struct counted_loop loops[DEEPEST_LOOP + 1]; /* the first stands for no loop */
    size_t depth;
    bool has_warned;
};

static long count_items(const struct basic_word *key)
{
    long count = 0;
    for (const struct basic_word *word = key; word->kind != WORD_END;
         word = basic_operand_end(word + 1))
        count++;
    return count;
}

static long *count_data(const struct basic_proof *basic)
{
    long *items_from = memory_alloc((basic->lines.count + 1) * sizeof *items_from);
    for (size_t i = 0; i < basic->statements.count; i++) {
        const struct basic_word *key = basic_first(basic, &basic->statements.items[i]);
        if (key->kind == KEY_DATA)
            items_from[basic->statements.items[i].line] += count_items(key);
    }
    for (size_t i = basic->lines.count; i-- > 0;)
        items_from[i] += items_from[i + 1];
    return items_from;
}

static void start_again(struct read_count *r, long available)
{
    r->available = available;
    r->depth = 0;
    r->loops[0].reads = 0;
}

static long items_after_restore(const struct read_count *r, const struct basic_word *key)
{
    long line;
    size_t low = 0;
    size_t high = basic_constant(key + 1, &line) != NULL ? r->basic->lines.count : 0;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if ((long)r->basic->lines.items[middle].number < line)
            low = middle + 1;
        else
            high = middle;
    }
    return r->items_from[low];
}

/* How often the body runs; -1 if that is not known. */
static long trips_of(const struct basic_word *key)
{
    long first;
    long last;
    long step = 1;
    if (key[1].kind != WORD_NAME || key[2].kind != '=' || basic_constant(key + 3, &first) == NULL)
        return -1;
    const struct basic_word *to = basic_operand_end(key + 3);
    if (to->kind != KEY_TO || basic_constant(to + 1, &last) == NULL)
        return -1;
    const struct basic_word *end = basic_operand_end(to + 1);
    if (end->kind == KEY_STEP && (basic_constant(end + 1, &step) == NULL || step == 0))
        return -1;
    for (const struct basic_word *word = key; word->kind != WORD_END; word++) {
        if (word->kind == WORD_NUMBER && word->is_fraction)
            return -1;
    }
    return (last - first) * step < 0 ? 0 : (last - first) / step + 1;
}

/* The usual FOR i=USR "a" TO USR "a"+7 has a constant length too. */
static long trips_over_graphics(const struct basic_proof *basic, const struct basic_word *key)
{
    static const uint8_t shape[] = { KEY_FOR,     WORD_NAME, '=',     KEY_USR,
                                     WORD_STRING, KEY_TO,    KEY_USR, WORD_STRING };
    for (size_t i = 0; i < sizeof shape; i++) {
        if (key[i].kind != shape[i] || (shape[i] == WORD_STRING && key[i].value != 1))
            return -1;
    }
    const struct basic_word *rest = key + sizeof shape;
    int first = basic_string(basic, key + 4).data[0];
    int last = basic_string(basic, rest - 1).data[0];
    bool has_more = rest[0].kind == '+' && rest[1].kind == WORD_NUMBER;
    if (!is_letter(first) || !is_letter(last) || rest[has_more ? 2 : 0].kind != WORD_END)
        return -1;
    return (to_upper(last) - to_upper(first)) * GRAPHIC_SIZE + (has_more ? rest[1].value : 0) + 1;
}

static void open_loop(struct read_count *r, const struct basic_word *key)
{
    long trips = MAX(trips_of(key), trips_over_graphics(r->basic, key));
    if (r->depth == DEEPEST_LOOP)
        start_again(r, r->items_from[0]);
    else
        r->loops[++r->depth] =
            (struct counted_loop){ key[1].value, trips < 0 ? 1 : MIN(trips, MOST_READS), 0 };
}

static void close_loop(struct read_count *r, const struct basic_word *key)
{
    const struct counted_loop *loop = &r->loops[r->depth];
    if (r->depth == 0 || loop->variable != key[1].value) {
        start_again(r, r->items_from[0]);
        return;
    }
    long long reads = r->loops[--r->depth].reads + (long long)loop->reads * loop->trips;
    r->loops[r->depth].reads = (long)MIN(reads, MOST_READS);
}

/* A loop whose counter is assigned has no constant length. */
static void note_assignment(struct read_count *r, const struct basic_word *target)
{
    for (size_t i = 1; i <= r->depth && target->kind == WORD_NAME; i++) {
        if (r->loops[i].variable == target->value)
            r->loops[i].trips = 1;
    }
}

static void step(struct read_count *r, const struct basic_statement *statement)
{
    const struct basic_word *key = basic_first(r->basic, statement);
    bool is_sure = !statement->is_conditional;
    switch (key->kind) {
    case KEY_READ:
        r->loops[r->depth].reads += is_sure ? count_items(key) : 0;
        r->last_read = is_sure ? key : r->last_read;
        break;
    case KEY_LET:
        note_assignment(r, key + 1);
        break;
    case KEY_RESTORE:
        start_again(r, is_sure ? items_after_restore(r, key) : r->items_from[0]);
        break;
    case KEY_FOR:
    case KEY_NEXT:
        if (!is_sure)
            start_again(r, r->items_from[0]);
        else
            (key->kind == KEY_FOR ? open_loop : close_loop)(r, key);
        break;
    case KEY_GO_SUB:
        if (r->basic->has[KEY_RESTORE])
            start_again(r, r->items_from[0]);
        break;
    case KEY_GO_TO:
    case KEY_RETURN:
    case KEY_RUN:
    case KEY_STOP:
    case KEY_CLEAR:
        start_again(r, r->items_from[0]);
        break;
    default:
        break;
    }
}

static void report(struct read_count *r)
{
    long reads = r->loops[0].reads;
    struct edit place = basic_place(r->basic, r->last_read + 1);
    if (r->items_from[0] == 0)
        proof_warn(r->basic->proof, W_OUT_OF_DATA, place, "there is no DATA to READ");
    else
        proof_warn(r->basic->proof, W_OUT_OF_DATA, place,
                   "by here READ takes %ld item%s, but the DATA has only %ld for it", reads,
                   reads == 1 ? "" : "s", r->available);
    r->has_warned = r->items_from[0] == 0;
    start_again(r, MOST_READS);
}

static bool is_in_order(const struct basic_proof *basic)
{
    for (size_t i = 1; i < basic->lines.count; i++) {
        if (basic->lines.items[i].number < basic->lines.items[i - 1].number)
            return false;
    }
    return true;
}

void zxtap_check_data(struct basic_proof *basic)
{
    if (!basic->has[KEY_READ] || basic->may_be_incomplete || !is_in_order(basic) ||
        basic_opaque_mentions(basic, "DATA") || basic_opaque_mentions(basic, "RESTORE"))
        return;
    struct read_count reader = { basic, count_data(basic), .depth = 0 };
    start_again(&reader, reader.items_from[0]);
    for (size_t i = 0; i < basic->statements.count && !reader.has_warned; i++) {
        struct basic_statement statement = basic->statements.items[i];
        /* With no DATA at all, even a READ that may not run is a fault. */
        statement.is_conditional &= reader.items_from[0] > 0;
        step(&reader, &statement);
        if (reader.loops[0].reads > reader.available ||
            (reader.items_from[0] == 0 && reader.last_read != NULL))
            report(&reader);
    }
    free(reader.items_from);
}
