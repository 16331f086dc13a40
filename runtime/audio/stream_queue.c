#include "runtime/audio/stream_queue.h"

#include <limits.h>

#include "runtime/dsp/sound.h"

enum {
    MARGIN_FRAMES = 24 * KV_FRAMES_PER_MS, /* The low point to keep: a tick may be a frame late. */
    MAX_EXCESS_FRAMES = 60 * KV_FRAMES_PER_MS, /* More than this is skipped, not worked off. */

    /* A critically damped proportional-integral controller. It is slow enough that jitter moves
     * the pitch by a few cents at most, and quick enough to learn a drift of 1% within the margin.
     */
    WINDOW_FRAMES = KVGA_MIXER_RATE / 4,
    RESPONSE_WINDOWS = 6,
    MAX_BEND_PPM = KV_PPM / 50,

    HEALING_FRAMES = KV_RAMP_FRAMES / 2, /* The time constant with which a jump is smoothed. */
};

/* Of `count` frames from the one with this number, those that lie before the ring wraps. */
static unsigned in_a_row(unsigned first, unsigned count)
{
    return kv_min((int)count, (int)(KV_QUEUE_FRAMES - first % KV_QUEUE_FRAMES));
}

void kv_stream_queue_write(kv_stream_queue *queue, int16_t (*frames)[KV_SIDES], unsigned count)
{
    unsigned written = atomic_load(&queue->written);
    if (count > KV_QUEUE_FRAMES - (written - atomic_load(&queue->read))) {
        atomic_store(&queue->overflowed, true);
        return;
    }
    unsigned part = in_a_row(written, count);
    memcpy(queue->frames + written % KV_QUEUE_FRAMES, frames, part * sizeof *frames);
    memcpy(queue->frames, frames + part, (count - part) * sizeof *frames);
    atomic_store(&queue->written, written + count);
}

static int queued(const kv_stream_queue *queue)
{
    return (int)(atomic_load(&queue->written) - atomic_load(&queue->read));
}

static void start_window(kv_stream_queue *queue)
{
    queue->window = 0;
    queue->low_point = INT_MAX;
}

static void start_waiting(kv_stream_queue *queue)
{
    queue->waited = 0;
    queue->broken = true;
    start_window(queue);
}

static void adjust(kv_stream_queue *queue)
{
    int excess = queue->low_point - MARGIN_FRAMES;
    start_window(queue);
    if (excess > MAX_EXCESS_FRAMES) {
        atomic_fetch_add(&queue->read, excess);
        queue->broken = true;
        return;
    }
    int correction = -excess * (KV_PPM / 1000) / (RESPONSE_WINDOWS * WINDOW_FRAMES / 1000);
    queue->drift_ppm = kv_clamp(queue->drift_ppm + correction / (4 * RESPONSE_WINDOWS),
                                -MAX_BEND_PPM, MAX_BEND_PPM);
    atomic_store(&queue->bend_ppm,
                 kv_clamp(queue->drift_ppm + correction, -MAX_BEND_PPM, MAX_BEND_PPM));
}

/* After a break, the output carries on from where it was and then closes in on the frames. */
static void emit(kv_stream_queue *queue, const int16_t frame[KV_SIDES], kv_mix_frame out)
{
    for (int side = 0; side < KV_SIDES; side++) {
        int32_t offset = queue->broken ? queue->last[side] - frame[side] : queue->offset[side];
        queue->offset[side] = offset * (HEALING_FRAMES - 1) / HEALING_FRAMES;
        out[side] = queue->last[side] = frame[side] + queue->offset[side];
    }
    queue->broken = false;
}

static void emit_silence(kv_stream_queue *queue, kv_mix_frame *out, int count)
{
    for (int i = 0; i < count; i++)
        emit(queue, (const int16_t[KV_SIDES]){ 0 }, out[i]);
}

static int emit_queued(kv_stream_queue *queue, kv_mix_frame *out, int count)
{
    unsigned read = atomic_load(&queue->read);
    count = kv_min(count, queued(queue));
    int done = 0;
    for (; done < count && (queue->broken || queue->offset[0] || queue->offset[1]); done++)
        emit(queue, queue->frames[(read + done) % KV_QUEUE_FRAMES], out[done]);
    while (done < count) {
        int part = (int)in_a_row(read + done, count - done);
        const int16_t *samples = (const int16_t *)(queue->frames + (read + done) % KV_QUEUE_FRAMES);
        kv_sound_kernels.widen((int32_t *)(out + done), samples, part * KV_SIDES);
        done += part;
        memcpy(queue->last, out[done - 1], sizeof queue->last);
    }
    atomic_store(&queue->read, read + count);
    return count;
}

static int read_queue(kvga_sound *sound, kv_cursor *cursor, kv_mix_frame *out, int count)
{
    (void)cursor;
    kv_stream_queue *queue = (kv_stream_queue *)sound;
    bool closed = atomic_load(&queue->closed);
    if (atomic_exchange(&queue->overflowed, false)) { /* All that it holds is stale. */
        atomic_store(&queue->read, atomic_load(&queue->written));
        start_waiting(queue);
    }
    if (queue->waited < MARGIN_FRAMES && !closed) {
        emit_silence(queue, out, count);
        queue->waited += queued(queue) ? count : 0;
        queue->broken = true;
        return count;
    }

    int done = emit_queued(queue, out, count);
    if (closed)
        return done;
    if (done < count) {
        start_waiting(queue);
        emit_silence(queue, out + done, count - done);
        return count;
    }
    queue->low_point = kv_min(queue->low_point, queued(queue));
    queue->window += count;
    if (queue->window >= WINDOW_FRAMES)
        adjust(queue);
    return count;
}

kv_stream_queue *kv_stream_queue_create(kvga_error *error)
{
    static const kv_sound_kind kind = { .read = read_queue };
    kv_stream_queue *queue = kv_sound_create(&kind, sizeof *queue, error);
    if (queue)
        start_waiting(queue);
    return queue;
}
