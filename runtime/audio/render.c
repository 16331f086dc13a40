/* The audio thread's side of the mixer. */
#include "runtime/audio/mixer.h"

#include <string.h>

#include "runtime/dsp/sound.h"

enum {
    UNITY_GAIN = 1 << KV_GAIN_BITS,

    LIMITER_BITS = 16,
    LIMITER_UNITY = 1 << LIMITER_BITS,
    LIMITER_HOLD_FRAMES = 50 * KV_FRAMES_PER_MS, /* Longer than a cycle of the lowest note. */
    LIMITER_RECOVERY = 2,                        /* In a frame: 6 dB take a third of a second. */
};

static int32_t ramp_gain(const kv_ramp *ramp, int side)
{
    int32_t change = ramp->target[side] - ramp->gain[side];
    return ramp->target[side] - change * ramp->frames_left / KV_RAMP_FRAMES;
}

static void ramp_to(kv_ramp *ramp, const int32_t target[KV_SIDES])
{
    if (memcmp(ramp->target, target, sizeof ramp->target) == 0)
        return;
    for (int side = 0; side < KV_SIDES; side++) {
        ramp->gain[side] = ramp_gain(ramp, side);
        ramp->target[side] = target[side];
    }
    ramp->frames_left = KV_RAMP_FRAMES;
}

static void ramp_to_silence(kv_ramp *ramp)
{
    ramp_to(ramp, (const int32_t[KV_SIDES]){ 0 });
}

static void add_with_gain(kv_mix_frame *restrict bus, kv_mix_frame *restrict frames, int count,
                          kv_ramp *restrict ramp)
{
    int i = 0;
    for (; i < count && ramp->frames_left; i++) {
        ramp->frames_left--;
        for (int side = 0; side < KV_SIDES; side++)
            bus[i][side] += frames[i][side] * ramp_gain(ramp, side) >> KV_GAIN_BITS;
    }
    if (i < count)
        kv_sound_kernels.add_frames(bus + i, frames + i, count - i, ramp->target);
}

static int read_frames(kv_player *player, kv_mix_frame *out, int count)
{
    kvga_sound *sound = player->order->sound;
    kv_cursor *cursor = &player->cursor;
    if (sound)
        return sound->kind->read(sound, cursor, out, count);
    memset(out, 0, count * sizeof *out);
    return kv_synth_add(&cursor->synths[0], out, count, cursor->transpose, cursor->loop);
}

static void play(kv_player *player, kv_mix_frame *bus, int count)
{
    if (player->order->paused)
        count = kv_min(count, player->ramp.frames_left);
    kv_mix_frame frames[KV_BLOCK_FRAMES];
    int read = player->ended ? 0 : read_frames(player, frames, count);
    add_with_gain(bus, frames, read, &player->ramp);
    if (read)
        memcpy(player->last, frames[read - 1], sizeof player->last);

    /* A sound may end far from zero, so its last frame is held and faded. */
    if (read < count) {
        player->ended = true;
        ramp_to_silence(&player->ramp);
        for (int i = read; i < count && player->ramp.frames_left; i++)
            add_with_gain(bus + i, &player->last, 1, &player->ramp);
    }
}

/* The whole fade is mixed at once, so the sound is not needed after this. */
static void cut_off(kv_player *player, kv_mix_frame *bus)
{
    ramp_to_silence(&player->ramp);
    play(player, bus, player->ramp.frames_left);
    player->order = NULL;
}

static void begin(kv_player *player, const kv_order *order)
{
    *player = (kv_player){ .order = order };
    if (!order->sound) {
        kv_note note = kv_note_from_tone(&order->tone);
        kv_synth_start(&player->cursor.synths[0], &note, 0);
    }
}

static void follow(kv_player *player, const kv_order *order, int master_volume)
{
    player->order = order;
    player->cursor.transpose = order->transpose;
    player->cursor.loop = order->loop;

    int volume = order->paused || player->ended ? 0 : order->volume;
    int32_t gain = UNITY_GAIN * volume * master_volume / (KV_PERCENT * KV_PERCENT);
    int32_t target[KV_SIDES];
    for (int side = 0; side < KV_SIDES; side++)
        target[side] = gain * kv_pan_share(order->pan, side) / KV_PERCENT;
    ramp_to(&player->ramp, target);
}

static void adopt_posted_plan(kvga_mixer *mixer)
{
    kv_plan_copy *copy = atomic_exchange(&mixer->posted, NULL);
    if (!copy)
        return;
    for (int slot = 0; slot < KV_SLOTS; slot++) {
        kv_player *player = &mixer->players[slot];
        const kv_order *order = &copy->plan.orders[slot];
        if (player->order && player->order->serial != order->serial)
            cut_off(player, mixer->bus);
        if (order->serial == KVGA_VOICE_NONE ||
            order->serial == atomic_load(&mixer->finished[slot]))
            continue;
        if (!player->order)
            begin(player, order);
        follow(player, order, copy->plan.master_volume);
    }
    if (mixer->current)
        atomic_store(&mixer->current->in_use, false);
    mixer->current = copy;
}

/* As far from zero as a sample is, on a scale where both ends of int16_t are INT16_MAX. */
static int32_t magnitude(int32_t sample)
{
    return sample < 0 ? ~sample : sample;
}

/* Turns the mix down just as far as each peak needs, and slowly up again. It adds no delay, and
 * leaves a mix that fits as it is. */
static void limit(kv_limiter *limiter, const kv_mix_frame frame, int16_t *out)
{
    if (limiter->hold_frames)
        limiter->hold_frames--;
    else
        limiter->reduction = kv_max(limiter->reduction - LIMITER_RECOVERY, 0);

    int64_t gain = LIMITER_UNITY - limiter->reduction;
    int32_t peak = kv_max(magnitude(frame[0]), magnitude(frame[1]));
    if (peak * gain > INT16_MAX * LIMITER_UNITY) {
        gain = INT16_MAX * LIMITER_UNITY / peak;
        *limiter = (kv_limiter){ LIMITER_UNITY - (int32_t)gain, LIMITER_HOLD_FRAMES };
    }
    for (int side = 0; side < KV_SIDES; side++)
        out[side] = (int16_t)(frame[side] * gain >> LIMITER_BITS);
}

static void render_block(kvga_mixer *mixer, int16_t *samples, int count)
{
    for (int slot = 0; slot < KV_SLOTS; slot++) {
        kv_player *player = &mixer->players[slot];
        if (!player->order)
            continue;
        play(player, mixer->bus, count);
        if (player->ended && !player->ramp.frames_left) {
            atomic_store(&mixer->finished[slot], player->order->serial);
            player->order = NULL;
        }
    }
    bool at_rest = !mixer->limiter.reduction && !mixer->limiter.hold_frames;
    bool fits =
        at_rest && kv_sound_kernels.narrow(samples, (int32_t *)mixer->bus, count * KV_SIDES);
    for (int i = 0; i < count && !fits; i++)
        limit(&mixer->limiter, mixer->bus[i], samples + i * KV_SIDES);
    memmove(mixer->bus, mixer->bus + count, KV_RAMP_FRAMES * sizeof *mixer->bus);
    memset(mixer->bus + KV_RAMP_FRAMES, 0, count * sizeof *mixer->bus);
}

void kvga_mixer_render(kvga_mixer *mixer, int16_t *samples, size_t frames)
{
    if (!mixer) {
        memset(samples, 0, frames * KV_SIDES * sizeof *samples);
        return;
    }
    adopt_posted_plan(mixer);
    for (size_t done = 0; done < frames; done += KV_BLOCK_FRAMES) {
        int count = frames - done < KV_BLOCK_FRAMES ? (int)(frames - done) : KV_BLOCK_FRAMES;
        render_block(mixer, samples + done * KV_SIDES, count);
    }
}
