#include "console/launcher/launcher.h"

#include <kmsvga/audio.h>

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "app/host.h"
#include "base/path.h"
#include "console/catalog/volume.h"
#include "console/launcher/card_settings.h"
#include "console/launcher/game_run.h"
#include "console/launcher/menu/menu.h"
#include "console/launcher/presenter.h"
#include "console/ui/sounds.h"
#include "console/ui/unifont.h"
#include "console/ui/wizard.h"

enum { MS_PER_SECOND = 1000 };
enum { GAME_TICK_NS = KV_NS_PER_SECOND / 20 };
enum { KIOSK_IDLE_SECONDS = 120, STORAGE_POLL_MS = 250, MISTAKE_PAUSE_MS = 8000 };

typedef struct launcher {
    const launcher_settings *settings;
    launcher_diary *diary;
    game_shelf *shelf;
    kvga_app *app;
    game_supervisor supervisor;
    game_process process;
    game_run run;
    launcher_controls controls;
    credit_meter credits;

    kv_storage storage;
    int64_t storage_due_ms;
    uint64_t card_digest; /* Of the card's settings, as they were loaded. */
    bool settings_stale;
    bool game_unsought; /* The single game has yet to be looked for in this catalog. */

    launcher_presenter presenter;
    game_menu menu;
    service_page service;
    self_test test;
    bool servicing;
    bool test_has_news;
    bool menu_on_screen;

    int64_t start_ns, elapsed_ns;
    int status;
    kvga_error failure; /* If its code is set. */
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
    static const launcher_sound sounds[] = {
        [MENU_MOVED] = SOUND_MOVE,
        [MENU_STARTING] = SOUND_START,
        [MENU_UNPAID] = SOUND_SERVICE,
    };
    launcher_controls *controls = &self->controls;
    if (kv_offer_pad_wizard(self->app, self->settings->kiosk)) {
        *controls = (launcher_controls){ .touched = true };
        self->menu_on_screen = false;
        return;
    }
    menu_event event = menu_steer(&self->menu, controls, credits_allow_play(&self->credits));
    /* A list that rushes by would be one long buzz. */
    if (event != MENU_NOTHING && !self->menu.browser.is_rushing)
        sound_play(self->app, sounds[event]);
    if (controls->coins && credits_are_needed(&self->credits))
        sound_play(self->app, SOUND_COIN);
    else if (controls->coins && !self->settings->kiosk)
        open_service(self);
    if (controls->escape && event == MENU_NOTHING && launcher_may_quit(self->settings))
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

static void start_game(launcher *self)
{
    const game_entry *game = menu_selected(&self->menu);
    kv_log(kv_app_logger(self->app), KVGA_LOG_INFO, "starting %s", game->title);
    self->diary->starts++;
    menu_hand_over(&self->menu);
    canvas_forget(&self->presenter.canvas);
    self->menu_on_screen = false;
    run_start(&self->run, &self->process, game,
              &(run_setting){ self->app, &self->storage, self->settings->kiosk,
                              credits_are_needed(&self->credits) });
}

static void report_ending(launcher *self)
{
    game_ending ending = self->supervisor.ending;
    kvga_error news;
    run_end(&self->run, &self->process, ending, &news);
    kv_log(kv_app_logger(self->app), ending_is_fault(ending) ? KVGA_LOG_WARNING : KVGA_LOG_INFO,
           "%s", news.message);
    if (ending_is_fault(ending)) {
        self->diary->faults++;
        menu_show_failure(&self->menu, news.message);
    } else if (ending == ENDING_UNPAID) {
        menu_notify(&self->menu, "Time is up", INK_GOLD);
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

/* A boot image has no room for the font, so a card or a stick may bring it. */
static void offer_font(const kv_storage *storage)
{
    char path[PATH_MAX];
    bool found = false;
    for (const kv_storage_line *line = storage->lines;
         !found && line < storage->lines + storage->count; line++)
        found = line->kind == KV_STORAGE_GAMES && volume_find_folder(path, line->path, "fonts") &&
                kv_path_format(path, NULL, "%s/unifont.hex", path) && access(path, R_OK) == 0;
    unifont_offer(found ? path : NULL);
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
    offer_font(&now);
    menu_follow_storage(&self->menu);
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
    run_tend(&self->run, &self->credits);
    self->test_has_news |= self_test_tend(&self->test, &seen);

    controls_read(&self->controls, kvga_app_input(self->app), &self->settings->service_code);
    steer(self);
    seen.touched =
        kv_app_keep_watch(self->app) || self->controls.touched || self_test_is_running(&self->test);
    seen.leave_held = self->controls.leave_held;
    seen.chosen = menu_is_done(&self->menu);
    seen.servicing = self->servicing;
    credits_observe(&self->credits, &self->controls, self->supervisor.phase == PHASE_PLAYING,
                    &seen);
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

/* The first frame waits for no picture and no sound card. False if the canvas is as it was. */
static bool draw_menu(launcher *self, bool is_blank)
{
    const menu_moment moment = {
        .shape = self->presenter.shape,
        .attracting = supervisor_attracts(&self->supervisor),
        .is_searching = !shelf_is_settled(self->shelf),
        .is_first = kvga_app_ticks(self->app) == 0,
        .patient = is_headless(self),
        .credits = &self->credits,
    };
    menu_animate(&self->menu, &moment);
    /* Opened ahead, or the first blip would be lost. */
    if (!moment.is_first && !self->supervisor.rules.single)
        kvga_app_mixer(self->app);
    return menu_draw(&self->menu, &self->presenter.canvas, moment.shape.is_coarse, is_blank);
}

/* A frame at each vblank would take memory bandwidth from the benchmark. */
static bool show_test_progress(launcher *self)
{
    kvga_app *app = self->app;
    if (self->test_has_news) {
        service_draw(&self->service, &self->presenter.canvas);
        kvga_frame frame = presenter_frame(&self->presenter);
        self->test_has_news = !kv_app_show(app, &frame);
    }
    return kv_app_rest(app, GAME_TICK_NS);
}

static bool show_screen(launcher *self)
{
    screen_shape shape = { SCREEN_W, SCREEN_H };
    if (!self->servicing)
        shape = presenter_whole_screen(self->app);
    bool is_new, has_changed = true;
    if (!presenter_reshape(&self->presenter, shape, &is_new, &self->failure))
        return false;
    if (self->servicing)
        service_draw(&self->service, &self->presenter.canvas);
    else
        has_changed = draw_menu(self, is_new || !self->menu_on_screen);
    self->menu_on_screen = !self->servicing;
    return presenter_show(&self->presenter, self->app, has_changed);
}

static bool show(launcher *self)
{
    static const kvga_rgb black = 0;
    if (supervisor_has_game(&self->supervisor))
        return kv_app_rest(self->app, GAME_TICK_NS);
    if (self_test_is_running(&self->test))
        return show_test_progress(self);
    if (self->supervisor.phase != PHASE_BLANK)
        return show_screen(self);
    self->menu_on_screen = false;
    return kvga_app_present(self->app,
                            &(kvga_frame){ &black, 1, 1, .format = KVGA_PIXEL_XRGB8888 });
}

static bool open_menu(launcher *self, bool skips_mistakes, kvga_error *error)
{
    menu_init(&self->menu, &self->shelf->catalog, self->settings->kiosk);
    self->menu.view.carousel.selected = self->diary->selected;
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
        .credits = { (int64_t)settings->credit_seconds * MS_PER_SECOND, diary->paid_ms },
        .card_digest = card_digest,
        .start_ns = kv_now_ns(),
    };
    kvga_error error;
    bool ok =
        process_init(&self.process, &error) && open_menu(&self, config->run.skip_mistakes, &error);
    if (ok)
        ok = open_app(&self, config, &error);
    else
        kv_config_finish(config);
    while (ok && show(&self))
        tick(&self);
    diary->selected = self.menu.view.carousel.selected;
    diary->paid_ms = self.credits.left_ms;
    process_finish(&self.process);
    run_finish(&self.run);
    if (self.app)
        kv_app_take_back(self.app);
    ok = kvga_app_close(self.app, &error) && ok;
    presenter_finish(&self.presenter);
    menu_finish(&self.menu);
    int failure = ok ? EXIT_SUCCESS : kvga_error_report(&error);
    if (self.failure.code)
        failure = kvga_error_report(&self.failure);
    return self.status ? self.status : failure;
}
