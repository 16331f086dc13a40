/* Standard MIDI files, bare or in Windows's RMID wrapper. */
#include <stdlib.h>

#include "base/error.h"
#include "runtime/audio/fm/midi.h"

enum {
    CHUNK_HEADER = 8,
    EXCLUSIVE = 0xf0,
    EXCLUSIVE_MORE = 0xf7,
    META = 0xff,
    META_END = 0x2f,
    META_TEMPO = 0x51,
    TEMPO_SIZE = 3,

    /* The statuses of events that are not messages. */
    MARK = 0,
    TEMPO = 1,

    US_PER_SECOND = 1000000,
};

bool kv_song_add(kv_song *song, kv_midi_event event, kvga_error *error)
{
    if (song->events.count == KVGA_FM_MAX_EVENTS)
        return kv_fail(error, KVGA_ERROR_LIMIT, "the music has more than %d events",
                       KVGA_FM_MAX_EVENTS);
    event.order = (uint32_t)song->events.count;
    return kv_array_add(&song->events, event) || kv_fail_memory(error);
}

bool kv_midi_take_number(kv_bytes *rest, uint32_t *number)
{
    *number = 0;
    for (size_t i = 0; i < 4 && i < rest->size; i++) {
        *number = *number << 7 | (rest->data[i] & KV_MIDI_MAX);
        if (rest->data[i] <= KV_MIDI_MAX) {
            *rest = kv_bytes_after(*rest, i + 1);
            return true;
        }
    }
    return false;
}

typedef struct track {
    kv_bytes rest;
    int64_t tick;
    uint8_t running_status;
    bool ended;
} track;

static bool take_message(track *self, kv_midi_event *event)
{
    int kind = self->running_status - self->running_status % KV_MIDI_CHANNELS;
    size_t size = kind == KV_MIDI_PROGRAM || kind == KV_MIDI_PRESSURE ? 1 : 2;
    if (!kind || self->rest.size < size)
        return false;
    event->status = self->running_status;
    for (size_t i = 0; i < size; i++)
        event->data[i] = (uint8_t)kv_min(self->rest.data[i], KV_MIDI_MAX);
    self->rest = kv_bytes_after(self->rest, size);
    return true;
}

/* A meta event or a system exclusive message. Only the tempo and the end matter here. */
static bool take_other(track *self, int type, kv_midi_event *event)
{
    uint32_t size;
    self->ended = type == META_END;
    if (self->ended)
        return true;
    if (!kv_midi_take_number(&self->rest, &size) || size > self->rest.size)
        return false;
    if (type == META_TEMPO && size == TEMPO_SIZE) {
        event->status = TEMPO;
        memcpy(event->data, self->rest.data, TEMPO_SIZE);
    }
    self->rest = kv_bytes_after(self->rest, size);
    return true;
}

static bool take_event(track *self, kv_midi_event *event)
{
    uint32_t delay;
    if (!kv_midi_take_number(&self->rest, &delay) || self->rest.size == 0)
        return false;
    self->tick += delay;
    *event = (kv_midi_event){ self->tick, .status = MARK };
    uint8_t status = self->rest.data[0];
    if (status <= KV_MIDI_MAX)
        return take_message(self, event);
    self->rest = kv_bytes_after(self->rest, 1);
    if (status < EXCLUSIVE) {
        self->running_status = status;
        return take_message(self, event);
    }
    if (status == EXCLUSIVE || status == EXCLUSIVE_MORE)
        return take_other(self, status, event);
    if (status != META || self->rest.size == 0)
        return false;
    int type = self->rest.data[0];
    self->rest = kv_bytes_after(self->rest, 1);
    return take_other(self, type, event);
}

static bool read_track(kv_song *song, track *self, kvga_error *error)
{
    while (self->rest.size > 0 && !self->ended) {
        kv_midi_event event;
        if (!take_event(self, &event))
            return kv_fail(error, KVGA_ERROR_FORMAT, "it is damaged or cut short");
        if (!kv_song_add(song, event, error))
            return false;
    }
    return true;
}

/* In a file of type 2, each track follows the last. */
static bool read_tracks(kv_song *song, kv_bytes rest, int count, bool in_turn, kvga_error *error)
{
    int64_t start = 0;
    for (int number = 1; number <= count;) {
        if (rest.size < CHUNK_HEADER)
            return kv_fail(error, KVGA_ERROR_FORMAT,
                           "the MIDI music is cut short: it has %d of its %d tracks", number - 1,
                           count);
        bool is_track = kv_bytes_start_with(rest, "MTrk");
        uint32_t size = kv_be32(rest.data + 4);
        track self = { kv_bytes_first(kv_bytes_after(rest, CHUNK_HEADER), size), start };
        bool is_whole = self.rest.size == size;
        rest = kv_bytes_after(rest, CHUNK_HEADER + self.rest.size);
        if (!is_track)
            continue;
        if (!read_track(song, &self, error))
            return kv_fail_in(error, "track %d of the MIDI music", number);
        if (!is_whole && !self.ended)
            return kv_fail(error, KVGA_ERROR_FORMAT, "track %d of the MIDI music is cut short",
                           number);
        start = in_turn ? self.tick : 0;
        number++;
    }
    return true;
}

static int compare_events(const void *first, const void *second)
{
    const kv_midi_event *a = first, *b = second;
    if (a->time != b->time)
        return a->time < b->time ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

/* The division is the ticks in a quarter note, or else the frames a second of a film, negated, and
 * the ticks in each. */
static bool turn_ticks_to_frames(kv_song *song, uint16_t division, kvga_error *error)
{
    enum { IS_FILM = 0x8000, DEFAULT_BEAT_US = 500000 };
    bool is_film = division & IS_FILM;
    int64_t beat_ticks = is_film ? (256 - division / 256) * (division % 256) : division;
    int64_t beat_us = is_film ? US_PER_SECOND : DEFAULT_BEAT_US;
    if (beat_ticks == 0)
        return kv_fail(error, KVGA_ERROR_FORMAT, "the MIDI music has beats of no ticks");

    /* Any longer song is refused, so the count can stop here before it overflows. */
    const int64_t longest = (KVGA_SCORE_MAX_SECONDS + 1LL) * US_PER_SECOND * beat_ticks;
    int64_t tick = 0, elapsed = 0; /* In microseconds, times the ticks in a beat. */
    for (size_t i = 0; i < song->events.count; i++) {
        kv_midi_event *event = &song->events.items[i];
        elapsed = kv_min64(elapsed + (event->time - tick) * beat_us, longest);
        tick = event->time;
        event->time = elapsed * KV_FRAMES_PER_MS / (1000 * beat_ticks);
        if (event->status == TEMPO && !is_film)
            beat_us = event->data[0] << 16 | kv_be16(event->data + 1);
    }
    return true;
}

static kv_bytes unwrapped(kv_bytes file)
{
    enum { FORM = 8, DATA = 20 };
    bool is_wrapped = kv_bytes_start_with(file, "RIFF") &&
                      kv_bytes_start_with(kv_bytes_after(file, FORM), "RMIDdata");
    return is_wrapped ? kv_bytes_after(file, DATA) : file;
}

bool kv_is_midi(kv_bytes file)
{
    file = unwrapped(file);
    return kv_bytes_start_with(file, "MThd");
}

bool kv_midi_read(kv_song *song, kv_bytes file, kvga_error *error)
{
    enum { TYPE = 8, TRACKS = 10, DIVISION = 12, HEADER = 14 };
    file = unwrapped(file);
    if (file.size < HEADER)
        return kv_fail(error, KVGA_ERROR_FORMAT, "the MIDI music is cut short");
    /* The header is a chunk too, which is passed over as any other. */
    if (!read_tracks(song, file, kv_be16(file.data + TRACKS), kv_be16(file.data + TYPE) == 2,
                     error))
        return false;
    if (song->events.count)
        qsort(song->events.items, song->events.count, sizeof(kv_midi_event), compare_events);
    return turn_ticks_to_frames(song, kv_be16(file.data + DIVISION), error);
}
