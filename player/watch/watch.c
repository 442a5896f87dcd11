#include "player/watch/watch.h"

void watch_step(struct watch *watch, struct session *session)
{
    struct frame_output frame = { .printed = watch->printed };
    if (watch->wants_picture || watch->recorder.gif_path != NULL) {
        if (watch->picture == NULL)
            watch->picture = memory_alloc(sizeof *watch->picture);
        frame.picture = watch->picture;
    }
    watch->sound.count = 0;
    if (watch->wants_sound || watch->recorder.wav_path != NULL)
        frame.sound = &watch->sound;
    if (watch->meter != NULL)
        frame.tracer = meter_tracer(watch->meter);
    session_step(session, &frame);
    recorder_add(&watch->recorder, session->machine, &frame);
}

void watch_free(struct watch *watch)
{
    free(watch->picture);
    watch->picture = NULL;
}
