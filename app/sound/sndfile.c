/* WAV, Ogg, FLAC and the rest, through libsndfile. */
#include <math.h>
#include <sndfile.h>
#include <string.h>

#include "app/sound/decode.h"
#include "base/error.h"
#include "os/library.h"
#include "runtime/audio/loop_tags.h"

#define SONAME "libsndfile.so.1"
#define FUNCTIONS(X)                                                                               \
    X(sf_, close)                                                                                  \
    X(sf_, command)                                                                                \
    X(sf_, error)                                                                                  \
    X(sf_, open_virtual)                                                                           \
    X(sf_, readf_float)                                                                            \
    X(sf_, seek)                                                                                   \
    X(sf_, strerror)

static struct {
    FUNCTIONS(KV_LIBRARY_POINTER)
} sf;
static kv_library library = { SONAME, FUNCTIONS(KV_LIBRARY_NAME), &sf };
KV_LIBRARY_NOTE(SONAME);

enum { CHUNK_FRAMES = 1024 };

typedef struct memory_file {
    const uint8_t *bytes;
    sf_count_t size, offset;
} memory_file;

static sf_count_t memory_size(void *user)
{
    return ((memory_file *)user)->size;
}

static sf_count_t memory_tell(void *user)
{
    return ((memory_file *)user)->offset;
}

static sf_count_t memory_seek(sf_count_t offset, int whence, void *user)
{
    memory_file *file = user;
    sf_count_t base = whence == SEEK_END ? file->size : whence == SEEK_CUR ? file->offset : 0;
    if (offset < -base || offset > INT64_MAX - base)
        return -1;
    file->offset = base + offset;
    return file->offset;
}

static sf_count_t memory_read(void *out, sf_count_t count, void *user)
{
    memory_file *file = user;
    count = kv_min64(count, file->size - file->offset);
    if (count <= 0)
        return 0;
    memcpy(out, file->bytes + file->offset, count);
    file->offset += count;
    return count;
}

/* libsndfile's own conversion to 16 bits wraps around where Vorbis overshoots, and silences files
 * of floats. This one is exact for files of 8 and 16 bits. */
static int16_t sample_from_float(float value)
{
    float scaled = isnan(value) ? 0 : value * -(float)INT16_MIN;
    return (int16_t)lrintf(scaled < INT16_MIN   ? INT16_MIN
                           : scaled > INT16_MAX ? INT16_MAX
                                                : scaled);
}

/* Returns the frames that there were, up to `limit`. With no `samples`, it only counts them. */
static sf_count_t read_frames(SNDFILE *file, int channels, int16_t *samples, sf_count_t limit)
{
    float chunk[CHUNK_FRAMES * KV_SIDES];
    sf_count_t done = 0, count;
    while ((count = sf.readf_float(file, chunk, kv_min64(limit - done, CHUNK_FRAMES))) > 0) {
        for (sf_count_t i = 0; samples && i < count * channels; i++)
            samples[done * channels + i] = sample_from_float(chunk[i]);
        done += count;
    }
    return done;
}

/* WAV and AIFF have a sampler's loops. Returns the first one's mode. */
static int find_sampler_loop(SNDFILE *file, kv_loop *loop)
{
    SF_INSTRUMENT sampler = { 0 };
    sf.command(file, SFC_GET_INSTRUMENT, &sampler, sizeof sampler);
    for (int i = 0; i < kv_min(sampler.loop_count, KV_COUNT(sampler.loops)); i++) {
        if (sampler.loops[i].mode != SF_LOOP_NONE) {
            *loop = (kv_loop){ sampler.loops[i].start, sampler.loops[i].end };
            return sampler.loops[i].mode;
        }
    }
    return SF_LOOP_NONE;
}

static bool seal(kv_sample *sample, sf_count_t frames, SNDFILE *file, kv_bytes bytes,
                 kvga_error *error)
{
    if (frames == 0)
        return kv_fail(error, KVGA_ERROR_FORMAT, "the sound file has no samples that can be read");
    kv_loop loop;
    int mode = find_sampler_loop(file, &loop);
    if (mode == SF_LOOP_NONE && !kv_loop_from_tags(bytes, sample->format.rate, &loop, error))
        return false;
    kv_sample_seal(sample, frames, loop);
    if (mode != SF_LOOP_BACKWARD && mode != SF_LOOP_ALTERNATING)
        return true;
    return kv_sample_turn_loop(sample, mode == SF_LOOP_ALTERNATING, error);
}

static kvga_sound *decode(SNDFILE *file, kv_bytes bytes, const SF_INFO *info, kvga_error *error)
{
    kvga_pcm_format format = { info->samplerate, info->channels };
    if (!kv_pcm_format_resolve(&format, error))
        return NULL;
    sf_count_t frames = info->frames;
    if (frames == SF_COUNT_MAX) { /* The file does not say. */
        frames = read_frames(file, format.channels, NULL, KVGA_SOUND_MAX_SAMPLES + 1);
        sf.seek(file, 0, SEEK_SET);
    }
    kv_sample *sample = kv_sample_create(frames, format, error);
    if (!sample)
        return NULL;
    sf_count_t read = read_frames(file, format.channels, sample->samples, frames);
    if (seal(sample, read, file, bytes, error))
        return &sample->sound;
    kvga_sound_destroy(&sample->sound);
    return NULL;
}

static kvga_sound *decode_file(const void *data, size_t size, kvga_error *error)
{
    SF_VIRTUAL_IO io = { memory_size, memory_seek, memory_read, NULL, memory_tell };
    memory_file memory = { data, (sf_count_t)size };
    SF_INFO info = { 0 };
    SNDFILE *file = sf.open_virtual(&io, SFM_READ, &info, &memory);
    if (!file) {
        if (sf.error(NULL) == SF_ERR_UNRECOGNISED_FORMAT)
            kv_error_set(error, KVGA_ERROR_NOT_FOUND, "not a sound file such as WAV, VOC or Ogg");
        else
            kv_error_set(error, KVGA_ERROR_FORMAT, "damaged sound file: %s", sf.strerror(NULL));
        return NULL;
    }
    kvga_sound *sound = decode(file, (kv_bytes){ data, size }, &info, error);
    sf.close(file);
    return sound;
}

static bool load_library(kvga_error *error)
{
    return kv_library_load(&library, error);
}

const kv_sound_decoder kv_sndfile_decoder = { load_library, decode_file };
