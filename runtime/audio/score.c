#include "runtime/audio/score.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "runtime/audio/sound.h"

enum {
    DEFAULT_TEMPO = 120,
    WHOLE_NOTE_FRAMES = 4 * 60 * KVGA_MIXER_RATE, /* At a tempo of 1. */
};

typedef struct event {
    int frame, channel, age;
    kv_note note;
} event;

typedef struct score {
    kvga_sound sound;
    int frames;
    size_t count;
    event events[]; /* In order of time. */
} score;

/* Starts the notes that are due, and returns the frames until more are, or until the end. */
static int start_due_notes(const score *self, kv_cursor *cursor)
{
    int now = (int)cursor->position;
    for (; cursor->next_event < self->count; cursor->next_event++) {
        const event *next = &self->events[cursor->next_event];
        if (next->frame > now)
            return next->frame - now;
        kv_synth_start(&cursor->synths[next->channel], &next->note, next->age);
    }
    return self->frames - now;
}

/* Returns the frames that the longest-lasting channel added. */
static int add_channels(kv_cursor *cursor, kv_mix_frame *out, int count)
{
    int most = 0;
    for (int channel = 0; channel < KVGA_SCORE_MAX_CHANNELS; channel++) {
        kv_synth *synth = &cursor->synths[channel];
        most = kv_max(most, kv_synth_add(synth, out, count, cursor->transpose, false));
    }
    return most;
}

static int read_score(kvga_sound *sound, kv_cursor *cursor, kv_mix_frame *out, int count)
{
    const score *self = (const score *)sound;
    memset(out, 0, count * sizeof *out);
    for (int done = 0; done < count;) {
        if (cursor->position == (uint64_t)self->frames) {
            if (!cursor->loop) /* The last notes ring out. */
                return done + add_channels(cursor, out + done, count - done);
            cursor->position = 0;
            cursor->next_event = 0;
        }
        int part = kv_min(count - done, start_due_notes(self, cursor));
        add_channels(cursor, out + done, part);
        cursor->position += part;
        done += part;
    }
    return count;
}

/* A stretch of steady tempo. */
typedef struct passage {
    int64_t tick, frame;
    int tempo;
} passage;

typedef struct tempo_map {
    passage *passages;
    size_t count;
} tempo_map;

static int64_t frame_at(const tempo_map *map, int64_t tick)
{
    size_t low = 0, high = map->count;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        if (map->passages[middle].tick <= tick)
            low = middle;
        else
            high = middle;
    }
    const passage *from = &map->passages[low];
    return from->frame +
           (tick - from->tick) * WHOLE_NOTE_FRAMES / KV_WHOLE_NOTE_TICKS / from->tempo;
}

static bool map_tempo(tempo_map *map, const kv_score_sheet *sheet, kvga_error *error)
{
    map->passages = kv_allocate(sheet->marks.count + 1, sizeof *map->passages, error);
    if (!map->passages)
        return false;
    map->passages[map->count++] = (passage){ .tempo = DEFAULT_TEMPO };
    for (size_t i = 0; i < sheet->marks.count; i++) {
        const kv_score_mark *mark = &sheet->marks.items[i];
        if (!mark->tempo)
            continue;
        passage next = { mark->tick, frame_at(map, mark->tick), mark->tempo };
        map->passages[map->count++] = next;
    }
    return true;
}

static event time_note(const kv_score_mark *mark, const tempo_map *map)
{
    int frame = (int)frame_at(map, mark->tick);
    int attack = (int)frame_at(map, mark->attack_tick);
    event timed = { frame, mark->channel, frame - attack, mark->note };
    if (mark->release_tick > mark->tick)
        timed.note.length = (int)frame_at(map, mark->release_tick) - attack;
    return timed;
}

static kvga_sound *create_score(const kv_score_sheet *sheet, const tempo_map *map,
                                kvga_error *error)
{
    static const kv_sound_kind kind = { .read = read_score };
    int64_t frames = frame_at(map, sheet->ticks);
    if (frames == 0) {
        kv_error_set(error, KVGA_ERROR_FORMAT, "the score has no notes");
        return NULL;
    }
    if (frames > KVGA_SCORE_MAX_SECONDS * KVGA_MIXER_RATE) {
        kv_error_set(error, KVGA_ERROR_LIMIT, "the score lasts more than %d seconds",
                     KVGA_SCORE_MAX_SECONDS);
        return NULL;
    }
    score *self = kv_sound_create(&kind, sizeof *self + sheet->marks.count * sizeof(event), error);
    if (!self)
        return NULL;
    self->frames = (int)frames;
    self->sound.length_ms = self->frames / KV_FRAMES_PER_MS;
    for (size_t i = 0; i < sheet->marks.count; i++)
        if (!sheet->marks.items[i].tempo)
            self->events[self->count++] = time_note(&sheet->marks.items[i], map);
    return &self->sound;
}

static int compare_marks(const void *first, const void *second)
{
    const kv_score_mark *a = first, *b = second;
    if (a->tick != b->tick)
        return a->tick < b->tick ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

kvga_sound *kvga_sound_from_score(const char *text, kvga_error *error)
{
    kv_score_sheet sheet = { 0 };
    tempo_map map = { 0 };
    kvga_sound *sound = NULL;
    if (kv_score_parse(&sheet, text, error)) {
        if (sheet.marks.count)
            qsort(sheet.marks.items, sheet.marks.count, sizeof *sheet.marks.items, compare_marks);
        if (map_tempo(&map, &sheet, error))
            sound = create_score(&sheet, &map, error);
    }
    free(map.passages);
    free(sheet.marks.items);
    return sound;
}
