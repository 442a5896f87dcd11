/* The disk drive's commands, without a machine. */
#include "tests/unit/support/unit.h"

#include <string.h>

#include "player/machines/atari/hardware/sio.h"

enum {
    FORMAT = '!',
    GET_GEOMETRY = 'N',
    SET_GEOMETRY = 'O',
    READ = 'R',
    STATUS = 'S',
    WRITE = 'W',
};

#define FILLER 0xA5

static struct disk_drive drive;
static uint8_t *disk, frame[DRIVE_LONGEST_FRAME];

/* One byte more than the disk shows a write past its end. */
static size_t mount(struct disk_geometry geometry)
{
    size_t size = disk_data_size(geometry);

    drive = (struct disk_drive){ .geometry = geometry, .wanted = geometry };
    disk = memset(memory_resize(disk, size + 1), FILLER, size + 1);
    return size;
}

static bool send(uint8_t code, uint32_t sector)
{
    struct drive_command command = { code, (uint16_t)sector };

    return drive_accept(&drive, command).accepted && drive_execute(&drive, disk, command, frame);
}

static bool is_blank_disk(size_t size)
{
    return disk[0] == 0 && memcmp(disk, disk + 1, size - 1) == 0 && disk[size] == FILLER;
}

static void a_format_clears_whatever_was_written(void **state)
{
    static const struct disk_geometry geometries[] = {
        { 128, 65 }, { 128, 720 }, { 256, 720 }, { 8192, 128 }, { 128, DISK_MAX_SECTORS },
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(geometries); i++) {
        const uint32_t sectors[] = { 1, DRIVE_ZONE_SECTORS, DRIVE_ZONE_SECTORS + 1,
                                     geometries[i].sector_count };
        size_t size = mount(geometries[i]);

        if (!send(FORMAT, 0) || !is_blank_disk(size))
            fail_msg("disk %zu is not blank", i);
        for (size_t j = 0; j < COUNT_OF(sectors); j++) {
            memset(frame, FILLER, sizeof frame);
            if (!send(WRITE, sectors[j]) || is_blank_disk(size) || !send(FORMAT, 0) ||
                !is_blank_disk(size))
                fail_msg("disk %zu, sector %u", i, sectors[j]);
        }
    }
}

/* Else a loop of formats, which take none of the machine's time, would stall the host. */
static void a_format_skips_what_is_blank_already(void **state)
{
    size_t size = mount((struct disk_geometry){ 128, DISK_STANDARD_SECTORS });

    (void)state;
    assert_true(send(FORMAT, 0));
    disk[size - 1] = FILLER;
    assert_true(send(WRITE, 1) && send(FORMAT, 0));
    assert_int_equal(disk[size - 1], FILLER);
}

static void a_protected_disk_stays_as_it_is(void **state)
{
    (void)state;
    mount((struct disk_geometry){ 128, DISK_STANDARD_SECTORS });
    drive.write_protected = true;
    assert_false(send(FORMAT, 0));
    assert_false(send(WRITE, 1));
    assert_true(send(STATUS, 0));
    assert_memory_equal(frame, "\x1C\xBF", 2);
    assert_true(send(READ, 1));
    assert_int_equal(frame[0], FILLER);
    assert_false(drive.written);
}

static void each_size_has_its_geometry_block(void **state)
{
    static const struct {
        struct disk_geometry geometry;
        uint8_t block[9];
    } cases[] = {
        { { 128, 720 }, { 40, 1, 0, 18, 0, 0, 0, 128, 255 } },
        { { 128, 1040 }, { 40, 1, 0, 26, 0, 4, 0, 128, 255 } },
        { { 256, 1440 }, { 40, 1, 0, 18, 1, 4, 1, 0, 255 } },
        { { 256, 2880 }, { 80, 1, 0, 18, 1, 4, 1, 0, 255 } },
        { { 512, 1000 }, { 1, 1, 3, 232, 0, 4, 2, 0, 255 } },
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        mount(cases[i].geometry);
        if (!send(GET_GEOMETRY, 0) || memcmp(frame, cases[i].block, sizeof cases[i].block) != 0)
            fail_msg("case %zu has another block", i);
        frame[0]++;
        if (!send(SET_GEOMETRY, 0) || send(FORMAT, 0))
            fail_msg("case %zu was formatted with a track too many", i);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_format_clears_whatever_was_written),
        cmocka_unit_test(a_format_skips_what_is_blank_already),
        cmocka_unit_test(a_protected_disk_stays_as_it_is),
        cmocka_unit_test(each_size_has_its_geometry_block),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);

    free(disk);
    return failed;
}
