#include "console/ui/sounds.h"

#include <kmsvga/audio.h>

/* The start is over before the card has filled the screen, when the game gets the sound card. */
static const kvga_tone tones[] = {
    [SOUND_MOVE] = { .wave = KVGA_WAVE_TRIANGLE, .hz = 660, .end_hz = 880, .decay_ms = 70 },
    [SOUND_START] = { .duty = 25,
                      .volume = 70,
                      .hz = 523,
                      .decay_ms = 200,
                      .steps = { 0, 4, 7, 12 } },
    [SOUND_SERVICE] = { .wave = KVGA_WAVE_TRIANGLE, .hz = 440, .decay_ms = 120, .steps = { 0, 7 } },
    [SOUND_COIN] = { .hz = 988, .steps = { 0, 5, 5, 5 }, .step_ms = 70, .decay_ms = 280 },
};

void sound_play(kvga_app *app, launcher_sound sound)
{
    kvga_mixer_play_tone(kvga_app_mixer(app), &tones[sound], NULL);
}
