#include "app/sound/wav.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/path.h"
#include "os/file.h"
#include "os/output.h"
#include "runtime/audio/units.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "WAV files are written from memory");

enum { FRAME_SIZE = KV_SIDES * sizeof(int16_t), WAVE_FORMAT_PCM = 1 };

typedef struct chunk {
    char id[4];
    uint32_t size;
} chunk;

typedef struct wave_format {
    uint16_t tag, channels;
    uint32_t frames_per_second, bytes_per_second;
    uint16_t frame_size, sample_bits;
} wave_format;

typedef struct header {
    chunk riff;
    char type[4];
    chunk format_chunk;
    wave_format format;
    chunk data;
} header;

static const uint32_t max_data_size = (INT32_MAX - sizeof(header)) / FRAME_SIZE * FRAME_SIZE;

static void check(kv_wav *wav, bool ok)
{
    if (!ok && wav->failure.code == KVGA_OK)
        kv_error_set_errno(&wav->failure, "cannot write %s", wav->path);
}

static void write_header(kv_wav *wav, uint32_t data_size)
{
    header start = {
        .riff = { "RIFF", sizeof(header) - sizeof(chunk) + data_size },
        .type = "WAVE",
        .format_chunk = { "fmt ", sizeof(wave_format) },
        .format = { WAVE_FORMAT_PCM, KV_SIDES, KVGA_MIXER_RATE, KVGA_MIXER_RATE * FRAME_SIZE,
                    FRAME_SIZE, 16 },
        .data = { "data", data_size },
    };
    check(wav, fwrite(&start, sizeof start, 1, wav->file) == 1);
}

/* A file that is there already may be a sound that the game has yet to load. */
static bool name_draft(kv_wav *wav)
{
    struct stat old;
    char real[PATH_MAX];
    return stat(wav->path, &old) == 0 && S_ISREG(old.st_mode) && old.st_size > 0 &&
           realpath(wav->path, real) &&
           kv_path_format(wav->draft, NULL, "%s" KV_DRAFT_SUFFIX, real);
}

static void replace_with_draft(kv_wav *wav)
{
    char real[PATH_MAX];
    bool is_whole = wav->failure.code == KVGA_OK || wav->failure.code == KVGA_ERROR_LIMIT;
    if (is_whole && kv_output_check(wav->path, &wav->failure))
        check(wav, realpath(wav->path, real) && rename(wav->draft, real) == 0);
    unlink(wav->draft);
}

void kv_wav_open(kv_wav *wav, const char *path)
{
    *wav = (kv_wav){ .path = path };
    bool has_draft = name_draft(wav);
    wav->file = fopen(has_draft ? wav->draft : path, "wbe");
    check(wav, wav->file);
    /* A pipe, or a run that is cut short, keeps this header: readers then stop at the end. */
    if (wav->file)
        write_header(wav, max_data_size);
}

void kv_wav_write(kv_wav *wav, const int16_t *samples, size_t frames)
{
    if (!wav->file || wav->failure.code != KVGA_OK)
        return;
    if (frames > (max_data_size - wav->data_size) / FRAME_SIZE) {
        kv_error_set(&wav->failure, KVGA_ERROR_LIMIT,
                     "%s has only the first three hours: a WAV file holds no more", wav->path);
        return;
    }
    check(wav, fwrite(samples, FRAME_SIZE, frames, wav->file) == frames);
    wav->data_size += frames * FRAME_SIZE;
}

bool kv_wav_close(kv_wav *wav, kvga_error *error)
{
    if (wav->file) {
        check(wav, fflush(wav->file) == 0);
        if (fseek(wav->file, 0, SEEK_SET) == 0)
            write_header(wav, wav->data_size);
        check(wav, fclose(wav->file) == 0);
        if (wav->draft[0])
            replace_with_draft(wav);
    }
    return wav->failure.code == KVGA_OK ||
           kv_fail(error, wav->failure.code, "%s", wav->failure.message);
}
