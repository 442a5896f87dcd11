#include "player/host/duration.h"

#include <string.h>

bool duration_parse(const char *text, size_t len, struct duration *duration)
{
    enum {
        MAX_DIGITS = 8
    };
    size_t at = 0;
    uint64_t whole = 0;
    for (; at < len && at < MAX_DIGITS && is_digit(text[at]); at++)
        whole = whole * 10 + (uint64_t)(text[at] - '0');
    if (at == 0)
        return false;
    if (is_word(text + at, len - at, "f")) {
        *duration = (struct duration){ whole, DURATION_FRAMES };
        return true;
    }

    *duration = SECONDS(whole);
    if (at + 1 < len && text[at] == '.' && is_digit(text[at + 1])) {
        uint64_t weight = 100;
        for (at++; at < len && is_digit(text[at]); at++, weight /= 10)
            duration->count += weight * (uint64_t)(text[at] - '0');
    }
    return is_word(text + at, len - at, "s");
}

void duration_option(struct diag *diag, const char *option, const char *text,
                     struct duration *duration)
{
    if (text != NULL && !duration_parse(text, strlen(text), duration))
        diag_usage(diag, "%s takes %s, not '%s'", option, DURATION_HINT, text);
}

void duration_length_option(struct diag *diag, const char *text, struct duration *duration)
{
    if (text != NULL && duration_parse(text, strlen(text), duration) && duration->count == 0)
        diag_usage(diag, "--for %s would run nothing; give at least 1f", text);
    else
        duration_option(diag, "--for", text, duration);
}

uint64_t duration_frames(struct duration duration, const struct machine *machine)
{
    if (duration.unit == DURATION_FRAMES)
        return duration.count;
    uint64_t cycles = duration.count * machine->clock_hz / 1000;
    return (cycles + machine->cycles_per_frame / 2) / machine->cycles_per_frame;
}

const char *duration_text(struct arena *arena, struct duration duration)
{
    if (duration.unit == DURATION_FRAMES)
        return arena_printf(arena, "%lluf", (unsigned long long)duration.count);
    return arena_printf(arena, "%.11gs", (double)duration.count / 1000);
}
