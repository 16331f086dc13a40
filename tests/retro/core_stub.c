#include "core_stub.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

retro_environment_t environment;
retro_video_refresh_t show;
retro_audio_sample_t play_frame;
retro_audio_sample_batch_t play_frames;
retro_input_state_t input;
char words[256];

bool has(const char *word)
{
    return strstr(words, word);
}

void write_own_file(const char *name)
{
    const char *folder;
    char path[PATH_MAX];
    environment(RETRO_ENVIRONMENT_GET_SAVE_DIRECTORY, &folder);
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "w");
    if (!file)
        abort();
    fputs(name, file);
    fclose(file);
}

unsigned retro_api_version(void)
{
    return RETRO_API_VERSION;
}

void retro_deinit(void)
{
}

void retro_set_video_refresh(retro_video_refresh_t callback)
{
    show = callback;
}

void retro_set_audio_sample(retro_audio_sample_t callback)
{
    play_frame = callback;
}

void retro_set_audio_sample_batch(retro_audio_sample_batch_t callback)
{
    play_frames = callback;
}

void retro_set_input_poll(retro_input_poll_t callback)
{
    (void)callback;
}

void retro_set_input_state(retro_input_state_t callback)
{
    input = callback;
}
