/* The on-screen wizard that maps a pad. */
#pragma once

#include <kmsvga/app.h>

/* Runs its own frames until it is done, and leaves the app's VGA as it was. An accepted mapping
 * applies at once and is stored in the user's configuration. Only storing it can fail. */
bool kv_run_pad_wizard(kvga_app *app, kvga_error *error);

/* For a menu to call each tick. A pad that has no Start or no Select could not leave a game, so it
 * is offered the wizard when it is first played with. If so this returns true, and the tick's input
 * is no longer for the menu. A visitor cannot change the directions that the pad has. */
bool kv_offer_pad_wizard(kvga_app *app, bool to_visitor);
