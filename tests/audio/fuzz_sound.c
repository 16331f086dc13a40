/* The input is tried as the blocks of a VOC file, and as an Ogg or FLAC file with a loop. */
#include <stdlib.h>

#include "base/buffer.h"
#include "runtime/audio/loop_tags.h"
#include "runtime/audio/voc.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void play(kvga_sound *sound)
{
    int16_t frames[512][KV_SIDES];
    kvga_mixer *mixer = kvga_mixer_create(NULL);
    kvga_mixer_play_music(mixer, sound, &(kvga_play_desc){ .loop = true });
    kvga_mixer_render(mixer, *frames, KV_COUNT(frames));
    kvga_mixer_destroy(mixer);
    kvga_sound_destroy(sound);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    enum { RATE = 44100, FRAMES = 50 };
    static const char header[] = "Creative Voice File\x1a\x1a\0\x14\1\x1f\x11";
    kv_buffer file = { 0 };
    kv_buffer_add(&file, header, sizeof header - 1);
    kv_buffer_add(&file, data, size);
    play(kv_voc_decode(kv_buffer_bytes(&file), NULL));
    free(file.data);

    kv_loop loop;
    kv_sample *sample = kv_sample_create(FRAMES, (kvga_pcm_format){ RATE }, NULL);
    if (!sample || !kv_loop_from_tags((kv_bytes){ data, size }, RATE, &loop, NULL))
        abort();
    play(kv_sample_seal(sample, FRAMES, loop));
    return 0;
}
