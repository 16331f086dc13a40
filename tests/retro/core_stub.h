/* What our test cores share: the frontend's callbacks, and the words that steer a core. */
#pragma once

#include <libretro.h>

extern retro_environment_t environment;
extern retro_video_refresh_t show;
extern retro_audio_sample_t play_frame;
extern retro_audio_sample_batch_t play_frames;
extern retro_input_state_t input;

extern char words[256];
bool has(const char *word);

/* Among the saves. */
void write_own_file(const char *name);
