/* Reads zip archives with minizip. */
#include "common/host/library.h"

#include <iconv.h>
#include <minizip/unzip.h>
#include <string.h>

#include "common/base/utf8.h"

enum {
    ENTRY_SIZE = 46, /* of the directory, before the name */
    ZIP64_FIELDS = 1,
    METHOD_STORED = 0,
    FLAG_ENCRYPTED = 1,
};

/* clang-format off */
#define MINIZIP_FUNCTIONS(X) \
    X(Open2_64) X(GetGlobalInfo64) X(GetOffset64) X(SetOffset64) X(GetCurrentFileInfo64) \
    X(OpenCurrentFile) X(ReadCurrentFile) X(CloseCurrentFile) X(Close)
/* clang-format on */

static struct {
/* NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is a member's name. */
#define DECLARE(name) __typeof__(unz##name) *name;
    MINIZIP_FUNCTIONS(DECLARE)
} unz;

static bool load_minizip(void)
{
    static const char *const names[] = { "libminizip.so.1", "libminizip.so", "libminizip.1.dylib",
                                         "/opt/homebrew/lib/libminizip.1.dylib", NULL };
    if (unz.Close != NULL)
        return true;
    void *library = shared_library_open(names);
    bool ok = library != NULL;
#define FIND(name) ok = ok && shared_library_find(library, "unz" #name, &unz.name);
    MINIZIP_FUNCTIONS(FIND)
    return ok;
}

/* What minizip reads: the archive in memory, with perhaps one entry of its directory altered. */
struct zip_input {
    struct memory_file memory; /* first, so that each callback can take a pointer to it */
    uint64_t entry;            /* the one that is to be unpacked */
    uint8_t narrowed[ENTRY_SIZE];
    bool is_narrowed;
};

/*
 * minizip 1.1, as Debian 12 has it, ignores zip64's wide fields on 64-bit machines. So it is shown
 * the entry with their values in the narrow fields that stand for them.
 */
static void narrow_entry(struct zip_input *source, uint64_t entry)
{
    static const size_t fields[] = { 24, 20, 42 }; /* size, packed size and offset */
    struct bytes file = source->memory.bytes;
    if (entry > file.len || file.len - entry < ENTRY_SIZE ||
        memcmp(file.data + entry, "PK\1\2", 4) != 0)
        return;
    memcpy(source->narrowed, file.data + entry, ENTRY_SIZE);
    source->entry = entry;
    source->is_narrowed = true;
    size_t at = (size_t)entry + ENTRY_SIZE + get_le16(source->narrowed + 28);
    size_t end = MIN(at + get_le16(source->narrowed + 30), file.len);
    while (at + 4 <= end && get_le16(file.data + at) != ZIP64_FIELDS)
        at += 4U + get_le16(file.data + at + 2);
    at += 4;
    for (size_t i = 0; i < COUNT_OF(fields) && at + 8 <= end; i++) {
        if (get_le32(source->narrowed + fields[i]) != UINT32_MAX)
            continue;
        if (get_le32(file.data + at + 4) != 0)
            source->is_narrowed = false;
        memcpy(source->narrowed + fields[i], file.data + at, 4);
        at += 8;
    }
}

static voidpf open_memory(voidpf memory, const void *name, int mode)
{
    (void)name;
    (void)mode;
    return memory;
}

static uLong read_memory(voidpf memory, voidpf stream, void *out, uLong count)
{
    (void)stream;
    const struct zip_input *source = memory;
    uint64_t in_entry = (uint64_t)source->memory.at - source->entry;
    uLong got = (uLong)memory_file_read(memory, out, (int64_t)count);
    if (source->is_narrowed && in_entry < ENTRY_SIZE)
        memcpy(out, source->narrowed + in_entry, MIN(got, ENTRY_SIZE - in_entry));
    return got;
}

static ZPOS64_T tell_memory(voidpf memory, voidpf stream)
{
    (void)stream;
    return (ZPOS64_T)((struct memory_file *)memory)->at;
}

static long seek_memory(voidpf memory, voidpf stream, ZPOS64_T offset, int whence)
{
    (void)stream;
    whence = whence == ZLIB_FILEFUNC_SEEK_SET   ? SEEK_SET
             : whence == ZLIB_FILEFUNC_SEEK_CUR ? SEEK_CUR
                                                : SEEK_END;
    return memory_file_seek(memory, (int64_t)offset, whence) < 0 ? -1 : 0;
}

static int never_fails(voidpf memory, voidpf stream)
{
    (void)memory;
    (void)stream;
    return 0;
}

static unzFile open_archive(struct zip_input *source)
{
    zlib_filefunc64_def access = { open_memory, read_memory, NULL,        tell_memory,
                                   seek_memory, never_fails, never_fails, source };
    return unz.Open2_64("", &access);
}

/* The format says code page 437 unless a flag is set, but Unix tools write UTF-8 without it. */
static const char *name_in_utf8(struct arena *arena, char *name)
{
    size_t left = strlen(name);
    if (utf8_is_valid(name, left))
        return arena_copy(arena, name, left);
    size_t room = 3 * left;
    char *converted = arena_alloc(arena, room + 1);
    char *end = converted;
    iconv_t converter = iconv_open("UTF-8", "CP437");
    if ((intptr_t)converter == -1)
        return arena_copy(arena, name, left);
    iconv(converter, &name, &left, &end, &room);
    iconv_close(converter);
    return converted;
}

/* Entries are followed to the last, since without zip64 their count wraps round at 65,536. */
static void read_directory(struct zip *zip, unzFile archive, struct arena *arena)
{
    VEC(struct zip_member) members = { 0 };
    char *name = memory_alloc(UINT16_MAX + 1);
    unz_file_info64 info;
    for (uint64_t entry = unz.GetOffset64(archive);
         unz.SetOffset64(archive, entry) == UNZ_OK &&
         unz.GetCurrentFileInfo64(archive, &info, name, UINT16_MAX + 1, NULL, 0, NULL, 0) == UNZ_OK;
         entry += ENTRY_SIZE + info.size_filename + info.size_file_extra + info.size_file_comment)
        VEC_PUSH(&members, (struct zip_member){ name_in_utf8(arena, name), entry });
    zip->count = members.count;
    zip->members = arena_alloc(arena, members.count * sizeof *members.items);
    for (size_t i = 0; i < members.count; i++)
        zip->members[i] = members.items[i];
    VEC_FREE(&members);
    free(name);
}

bool zip_has_signature(struct bytes file)
{
    return file.len >= 4 &&
           (memcmp(file.data, "PK\3\4", 4) == 0 || memcmp(file.data, "PK\5\6", 4) == 0);
}

bool zip_open(struct zip *zip, const char *name, struct bytes file, struct arena *arena,
              struct diag *diag)
{
    *zip = (struct zip){ .name = name, .file = file };
    if (!load_minizip()) {
        diag_file_error(diag, STATUS_HOST, name,
                        "reading a zip archive needs minizip; on Debian and Ubuntu, run 'apt-get "
                        "install libminizip1'");
        return false;
    }
    struct zip_input source = { .memory = { file, 0 } };
    unzFile archive = open_archive(&source);
    /* minizip does not open an archive that is only its end record. */
    if (archive == NULL && file.len >= 4 && memcmp(file.data, "PK\5\6", 4) == 0)
        return true;
    if (archive == NULL) {
        diag_file_error(diag, STATUS_BAD_INPUT, name,
                        "the zip archive has no directory; it may be cut short");
        return false;
    }
    unz_global_info64 whole;
    unz.GetGlobalInfo64(archive, &whole);
    read_directory(zip, archive, arena);
    unz.Close(archive);
    if (zip->count < whole.number_entry)
        diag_file_error(diag, STATUS_BAD_INPUT, name,
                        "entry %zu of the zip archive's directory is damaged", zip->count + 1);
    return zip->count >= whole.number_entry;
}

/* NULL, or what is wrong. */
static const char *unpack(unzFile archive, const struct zip_member *member, struct buf *out)
{
    unz_file_info64 info;
    unz.SetOffset64(archive, member->entry);
    unz.GetCurrentFileInfo64(archive, &info, NULL, 0, NULL, 0, NULL, 0);
    if (info.flag & FLAG_ENCRYPTED)
        return "it needs a password";
    if (info.compression_method != METHOD_STORED && info.compression_method != Z_DEFLATED)
        return "it is neither stored nor deflated; unpack it with unzip";
    if (info.uncompressed_size > FILE_SIZE_LIMIT)
        return "it is over the limit of 64 MiB";
    if (unz.OpenCurrentFile(archive) != UNZ_OK)
        return "its header is damaged";
    buf_reserve(out, (size_t)info.uncompressed_size + 1);
    int got = unz.ReadCurrentFile(archive, out->data + out->len, (unsigned)info.uncompressed_size);
    int closed = unz.CloseCurrentFile(archive);
    if (got != (int)info.uncompressed_size)
        return "its data is damaged or cut short";
    if (closed != UNZ_OK)
        return "its checksum is wrong";
    out->len += (size_t)info.uncompressed_size;
    return NULL;
}

bool zip_unpack(const struct zip *zip, const struct zip_member *member, struct buf *out,
                struct diag *diag)
{
    struct zip_input source = { .memory = { zip->file, 0 } };
    narrow_entry(&source, member->entry);
    unzFile archive = open_archive(&source);
    const char *problem = unpack(archive, member, out);
    unz.Close(archive);
    if (problem != NULL)
        diag_file_error(diag, STATUS_BAD_INPUT, zip->name, "cannot unpack %s: %s", member->name,
                        problem);
    return problem == NULL;
}
