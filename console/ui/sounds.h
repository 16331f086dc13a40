#pragma once

#include <kmsvga/app.h>

typedef enum launcher_sound { SOUND_MOVE, SOUND_START, SOUND_SERVICE, SOUND_COIN } launcher_sound;

void sound_play(kvga_app *app, launcher_sound sound);
