/* Layouts, names, and seeded random edits and damage on every file system. */
#include "tests/unit/support/unit.h"

#include <stdio.h>
#include <string.h>
#include <zlib.h>

#include "common/disk/volume.h"

static const struct shape {
    enum volume_format format;
    struct disk_geometry geometry;
    uint32_t free_sectors;
} shapes[] = {
    { FORMAT_DOS2, { 128, 720 }, 707 },    { FORMAT_DOS2, { 128, 400 }, 388 },
    { FORMAT_DOS25, { 128, 1040 }, 1010 }, { FORMAT_DOS2D, { 256, 720 }, 707 },
    { FORMAT_MYDOS, { 256, 720 }, 708 },   { FORMAT_MYDOS, { 128, 630 }, 617 },
    { FORMAT_MYDOS, { 128, 1040 }, 1027 }, { FORMAT_MYDOS, { 256, 3132 }, 3119 },
    { FORMAT_SPARTA, { 128, 720 }, 714 },  { FORMAT_SPARTA, { 256, 1440 }, 1434 },
    { FORMAT_SPARTA, { 512, 400 }, 396 },
};

static uint32_t seed;

static uint32_t random_below(size_t limit)
{
    seed = seed * 1664525 + 1013904223;
    return (uint32_t)((seed >> 8) % limit);
}

static void start(const struct shape *shape, struct disk *disk, struct volume *volume)
{
    assert_null(volume_refuses(shape->format, shape->geometry));
    disk_new(disk, shape->geometry);
    volume_format(volume, disk, shape->format);
}

static void reopen(struct volume *volume)
{
    struct disk *disk = volume->disk;
    volume_close(volume);
    assert_true(volume_open(volume, disk));
}

static void a_new_disk_has_the_known_free_count(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        struct disk disk;
        struct volume volume;
        start(&shapes[i], &disk, &volume);
        reopen(&volume);
        assert_int_equal(volume.format, shapes[i].format);
        assert_int_equal(volume.faults.count, 0);
        assert_int_equal(volume_free_sectors(&volume), shapes[i].free_sectors);
        volume_close(&volume);
        disk_free(&disk);
    }
}

static void dos25_is_laid_out_as_the_real_one(void **state)
{
    static const uint8_t zeros[125 * 707 + 1];
    struct disk disk;
    struct volume volume;
    struct disk_node *file;
    struct disk_name name = disk_name_of("EMPTY");
    (void)state;
    start(&shapes[2], &disk, &volume);
    assert_memory_equal(disk_sector(&disk, 360), "\x02\xF2\x03\xC3\x02\0\0\0\0\0\x0F\xFF", 12);
    assert_memory_equal(disk_sector(&disk, 1024) + 83, "\xFF\x7F\xFF", 3);
    assert_int_equal(get_le16(disk_sector(&disk, 1024) + 122), 303);

    volume_add_file(&volume, volume.root, &name, (struct bytes){ zeros, 0 }, STORE_PLAIN, &file);
    name = disk_name_of("HIGH.DAT");
    volume_add_file(&volume, volume.root, &name, (struct bytes){ zeros, sizeof zeros }, STORE_PLAIN,
                    &file);
    assert_memory_equal(disk_sector(&disk, 361),
                        "\x42\x01\0\x04\0"
                        "EMPTY      \x03\xC4\x02\x05\0HIGH    DAT",
                        32);
    assert_memory_equal(disk_sector(&disk, 359) + 125, "\x05\x71\x7D", 3);
    assert_memory_equal(disk_sector(&disk, 719) + 125, "\x06\xD1\x7D", 3);
    assert_memory_equal(disk_sector(&disk, 722) + 125, "\x04\x00\x01", 3);
    volume_close(&volume);
    disk_free(&disk);
}

static void names_are_spelled_safely(void **state)
{
    static const char *const cases[][2] = {
        { "GAME    XEX", "GAME.XEX" }, { "README     ", "README" },
        { "..         ", "%2E%2E" },   { "../A    /\\\x9B", "%2E%2E%2FA.%2F%5C%9B" },
        { "           ", "%20" },      { " A B    %  ", "%20A B.%25" },
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct disk_name name;
        memcpy(name.bytes, cases[i][0], DISK_NAME_SIZE);
        struct disk_name_text spelled = disk_name_spell(&name);
        assert_string_equal(spelled.text, cases[i][1]);
    }
}

static void patterns_match_as_in_dos_and_the_shell(void **state)
{
    static const struct {
        const char *name, *pattern;
        bool matches;
    } cases[] = {
        { "GAME.XEX", "game.xex", true }, { "GAME.XEX", "*", true },
        { "README", "*.*", true },        { "README", "README.", true },
        { "GAME.XEX", "G?M*.X*", true },  { "GAME.XEX", "GAME", false },
        { "README", "*.TXT", false },     { "GAME.XEX", "*.", false },
        { "AAB", "*AB", true },           { "README", "README?", false },
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct disk_name name = disk_name_of(cases[i].name);
        if (disk_name_matches(&name, cases[i].pattern, strlen(cases[i].pattern)) !=
            cases[i].matches)
            fail_msg("%s against %s", cases[i].name, cases[i].pattern);
    }
}

/* The model: for each name, whether it is there, in which folder, and with what in it. */
#define NAMES 24
#define FOLDERS 4 /* the first names; the root is FOLDERS */

struct model {
    struct {
        struct disk_node *node;
        unsigned parent;
        uint32_t size, crc;
        bool locked;
    } items[NAMES];
};

static struct disk_name numbered(unsigned number)
{
    char text[16];
    snprintf(text, sizeof text, "N%u.X", number);
    return disk_name_of(text);
}

static uint32_t crc_of(const struct volume *volume, const struct disk_node *file)
{
    struct buf contents = { 0 };
    volume_read(volume, file, &contents);
    uint32_t crc = (uint32_t)crc32(0, contents.data, (uInt)contents.len);
    buf_free(&contents);
    return crc;
}

static struct disk_node *folder_of(struct volume *volume, const struct model *model, unsigned index)
{
    return index == FOLDERS ? volume->root : model->items[index].node;
}

static void add_random(struct volume *volume, struct model *model, unsigned index, unsigned parent)
{
    struct disk_name name = numbered(index);
    struct disk_node *folder = folder_of(volume, model, parent);
    struct disk_node **node = &model->items[index].node;
    size_t payload = volume_payload(volume);
    if (volume_free_sectors(volume) < 100 || (index < FOLDERS && !volume_has_folders(volume)))
        return;
    struct buf contents = { 0 };
    size_t size =
        payload * random_below(random_below(90) + 1) + random_below(2) * random_below(payload);
    for (uint8_t byte = (uint8_t)seed; contents.len < size; byte += 7)
        buf_add_byte(&contents, byte + contents.len / 256);
    assert_int_equal(index < FOLDERS ? volume_add_folder(volume, folder, &name, node)
                                     : volume_add_file(volume, folder, &name, buf_bytes(&contents),
                                                       STORE_PLAIN, node),
                     EDIT_DONE);
    model->items[index].parent = parent;
    model->items[index].size = (uint32_t)size;
    model->items[index].crc = (uint32_t)crc32(0, contents.data, (uInt)size);
    model->items[index].locked = false;
    buf_free(&contents);
}

static void forget(struct model *model, unsigned index)
{
    model->items[index].node = NULL;
    for (unsigned i = 0; i < NAMES && index < FOLDERS; i++) {
        if (model->items[i].node != NULL && model->items[i].parent == index)
            forget(model, i);
    }
}

static void edit_at_random(struct volume *volume, struct model *model)
{
    unsigned index = random_below(NAMES);
    unsigned parent = random_below(FOLDERS + 1);
    if (folder_of(volume, model, parent) == NULL)
        parent = FOLDERS;
    struct disk_node *node = model->items[index].node;
    struct disk_name name = numbered(index);
    unsigned choice = random_below(4);
    if (node == NULL) {
        add_random(volume, model, index, parent);
    } else if (choice == 0) {
        assert_int_equal(volume_remove(volume, node), EDIT_DONE);
        forget(model, index);
    } else if (choice == 1) {
        model->items[index].locked ^= true;
        assert_int_equal(volume_set_lock(volume, node, model->items[index].locked), EDIT_DONE);
    } else {
        enum edit_result result =
            volume_move(volume, node, folder_of(volume, model, parent), &name);
        assert_true(result == EDIT_DONE || result == EDIT_INTO_ITSELF);
        if (result == EDIT_DONE)
            model->items[index].parent = parent;
    }
}

/* Finds the model's nodes again in a volume that has just been opened. Returns how many. */
static size_t compare(struct volume *volume, struct model *model, unsigned parent)
{
    size_t count = 0;
    for (unsigned i = 0; i < NAMES; i++) {
        if (model->items[i].node == NULL || model->items[i].parent != parent)
            continue;
        struct disk_name name = numbered(i);
        struct disk_node *node = model->items[i].node =
            node_child(folder_of(volume, model, parent), &name);
        assert_non_null(node);
        assert_int_equal(node->locked, model->items[i].locked);
        count += 1 + (i < FOLDERS ? compare(volume, model, i) : 0);
        if (i >= FOLDERS) {
            assert_int_equal(node->size, model->items[i].size);
            assert_int_equal(crc_of(volume, node), model->items[i].crc);
        }
    }
    return count;
}

static size_t count_live(const struct volume *volume)
{
    size_t count = 0;
    for (size_t i = 1; i < volume->nodes.count; i++)
        count += !volume->nodes.items[i]->deleted;
    return count;
}

static void random_edits_agree_with_a_model(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        struct disk disk;
        struct volume volume;
        struct model model = { 0 };
        seed = (uint32_t)i;
        start(&shapes[i], &disk, &volume);
        for (unsigned round = 0; round < 60; round++) {
            for (unsigned edits = random_below(12); edits > 0; edits--)
                edit_at_random(&volume, &model);
            volume_commit(&volume);
            reopen(&volume);
            if (volume.faults.count > 0)
                fail_msg("shape %zu, round %u: %s", i, round, volume.faults.items[0].message);
            assert_int_equal(compare(&volume, &model, FOLDERS), count_live(&volume));
        }
        volume_close(&volume);
        disk_free(&disk);
    }
}

static struct disk_node *any_node(const struct volume *volume)
{
    return volume->nodes.items[random_below(volume->nodes.count)];
}

/* Makes one file or folder run into a sector of another. */
static void cross_link(struct volume *volume)
{
    const struct disk_node *from = any_node(volume);
    const struct disk_node *to = any_node(volume);
    if (from->data.count == 0 || to->data.count == 0)
        return;
    uint16_t sector = to->maps.count > 0 && random_below(4) == 0
                          ? to->maps.items[0]
                          : to->data.items[random_below(MIN(to->data.count, 2))].sector;
    if (from->maps.count > 0) {
        put_le16(disk_sector(volume->disk, from->maps.items[0]) + 4 + 2 * random_below(2), sector);
    } else if (!from->is_folder) {
        uint8_t *link =
            disk_sector(volume->disk, from->data.items[0].sector) + volume_payload(volume);
        link[0] = (uint8_t)(sector >> 8);
        link[1] = (uint8_t)sector;
    }
}

/* Aims at what holds the disk together: folders, maps, links and the free map. */
static void damage(struct volume *volume)
{
    struct disk *disk = volume->disk;
    const struct disk_node *node = any_node(volume);
    bool sparta = volume->format == FORMAT_SPARTA;
    uint32_t sector = sparta ? 1 + 3 * random_below(2) : 360;
    size_t offset = random_below(128);
    if (node->maps.count > 0 && random_below(2)) {
        sector = node->maps.items[0];
        offset = random_below(12);
    } else if (node->data.count > 0 && random_below(8)) {
        sector = node->data.items[random_below(MIN(node->data.count, 2))].sector;
        offset = node->is_folder ? offset : disk->geometry.sector_size - 1 - random_below(3);
    }
    if (sector != 0)
        disk_sector(disk, sector)[offset] = (uint8_t)(random_below(2) ? random_below(256) : 0);
}

struct crcs {
    uint32_t *items;
    size_t count, capacity;
};

/* Of the files that are not `except`, nor inside it. */
static struct crcs list_crcs(const struct volume *volume, const struct disk_node *except)
{
    struct crcs crcs = { 0 };
    for (size_t i = 0; i < volume->nodes.count; i++) {
        const struct disk_node *node = volume->nodes.items[i];
        const struct disk_node *above = node;
        while (above != except && above->parent != NULL)
            above = above->parent;
        if (above != except && !node->deleted && !node->is_folder && node->size > 0)
            VEC_PUSH(&crcs, crc_of(volume, node));
    }
    return crcs;
}

/* Opens the volume again, and frees `before`. */
static bool still_has(struct volume *volume, struct crcs *before)
{
    reopen(volume);
    struct crcs after = list_crcs(volume, NULL);
    bool all = true;
    for (size_t i = 0; i < before->count && all; i++) {
        size_t j = 0;
        while (j < after.count && after.items[j] != before->items[i])
            j++;
        all = j < after.count;
    }
    VEC_FREE(before);
    VEC_FREE(&after);
    return all;
}

static bool repair_is_harmless(struct volume *volume)
{
    struct crcs before = list_crcs(volume, NULL);
    volume_repair(volume);
    return still_has(volume, &before);
}

static bool an_edit_is_harmless(struct volume *volume)
{
    struct disk_node *node = any_node(volume);
    struct disk_node *folder = any_node(volume);
    if (node->parent == NULL || node->deleted)
        return true;
    if (!folder->is_folder || folder->deleted)
        folder = node->parent;
    struct disk_name name = numbered(NAMES);
    unsigned choice = random_below(4);
    struct crcs before = list_crcs(volume, choice == 0 ? node : NULL);
    enum edit_result result = choice == 0   ? volume_remove(volume, node)
                              : choice == 1 ? volume_set_lock(volume, node, true)
                              : choice == 2 ? volume_move(volume, node, folder, &name)
                                            : volume_add_folder(volume, folder, &name, &node);
    if (result != EDIT_DONE) {
        VEC_FREE(&before);
        return true;
    }
    volume_commit(volume);
    return still_has(volume, &before);
}

static void try_on_damaged_disks(bool (*is_harmless)(struct volume *))
{
    const char *wanted = getenv("DISK_DAMAGE_ROUNDS");
    long rounds = 60;
    if (wanted != NULL)
        assert_true(parse_number(wanted, strlen(wanted), &rounds));
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        for (unsigned round = 0; round < (unsigned)rounds; round++) {
            struct disk disk;
            struct volume volume;
            struct model model = { 0 };
            seed = round;
            start(&shapes[i], &disk, &volume);
            for (unsigned edits = 0; edits < 14; edits++)
                edit_at_random(&volume, &model);
            volume_commit(&volume);
            for (unsigned blows = 1 + random_below(8); blows > 0; blows--)
                (random_below(3) == 0 ? cross_link : damage)(&volume);
            volume_close(&volume);
            if (volume_open(&volume, &disk) && !is_harmless(&volume))
                fail_msg("shape %zu, round %u: a file has changed", i, round);
            volume_close(&volume);
            disk_free(&disk);
        }
    }
}

static void repair_changes_no_file(void **state)
{
    (void)state;
    try_on_damaged_disks(repair_is_harmless);
}

static void an_edit_of_a_damaged_disk_changes_no_other_file(void **state)
{
    (void)state;
    try_on_damaged_disks(an_edit_is_harmless);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_disk_has_the_known_free_count),
        cmocka_unit_test(dos25_is_laid_out_as_the_real_one),
        cmocka_unit_test(names_are_spelled_safely),
        cmocka_unit_test(patterns_match_as_in_dos_and_the_shell),
        cmocka_unit_test(random_edits_agree_with_a_model),
        cmocka_unit_test(repair_changes_no_file),
        cmocka_unit_test(an_edit_of_a_damaged_disk_changes_no_other_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
