/*
 * Chooses what to do next. The choices are seeded, so the same program and seed get the same play.
 *
 * At a prompt it mostly gives what the prompt offers, such as 1, 2 or 3 for "LEVEL (1-3)?";
 * otherwise a word from the screen or the listing, or a common answer. While the program runs it
 * holds keys and joysticks for a moment. One that changes the picture is later held for long, to
 * reach an edge.
 */
#include "player/check/tester.h"

#include <string.h>

#define LONG_HOLD_FRAMES 100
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

static unsigned below(struct random_player *player, size_t limit)
{
    player->random = player->random * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (unsigned)((player->random >> 33) % limit);
}

/* Half the choices go through the list in turn, so that all are tried before long. */
static const char *pick(struct random_player *player, const char *const *list, size_t *turn)
{
    size_t count = 1;
    while (list[count] != NULL)
        count++;
    if (below(player, 2) == 0)
        return list[(*turn)++ % count];
    unsigned first = below(player, count);
    unsigned second = below(player, count);
    return list[MIN(first, second)];
}

static const char *const *usual_answers(const struct machine_status *status)
{
    if (status->activity == ACTIVITY_WANTS_KEY)
        return keystrokes;
    return status->wants_number ? numbers : lines;
}

/* A word where a number is wanted would be taken for a variable's name. */
static void list_offered(struct random_player *player, const struct machine_status *status,
                         const struct prompt_choices *choices, struct strings *answers)
{
    for (size_t i = 0; choices != NULL && i < choices->count; i++) {
        if (status->wants_number && !is_digit(choices->words[i][0]))
            return;
    }
    hints_list_offered(&player->hints, choices, status->activity == ACTIVITY_WANTS_LINE, answers);
}

void random_player_list_answers(struct random_player *player, const struct machine *machine,
                                const struct player_action *answer, struct strings *answers)
{
    struct machine_status status = machine_status(machine);
    const char *const *usual = answer->kind == ACTION_TYPE ? usual_answers(&status) : answer_keys;
    list_offered(player, &status, answer->choices, answers);
    struct strings hinted = { 0 };
    if (status.activity == ACTIVITY_WANTS_LINE)
        hints_list(&player->hints, machine, &hinted);
    for (size_t i = 0; usual[i] != NULL; i++) {
        VEC_PUSH(answers, usual[i]);
        if (i % 2 == 0 && i / 2 < hinted.count)
            VEC_PUSH(answers, hinted.items[i / 2]);
    }
    VEC_FREE(&hinted);
}

static const char *choose_answer(struct random_player *player, const struct machine *machine,
                                 const struct prompt_choices *choices)
{
    struct machine_status status = machine_status(machine);
    struct strings hinted = { 0 };
    size_t *hint_turn = &player->turns.hints;
    if (choices != NULL && below(player, 3) > 0)
        list_offered(player, &status, choices, &hinted);
    if (hinted.count > 0) {
        /* Without a skip, prompts that take turns would each get the same few answers. */
        hint_turn = &player->turns.offers;
        *hint_turn += below(player, 4) == 0;
    } else if (status.activity == ACTIVITY_WANTS_LINE && below(player, 3) == 0) {
        hints_list(&player->hints, machine, &hinted);
    }
    const char *const *usual = usual_answers(&status);
    size_t *turn = usual == keystrokes ? &player->turns.keystrokes
                   : usual == numbers  ? &player->turns.numbers
                                       : &player->turns.lines;
    const char *answer =
        hinted.count > 0 ? hinted.items[(*hint_turn)++ % hinted.count] : pick(player, usual, turn);
    VEC_FREE(&hinted);
    return answer;
}

static const char *choose_key(struct random_player *player, const struct family *family)
{
    for (;;) {
        const char *key = pick(player, keys, &player->turns.keys);
        const char *breaks = family->keyboard.break_key;
        if (family->find_key(key) >= 0 && (breaks == NULL || strcmp(key, breaks) != 0))
            return key;
    }
}

static struct player_action choose_joystick(struct random_player *player,
                                            const struct machine *machine)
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
    struct player_action action = { .kind = ACTION_JOY, .frames = 5 + below(player, 30) };
    action.port = machine->joysticks > 1 && below(player, 3) == 0;
    action.directions = moves[below(player, COUNT_OF(moves))];
    return action;
}

/* The same input, held for long. Of keys, only letters and digits steer; others give no frames. */
static struct player_action long_hold_of(const struct player_action *action)
{
    struct player_action hold = { .kind = ACTION_JOY,
                                  .port = action->port,
                                  .directions = action->directions,
                                  .stays_down = true };
    for (size_t i = 0; action->text != NULL && keys[i] != NULL; i++) {
        if (keys[i][1] == '\0' && is_word(action->text, strlen(action->text), keys[i]))
            hold =
                (struct player_action){ .kind = ACTION_PRESS, .text = keys[i], .stays_down = true };
    }
    hold.frames = hold.text != NULL || hold.directions != 0 ? LONG_HOLD_FRAMES : 0;
    return hold;
}

bool random_player_wants_effect(const struct random_player *player,
                                const struct player_action *action)
{
    struct player_action hold = long_hold_of(action);
    for (size_t i = 0; i < player->long_hold_count; i++) {
        const struct player_action *known = &player->long_holds[i];
        if (known->text == hold.text && known->port == hold.port &&
            known->directions == hold.directions)
            return false;
    }
    return hold.frames > 0 && player->long_hold_count < MOST_LONG_HOLDS;
}

void random_player_note_effect(struct random_player *player, const struct player_action *action)
{
    player->long_holds[player->long_hold_count++] = long_hold_of(action);
}

struct player_action random_player_choose(struct random_player *player,
                                          const struct session *session)
{
    const struct machine *machine = session->machine;
    struct machine_status status = machine_status(machine);
    if (machine->loading)
        return (struct player_action){ .kind = ACTION_RUN, .frames = LOADING_FRAMES };
    if (status.activity == ACTIVITY_PAGING)
        return (struct player_action){ .kind = ACTION_TYPE, .text = "\n" };
    if (status.activity != ACTIVITY_WANTS_LINE && player->long_holds_done < player->long_hold_count)
        return player->long_holds[player->long_holds_done++];
    /* A loop that waits for a key may be watching the joystick as well. */
    if (status.activity == ACTIVITY_WANTS_LINE ||
        (status.activity == ACTIVITY_WANTS_KEY && below(player, 5) > 0)) {
        struct player_action answer = { .kind = ACTION_TYPE, .prompt = current_place(session) };
        answer.choices = hints_read_prompt(&player->hints, machine, answer.prompt);
        answer.text = choose_answer(player, machine, answer.choices);
        return answer;
    }

    unsigned choice = below(player, 10);
    if (choice < 3 && machine->joysticks > 0)
        return choose_joystick(player, machine);
    /* It may also be watching keys that type nothing. */
    const char *button =
        status.activity == ACTIVITY_WANTS_KEY ? buttons[choice % COUNT_OF(buttons)] : NULL;
    if (button != NULL && machine->family->find_key(button) >= 0)
        return (struct player_action){
            .kind = ACTION_PRESS, .frames = BUTTON_FRAMES, .text = button, .stays_down = true
        };
    if (status.activity == ACTIVITY_WANTS_KEY)
        return (struct player_action){ .kind = ACTION_RUN, .frames = 1 };
    if (choice >= 8)
        return (struct player_action){ .kind = ACTION_RUN, .frames = 5 + below(player, 20) };
    struct player_action action = { .kind = ACTION_PRESS, .frames = 5 + below(player, 15) };
    action.text = machine->stores_keys ? buttons[below(player, COUNT_OF(buttons))]
                                       : choose_key(player, machine->family);
    return action;
}
