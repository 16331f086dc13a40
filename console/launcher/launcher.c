#include "console/launcher/launcher.h"

#include <kmsvga/audio.h>

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "app/host.h"
#include "console/catalog/volume.h"
#include "console/launcher/card_settings.h"
#include "console/launcher/menu.h"
#include "console/launcher/process.h"
#include "console/ui/sounds.h"
#include "os/clock.h"

enum { MS_PER_SECOND = 1000 };
enum { MENU_TICK_NS = KV_NS_PER_SECOND / 60, GAME_TICK_NS = KV_NS_PER_SECOND / 20 };
enum { KIOSK_IDLE_SECONDS = 120, STORAGE_POLL_MS = 250, MISTAKE_PAUSE_MS = 8000 };

typedef struct launcher {
    const launcher_settings *settings;
    launcher_diary *diary;
    game_shelf *shelf;
    kvga_app *app;
    game_supervisor supervisor;
    game_process process;
    launcher_controls controls;

    kv_storage storage;
    int64_t storage_due_ms;
    uint64_t card_digest; /* Of the card's settings, as they were loaded. */
    bool settings_stale;
    bool game_unsought; /* The single game has yet to be looked for in this catalog. */
    char playing[KV_SETTING_TEXT_SIZE]; /* The title, which outlasts a stick that is pulled. */

    rgb_canvas screen;
    game_menu menu;
    service_page service;
    self_test test;
    bool servicing;
    bool test_has_news;
    bool menu_on_screen;

    int64_t start_ns, elapsed_ns;
    int status;
} launcher;

static bool is_supervised(void)
{
    const char *socket = getenv(KV_NOTIFY_VARIABLE);
    return socket && socket[0];
}

bool launcher_may_quit(const launcher_settings *settings)
{
    return !settings->kiosk && !is_supervised();
}

static supervisor_rules rules_for(const launcher_settings *settings)
{
    int usual_idle_seconds = settings->kiosk ? KIOSK_IDLE_SECONDS : 0;
    int idle_seconds = settings->idle_seconds < 0 ? usual_idle_seconds : settings->idle_seconds;
    return (supervisor_rules){
        .idle_ms = (int64_t)idle_seconds * MS_PER_SECOND,
        .blank_ms = (int64_t)settings->blank_seconds * MS_PER_SECOND,
        .hang_ms = (int64_t)settings->hang_seconds * MS_PER_SECOND,
    };
}

static void complain(launcher *self, const char *text)
{
    kv_log(kv_app_logger(self->app), KVGA_LOG_WARNING, "%s", text);
    menu_notify(&self->menu, text, INK_ALARM);
}

static void power_off(launcher *self)
{
    if (!is_supervised()) {
        complain(self, "Cannot power off: the launcher was started by hand.");
        return;
    }
    self->status = EXIT_POWER_OFF;
    kvga_app_quit(self->app);
}

static void open_service(launcher *self)
{
    self->servicing = true;
    self->service = (service_page){ self->app,   self->menu.catalog,
                                    self->diary, &self->storage,
                                    &self->test, .offers_quit = launcher_may_quit(self->settings) };
    card_settings_remember(&self->storage, kv_app_logger(self->app));
    self->menu.starting = self->supervisor.rules.single;
    if (!supervisor_has_game(&self->supervisor))
        sound_play(self->app, SOUND_SERVICE);
}

static void steer_service(launcher *self)
{
    service_result result = service_steer(&self->service, &self->controls);
    bool deserted = self->settings->kiosk && supervisor_attracts(&self->supervisor);
    if (result == SERVICE_STAY && deserted && !self->controls.touched)
        result = service_desert(&self->service);
    self->servicing = result == SERVICE_STAY;
    self->test_has_news |= self->controls.touched;
    if (result == SERVICE_POWER_OFF)
        power_off(self);
    if (result == SERVICE_QUIT)
        kvga_app_quit(self->app);
}

static void steer_menu(launcher *self)
{
    const launcher_controls *controls = &self->controls;
    menu_event event = menu_steer(&self->menu, controls);
    if (event != MENU_NOTHING)
        sound_play(self->app, event == MENU_MOVED ? SOUND_MOVE : SOUND_START);
    if (!self->settings->kiosk && (controls->pad.extra.pressed & KVGA_EXTRA_SELECT))
        open_service(self);
    if (controls->escape && launcher_may_quit(self->settings))
        kvga_app_quit(self->app);
}

/* The press that wakes the screen does nothing else. */
static void steer(launcher *self)
{
    game_phase phase = self->supervisor.phase;
    if (self->controls.power)
        power_off(self);
    else if (self->controls.code_entered && !self->servicing)
        open_service(self);
    else if (phase == PHASE_MENU && self->servicing)
        steer_service(self);
    else if (phase == PHASE_MENU)
        steer_menu(self);
}

static void start_process(launcher *self, const game_entry *game, bool shares_keyboards)
{
    const kv_config *config = kv_app_config(self->app);
    const char *variables[6] = {
        "KMSVGA_SHARED_VT=yes",
        shares_keyboards ? "KMSVGA_SHARE_KEYBOARDS=yes" : "KMSVGA_SHARE_KEYBOARDS=no",
    };
    int count = 2;
    if (config->run.skip_mistakes)
        variables[count++] = "KMSVGA_SKIP_MISTAKES=yes";
    if (config->display.wait_for_display)
        variables[count++] = "KMSVGA_WAIT_FOR_DISPLAY=yes";
    char folder[PATH_MAX], bios[sizeof "KMSVGA_BIOS=" + PATH_MAX];
    if (volume_find_bios(folder, &self->storage, game->file)) {
        snprintf(bios, sizeof bios, "KMSVGA_BIOS=%s", folder);
        variables[count++] = bios;
    }
    process_start(&self->process, game, &(game_setup){ variables, STDOUT_FILENO, STDERR_FILENO });
}

static void start_game(launcher *self)
{
    const game_entry *game = menu_selected(&self->menu);
    kv_log(kv_app_logger(self->app), KVGA_LOG_INFO, "starting %s", game->title);
    self->diary->starts++;
    snprintf(self->playing, sizeof self->playing, "%s", game->title);
    gallery_keep_only(&self->menu.gallery, game);
    canvas_forget(&self->screen);
    self->menu_on_screen = false;
    bool shares_keyboards = kv_app_lend(self->app);
    start_process(self, game, shares_keyboards);
}

static void report_ending(launcher *self)
{
    static const char *const phrases[] = {
        [ENDING_FINISHED] = "finished",
        [ENDING_LEFT] = "was left",
        [ENDING_IDLE] = "was ended, since nobody was playing",
        [ENDING_CRASHED] = "failed: ",
        [ENDING_STOPPED] = "was ended, since a signal had stopped it",
        [ENDING_HUNG] = "was ended, since it had hung",
    };
    game_ending ending = self->supervisor.ending;
    kvga_error news;
    kv_error_set(&news, KVGA_ERROR_IO, "%s %s%s", self->playing, phrases[ending],
                 ending == ENDING_CRASHED ? self->process.fault.message : "");
    if (ending_is_fault(ending)) {
        self->diary->faults++;
        complain(self, news.message);
    } else {
        kv_log(kv_app_logger(self->app), KVGA_LOG_INFO, "%s", news.message);
    }
}

static void obey(launcher *self, order given)
{
    switch (given) {
    case ORDER_START:
        start_game(self);
        break;
    case ORDER_TERMINATE:
        process_terminate(&self->process);
        break;
    case ORDER_KILL:
        process_kill(&self->process);
        break;
    case ORDER_TAKE_BACK:
        kv_app_take_back(self->app);
        self->menu.starting = self->supervisor.rules.single;
        report_ending(self);
        break;
    case ORDER_NONE:
        break;
    }
}

static bool is_headless(const launcher *self)
{
    return kv_app_display_status(self->app)->backend == KV_BACKEND_HEADLESS;
}

/* Without its single game a cabinet shows the menu, until a stick brings that game. */
static bool seek_single_game(launcher *self, kvga_error *error)
{
    const game_entry *game = catalog_find(self->menu.catalog, self->settings->game, error);
    self->supervisor.rules.single = game;
    self->menu.starting = false;
    if (game)
        menu_settle_on(&self->menu, game);
    return game;
}

static void read_storage(launcher *self)
{
    kv_storage now;
    kv_storage_read(&now);
    if (memcmp(&now, &self->storage, sizeof now) == 0)
        return;
    const kv_storage_line *notice = kv_storage_find(&now, KV_STORAGE_NOTICE);
    const kv_storage_line *former = kv_storage_find(&self->storage, KV_STORAGE_NOTICE);
    if (notice && !self->servicing && (!former || strcmp(notice->text, former->text) != 0))
        menu_notify(&self->menu, notice->text, INK_GOLD);
    self->storage = now;
    shelf_set_storage(self->shelf, &now);
    card_settings_adopt_edits(&now, kv_app_logger(self->app));
    self->settings_stale = card_settings_digest(&now) != self->card_digest;
}

static void follow_storage(launcher *self, int64_t now_ms)
{
    if (now_ms >= self->storage_due_ms) {
        self->storage_due_ms = now_ms + STORAGE_POLL_MS;
        read_storage(self);
    }
    game_catalog former;
    /* A headless run comes out the same each time. */
    if (shelf_tend(self->shelf, is_headless(self), &former)) {
        menu_restock(&self->menu, &former);
        catalog_finish(&former);
        self->game_unsought = self->settings->game[0];
    }
    kvga_error absence;
    if (self->game_unsought && !seek_single_game(self, &absence)) {
        if (!shelf_is_settled(self->shelf) || self->settings_stale)
            return;
        kv_log_mistake(kv_app_logger(self->app), absence.message);
    }
    self->game_unsought = false;
}

/* New settings wait for the player or the operator, but not for a game that runs unattended. */
static bool is_time_to_reload(const launcher *self)
{
    const game_supervisor *supervisor = &self->supervisor;
    bool in_use =
        supervisor_has_game(supervisor) && (supervisor->played || !supervisor->rules.single);
    return self->settings_stale && !self->servicing && !in_use;
}

/* The single game waits, or the message would never be seen. */
static void show_new_mistake(launcher *self, int64_t now_ms)
{
    if (!self->diary->mistake_is_new)
        return;
    self->diary->mistake_is_new = false;
    menu_show_mistake(&self->menu, self->diary->mistake);
    self->supervisor.pause_ms = now_ms + MISTAKE_PAUSE_MS;
}

/* Whether the screen is still, and each tick a rest. */
static bool is_resting(const launcher *self)
{
    return supervisor_has_game(&self->supervisor) || self_test_is_running(&self->test);
}

/* A headless menu never waits, so its time is a count of ticks. */
static int64_t read_clock_ms(launcher *self)
{
    if (is_headless(self))
        self->elapsed_ns += is_resting(self) ? GAME_TICK_NS : MENU_TICK_NS;
    else
        self->elapsed_ns = kv_now_ns() - self->start_ns;
    return self->elapsed_ns / KV_NS_PER_MS;
}

static void tick(launcher *self)
{
    int64_t now_ms = read_clock_ms(self);
    observation seen = { .now_ms = now_ms };
    self->diary->now_ms = now_ms;
    follow_storage(self, now_ms);
    show_new_mistake(self, now_ms);
    process_observe(&self->process, &seen);
    self->test_has_news |= self_test_tend(&self->test, &seen);

    controls_read(&self->controls, kvga_app_input(self->app), &self->settings->service_code);
    steer(self);
    seen.touched =
        kv_app_keep_watch(self->app) || self->controls.touched || self_test_is_running(&self->test);
    seen.leave_held = self->controls.leave_held;
    seen.chosen = menu_is_done(&self->menu);
    seen.servicing = self->servicing;
    if (supervisor_turns_idle(&self->supervisor, now_ms))
        seen.touched |= kv_app_is_shut_out(self->app);
    if (kv_app_is_ending(self->app))
        return;
    if (is_time_to_reload(self)) {
        kv_log(kv_app_logger(self->app), KVGA_LOG_INFO, "the settings have changed");
        self->status = LAUNCHER_RELOAD;
        kvga_app_quit(self->app);
    } else {
        obey(self, supervisor_step(&self->supervisor, &seen));
    }
}

/* The first frame waits for no picture and no sound card. */
static void draw_menu(launcher *self)
{
    if (kvga_app_ticks(self->app) > 0) {
        menu_animate(&self->menu, supervisor_attracts(&self->supervisor));
        /* Opened ahead, or the first blip would be lost. */
        if (!self->supervisor.rules.single)
            kvga_app_mixer(self->app);
    }
    menu_draw(&self->menu, &self->screen, !self->menu_on_screen);
}

static kvga_frame screen_frame(const launcher *self)
{
    return (kvga_frame){ self->screen.pixels, SCREEN_W, SCREEN_H, .format = KVGA_PIXEL_XRGB8888 };
}

/* A frame at each vblank would take memory bandwidth from the benchmark. */
static bool show_test_progress(launcher *self)
{
    kvga_app *app = self->app;
    if (self->test_has_news) {
        service_draw(&self->service, &self->screen);
        kvga_frame frame = screen_frame(self);
        self->test_has_news = !kv_app_show(app, &frame);
    }
    return kv_app_rest(app, GAME_TICK_NS);
}

static bool show(launcher *self)
{
    static const kvga_rgb black = 0;
    if (supervisor_has_game(&self->supervisor))
        return kv_app_rest(self->app, GAME_TICK_NS);
    if (self_test_is_running(&self->test))
        return show_test_progress(self);
    if (self->supervisor.phase == PHASE_BLANK)
        return kvga_app_present(self->app,
                                &(kvga_frame){ &black, 1, 1, .format = KVGA_PIXEL_XRGB8888 });
    if (self->servicing)
        service_draw(&self->service, &self->screen);
    else
        draw_menu(self);
    self->menu_on_screen = !self->servicing;
    kvga_frame frame = screen_frame(self);
    return kvga_app_present(self->app, &frame);
}

static bool open_menu(launcher *self, bool skips_mistakes, kvga_error *error)
{
    const char *hints = self->settings->kiosk
                            ? "Start: play     Hold Start and Select: leave a game"
                            : "Start: play     Select: service     Hold both: leave a game";
    if (!menu_init(&self->menu, &self->shelf->catalog, hints, error))
        return false;
    self->menu.view.selected = self->diary->selected;
    self->game_unsought = self->settings->game[0];
    return !self->game_unsought || seek_single_game(self, error) || skips_mistakes;
}

static bool open_app(launcher *self, kv_config *config, kvga_error *error)
{
    const kvga_app_desc desc = {
        .title = "kmsvga",
        .uses_escape = true,
        .logger = *self->shelf->catalog.logger,
    };
    self->app = kv_app_open_with(&desc, config, error);
    if (!self->app)
        return false;
    const kv_lender_desc terms = { self->settings->kiosk, launcher_may_quit(self->settings) };
    kv_app_become_lender(self->app, &terms);
    self->test.rig = (test_rig){ self->app, &self->process, self->settings->bench_arguments };
    return true;
}

int launcher_run(kv_config *config, const launcher_settings *settings, uint64_t card_digest,
                 game_shelf *shelf, launcher_diary *diary)
{
    launcher self = {
        .settings = settings,
        .diary = diary,
        .shelf = shelf,
        .supervisor.rules = rules_for(settings),
        .card_digest = card_digest,
        .start_ns = kv_now_ns(),
    };
    kvga_error error;
    bool ok = process_init(&self.process, &error) &&
              open_menu(&self, config->run.skip_mistakes, &error) &&
              canvas_init(&self.screen, SCREEN_W, SCREEN_H, &error);
    if (ok)
        ok = open_app(&self, config, &error);
    else
        kv_config_finish(config);
    while (ok && show(&self))
        tick(&self);
    diary->selected = self.menu.view.selected;
    process_finish(&self.process);
    if (self.app)
        kv_app_take_back(self.app);
    ok = kvga_app_close(self.app, &error) && ok;
    canvas_finish(&self.screen);
    menu_finish(&self.menu);
    int failure = ok ? EXIT_SUCCESS : kvga_error_report(&error);
    return self.status ? self.status : failure;
}
