#include "player/machines/atari/palette.h"

#include <math.h>

#define SATURATION 47.0

static uint32_t channel(double value)
{
    return value < 0 ? 0 : value > 255 ? 255 : (uint32_t)(value + 0.5);
}

/* Hue 0 is grey. Each of the rest delays the colour carrier by one more step. */
void palette_make(uint32_t palette[256], bool pal)
{
    double first_degrees = pal ? 155.0 : 180.0, step_degrees = pal ? 360.0 / 14 : 26.8;

    for (int hue = 0; hue < 16; hue++) {
        double angle = (first_degrees - step_degrees * (hue - 1)) * M_PI / 180;
        double u = hue ? SATURATION * cos(angle) : 0, v = hue ? SATURATION * sin(angle) : 0;

        for (int level = 0; level < 16; level++) {
            double y = 4 + 10.2 * level + 0.34 * level * level;

            palette[hue * 16 + level] = channel(y + 1.140 * v) << 16 |
                                        channel(y - 0.395 * u - 0.581 * v) << 8 |
                                        channel(y + 2.032 * u);
        }
    }
}
