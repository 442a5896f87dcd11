#include "player/check/monkey.h"

#include <string.h>

/* The commonest first: they are chosen most, and tried first in place of a bad answer. */
static const char *const numbers[] = {
    "1\n",  "2\n", "3\n",  "5\n",  "4\n",  "8\n",  "10\n",  "6\n",    "7\n", "9\n",
    "12\n", "0\n", "20\n", "11\n", "46\n", "50\n", "100\n", "1000\n", NULL,
};
static const char *const lines[] = {
    "Y\n",   "1\n",  "y\n",  "N\n",    "2\n",    "A\n",        "n\n",
    "YES\n", "3\n",  "\n",   "a\n",    "5\n",    "SAM\n",      "A1\n",
    "b2\n",  "12\n", "NO\n", "1234\n", "e2e4\n", "11111111\n", "ABCDEFGHIJKL\n",
    NULL,
};
static const char *const keystrokes[] = {
    "1", "\n", "Y", "y", "2", "N", "n", "3", " ", "A", "a", "4", "5", "S",  "s", "0", "p",
    "q", "o",  "6", "7", "8", "9", "b", "c", "d", "e", "f", "g", "h", "i",  "j", "k", "l",
    "m", "r",  "t", "u", "v", "w", "x", "z", "B", "C", "D", "E", "F", "G",  "H", "I", "J",
    "K", "L",  "M", "O", "P", "Q", "R", "T", "U", "V", "W", "X", "Z", NULL,
};
const char *const monkey_answer_keys[] = { "1", "2", "5", "0", "Y", "A", NULL };

/* Those that start and steer most games come first, and then come up more often. */
static const char *const keys[] = {
    "ENTER", "START", "SPACE", "1", "Y", "S", "0",      "5",      "8",   "6",  "7",
    "Q",     "A",     "O",     "P", "2", "3", "4",      "9",      "Z",   "X",  "M",
    "N",     "B",     "C",     "D", "E", "F", "G",      "H",      "I",   "J",  "K",
    "L",     "R",     "T",     "U", "V", "W", "SELECT", "OPTION", "ESC", NULL,
};

struct monkey monkey_start(unsigned seed)
{
    return (struct monkey){ .random = seed };
}

static unsigned below(struct monkey *monkey, size_t limit)
{
    monkey->random = monkey->random * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (unsigned)((monkey->random >> 33) % limit);
}

/* Half the choices go through the list in turn, so that all are tried before long. */
static const char *pick(struct monkey *monkey, const char *const *list)
{
    size_t count = 1;
    while (list[count] != NULL)
        count++;
    size_t *turn = &monkey->turns[list == keys         ? 0
                                  : list == keystrokes ? 1
                                  : list == numbers    ? 2
                                                       : 3];
    if (below(monkey, 2) == 0)
        return list[(*turn)++ % count];
    unsigned first = below(monkey, count);
    unsigned second = below(monkey, count);
    return list[MIN(first, second)];
}

const char *const *monkey_answers(const struct machine_status *status)
{
    if (status->activity == ACTIVITY_WANTS_KEY)
        return keystrokes;
    return status->wants_number ? numbers : lines;
}

static const char *choose_key(struct monkey *monkey, const struct family *family)
{
    for (;;) {
        const char *key = pick(monkey, keys);
        bool breaks = family == &zx80_family && strcmp(key, "SPACE") == 0;
        if (family->find_key(key) >= 0 && !breaks)
            return key;
    }
}

static struct action choose_joystick(struct monkey *monkey, const struct machine *machine)
{
    static const uint8_t moves[] = {
        JOY_FIRE,
        JOY_FIRE,
        JOY_UP,
        JOY_DOWN,
        JOY_LEFT,
        JOY_RIGHT,
        JOY_UP | JOY_RIGHT,
        JOY_DOWN | JOY_LEFT,
        JOY_LEFT | JOY_FIRE,
        JOY_RIGHT | JOY_FIRE,
    };
    struct action action = { .kind = ACTION_JOY, .frames = 5 + below(monkey, 30) };
    action.port = machine->joysticks > 1 && below(monkey, 3) == 0;
    action.directions = moves[below(monkey, COUNT_OF(moves))];
    return action;
}

struct action monkey_choose(struct monkey *monkey, const struct machine *machine)
{
    struct machine_status status = machine_status(machine);
    if (status.activity == ACTIVITY_PAGING)
        return (struct action){ .kind = ACTION_TYPE, .text = "\n" };
    /* A loop that waits for a key may be watching the joystick as well. */
    if (status.activity == ACTIVITY_WANTS_LINE ||
        (status.activity == ACTIVITY_WANTS_KEY && below(monkey, 5) > 0))
        return (struct action){ .kind = ACTION_TYPE,
                                .text = pick(monkey, monkey_answers(&status)) };

    unsigned choice = below(monkey, 10);
    if (choice < 3 && machine->joysticks > 0)
        return choose_joystick(monkey, machine);
    if (status.activity == ACTIVITY_WANTS_KEY)
        return (struct action){ .kind = ACTION_RUN, .frames = 1 };
    if (choice >= 8)
        return (struct action){ .kind = ACTION_RUN, .frames = 5 + below(monkey, 20) };
    struct action action = { .kind = ACTION_PRESS, .frames = 5 + below(monkey, 15) };
    action.text = choose_key(monkey, machine->family);
    return action;
}
