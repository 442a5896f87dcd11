#include "player/machines/atari/errors.h"

#include "common/base/util.h"

const char *atari_error_text(unsigned number)
{
    static const struct {
        uint8_t number;
        const char *text;
    } errors[] = {
        { 100, "Sound has only the voices 0 to 3" },
        { 128, "BREAK was pressed or called" },
        { 129, "the channel is open already" },
        { 130, "there is no such device" },
        { 131, "the channel is not open for reading" },
        { 132, "CIO has no such command" },
        { 133, "the channel is not open" },
        { 134, "there is no such channel" },
        { 135, "the channel is not open for writing" },
        { 136, "the file has ended" },
        { 137, "the line is longer than its buffer" },
        { 138, "the device does not answer" },
        { 139, "the device refuses the command" },
        { 140, "a byte on the serial bus was badly framed" },
        { 141, "the cursor is off the screen" },
        { 142, "a byte on the serial bus was missed" },
        { 143, "a checksum on the serial bus was wrong" },
        { 144, "the device could not carry out the command" },
        { 145, "there is no such graphics mode" },
        { 146, "the device cannot do that" },
        { 147, "there is too little memory for that graphics mode" },
        { 160, "there is no such drive" },
        { 161, "too many files are open" },
        { 162, "the disk is full" },
        { 163, "DOS cannot use the disk" },
        { 164, "the file's chain of sectors is broken" },
        { 165, "that is not a file name" },
        { 166, "the place is outside the sector" },
        { 167, "the file is locked" },
        { 168, "DOS has no such command" },
        { 169, "the directory is full" },
        { 170, "there is no such file" },
        { 172, "the disk already has that name" },
    };

    for (size_t i = 0; i < COUNT_OF(errors); i++) {
        if (errors[i].number == number)
            return errors[i].text;
    }
    return "a run-time error";
}
