#include <string.h>

#include "player/machines/atari/addresses.h"
#include "player/machines/atari/bus.h"

#define FIRST_DRIVE 0x31

/* DSTATS, going in and coming out. */
#define DIRECTION_READ 0x40
#define DIRECTION_WRITE 0x80
#define RESULT_OK 1
#define RESULT_TIMEOUT 138
#define RESULT_REFUSED 139
#define RESULT_CHECKSUM 143
#define RESULT_DEVICE_ERROR 144

#define ANSWER_ACCEPTED 'A'
#define ANSWER_REFUSED 'N'
#define ANSWER_COMPLETE 'C'
#define ANSWER_ERROR 'E'
#define COMMAND_FRAME_SIZE 4

/* A drive waits this many cycles before its acknowledgement, and again after it. */
#define ANSWER_DELAY 1800

static struct drive *find_drive(struct atari *atari, unsigned device)
{
    unsigned unit = device - FIRST_DRIVE;

    return unit < DRIVE_COUNT && atari->sio.drives[unit].offset != 0 ? &atari->sio.drives[unit]
                                                                     : NULL;
}

/* Once the disk has been written to, the program may be reading what it put there. */
static void note_read(struct atari *atari, const struct drive *drive, unsigned sector)
{
    atari->sio.highest_sector = MAX(atari->sio.highest_sector, sector);
    if (sector > drive->sectors_present && sector <= drive->geometry.sector_count &&
        !drive->written)
        outcome_note_lost_sector(atari, sector, drive->sectors_present);
}

static bool execute(struct atari *atari, struct drive *drive, struct drive_command command,
                    uint8_t *frame)
{
    atari_keys_hold_option(atari, false);
    atari->sio.last_used = atari->line_cycle;
    if (command.code == COMMAND_READ)
        note_read(atari, drive, command.sector);
    return drive_execute(drive, atari_bytes(atari, drive->offset), command, frame);
}

/* Through SIOV. A length that is not the drive's fails as it would on the wire. */
static uint8_t serve_control_block(struct atari *atari)
{
    const uint8_t *memory = atari->cpu.memory;
    struct drive *drive = find_drive(atari, (uint8_t)(memory[OS_DDEVIC] + memory[OS_DUNIT] - 1));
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

    uint8_t result = execute(atari, drive, command, frame) ? RESULT_OK : RESULT_DEVICE_ERROR;
    if (!(direction & DIRECTION_READ))
        return result;
    bus_disturb(atari, bus_cycle(atari));
    for (size_t i = 0; i < MIN(length, transfer.from_drive); i++)
        mmu_store(atari, (uint16_t)(buffer + i), frame[i]);
    if (length != transfer.from_drive)
        return length < transfer.from_drive ? RESULT_CHECKSUM : RESULT_TIMEOUT;
    return result;
}

void sio_serve_call(struct atari *atari)
{
    struct m6502 *cpu = &atari->cpu;
    uint8_t result = serve_control_block(atari);
    unsigned kept = m6502_flags(cpu) & ~(M6502_NEGATIVE | M6502_ZERO | M6502_MASK);

    cpu->y = cpu->memory[OS_DSTATS] = cpu->memory[OS_STATUS] = result;
    cpu->a = cpu->memory[OS_CRITIC] = 0;
    m6502_set_flags(cpu, (uint8_t)(kept | M6502_CARRY | (result & M6502_NEGATIVE)));
    m6502_return(cpu);
}

/* On the wire */

static uint8_t checksum(const uint8_t *bytes, size_t count)
{
    unsigned sum = 0;

    for (size_t i = 0; i < count; i++) {
        sum += bytes[i];
        sum = (sum & 0xFF) + (sum >> 8);
    }
    return (uint8_t)sum;
}

static void start_answer(struct sio *sio, uint8_t first, size_t length, uint64_t now)
{
    sio->frame[0] = first;
    sio->answered = 0;
    sio->answer_length = length;
    sio->answer_at = now + ANSWER_DELAY;
}

/* The answer is the acknowledgement, the outcome, and any data with their checksum. */
static void answer_command(struct atari *atari, struct drive *drive, uint64_t now)
{
    struct sio *sio = &atari->sio;
    size_t length = drive_accept(drive, sio->command).from_drive;
    uint8_t *data = &sio->frame[2];

    memmove(data, sio->frame, sio->expected);
    sio->frame[1] = execute(atari, drive, sio->command, data) ? ANSWER_COMPLETE : ANSWER_ERROR;
    data[length] = checksum(data, length);
    start_answer(sio, ANSWER_ACCEPTED, 2 + length + (length != 0), now);
}

static bool frame_is_sound(const struct sio *sio)
{
    return sio->received > sio->expected &&
           sio->frame[sio->expected] == checksum(sio->frame, sio->expected);
}

static void expect_frame(struct sio *sio, enum sio_phase phase, size_t length)
{
    sio->phase = phase;
    sio->received = 0;
    sio->expected = length;
}

static void take_command(struct atari *atari, uint64_t now)
{
    struct sio *sio = &atari->sio;
    struct drive *drive = frame_is_sound(sio) ? find_drive(atari, sio->frame[0]) : NULL;

    sio->phase = SIO_IDLE;
    if (drive == NULL)
        return;
    sio->unit = sio->frame[0] - FIRST_DRIVE;
    sio->command = (struct drive_command){ sio->frame[1], get_le16(&sio->frame[2]) };

    struct drive_transfer transfer = drive_accept(drive, sio->command);
    if (!transfer.accepted) {
        start_answer(sio, ANSWER_REFUSED, 1, now);
    } else if (transfer.to_drive != 0) {
        start_answer(sio, ANSWER_ACCEPTED, 1, now);
        expect_frame(sio, SIO_DATA, transfer.to_drive);
    } else {
        answer_command(atari, drive, now);
    }
}

void sio_set_command_line(struct atari *atari, bool low, uint64_t now)
{
    struct sio *sio = &atari->sio;

    if (low && sio->phase != SIO_COMMAND) {
        sio->answer_length = 0;
        expect_frame(sio, SIO_COMMAND, COMMAND_FRAME_SIZE);
    } else if (!low && sio->phase == SIO_COMMAND) {
        take_command(atari, now);
    }
}

static void take_byte(struct atari *atari, uint8_t byte, uint64_t now)
{
    struct sio *sio = &atari->sio;

    if (sio->phase == SIO_IDLE || sio->received > sio->expected)
        return;
    sio->frame[sio->received++] = byte;
    if (sio->phase != SIO_DATA || sio->received <= sio->expected)
        return;
    sio->phase = SIO_IDLE;
    if (frame_is_sound(sio))
        answer_command(atari, &sio->drives[sio->unit], now);
    else
        start_answer(sio, ANSWER_REFUSED, 1, now);
}

static uint64_t next_answer(const struct sio *sio)
{
    return sio->answered < sio->answer_length ? sio->answer_at : POKEY_NEVER;
}

uint64_t sio_run(struct atari *atari, uint64_t now)
{
    struct sio *sio = &atari->sio;
    struct pokey *pokey = &atari->pokey;

    while (next_answer(sio) <= now) {
        pokey_run(pokey, sio->answer_at);
        sio->was_on_wire = true;
        pokey_receive(pokey, sio->frame[sio->answered++], sio->answer_at);
        sio->answer_at +=
            SERIAL_FRAME_BITS * SERIAL_BIT_CYCLES + (sio->answered <= 2 ? ANSWER_DELAY : 0);
    }
    pokey_run(pokey, now);
    if (pokey->serial.sent >= 0) {
        take_byte(atari, (uint8_t)pokey->serial.sent, now);
        pokey->serial.sent = -1;
    }
    return MIN(next_answer(sio), pokey_next_event(pokey));
}
