/* The loop: each tick goes to the game, or to the menu, or to nobody while the game is paused. */
#include "console/retro/host.h"

#include "app/host.h"
#include "app/report.h"
#include "console/retro/menu/menu.h"
#include "console/retro/menu/resume.h"
#include "console/retro/menu/screen_keyboard.h"

/* A kiosk that nobody is at must get on with its game. */
enum { OFFER_TICKS = 10 * 60 };

typedef enum play_mode { MODE_PLAYING, MODE_TYPING, MODE_PAUSED, MODE_MENU, MODE_OFFER } play_mode;

typedef struct play_loop {
    menu_game game;
    play_mode mode;
    launcher_controls controls;
    play_menu menu;
    screen_keyboard keyboard;
    picture_easel overlay; /* For that. */
    resume_keeper resume;
    bool resuming; /* After the next frame, since some cores take no state before their first. */
    int idle_ticks;
} play_loop;

static bool runs_game(play_mode mode)
{
    return mode == MODE_PLAYING || mode == MODE_TYPING;
}

static bool has_menu(play_mode mode)
{
    return mode == MODE_MENU || mode == MODE_OFFER;
}

static void enter(play_loop *self, play_mode mode)
{
    retro_host *host = self->game.host;
    play_menu_shut(&self->menu);
    easel_finish(&self->overlay);
    if (self->mode == MODE_PAUSED)
        host->video.notice_ticks = 0;
    if (self->mode == MODE_MENU)
        dials_store(&self->game.dials);
    if (runs_game(mode) != runs_game(self->mode))
        host_suspend(host, !runs_game(mode));
    if (!runs_game(mode))
        resume_checkpoint(&self->resume);
    host->controls.pads_lent = mode == MODE_TYPING;
    self->mode = mode;

    kvga_error error;
    bool ok = true;
    if (has_menu(mode))
        ok = play_menu_open(&self->menu, mode == MODE_MENU ? &main_page : &offer_page, &error);
    else if (mode == MODE_TYPING)
        ok = easel_init(&self->overlay, SCREEN_W, SCREEN_H, &error);
    if (ok)
        return;
    kv_log(&host->logger, KVGA_LOG_WARNING, "no menu: %s", error.message);
    host_suspend(host, true);
    host->controls.pads_lent = false;
    self->mode = MODE_PAUSED;
}

/* A hotkey gives a visitor nothing that the menu would not. */
static bool is_granted(hotkey key, unsigned items)
{
    static const unsigned needs[] = {
        [HOTKEY_MENU] = ALL_ITEMS & ~ITEM_REMEMBER,
        [HOTKEY_VOLUME_UP] = ITEM_VOLUME,
        [HOTKEY_VOLUME_DOWN] = ITEM_VOLUME,
        [HOTKEY_MUTE] = ITEM_VOLUME,
        [HOTKEY_SAVE_STATE] = ITEM_SAVE,
        [HOTKEY_UNDO_SAVE] = ITEM_SAVE,
        [HOTKEY_LOAD_STATE] = ITEM_LOAD,
        [HOTKEY_UNDO_LOAD] = ITEM_LOAD,
    };
    return key >= KV_COUNT(needs) || !needs[key] || (needs[key] & items);
}

static void obey_volume_key(play_loop *self, hotkey key)
{
    play_dials *dials = &self->game.dials;
    if (key == HOTKEY_MUTE)
        dials_toggle_mute(dials);
    else if (key == HOTKEY_VOLUME_UP || key == HOTKEY_VOLUME_DOWN)
        dials_step_volume(dials, key == HOTKEY_VOLUME_UP ? 1 : -1);
    else
        return;
    char notice[NOTICE_SIZE] = "Sound off";
    if (!dials->muted)
        snprintf(notice, sizeof notice, "Volume %d%%", dials->now.volume);
    video_notify(&self->game.host->video, notice);
}

static void obey_hotkey(play_loop *self, hotkey key)
{
    state_slots *slots = &self->game.slots;
    switch (key) {
    case HOTKEY_MENU:
        enter(self, MODE_MENU);
        break;
    case HOTKEY_PAUSE:
        enter(self, self->mode == MODE_PAUSED ? MODE_PLAYING : MODE_PAUSED);
        break;
    case HOTKEY_SAVE_STATE:
        slots_store(slots, FIRST_SLOT);
        break;
    case HOTKEY_LOAD_STATE:
        saves_restore_state(slots->saves, FIRST_SLOT);
        break;
    case HOTKEY_UNDO_SAVE:
        saves_undo_store(slots->saves);
        break;
    case HOTKEY_UNDO_LOAD:
        saves_undo_restore(slots->saves);
        break;
    default:
        break;
    }
}

static bool tick_game(play_loop *self, hotkey key, kvga_error *error)
{
    retro_host *host = self->game.host;
    bool hides = self->mode == MODE_TYPING &&
                 !screen_keyboard_steer(&self->keyboard, &self->controls, &host->keyboard);
    if (!host_tick(host, error))
        return false;
    if (self->resuming || key == HOTKEY_LOAD_STATE || key == HOTKEY_UNDO_LOAD)
        run_ahead_interrupt(host);
    if (self->resuming)
        saves_restore_state(self->game.slots.saves, RESUME_SLOT);
    self->resuming = false;
    resume_tick(&self->resume, self->controls.touched);
    if (hides)
        enter(self, MODE_PLAYING);
    /* After the frame, since some cores have no state until they have run one. */
    obey_hotkey(self, key);
    return true;
}

static void tick_pause(play_loop *self, hotkey key)
{
    if (key == HOTKEY_NONE && self->controls.accept)
        key = HOTKEY_PAUSE;
    obey_hotkey(self, key);
    if (key == HOTKEY_LOAD_STATE || key == HOTKEY_UNDO_LOAD)
        enter(self, MODE_PLAYING);
}

static void tick_menu(play_loop *self, hotkey key)
{
    menu_outcome outcome;
    if (key == HOTKEY_MENU)
        outcome = self->mode == MODE_MENU ? MENU_PLAY : MENU_STAY;
    else
        outcome = play_menu_steer(&self->menu, &self->controls);

    if (self->mode == MODE_OFFER) {
        self->idle_ticks = self->controls.touched ? 0 : self->idle_ticks + 1;
        self->resuming = outcome == MENU_CONTINUE;
        self->resume.played = outcome == MENU_CONTINUE;
        if (outcome == MENU_BACK)
            outcome = MENU_LEAVE;
        if (self->idle_ticks == OFFER_TICKS && kv_app_is_in_kiosk(self->game.app))
            outcome = MENU_PLAY;
    }
    if (outcome == MENU_LEAVE)
        kvga_app_quit(self->game.app);
    else if (outcome != MENU_STAY)
        enter(self, outcome == MENU_TYPE ? MODE_TYPING : MODE_PLAYING);
}

static bool tick(play_loop *self, kvga_error *error)
{
    hotkey key = host_read_input(self->game.host);
    if (!is_granted(key, self->game.items))
        key = HOTKEY_NONE;
    controls_read(&self->controls, kvga_app_input(self->game.app), &(service_code){ 0 });
    obey_volume_key(self, key);
    bool ok = true;
    if (key == HOTKEY_LEAVE && !(has_menu(self->mode) && self->controls.escape))
        kvga_app_quit(self->game.app);
    else if (runs_game(self->mode))
        ok = tick_game(self, key, error);
    else if (self->mode == MODE_PAUSED)
        tick_pause(self, key);
    else
        tick_menu(self, key);
    saves_tick(self->game.slots.saves);
    return ok;
}

static kvga_frame next_frame(play_loop *self)
{
    retro_video *video = &self->game.host->video;
    if (has_menu(self->mode))
        return play_menu_next_frame(&self->menu);
    if (self->mode == MODE_PAUSED && video->notice_ticks == 0)
        video_notify(video, "Paused");
    kvga_frame frame = video_next_frame(video);
    if (self->mode != MODE_TYPING)
        return frame;
    easel_draw(&self->overlay, &frame);
    screen_keyboard_draw(&self->keyboard, &self->overlay.canvas);
    return easel_frame(&self->overlay);
}

/* Nobody could answer in a headless run, but its recording must go as the replay will. */
static void offer_to_resume(play_loop *self, resume_policy policy)
{
    kvga_app *app = self->game.app;
    if (!saves_can_resume(self->game.slots.saves))
        return;
    bool can_ask =
        kv_app_display_status(app)->backend != KV_BACKEND_HEADLESS || self->resume.is_taped;
    self->resuming = resume_unasked(&self->resume);
    if (!self->resuming && policy != RESUME_NEVER && can_ask)
        enter(self, MODE_OFFER);
}

static bool run_loop(play_loop *self, kvga_error *error)
{
    for (;;) {
        kvga_frame frame = next_frame(self);
        if (!kvga_app_present(self->game.app, &frame))
            return true;
        if (!tick(self, error))
            return false;
    }
}

static bool play(play_loop *self, const play_settings *settings, kvga_error *error)
{
    menu_game *game = &self->game;
    retro_host *host = game->host;
    const unsigned states = ITEM_SAVE | ITEM_LOAD;
    game->items = kv_app_is_in_kiosk(game->app) ? settings->visitor_items : ALL_ITEMS;
    host->hotkeys.chords_off = (game->items & states) != states;
    self->menu.game = game;
    dials_init(&game->dials, game->app, game->items & ITEM_REMEMBER);
    resume_init(&self->resume, &game->slots, settings->resume);
    offer_to_resume(self, settings->resume);

    bool ok = run_loop(self, error);
    if (ok)
        resume_finish(&self->resume, host->wants_to_quit);
    play_menu_shut(&self->menu);
    easel_finish(&self->overlay);
    return ok;
}

static bool play_with_saves(play_loop *self, const play_settings *settings, kvga_error *error)
{
    retro_host *host = self->game.host;
    game_saves saves = { &host->core, &host->video, &host->logger };
    if (!saves_open(&saves, self->game.app, host->save_folder, error))
        return false;
    self->game.slots.saves = &saves;
    host_attach(host, self->game.app, &saves);
    bool ok = play(self, settings, error);
    host_detach(host);
    ok = saves_close(&saves, ok ? error : NULL) && ok;
    /* After the saves, since a game that is told to end has only seconds. */
    dials_store(&self->game.dials);
    return ok;
}

static kvga_app *open_app(const kvga_app_desc *desc, play_settings *settings, kvga_error *error)
{
    const kv_config_desc wanted = {
        .logger = &kv_warning_logger,
        .menu_table = play_setting_table,
        .menu_settings = settings,
    };
    kv_config config;
    if (kv_config_load(&config, &wanted, error))
        return kv_app_open_with(desc, &config, error);
    kv_config_finish(&config);
    return NULL;
}

bool play_content(retro_host *host, const char *title, kvga_error *error)
{
    const kvga_app_desc desc = {
        .title = title,
        .tick_rate_mhz = host_tick_rate_mhz(host),
        .uses_escape = true,
    };
    play_settings settings = play_defaults;
    kvga_app *app = open_app(&desc, &settings, error);
    if (!app)
        return false;
    play_loop self = { .game = { host, app, title, .slots.latest = FIRST_SLOT } };
    picture_easel *thumbnail = &self.game.slots.thumbnail;
    bool ok = easel_init(thumbnail, THUMBNAIL_W, THUMBNAIL_H, error) &&
              play_with_saves(&self, &settings, error);
    easel_finish(thumbnail);
    return kvga_app_close(app, ok ? error : NULL) && ok;
}
