#include "player/watch/watch.h"

void watch_step(struct watch *watch, struct session *session)
{
    struct frame_output frame = { .printed = watch->printed };
    if (watch->wants_picture || watch->viewer != NULL || watch->recorder.gif_path != NULL) {
        if (watch->picture == NULL)
            watch->picture = memory_alloc(sizeof *watch->picture);
        frame.picture = watch->picture;
    }
    watch->sound.count = 0;
    if (watch->wants_sound || watch->viewer != NULL || watch->recorder.wav_path != NULL)
        frame.sound = &watch->sound;
    if (watch->meter != NULL)
        frame.tracer = meter_tracer(watch->meter);
    session_step(session, &frame);
    recorder_add(&watch->recorder, session->machine, &frame);
    if (watch->viewer != NULL)
        watch->viewer->show(watch->viewer, session, &frame);
}

void watch_free(struct watch *watch)
{
    free(watch->picture);
    watch->picture = NULL;
}
