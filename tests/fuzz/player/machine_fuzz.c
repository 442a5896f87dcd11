/* Any media, perhaps packed, loaded and run for a few frames with picture, sound and typing. */
#include "common/media/tape.h"
#include "player/machine/machine.h"
#include "player/session/session.h"
#include "tests/fuzz/support/fuzz.h"

#define FRAMES 4

static void play(struct session *session)
{
    static struct picture picture;
    static struct sound sound;
    struct machine *machine = session->machine;
    struct buf text = { 0 };
    const struct frame_output output = { .picture = &picture, .sound = &sound, .printed = &text };
    for (unsigned frame = 0; frame < FRAMES; frame++) {
        if (activity_is_waiting(machine_status(machine).activity))
            machine->family->type(machine, TYPE_ENTER);
        session_step(session, frame == FRAMES - 1 ? &output : NULL);
    }
    screen_text(machine, &text);
    if (activity_is_fault(machine_status(machine).activity))
        report_fault(session);
    buf_free(&text);
}

/* Where the host has no OpenSE BASIC, the file is missing here too, and tapes go untried. */
static const char *put_spectrum_rom(void)
{
    static uint8_t rom[16384];
    static size_t len;
    FILE *file = len == 0 ? fopen("/usr/share/spectrum-roms/opense.rom", "rb") : NULL;
    if (file != NULL) {
        len = fread(rom, 1, sizeof rom, file);
        fclose(file);
    }
    if (len > 0)
        files_put("rom", (struct bytes){ rom, len });
    return "rom";
}

void fuzz(struct bytes input)
{
    struct tool tool;
    struct session session;
    start_quietly(&tool, "player");
    files_put("in", input);
    const struct machine_settings settings = {
        .values[SETTING_ROM] = tape_recognises(input) ? put_spectrum_rom() : NULL,
    };
    if (session_open(&session, &tool, &settings, "in"))
        play(&session);
    else
        require(tool.diag.errors > 0, "a failure has a message");
    session_close(&session);
    tool_finish(&tool);
}
