/* Serves a call of SIOV straight from the drives, with the results that the OS's routine has. */
#include "player/machines/atari/firmware/firmware.h"

/* DSTATS, going in and coming out. */
#define DIRECTION_READ 0x40
#define DIRECTION_WRITE 0x80
#define RESULT_OK 1
#define RESULT_TIMEOUT 138
#define RESULT_REFUSED 139
#define RESULT_CHECKSUM 143
#define RESULT_DEVICE_ERROR 144

/* A length that is not the drive's fails as it would on the wire. */
static uint8_t serve_control_block(struct atari *atari)
{
    const uint8_t *memory = atari->cpu.memory;
    struct disk_drive *drive =
        sio_find_drive(atari, (uint8_t)(memory[OS_DDEVIC] + memory[OS_DUNIT] - 1));
    struct drive_command command = { memory[OS_DCOMND], atari_word(atari, OS_DAUX) };
    size_t buffer = atari_word(atari, OS_DBUF), length = atari_word(atari, OS_DBYT);
    uint8_t direction = memory[OS_DSTATS], frame[DRIVE_LONGEST_FRAME];

    if (drive == NULL)
        return RESULT_TIMEOUT;

    struct drive_transfer transfer = drive_accept(drive, command);
    if (!transfer.accepted)
        return RESULT_REFUSED;
    if (transfer.to_drive != 0 && (!(direction & DIRECTION_WRITE) || length != transfer.to_drive))
        return length > transfer.to_drive ? RESULT_REFUSED : RESULT_TIMEOUT;
    for (size_t i = 0; i < transfer.to_drive; i++)
        frame[i] = memory[(uint16_t)(buffer + i)];

    uint8_t result = sio_execute(atari, drive, command, frame) ? RESULT_OK : RESULT_DEVICE_ERROR;
    if (!(direction & DIRECTION_READ))
        return result;
    atari_store(atari, (uint16_t)buffer, (struct bytes){ frame, MIN(length, transfer.from_drive) });
    if (length != transfer.from_drive)
        return length < transfer.from_drive ? RESULT_CHECKSUM : RESULT_TIMEOUT;
    return result;
}

void siov_serve(struct atari *atari)
{
    struct m6502 *cpu = &atari->cpu;
    uint8_t result = serve_control_block(atari);
    unsigned kept = m6502_flags(cpu) & ~(M6502_NEGATIVE | M6502_ZERO | M6502_MASK);

    cpu->y = cpu->memory[OS_DSTATS] = cpu->memory[OS_STATUS] = result;
    cpu->a = cpu->memory[OS_CRITIC] = 0;
    m6502_set_flags(cpu, (uint8_t)(kept | M6502_CARRY | (result & M6502_NEGATIVE)));
}
