/* Spells the lines of a script, for --record-script and for `player check`. */
#include "player/script/script.h"

#include "common/base/path.h"
#include "common/host/file.h"

void script_write_name(struct buf *script, const char *name)
{
    buf_add_str(script, " \"");
    for (; *name != '\0'; name++) {
        buf_fill(script, '\\', *name == '"' || *name == '\\');
        buf_add_byte(script, (uint8_t)*name);
    }
    buf_add_byte(script, '"');
}

static void write_path(struct buf *script, const char *from, const char *path)
{
    struct arena scratch = { 0 };
    script_write_name(script, path_seen_from(&scratch, from, path));
    arena_free(&scratch);
}

void script_write_opening(struct buf *script, const char *path,
                          const struct machine_settings *settings, const char *media)
{
    for (size_t slot = 0; slot < SETTING_SLOTS; slot++) {
        if (settings->values[slot] == NULL)
            continue;
        enum setting setting = (enum setting)MIN(slot, SETTING_DRIVE);
        buf_printf(script, "set %s", setting_names[setting]);
        if (setting_is_path(setting))
            write_path(script, path, settings->values[slot]);
        else
            buf_printf(script, " %s", settings->values[slot]);
        buf_add_byte(script, '\n');
    }
    buf_add_str(script, "load");
    if (media != NULL)
        write_path(script, path, media);
    buf_add_byte(script, '\n');
}

void script_write_typing(struct buf *script, const char *text)
{
    buf_add_str(script, "type \"");
    for (; *text != '\0'; text++) {
        if (*text == '\n' || *text == '"')
            buf_add_byte(script, '\\');
        buf_add_byte(script, *text == '\n' ? 'n' : (uint8_t)*text);
    }
    buf_add_str(script, "\"\n");
}

void script_write_joystick(struct buf *script, unsigned port, unsigned directions)
{
    buf_printf(script, "joy %u", port);
    char separator = ' ';
    for (unsigned i = 0; direction_names[i] != NULL; i++) {
        if (directions >> i & 1) {
            buf_printf(script, "%c%s", separator, direction_names[i]);
            separator = '+';
        }
    }
}
