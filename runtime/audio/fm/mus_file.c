/* MUS, the shortened MIDI of Doom, Heretic, Hexen and Strife. */
#include "base/error.h"
#include "runtime/audio/fm/midi.h"

enum { TICKS_PER_SECOND = 140, DRUMS = 15, MORE = 0x80 };
enum { RELEASE, PLAY, BEND, SYSTEM, CONTROL, END_OF_BAR, END, UNUSED };

bool kv_is_mus(kv_bytes file)
{
    return kv_bytes_start_with(file, "MUS\x1a");
}

static kv_midi_event message(int kind, int channel, int first, int second)
{
    if (channel == DRUMS || channel == KV_MIDI_DRUMS)
        channel = DRUMS + KV_MIDI_DRUMS - channel;
    return (kv_midi_event){
        .status = (uint8_t)(kind + channel),
        .data = { (uint8_t)kv_min(first, KV_MIDI_MAX), (uint8_t)kv_min(second, KV_MIDI_MAX) },
    };
}

static kv_midi_event control(int channel, uint8_t number, int value)
{
    /* The others are effects and modes that an OPL does not have. */
    static const uint8_t controls[] = {
        [3] = KV_CONTROL_VOLUME, [4] = KV_CONTROL_PAN,        [5] = KV_CONTROL_EXPRESSION,
        [8] = KV_CONTROL_PEDAL,  [10] = KV_CONTROL_SOUND_OFF, [11] = KV_CONTROL_NOTES_OFF,
        [14] = KV_CONTROL_RESET,
    };
    if (number == 0)
        return message(KV_MIDI_PROGRAM, channel, value, 0);
    if (number >= KV_COUNT(controls) || !controls[number])
        return (kv_midi_event){ 0 };
    return message(KV_MIDI_CONTROL, channel, controls[number], value);
}

static size_t size_of_event(int kind, kv_bytes data)
{
    if (kind == END_OF_BAR || kind == END)
        return 0;
    return kind == CONTROL || (kind == PLAY && data.size > 0 && data.data[0] & MORE) ? 2 : 1;
}

/* A note that gives no velocity has its channel's last. */
static kv_midi_event translate(int kind, int channel, const uint8_t *data, uint8_t *velocity)
{
    switch (kind) {
    case RELEASE:
        return message(KV_MIDI_NOTE_OFF, channel, data[0] % MORE, 0);
    case PLAY:
        if (data[0] & MORE)
            *velocity = data[1];
        return message(KV_MIDI_NOTE_ON, channel, data[0] % MORE, *velocity);
    case BEND:
        return message(KV_MIDI_BEND, channel, data[0] % 2 * 64, data[0] / 2);
    case SYSTEM:
        return data[0] ? control(channel, data[0], 0) : (kv_midi_event){ 0 };
    case CONTROL:
        return control(channel, data[0], data[1]);
    default:
        return (kv_midi_event){ 0 };
    }
}

bool kv_mus_read(kv_song *song, kv_bytes file, kvga_error *error)
{
    enum { START = 6, HEADER = 16 };
    uint8_t velocities[KV_MIDI_CHANNELS];
    memset(velocities, KV_MIDI_MAX, sizeof velocities);
    kv_bytes rest = kv_bytes_after(file, file.size < HEADER ? HEADER : kv_le16(file.data + START));
    for (int64_t tick = 0; rest.size > 0;) {
        uint8_t head = rest.data[0];
        int kind = head % MORE / KV_MIDI_CHANNELS, channel = head % KV_MIDI_CHANNELS;
        rest = kv_bytes_after(rest, 1);
        size_t size = size_of_event(kind, rest);
        if (size > rest.size)
            break;
        kv_midi_event event = translate(kind, channel, rest.data, &velocities[channel]);
        event.time = kv_min64(tick, INT32_MAX) * KVGA_MIXER_RATE / TICKS_PER_SECOND;
        if (!kv_song_add(song, event, error))
            return false;
        if (kind == END)
            return true;
        rest = kv_bytes_after(rest, size);
        uint32_t delay = 0;
        if (head & MORE && !kv_midi_take_number(&rest, &delay))
            break;
        tick += delay;
    }
    return kv_fail(error, KVGA_ERROR_FORMAT, "the MUS music is damaged or cut short");
}
