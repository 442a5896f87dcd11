/* Tells what kind a file is, by its first bytes or by its name. */
#include "common/media/media.h"

#include <string.h>

#include "common/base/path.h"

#define SIGNATURE(text) text, sizeof(text) - 1

/* It is laid out as a Spectrum's TAP, but has no flag bytes, and a header of 25 bytes. */
static bool is_ace_tape(struct bytes file)
{
    enum {
        HEADER = 26,
        LENGTH = 13
    };
    return file.len >= HEADER + 4 && get_le16(file.data) == HEADER &&
           get_le16(file.data + HEADER + 2) == get_le16(file.data + LENGTH) + 1;
}

/* Each line is its number, its length, a keyword and the rest, and ENTER. Variables may follow. */
static bool is_bare_program(struct bytes file)
{
    enum {
        HEAD = 4,
        ENTER = 0x0D,
        FIRST_STATEMENT = 0xCE
    };
    size_t at = 0;
    unsigned lines = 0;
    while (file.len - at > HEAD && get_be16(file.data + at) <= 9999) {
        size_t end = at + HEAD + get_le16(file.data + at + 2);
        if (end > file.len || end < at + HEAD + 2 || file.data[end - 1] != ENTER)
            return false;
        const uint8_t *first = file.data + at + HEAD;
        while (*first == ' ')
            first++;
        lines += *first >= FIRST_STATEMENT;
        at = end;
    }
    return lines > 0;
}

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
        { SIGNATURE("C16-TAPE-RAW"), "a Commodore 16 tape" },
        { SIGNATURE("C64 tape image"), "a Commodore 64 tape" },
        { SIGNATURE("C64S tape"), "a Commodore 64 tape" },
        { SIGNATURE("PLUS3DOS\x1A"), "a +3DOS file from a Spectrum +3 disk" },
        { SIGNATURE("MV - CPC"), "a Spectrum +3 or Amstrad CPC disk image" },
        { SIGNATURE("EXTENDED CPC DSK"), "a Spectrum +3 or Amstrad CPC disk image" },
        { SIGNATURE("\x16\x16\x16\x16"), "an Oric tape" },
        { SIGNATURE("\x16\x16\x16\x24"), "an Oric tape" },
        { SIGNATURE("\x1F\xA6\xDE\xBA\xCC\x13\x7D\x74"), "an MSX tape" },
        { SIGNATURE("UEF File!\0"), "an Acorn tape" },
        { SIGNATURE("\x55\x55\x55\x55\x55\x55\x55\x55\x55\x55\x55\x55\x55\x55\x55\x55"),
          "a Dragon or Tandy tape" },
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
    if (is_ace_tape(file))
        return "a Jupiter Ace tape";
    if (is_bare_program(file))
        return "a bare Spectrum BASIC program, with no tape round it";
    return kind_is_sound(file) ? "a sound file" : NULL;
}

struct ending_list {
    const char *list; /* each has its dot, and a blank after it */
    const char *kind;
};

static const char *find_ending(const struct ending_list *kinds, size_t count, const char *name)
{
    const char *ending = path_ending(name);
    for (size_t i = 0; i < count; i++) {
        for (const char *at = kinds[i].list; *at != '\0'; at += strcspn(at, " ") + 1) {
            if (is_word(at, strcspn(at, " "), ending))
                return kinds[i].kind;
        }
    }
    return NULL;
}

const char *kind_by_ending(const char *name)
{
    static const struct ending_list kinds[] = {
        { ".p .81 .p81 ", "a ZX81 program" },
        { ".z80 .sna ", "a Spectrum snapshot" },
        { ".scr ", "a Spectrum screen" },
        { ".trd ", "a TR-DOS disk image" },
        { ".dsk ", "a disk image" },
        { ".mdr ", "a Microdrive cartridge" },
        { ".rom ", "a ROM" },
    };
    return find_ending(kinds, COUNT_OF(kinds), name);
}

const char *kind_by_source_ending(const char *name)
{
    static const struct ending_list kinds[] = {
        { ".bas .b80 .b81 .act ", "a listing" },
        { ".play ", "a script" },
        { ".errata ", "an errata file" },
    };
    return find_ending(kinds, COUNT_OF(kinds), name);
}

const char *kind_by_any_ending(const char *name)
{
    static const struct ending_list kinds[] = {
        { ".o .80 ", "a ZX80 program" },
        { ".tap .tzx .pzx ", "a Spectrum tape" },
        { ".csw ", "a tape recording in the CSW format" },
        { ".szx .slt .rzx ", "a Spectrum snapshot" },
        { ".scl .fdi .udi .mgt .d64 ", "a disk image" },
        { ".dck .car .crt ", "a cartridge" },
        { ".xex .obx ", "an Atari executable" },
        { ".atr .xfd .dcm .atx .atz ", "an Atari disk image" },
        { ".cas ", "an Atari cassette" },
        { ".prg .t64 ", "a Commodore program" },
        { ".wav .flac .mp3 .ogg .opus .aif .aiff .au .voc .m4a ", "a sound file" },
        { ".png .gif .jpg .jpeg .bmp .tif .tiff .webp .svg ", "a picture" },
        { ".mp4 .avi .mkv .webm ", "a video" },
        { ".pdf ", "a PDF document" },
        { ".zip .gz .7z .rar .tar ", "an archive" },
    };
    const char *kind = find_ending(kinds, COUNT_OF(kinds), name);
    if (kind == NULL)
        kind = kind_by_ending(name);
    return kind != NULL ? kind : kind_by_source_ending(name);
}

static bool has_at(struct bytes file, size_t at, const char *signature, size_t len)
{
    return file.len >= at + len && memcmp(file.data + at, signature, len) == 0;
}

bool kind_is_picture(struct bytes file)
{
    bool is_netpbm = file.len > 2 && file.data[0] == 'P' && file.data[1] >= '1' &&
                     file.data[1] <= '6' && file.data[2] == '\n';
    return is_netpbm || has_at(file, 0, SIGNATURE("\x89PNG")) ||
           has_at(file, 0, SIGNATURE("\xFF\xD8\xFF")) || has_at(file, 0, SIGNATURE("GIF8")) ||
           has_at(file, 0, SIGNATURE("%PDF-")) || has_at(file, 0, SIGNATURE("II*\0")) ||
           has_at(file, 0, SIGNATURE("MM\0*")) || has_at(file, 0, SIGNATURE("AT&TFORM")) ||
           has_at(file, 8, SIGNATURE("WEBPVP8")) || has_at(file, 4, SIGNATURE("jP  ")) ||
           (has_at(file, 0, SIGNATURE("BM")) && has_at(file, 6, SIGNATURE("\0\0\0\0")));
}

bool kind_is_sound(struct bytes file)
{
    /* The signatures are words, but unlike a text each header soon has a control byte. */
    bool is_binary = false;
    for (size_t i = 0; i < MIN(file.len, 24); i++)
        is_binary = is_binary || file.data[i] < '\t' || file.data[i] == 0x1A;
    /* A ZX80's program may start like an MP3 frame too, but is never this long. */
    bool is_mpeg_frame = file.len > 0x8000 && file.data[0] == 0xFF &&
                         (file.data[1] & 0xE6) == 0xE2 && file.data[1] < 0xFE;
    bool is_wav = (has_at(file, 0, SIGNATURE("RIF")) || has_at(file, 0, SIGNATURE("RF64"))) &&
                  has_at(file, 8, SIGNATURE("WAVE"));
    bool is_aiff = has_at(file, 0, SIGNATURE("FORM")) && has_at(file, 8, SIGNATURE("AIF"));
    return is_mpeg_frame ||
           (is_binary &&
            (is_wav || is_aiff || has_at(file, 0, SIGNATURE("fLaC")) ||
             has_at(file, 0, SIGNATURE("OggS")) || has_at(file, 0, SIGNATURE(".snd")) ||
             has_at(file, 0, SIGNATURE("caff")) || has_at(file, 0, SIGNATURE("riff\x2E\x91")) ||
             has_at(file, 0, SIGNATURE("Creative Voice File")) ||
             has_at(file, 0, SIGNATURE("ID3"))));
}
