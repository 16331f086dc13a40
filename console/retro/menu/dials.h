/* The volume and the picture, which a player may change in the middle of a game. */
#pragma once

#include <kmsvga/app.h>
#include <kmsvga/scaler.h>

typedef struct dial_values {
    int volume; /* Percent. */
    kvga_fit fit;
    bool scanlines;
} dial_values;

typedef struct play_dials {
    kvga_app *app;
    bool remembered; /* If not, the volume never goes above the owner's either. */
    bool muted;
    dial_values now, stored;
} play_dials;

void dials_init(play_dials *self, kvga_app *app, bool remembered);

void dials_step_volume(play_dials *self, int steps);
void dials_toggle_mute(play_dials *self);
void dials_step_fit(play_dials *self, int step);
void dials_toggle_scanlines(play_dials *self);

/* Writes what has changed to the user's kmsvga.ini. It waits for the disk. */
void dials_store(play_dials *self);
