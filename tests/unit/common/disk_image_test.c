#include "tests/unit/support/unit.h"

#include <string.h>

#include "common/disk/image.h"
#include "common/host/diag_printer.h"

#define BYTES(literal) (const uint8_t *)(literal), sizeof(literal) - 1

static void sectors_lie_where_drives_expect(void **state)
{
    static const struct {
        uint32_t size, sector;
        size_t offset;
    } cases[] = {
        { 128, 1, 0 },   { 128, 721, 92160 },  { 256, 3, 256 }, { 256, 4, 384 },
        { 256, 5, 640 }, { 256, 721, 183936 }, { 512, 2, 512 }, { 512, 4, 1536 },
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct disk_geometry geometry = { cases[i].size, 720 };
        assert_int_equal(disk_sector_offset(geometry, cases[i].sector), cases[i].offset);
    }
}

enum layout {
    PLAIN,
    EACH_PADDED,
    FILLER_AFTER,
};

/* Each sector is filled with its own number. With `promised` 0 there is no header. */
static void make_file(struct buf *file, uint32_t size, uint32_t count, uint32_t promised,
                      enum layout layout)
{
    if (promised > 0) {
        size_t bytes = disk_data_size((struct disk_geometry){ size, promised });
        bytes += layout != PLAIN ? 384 : 0;
        buf_add(file, "\x96\x02", 2);
        buf_add_le16(file, bytes / 16 & 0xFFFF);
        buf_add_le16(file, size);
        buf_add_byte(file, (unsigned)(bytes >> 20));
        buf_fill(file, 0, 9);
    }
    for (uint32_t sector = 1; sector <= count; sector++) {
        buf_fill(file, (uint8_t)sector, size == 256 && sector <= 3 ? 128 : size);
        if (sector <= 3)
            buf_fill(file, 0, layout == EACH_PADDED ? 128 : layout && sector == 3 ? 384 : 0);
    }
}

static void every_layout_gives_the_same_sectors(void **state)
{
    static const struct {
        const char *name;
        uint32_t size, count, promised;
        enum layout layout;
    } cases[] = {
        { "single density", 128, 720, 720, PLAIN },
        { "a two-sector boot disk", 128, 2, 2, PLAIN },
        { "double density", 256, 720, 720, PLAIN },
        { "only boot sectors", 256, 3, 3, PLAIN },
        { "each boot sector padded", 256, 720, 720, EACH_PADDED },
        { "filler after the boot sectors", 256, 720, 720, FILLER_AFTER },
        { "512-byte sectors, over 1 MiB", 512, 2100, 2100, PLAIN },
        { "more than the header says", 128, 1040, 720, PLAIN },
        { "less than the header says", 256, 400, 720, PLAIN },
        { "an enhanced XFD", 128, 1040, 0, PLAIN },
        { "a double-density XFD", 256, 720, 0, PLAIN },
        { "a padded XFD", 256, 720, 0, EACH_PADDED },
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct buf file = { 0 };
        struct diag diag = { 0 };
        struct disk disk;
        make_file(&file, cases[i].size, cases[i].count, cases[i].promised, cases[i].layout);
        assert_true(disk_is_image(buf_bytes(&file)));
        assert_true(disk_read(&disk, buf_bytes(&file), "x", &diag));
        if (disk.geometry.sector_size != cases[i].size || disk.sectors_present != cases[i].count ||
            disk.geometry.sector_count != MAX(cases[i].count, cases[i].promised) ||
            diag.warnings != (cases[i].promised != 0 && cases[i].promised != cases[i].count))
            fail_msg("%s: %u sectors of %u", cases[i].name, (unsigned)disk.geometry.sector_count,
                     (unsigned)disk.geometry.sector_size);
        for (uint32_t sector = 1; sector <= cases[i].count; sector++) {
            const uint8_t *bytes = disk_sector(&disk, sector);
            if (bytes[0] != (uint8_t)sector ||
                bytes[disk_sector_size(disk.geometry, sector) - 1] != (uint8_t)sector)
                fail_msg("%s: sector %u is wrong", cases[i].name, (unsigned)sector);
        }
        disk_free(&disk);
        buf_free(&file);
    }
}

static void a_header_may_count_boot_sectors_as_whole(void **state)
{
    struct buf file = { 0 };
    struct diag diag = { 0 };
    struct disk disk;
    (void)state;
    make_file(&file, 256, 720, 720, PLAIN);
    put_le16(file.data + 2, 720 * 256 / 16);
    assert_true(disk_read(&disk, buf_bytes(&file), "x", &diag));
    assert_int_equal(diag.warnings, 1);
    assert_int_equal(disk.sectors_present, 720);
    assert_int_equal(disk_sector(&disk, 4)[0], 4);
    disk_free(&disk);
    buf_free(&file);
}

static void a_header_is_true(void **state)
{
    struct disk disk;
    struct buf file = { 0 };
    (void)state;
    disk_new(&disk, (struct disk_geometry){ 256, 8000 });
    disk_write_atr(disk.geometry, disk.data.data, true, &file);
    assert_int_equal(file.len, 16 + 8000 * 256 - 384);
    assert_memory_equal(file.data, "\x96\x02\xE8\xF3\x00\x01\x01\0\0\0\0\0\0\0\0\x01", 16);
    disk_free(&disk);
    buf_free(&file);
}

static void dcm_records_alter_the_sector_before(void **state)
{
    static const uint8_t archive[] = {
        0xFA, 0x01, 1,   0,                        /* the first pass, from sector 1 */
        0xC3, 2,    'a', 'b', 127, '-', 128,  'z', /* runs */
        0xC1, 1,    'Y', 'X',                      /* a new head, backwards */
        0x44, 126,  '8', '9', 10,  0,              /* a new tail; on to sector 10 */
        0xC6, 0x45,                                /* a repeat */
        0xFA, 0x82, 208, 2,                        /* the last pass, from sector 720 */
        0xC2, '.',  '1', '2', '3', '4', 0x45,      /* a fill with a tail */
    };
    static const struct {
        uint32_t sector;
        const char *ends; /* the first three bytes and the last two */
    } cases[] = {
        { 1, "ab--z" },    { 2, "XY--z" },  { 3, "XY-89" },
        { 4, "\0\0\0\0" }, { 10, "XY-89" }, { 720, "...34" },
    };
    struct diag diag = { 0 };
    struct disk disk;
    (void)state;
    assert_true(disk_read(&disk, (struct bytes){ archive, sizeof archive }, "x", &diag));
    assert_int_equal(diag.warnings, 0);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_memory_equal(disk_sector(&disk, cases[i].sector), cases[i].ends, 3);
        assert_memory_equal(disk_sector(&disk, cases[i].sector) + 126, cases[i].ends + 3, 2);
    }
    disk_free(&disk);

    assert_true(disk_read(&disk, (struct bytes){ archive, 18 }, "x", &diag));
    assert_int_equal(diag.warnings, 1);
    assert_int_equal(disk.sectors_present, 2);
    disk_free(&disk);
}

static void other_files_are_refused(void **state)
{
    static const struct {
        struct bytes file;
        const char *message;
    } cases[] = {
        { { BYTES("") }, "an empty file" },
        { { BYTES("hello\n") }, "neither ATR nor DCM" },
        { { BYTES("\xFF\xFF\x00\x20\x00\x20\x60") }, "an Atari executable" },
        { { BYTES("\x96\x02\x80\x16\x80") }, "ends before its first sector" },
        { { BYTES("\x96\x02\x01\0\x81\0\0\0\0\0\0\0\0\0\0\0x") }, "sector size, 129," },
        { { BYTES("\xFA\x81\x01\x00\x7F") }, "damaged at offset 5" },
        { { BYTES("\x1F\x8B\x08\0\0\0\0\0\0\x03") }, "gzip archive is cut off" },
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct buf log = { 0 };
        struct diag diag = DIAG_PRINTED(.log = &log);
        struct disk disk;
        if (disk_read(&disk, cases[i].file, "x", &diag) || diag.status != STATUS_BAD_INPUT ||
            strstr(buf_str(&log), cases[i].message) == NULL)
            fail_msg("wanted '%s', not %s", cases[i].message, buf_str(&log));
        disk_free(&disk);
        buf_free(&log);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sectors_lie_where_drives_expect),
        cmocka_unit_test(every_layout_gives_the_same_sectors),
        cmocka_unit_test(a_header_may_count_boot_sectors_as_whole),
        cmocka_unit_test(a_header_is_true),
        cmocka_unit_test(dcm_records_alter_the_sector_before),
        cmocka_unit_test(other_files_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
