/* A VOC file is a little program: blocks of samples, each in a format of its own, with silences and
 * repeats between them. It is run three times: to find the best of its formats, to count its frames
 * in that format, and to write them. */
#include "runtime/audio/voc.h"

#include "base/error.h"
#include "runtime/audio/sample.h"
#include "runtime/audio/voc_codec.h"

enum { HEADER_SIZE = 26, FIRST_BLOCK_AT = 20, BLOCK_HEADER_SIZE = 4, ENDLESS = 0xffff };

enum block_type {
    END,
    SOUND,
    MORE_SOUND,
    SILENCE,
    MARKER,
    TEXT,
    REPEAT,
    END_OF_REPEAT,
    FORMAT_OF_NEXT, /* It overrides the fields of the SOUND that follows. */
    NEW_SOUND,
    BLOCK_TYPES,
};

/* The bytes that a block has before any samples. */
static const uint8_t field_sizes[BLOCK_TYPES] = {
    [SOUND] = 2, [SILENCE] = 3, [REPEAT] = 2, [FORMAT_OF_NEXT] = 4, [NEW_SOUND] = 12,
};

typedef struct packing {
    int rate, channels, codec;
} packing;

typedef struct player {
    kvga_pcm_format format; /* Of the result; zero on the first run. */
    int16_t *samples;       /* NULL until the last run. */
    uint64_t frames;
    kvga_pcm_format best;
    kv_loop loop;

    packing next; /* From FORMAT_OF_NEXT, if its rate is set. */
    int rate;
    kv_voc_codec codec;
    int16_t frame[KV_SIDES], last_frame[KV_SIDES];
    int filled; /* Sides of `frame`. */
    int phase;

    uint64_t repeat_start;
    int repeats;
} player;

static bool is_too_long(const player *p)
{
    return p->frames > KVGA_SOUND_MAX_SAMPLES;
}

/* A block at a lower rate than the result's is stretched along straight lines. */
static void put_frame(player *p)
{
    int channels = p->format.channels;
    p->frame[1] = p->frame[p->codec.channels - 1];
    for (p->phase += p->format.rate; p->phase >= p->rate; p->frames++) {
        p->phase -= p->rate;
        for (int side = 0; p->samples && side < channels; side++) {
            int64_t back = (int64_t)(p->last_frame[side] - p->frame[side]) * p->phase;
            p->samples[p->frames * channels + side] =
                (int16_t)(p->frame[side] + back / p->format.rate);
        }
    }
    memcpy(p->last_frame, p->frame, sizeof p->frame);
    p->filled = 0;
}

static void put_sound(player *p, kv_bytes data)
{
    for (size_t i = 0; p->format.rate && i < data.size && !is_too_long(p); i++) {
        int16_t samples[KV_VOC_MOST_PER_BYTE];
        int count = kv_voc_codec_unpack(&p->codec, data.data[i], samples);
        for (int j = 0; j < count; j++) {
            p->frame[p->filled++] = samples[j];
            if (p->filled == p->codec.channels)
                put_frame(p);
        }
    }
}

static bool start_sound(player *p, packing packed, kvga_error *error)
{
    if (!kv_voc_codec_is_known(packed.codec))
        return kv_fail(error, KVGA_ERROR_UNSUPPORTED, "VOC codec %d is not supported",
                       packed.codec);
    if (packed.rate == 0 || packed.channels == 0)
        return kv_fail(error, KVGA_ERROR_FORMAT, "damaged VOC file: a sound has no format");
    if (!kv_pcm_format_resolve(&(kvga_pcm_format){ packed.rate, packed.channels }, error))
        return false;
    p->best.rate = kv_max(p->best.rate, packed.rate);
    p->best.channels = kv_max(p->best.channels, packed.channels);
    p->rate = packed.rate;
    p->codec = (kv_voc_codec){ packed.codec, packed.channels };
    p->next.rate = p->filled = p->phase = 0;
    return true;
}

/* The card's timer counts microseconds up to 256. */
static int period_us(uint8_t time_constant)
{
    return 256 - time_constant;
}

static void put_silence(player *p, const uint8_t *fields)
{
    uint64_t length_us = (uint64_t)(kv_le16(fields) + 1) * period_us(fields[2]);
    p->frames += (length_us * p->format.rate + 500000) / 1000000;
}

/* An endless repeat is written once, and becomes the sound's loop. */
static void end_repeat(player *p)
{
    uint64_t length = p->frames - p->repeat_start;
    if (p->repeats == ENDLESS && p->loop.end == 0)
        p->loop = (kv_loop){ (int64_t)p->repeat_start, (int64_t)p->frames };
    uint64_t added = p->repeats == ENDLESS ? 0 : length * p->repeats;
    int channels = p->format.channels;
    for (uint64_t i = p->frames * channels; p->samples && i < (p->frames + added) * channels; i++)
        p->samples[i] = p->samples[i - length * channels];
    p->frames += added;
    p->repeats = 0;
}

static packing packing_of(const player *p, int type, const uint8_t *fields)
{
    if (type == NEW_SOUND)
        return (packing){ kv_clamp(kv_le32(fields), 0, INT32_MAX), fields[5], kv_le16(fields + 6) };
    if (type == FORMAT_OF_NEXT) {
        int channels = fields[3] + 1;
        return (packing){ 256000000 / (channels * (65536 - kv_le16(fields))), channels, fields[2] };
    }
    return p->next.rate ? p->next : (packing){ 1000000 / period_us(fields[0]), 1, fields[1] };
}

static bool run_block(player *p, int type, kv_bytes body, kvga_error *error)
{
    switch (type) {
    case SOUND:
    case NEW_SOUND: {
        packing packed = packing_of(p, type, body.data);
        if (type == NEW_SOUND && packed.codec == KV_VOC_PCM8 && body.data[4] == 16)
            packed.codec = KV_VOC_PCM16; /* Old SoX gives the bits alone. */
        if (!start_sound(p, packed, error))
            return false;
        put_sound(p, kv_bytes_after(body, field_sizes[type]));
        break;
    }
    case MORE_SOUND:
        if (!p->rate)
            return kv_fail(error, KVGA_ERROR_FORMAT, "damaged VOC file: a sound has no start");
        put_sound(p, body);
        break;
    case SILENCE:
        put_silence(p, body.data);
        break;
    case REPEAT:
        p->repeat_start = p->frames;
        p->repeats = kv_le16(body.data);
        break;
    case END_OF_REPEAT:
        end_repeat(p);
        break;
    case FORMAT_OF_NEXT:
        p->next = packing_of(p, type, body.data);
        break;
    default:
        break;
    }
    return true;
}

static size_t stated_size(kv_bytes block)
{
    return kv_le32(block.data) >> 8;
}

/* A writer that cannot seek leaves a size of 0. SoX, in a file of one 16-bit block, counts eight
 * bytes too few, and once counted samples for bytes. */
static size_t body_size(kv_bytes file, kv_bytes block)
{
    enum { SOX_SHORTFALL = 8 };
    size_t stated = stated_size(block), rest = block.size - BLOCK_HEADER_SIZE;
    int type = block.data[0];
    if (stated == 0 && (type == SOUND || type == NEW_SOUND))
        return rest;
    if (type != NEW_SOUND || block.data != file.data + HEADER_SIZE)
        return stated;
    kv_bytes after = kv_bytes_after(block, BLOCK_HEADER_SIZE + stated);
    bool short_by_eight =
        after.size == SOX_SHORTFALL + 1 && stated_size(after) != SOX_SHORTFALL - BLOCK_HEADER_SIZE;
    return short_by_eight || 2 * stated + SOX_SHORTFALL + 1 == rest ? rest - 1 : stated;
}

/* A file that was cut short plays what it has. */
static bool run(player *p, kv_bytes file, kvga_error *error)
{
    kv_bytes rest = kv_bytes_after(file, kv_max(kv_le16(file.data + FIRST_BLOCK_AT), HEADER_SIZE));
    while (rest.size >= BLOCK_HEADER_SIZE && rest.data[0] != END && !is_too_long(p)) {
        int type = rest.data[0];
        size_t size = body_size(file, rest);
        kv_bytes body = kv_bytes_first(kv_bytes_after(rest, BLOCK_HEADER_SIZE), size);
        rest = kv_bytes_after(rest, BLOCK_HEADER_SIZE + size);
        bool usable = type < BLOCK_TYPES && body.size >= field_sizes[type];
        if (usable && !run_block(p, type, body, error))
            return false;
    }
    return true;
}

kvga_sound *kv_voc_decode(kv_bytes file, kvga_error *error)
{
    if (!kv_bytes_start_with(file, "Creative Voice File\x1a")) {
        kv_error_set(error, KVGA_ERROR_NOT_FOUND, "not a VOC file");
        return NULL;
    }
    player survey = { 0 };
    if (file.size >= HEADER_SIZE && !run(&survey, file, error))
        return NULL;
    player count = { survey.best };
    if (!kv_pcm_format_resolve(&count.format, error))
        return NULL;
    if (file.size >= HEADER_SIZE && !run(&count, file, error))
        return NULL;
    if (count.frames == 0) {
        kv_error_set(error, KVGA_ERROR_FORMAT, "damaged VOC file: it has no samples");
        return NULL;
    }
    kv_sample *sample = kv_sample_create(count.frames, count.format, error);
    if (!sample)
        return NULL;
    run(&(player){ count.format, sample->samples }, file, NULL);
    return kv_sample_seal(sample, count.frames, count.loop);
}
