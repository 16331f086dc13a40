/* What a game asks of the players' devices. */
#include "app/internal.h"

static bool is_player(int player)
{
    return player >= 0 && player < KVGA_PLAYERS;
}

const kvga_input *kvga_app_input(const kvga_app *app)
{
    return &app->input;
}

kvga_pad kvga_app_pad(const kvga_app *app, int player)
{
    return is_player(player) ? app->input.pads[player] : (kvga_pad){ 0 };
}

const char *kvga_app_pad_name(const kvga_app *app, int player)
{
    return is_player(player) ? app->pad_names.of[player] : "";
}

void kvga_app_rumble(kvga_app *app, int player, uint16_t heavy, uint16_t light, int duration_ms)
{
    enum { LONGEST_MS = 30000 };
    if (is_player(player))
        kv_hub_rumble(app->hub, player,
                      (kv_rumble){ heavy, light, kv_clamp(duration_ms, 0, LONGEST_MS) });
}

unsigned kvga_app_input_flags(const kvga_app *app)
{
    return app->input_flags;
}

void kvga_app_switch_input(kvga_app *app, unsigned flags, bool on)
{
    app->input_flags = on ? app->input_flags | flags : app->input_flags & ~flags;
    if (flags & KVGA_INPUT_MOUSE_MOTION)
        kv_display_capture_mouse(app->display, on);
    kv_panel *panel = kv_app_panel(app);
    kv_panel_mode mode = panel->mode;
    mode.keys_apart = app->input_flags & KVGA_INPUT_KEYS_APART;
    mode.stick_apart = app->input_flags & KVGA_INPUT_STICK_APART;
    kv_panel_set_mode(panel, mode);
}

void kv_app_keep_encoders_as_pads(kvga_app *app, bool on)
{
    kv_panel *panel = kv_app_panel(app);
    kv_panel_mode mode = panel->mode;
    mode.encoders_stay_pads = on;
    kv_panel_set_mode(panel, mode);
}
