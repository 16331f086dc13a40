/* A test card, on which the margins and the rotation are set with a stick. */
#pragma once

#include <kmsvga/app.h>

/* Runs the app's loop until a player saves or leaves, or the loop ends. Saved settings go to the
 * user's file and stay in force; otherwise the old ones come back. The app's VGA is not touched.
 * False if the file could not be written. */
bool test_card_run(kvga_app *app, kvga_error *error);
