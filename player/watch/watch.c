#include "player/watch/watch.h"

void watch_step(struct watch *watch, struct session *session)
{
    bool is_viewed = watch->viewer != NULL && !watch->viewer->dismissed;
    struct frame_output frame = { .printed = watch->printed };
    if (watch->wants_picture || is_viewed || watch->recorder.gif_path != NULL) {
        if (watch->picture == NULL)
            watch->picture = memory_alloc(sizeof *watch->picture);
        frame.picture = watch->picture;
    }
    watch->sound.count = 0;
    if (watch->wants_sound || is_viewed || watch->recorder.wav_path != NULL)
        frame.sound = &watch->sound;
    if (watch->meter != NULL)
        frame.tracer = meter_tracer(watch->meter);
    session_step(session, &frame);
    if (watch->meter != NULL)
        meter_note_frame(watch->meter, session->machine);
    recorder_add(&watch->recorder, session->machine, &frame);
    if (is_viewed)
        watch->viewer->show(watch->viewer, session, &frame);
}

void watch_free(struct watch *watch)
{
    free(watch->picture);
    watch->picture = NULL;
}
