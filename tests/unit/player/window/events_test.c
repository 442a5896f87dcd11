/* What no tool can send to a real window: gamepads, by SDL's virtual ones, and dropped files. */
#include "tests/unit/support/unit.h"

#include "player/window/display.h"

#if defined(WITH_SDL) && SDL_PATCHLEVEL + SDL_MINOR_VERSION * 100 >= 14
#include <dlfcn.h>
#include <string.h>
#include <unistd.h>

#include "common/host/file.h"
#include "common/zx80/image.h"

/* The player has loaded the library, but needs none of these itself. */
#define SDL(name) (__extension__(__typeof__(SDL_##name) *) dlsym(sdl.library, "SDL_" #name))

struct rig {
    struct tool tool;
    struct live_options options;
    struct live_session live;
    struct display display;
    struct events events;
};

static void run_frames(struct rig *rig)
{
    for (int i = 0; i < 5; i++) {
        events_poll(&rig->events);
        live_tick(&rig->live);
    }
}

/* An Atari with nothing loaded. */
static int open_window(void **state)
{
    struct rig *rig = *state = memory_alloc(sizeof *rig);
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1", 1);
    rig->options.settings.values[SETTING_MACHINE] = "800xl";
    tool_init(&rig->tool, "player");
    assert_true(live_start(&rig->live, &rig->tool, &rig->options, NULL));
    assert_null(
        display_open(&rig->display, rig->live.session.machine, rig->live.observers.picture));
    assert_int_equal(sdl.InitSubSystem(SDL_INIT_GAMECONTROLLER), 0);
    rig->events = (struct events){ .live = &rig->live, .display = &rig->display };
    return 0;
}

static int close_window(void **state)
{
    struct rig *rig = *state;
    display_close(&rig->display);
    live_finish(&rig->live);
    tool_finish(&rig->tool);
    free(rig);
    return 0;
}

static SDL_Joystick *plug_in(struct rig *rig)
{
    int device = SDL(JoystickAttachVirtual)(SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                            SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0);
    assert_true(device >= 0);
    run_frames(rig);
    return SDL(JoystickOpen)(device);
}

static void gamepads_are_joysticks(void **state)
{
    struct rig *rig = *state;
    const struct machine *machine = rig->live.session.machine;
    if (SDL(NumJoysticks)() > 0)
        skip(); /* a real one would take port 0 */
    SDL_Joystick *first = plug_in(rig);
    SDL_Joystick *second = plug_in(rig);
    SDL(JoystickSetVirtualAxis)(first, SDL_CONTROLLER_AXIS_LEFTX, -30000);
    SDL(JoystickSetVirtualAxis)(first, SDL_CONTROLLER_AXIS_LEFTY, 5000);
    SDL(JoystickSetVirtualButton)(second, SDL_CONTROLLER_BUTTON_DPAD_DOWN, 1);
    SDL(JoystickSetVirtualButton)(second, SDL_CONTROLLER_BUTTON_A, 1);
    SDL(JoystickSetVirtualButton)(second, SDL_CONTROLLER_BUTTON_START, 1);
    run_frames(rig);
    struct inputs wanted = { .joysticks = { JOY_LEFT, JOY_DOWN | JOY_FIRE } };
    inputs_press(&wanted, machine->family->find_key("START"));
    assert_true(inputs_equal(&machine->inputs, &wanted));

    /* The other keeps its port when one is pulled out. */
    SDL(JoystickSetVirtualButton)(second, SDL_CONTROLLER_BUTTON_START, 0);
    SDL(JoystickDetachVirtual)(0);
    run_frames(rig);
    wanted = (struct inputs){ .joysticks = { 0, JOY_DOWN | JOY_FIRE } };
    assert_true(inputs_equal(&machine->inputs, &wanted));
}

static void drop(struct rig *rig, struct bytes contents)
{
    char path[] = "/tmp/typein-drop-XXXXXX";
    close(mkstemp(path));
    assert_true(file_write(path, contents, &rig->tool.diag));
    SDL_Event event = { .drop = { .type = SDL_DROPFILE, .file = SDL(strdup)(path) } };
    assert_int_equal(SDL(PushEvent)(&event), 1);
    run_frames(rig);
    unlink(path);
}

static void a_dropped_file_loads_on_its_own_machine(void **state)
{
    struct rig *rig = *state;
    drop(rig, (struct bytes){ (const uint8_t *)"%PDF-", 5 });
    assert_true(rig->live.errors.rows > 0);
    assert_ptr_equal(rig->live.session.machine->family, &atari_family);

    uint8_t empty_program[ZX80_SYSTEM_SIZE + 1] = { [ZX80_SYSTEM_SIZE] = 0x80 };
    zx80_image_system(empty_program, 0, 1);
    drop(rig, (struct bytes){ empty_program, sizeof empty_program });
    assert_ptr_equal(rig->live.session.machine->family, &zx80_family);
    assert_int_equal(rig->live.errors.rows, 0);

    static const char listing[] = "10 BORDER 1\n";
    drop(rig, (struct bytes){ (const uint8_t *)listing, sizeof listing - 1 });
    assert_ptr_equal(rig->live.session.machine->family, &spectrum_family);
    assert_int_equal(rig->tool.diag.status, STATUS_OK);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(gamepads_are_joysticks, open_window, close_window),
        cmocka_unit_test_setup_teardown(a_dropped_file_loads_on_its_own_machine, open_window,
                                        close_window),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
#else
int main(void)
{
    puts("ok - the window's events # SKIP they need SDL 2.0.14");
    return 0;
}
#endif
