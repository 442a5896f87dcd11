#include "atrtool/text.h"

#include "common/charset/atari.h"
#include "common/text/decode.h"

void text_from_atari(struct bytes file, struct buf *out)
{
    size_t start = 0;
    for (size_t i = 0; i <= file.len && file.len > 0; i++) {
        if (i < file.len && file.data[i] != ATARI_EOL && file.data[i] != ATARI_TAB)
            continue;
        atari_charset.write(file.data + start, i - start, out);
        if (i < file.len)
            buf_add_byte(out, file.data[i] == ATARI_EOL ? '\n' : '\t');
        start = i + 1;
    }
}

bool text_to_atari(struct tool *tool, const char *path, struct bytes file, struct buf *out)
{
    const struct source *source = text_decode(&tool->arena, path, file, &tool->diag);
    bool ok = source != NULL;
    for (uint32_t at = 0; source != NULL && at < source->len;) {
        const char *problem;
        uint32_t used =
            (uint32_t)atari_read_one(source->text + at, source->len - at, out, &problem);
        if (problem != NULL)
            diag_error(&tool->diag, (struct span){ source, at, used }, "%s", problem);
        ok = ok && problem == NULL;
        at += used;
    }
    return ok;
}
