/* An ATR, XFD or DCM file, perhaps in gzip. */
#include "common/disk/image.h"
#include "tests/fuzz/support/fuzz.h"

/* A header can promise 32 MiB, and copying that would leave no time for anything else. */
#define LARGEST_REWRITTEN (256U << 10)

void fuzz(struct bytes input)
{
    struct tool tool;
    struct disk disk = { 0 };
    struct disk again = { 0 };
    struct buf atr = { 0 };
    start_quietly(&tool, "disk");
    if (disk_read(&disk, input, "in", &tool.diag) && disk.data.len <= LARGEST_REWRITTEN) {
        disk_write_atr(disk.geometry, disk.data.data, disk.write_protected, &atr);
        require(disk_read(&again, buf_bytes(&atr), "again", &tool.diag) && !again.header_wrong &&
                    again.geometry.sector_count == disk.geometry.sector_count &&
                    bytes_equal(buf_bytes(&disk.data), buf_bytes(&again.data)),
                "the same sectors come back from an ATR");
    }
    buf_free(&atr);
    disk_free(&again);
    disk_free(&disk);
    tool_finish(&tool);
}
