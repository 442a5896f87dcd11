#include "player/check/monkey.h"

#include <string.h>

#define LEAN_FRAMES 100
#define LOADING_FRAMES 50
#define BUTTON_FRAMES 8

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
static const char *const answer_keys[] = { "1", "2", "5", "0", "Y", "A", NULL };
static const char *const buttons[] = { "START", "SELECT", "START", "OPTION" };

/* Those that start and steer most games come first, and then come up more often. */
static const char *const keys[] = {
    "ENTER", "START", "SPACE", "1", "Y", "S", "0",      "5",      "8",   "6",    "7",
    "Q",     "A",     "O",     "P", "2", "3", "4",      "9",      "Z",   "X",    "M",
    "N",     "B",     "C",     "D", "E", "F", "G",      "H",      "I",   "J",    "K",
    "L",     "R",     "T",     "U", "V", "W", "SELECT", "OPTION", "ESC", "HELP", NULL,
};

void monkey_start(struct monkey *monkey, struct session *session, unsigned seed)
{
    *monkey = (struct monkey){ .random = seed };
    hints_read_listings(&monkey->hints, session);
}

void monkey_free(struct monkey *monkey)
{
    hints_free(&monkey->hints);
}

static unsigned below(struct monkey *monkey, size_t limit)
{
    monkey->random = monkey->random * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (unsigned)((monkey->random >> 33) % limit);
}

/* Half the choices go through the list in turn, so that all are tried before long. */
static const char *pick(struct monkey *monkey, const char *const *list, size_t *turn)
{
    size_t count = 1;
    while (list[count] != NULL)
        count++;
    if (below(monkey, 2) == 0)
        return list[(*turn)++ % count];
    unsigned first = below(monkey, count);
    unsigned second = below(monkey, count);
    return list[MIN(first, second)];
}

static const char *const *usual_answers(const struct machine_status *status)
{
    if (status->activity == ACTIVITY_WANTS_KEY)
        return keystrokes;
    return status->wants_number ? numbers : lines;
}

/* A word where a number is wanted would be taken for a variable's name. */
static void list_offered(struct monkey *monkey, const struct machine_status *status,
                         const struct offer *offer, struct strings *answers)
{
    for (size_t i = 0; offer != NULL && i < offer->count; i++) {
        if (status->wants_number && !is_digit(offer->words[i][0]))
            return;
    }
    hints_list_offered(&monkey->hints, offer, status->activity == ACTIVITY_WANTS_LINE, answers);
}

void monkey_list_answers(struct monkey *monkey, const struct machine *machine,
                         const struct action *answer, struct strings *answers)
{
    struct machine_status status = machine_status(machine);
    const char *const *usual = answer->kind == ACTION_TYPE ? usual_answers(&status) : answer_keys;
    list_offered(monkey, &status, answer->offer, answers);
    struct strings hinted = { 0 };
    if (status.activity == ACTIVITY_WANTS_LINE)
        hints_list(&monkey->hints, machine, &hinted);
    for (size_t i = 0; usual[i] != NULL; i++) {
        VEC_PUSH(answers, usual[i]);
        if (i % 2 == 0 && i / 2 < hinted.count)
            VEC_PUSH(answers, hinted.items[i / 2]);
    }
    VEC_FREE(&hinted);
}

static const char *choose_answer(struct monkey *monkey, const struct machine *machine,
                                 const struct offer *offer)
{
    struct machine_status status = machine_status(machine);
    struct strings hinted = { 0 };
    size_t *hint_turn = &monkey->turns.hints;
    if (offer != NULL && below(monkey, 3) > 0)
        list_offered(monkey, &status, offer, &hinted);
    if (hinted.count > 0) {
        /* Without a skip, prompts that take turns would each get the same few answers. */
        hint_turn = &monkey->turns.offers;
        *hint_turn += below(monkey, 4) == 0;
    } else if (status.activity == ACTIVITY_WANTS_LINE && below(monkey, 3) == 0) {
        hints_list(&monkey->hints, machine, &hinted);
    }
    const char *const *usual = usual_answers(&status);
    size_t *turn = usual == keystrokes ? &monkey->turns.keystrokes
                   : usual == numbers  ? &monkey->turns.numbers
                                       : &monkey->turns.lines;
    const char *answer =
        hinted.count > 0 ? hinted.items[(*hint_turn)++ % hinted.count] : pick(monkey, usual, turn);
    VEC_FREE(&hinted);
    return answer;
}

static const char *choose_key(struct monkey *monkey, const struct family *family)
{
    for (;;) {
        const char *key = pick(monkey, keys, &monkey->turns.keys);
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

/* The same input, held for long. Of keys, only letters and digits steer; others give no frames. */
static struct action lean_on(const struct action *action)
{
    struct action lean = {
        .kind = ACTION_JOY, .port = action->port, .directions = action->directions, .leans = true
    };
    for (size_t i = 0; action->text != NULL && keys[i] != NULL; i++) {
        if (keys[i][1] == '\0' && is_word(action->text, strlen(action->text), keys[i]))
            lean = (struct action){ .kind = ACTION_PRESS, .text = keys[i], .leans = true };
    }
    lean.frames = lean.text != NULL || lean.directions != 0 ? LEAN_FRAMES : 0;
    return lean;
}

bool monkey_is_curious(const struct monkey *monkey, const struct action *action)
{
    struct action lean = lean_on(action);
    for (size_t i = 0; i < monkey->lean_count; i++) {
        const struct action *known = &monkey->leans[i];
        if (known->text == lean.text && known->port == lean.port &&
            known->directions == lean.directions)
            return false;
    }
    return lean.frames > 0 && monkey->lean_count < MOST_LEANS;
}

void monkey_note_effect(struct monkey *monkey, const struct action *action)
{
    monkey->leans[monkey->lean_count++] = lean_on(action);
}

struct action monkey_choose(struct monkey *monkey, const struct session *session)
{
    const struct machine *machine = session->machine;
    struct machine_status status = machine_status(machine);
    if (machine->loading)
        return (struct action){ .kind = ACTION_RUN, .frames = LOADING_FRAMES };
    if (status.activity == ACTIVITY_PAGING)
        return (struct action){ .kind = ACTION_TYPE, .text = "\n" };
    if (status.activity != ACTIVITY_WANTS_LINE && monkey->leans_done < monkey->lean_count)
        return monkey->leans[monkey->leans_done++];
    /* A loop that waits for a key may be watching the joystick as well. */
    if (status.activity == ACTIVITY_WANTS_LINE ||
        (status.activity == ACTIVITY_WANTS_KEY && below(monkey, 5) > 0)) {
        struct action answer = { .kind = ACTION_TYPE, .prompt = current_place(session) };
        answer.offer = hints_read_prompt(&monkey->hints, machine, answer.prompt);
        answer.text = choose_answer(monkey, machine, answer.offer);
        return answer;
    }

    unsigned choice = below(monkey, 10);
    if (choice < 3 && machine->joysticks > 0)
        return choose_joystick(monkey, machine);
    /* It may also be watching keys that type nothing. */
    const char *button =
        status.activity == ACTIVITY_WANTS_KEY ? buttons[choice % COUNT_OF(buttons)] : NULL;
    if (button != NULL && machine->family->find_key(button) >= 0)
        return (struct action){
            .kind = ACTION_PRESS, .frames = BUTTON_FRAMES, .text = button, .leans = true
        };
    if (status.activity == ACTIVITY_WANTS_KEY)
        return (struct action){ .kind = ACTION_RUN, .frames = 1 };
    if (choice >= 8)
        return (struct action){ .kind = ACTION_RUN, .frames = 5 + below(monkey, 20) };
    struct action action = { .kind = ACTION_PRESS, .frames = 5 + below(monkey, 15) };
    action.text = choose_key(monkey, machine->family);
    return action;
}
