#include "common/media/kind.h"

#include <string.h>

#include "common/base/path.h"

#define SIGNATURE(text) text, sizeof(text) - 1

const char *kind_by_signature(struct bytes file)
{
    static const struct {
        const char *start;
        size_t len;
        const char *kind;
    } kinds[] = {
        { SIGNATURE("%PDF-"), "a PDF document" },
        { SIGNATURE("{\\rtf"), "an RTF document" },
        { SIGNATURE("\x89PNG"), "a PNG picture" },
        { SIGNATURE("\xFF\xD8\xFF"), "a JPEG picture" },
        { SIGNATURE("GIF8"), "a GIF picture" },
        { SIGNATURE("RIFF"), "a sound or video file" },
        { SIGNATURE("PK\3\4"), "a zip archive or an office document" },
        { SIGNATURE("\x1F\x8B"), "a gzip archive" },
        { SIGNATURE("7z\xBC\xAF"), "a 7-Zip archive" },
        { SIGNATURE("Rar!\x1A"), "a RAR archive" },
        { SIGNATURE("\177ELF"), "a Unix program or object file" },
        { SIGNATURE("Uzna"), "a ca65 object file" },
        { SIGNATURE("ZXTape!\x1A"), "a Spectrum tape" },
        { SIGNATURE("PZXT"), "a Spectrum tape in the PZX format" },
        { SIGNATURE("Compressed Square Wave"), "a tape recording in the CSW format" },
        { SIGNATURE("ZXST"), "a Spectrum snapshot" },
        { SIGNATURE("RZX!"), "a recording of a Spectrum game" },
        { SIGNATURE("SINCLAIR"), "a TR-DOS disk image" },
        { SIGNATURE("MV - SNA"), "an Amstrad CPC snapshot" },
        { SIGNATURE("C64-TAPE-RAW"), "a Commodore 64 tape" },
        { SIGNATURE("\xC3KC-TAPE"), "a KC 85 tape" },
        { SIGNATURE("\x96\x02"), "an Atari disk image" },
        { SIGNATURE("AT8X"), "a copy-protected Atari disk in the ATX format" },
        { SIGNATURE("FUJI"), "an Atari cassette" },
        { SIGNATURE("\0\0\0\1"), "an Atari BASIC program" },
        { SIGNATURE("\xFF\xFF"), "an Atari executable" },
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (file.len >= kinds[i].len && memcmp(file.data, kinds[i].start, kinds[i].len) == 0)
            return kinds[i].kind;
    }
    return NULL;
}

const char *kind_by_ending(const char *name)
{
    static const struct {
        const char *ending, *kind;
    } kinds[] = {
        { ".p", "a ZX81 program" },           { ".81", "a ZX81 program" },
        { ".p81", "a ZX81 program" },         { ".z80", "a Spectrum snapshot" },
        { ".sna", "a Spectrum snapshot" },    { ".scr", "a Spectrum screen" },
        { ".trd", "a TR-DOS disk image" },    { ".dsk", "a disk image" },
        { ".mdr", "a Microdrive cartridge" }, { ".rom", "a ROM" },
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (path_has_ending(name, kinds[i].ending))
            return kinds[i].kind;
    }
    return NULL;
}
