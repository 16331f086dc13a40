#include "sdl/host/host.h"

#include <dlfcn.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>

#include "app/host.h"
#include "app/report.h"
#include "app/signals.h"
#include "sdl/host/controls.h"
#include "sdl/host/headless.h"
#include "sdl/host/program.h"
#include "sdl/host/screen.h"
#include "sdl/host/sound.h"
#include "sdl/host/working_copy.h"

enum {
    LOITER_MS = 50,
    HUNG_MS = 500,
    /* After the end. */
    TERMINATE_MS = LINK_PARTING_MS + 500,
    KILL_MS = 3000,
    KILL_LIVELY_MS = 10000, /* For one that has heard of the end, and may be saving. */
    SIGNALLED = 128,        /* Plus the signal is a shell's status for it. */
};

typedef struct sdl_host {
    sdl_program program;
    kvga_app *app;
    sdl_screen screen;
    sdl_sound sound;
    sdl_controls controls;
    sdl_headless headless;
    kvga_error failure;

    int64_t tick_ns; /* When this tick began. */
    int64_t stir_ns; /* When the program last drew or looked for input; 0 if it never has. */
    unsigned stirs;
    bool is_hung;
    bool was_killed;
} sdl_host;

static void await_frame(sdl_host *self)
{
    int64_t deadline_ns = self->tick_ns + link_ns_of(LINK_PROMPT_MS);
    sdl_program_wait(&self->program, 0);
    while (!link_has_new_frame(self->program.link) && kv_now_ns() < deadline_ns &&
           !sdl_program_needs_attention(&self->program))
        sdl_program_wait(&self->program, deadline_ns - kv_now_ns());
}

static bool show(sdl_host *self)
{
    sdl_link *link = self->program.link;
    if (link_lock(link)) {
        sdl_controls_obey(&self->controls, link, self->app);
        bool has_cursor = self->controls.has_pointed && !link->hides_cursor && !link->is_relative;
        link->frames_taken = link->frames;
        bool ok = sdl_screen_update(&self->screen, link,
                                    has_cursor ? &self->controls.pointer : NULL, &self->failure);
        link_unlock(link);
        if (!ok)
            return false;
    }
    link_nudge(self->program.socket);
    sdl_sound_play(&self->sound, link, self->app);
    return kvga_app_present(self->app, sdl_screen_frame(&self->screen));
}

/* The watchdog is answered only while the program shows signs of life. For as long as that, Ctrl-C
 * goes to the program as a key. */
static void watch_for_hang(sdl_host *self)
{
    unsigned stirs = self->program.link->stirs;
    if (stirs != self->stirs || !sdl_program_has_screen(&self->program))
        self->stir_ns = self->tick_ns;
    self->stirs = stirs;
    bool is_hung = !self->stir_ns || self->tick_ns - self->stir_ns > link_ns_of(HUNG_MS);
    if (is_hung == self->is_hung)
        return;
    self->is_hung = is_hung;
    kv_app_hold_pulse(self->app, is_hung);
    kvga_app_switch_input(self->app, KVGA_INPUT_CTRL_C, !is_hung);
}

static void begin_tick(sdl_host *self)
{
    sdl_link *link = self->program.link;
    int64_t now_ns = kv_now_ns();
    int64_t elapsed_ns = link->is_headless ? LINK_TICK_NS : now_ns - self->tick_ns;
    self->tick_ns = now_ns;
    if (link_lock(link)) {
        sdl_controls_tell(&self->controls, link, self->app, self->screen.frame.w,
                          self->screen.frame.h);
        link_unlock(link);
    }
    link->frames_answered = link->frames_taken;
    if (sdl_program_has_screen(&self->program))
        sdl_sound_ask(&self->sound, link, elapsed_ns);
    watch_for_hang(self);
}

/* A script may run one SDL program after another. */
static void reset_link(sdl_host *self)
{
    sdl_link *link = self->program.link;
    link->hides_cursor = false;
    link->is_relative = false;
    link->asleep = false;
    link->sound_rate = 0;
    link->cursor.w = 0;
    link->sound_wanted = link->sound_written;
    sdl_controls_begin(&self->controls, link);
    sdl_headless_begin(&self->headless, &self->program, &self->sound);
}

static void play(sdl_host *self)
{
    sdl_program *program = &self->program;
    /* The first tick shows nothing. It finds the pads, which a program may count only once. */
    bool is_new = true, goes_on = kv_app_rest(self->app, 0);
    while (goes_on) {
        if (is_new)
            reset_link(self);
        begin_tick(self);
        if (is_new)
            sdl_program_greet(program);
        link_nudge(program->socket);
        if (program->link->is_headless)
            sdl_headless_await_tick(&self->headless);
        else
            await_frame(self);
        if (sdl_program_has_ended(program))
            kvga_app_quit(self->app);
        goes_on = show(self);
        is_new = goes_on && sdl_program_knocks(program) && sdl_program_admit(program);
    }
}

static void open_and_play(sdl_host *self, kv_config *config)
{
    const char *slash = strrchr(self->program.name, '/');
    kvga_app_desc desc = { .title = slash ? slash + 1 : self->program.name, .uses_escape = true };
    self->app = kv_app_open_with(&desc, config, &self->failure);
    if (!self->app)
        return;
    kvga_app_switch_input(self->app, KVGA_INPUT_KEYS_APART | KVGA_INPUT_STICK_APART, true);
    kv_app_keep_encoders_as_pads(self->app, true);
    self->is_hung = true;
    kv_app_hold_pulse(self->app, true);
    self->program.link->is_headless =
        kv_app_display_status(self->app)->backend == KV_BACKEND_HEADLESS;
    play(self);
    self->program.link->is_ending = true;
    kvga_app_close(self->app, self->failure.code ? NULL : &self->failure);
    self->app = NULL;
}

static bool await_layer(sdl_host *self)
{
    while (!sdl_program_has_ended(&self->program) && !kv_signals_arrived()) {
        if (sdl_program_knocks(&self->program) && sdl_program_admit(&self->program))
            return true;
        sdl_program_wait(&self->program, link_ns_of(LOITER_MS));
    }
    return false;
}

/* The layer asks it first. Its sound is still fetched, since it may wait for that to fade. */
static void see_program_out(sdl_host *self)
{
    sdl_program *program = &self->program;
    /* With no tick begun, it is still within SDL_Init, and has nothing to save. */
    bool is_terminated = !sdl_program_has_screen(program) || !self->tick_ns;
    if (is_terminated)
        sdl_program_signal(program, sdl_program_has_screen(program) ? SIGKILL : SIGTERM);
    link_nudge(program->socket);
    int64_t start_ns = kv_now_ns(), asked_ns = start_ns;
    unsigned stirs = program->link->stirs;
    while (!sdl_program_has_ended(program)) {
        int limit_ms = program->link->stirs == stirs ? KILL_MS : KILL_LIVELY_MS;
        if (kv_now_ns() - start_ns >= link_ns_of(limit_ms))
            break;
        if (sdl_program_knocks(program) && sdl_program_admit(program))
            sdl_program_greet(program);
        if (!is_terminated && kv_now_ns() - start_ns >= link_ns_of(TERMINATE_MS)) {
            is_terminated = true;
            sdl_program_signal(program, SIGTERM);
        }
        sdl_sound_play(&self->sound, program->link, NULL);
        sdl_sound_ask(&self->sound, program->link, kv_now_ns() - asked_ns);
        asked_ns = kv_now_ns();
        sdl_program_wait(program, LINK_TICK_NS);
    }
    self->was_killed = !sdl_program_has_ended(program);
    sdl_program_signal(program, SIGKILL);
}

/* Debian 12 installs that by default. It has drivers of its own, and never loads the layer. */
static bool has_original_sdl_1(void)
{
    void *library = dlopen("libSDL-1.2.so.0", RTLD_LAZY);
    return library && !dlsym(library, "SDL12COMPAT_GetWindow");
}

static int conclude(sdl_host *self, bool ended_itself)
{
    const sdl_program *program = &self->program;
    kvga_error *failure = &self->failure;
    if (failure->code)
        return kvga_error_report(failure);
    if (program->link->lacks_gl) {
        kv_error_set(failure, KVGA_ERROR_UNSUPPORTED,
                     "%s needs OpenGL, and kmsvga runs only programs that draw without it",
                     program->name);
        return kvga_error_report(failure);
    }
    if (self->was_killed) {
        kv_error_set(failure, KVGA_ERROR_IO, "%s had hung, and was killed", program->name);
        return kvga_error_report(failure);
    }
    if (!ended_itself)
        return EXIT_SUCCESS;
    if (program->status && !self->tick_ns && has_original_sdl_1())
        kv_log(&kv_warning_logger, KVGA_LOG_WARNING,
               "if %s is for SDL 1.2, install libsdl1.2-compat-shim", program->name);
    if (!WIFSIGNALED(program->status))
        return WEXITSTATUS(program->status);
    kv_error_set(failure, KVGA_ERROR_IO, "%s: %s", program->name,
                 strsignal(WTERMSIG(program->status)));
    kvga_error_report(failure);
    return SIGNALLED + WTERMSIG(program->status);
}

/* It takes the configuration over. */
static int supervise(sdl_host *self, kv_config *config)
{
    if (await_layer(self))
        open_and_play(self, config);
    else
        kv_config_finish(config);
    bool ended_itself = sdl_program_has_ended(&self->program) && !kv_signals_arrived();
    kv_signals_catch(); /* Closing the app gave them back. */
    self->program.link->is_ending = true;
    see_program_out(self);
    return conclude(self, ended_itself);
}

static bool apply_request(const sdl_request *request, sdl_settings *settings, kvga_error *error)
{
    settings->joysticks &= !request->no_joysticks;
    return !request->pad_map ||
           kv_setting_apply(sdl_setting_table, settings, "pad_map", request->pad_map, error) ||
           kv_fail_in(error, "pad_map");
}

int sdl_host_run(const sdl_request *request)
{
    static sdl_host self;
    kv_config config;
    sdl_settings settings = SDL_SETTINGS_DEFAULTS;
    kv_config_desc desc = { &kv_warning_logger, .sdl_table = sdl_setting_table,
                            .sdl_settings = &settings };
    char folder[PATH_MAX] = ".";
    if (!kv_config_load(&config, &desc, &self.failure) ||
        !apply_request(request, &settings, &self.failure) ||
        (request->folder &&
         !sdl_find_writable(folder, request->folder, &kv_warning_logger, &self.failure))) {
        kv_config_finish(&config);
        return kvga_error_report(&self.failure);
    }
    sdl_controls_init(&self.controls, &settings, &config);
    kv_signals_catch();
    int status;
    if (sdl_program_start(&self.program, request->layer, request->arguments, folder,
                          &self.failure)) {
        status = supervise(&self, &config);
    } else {
        kv_config_finish(&config);
        status = kvga_error_report(&self.failure);
    }
    sdl_sound_finish(&self.sound);
    sdl_screen_finish(&self.screen);
    sdl_program_finish(&self.program);
    return status;
}
