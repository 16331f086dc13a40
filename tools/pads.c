#include <getopt.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>

#include "app/capture/tape.h"
#include "app/config/config.h"
#include "app/report.h"
#include "app/signals.h"
#include "console/ui/wizard.h"
#include "input/evdev/hub.h"
#include "os/clock.h"
#include "tools/command.h"

enum { TICKS_PER_SECOND = 60, PAD_BITS = 8 };

extern const command command_pads;

static void print_change(void *user, int player, uint8_t pad)
{
    (void)user;
    char bits[PAD_BITS + 1] = "";
    for (int i = 0; i < PAD_BITS; i++)
        bits[i] = pad << i & KVGA_PAD_UP ? '1' : '0';
    printf("%d %s\n", player + 1, bits);
    fflush(stdout);
}

static void print_edges(const kvga_input *input)
{
    for (int player = 0; player < KVGA_PLAYERS; player++)
        if (input->pads[player].pressed || input->pads[player].released)
            print_change(NULL, player, input->pads[player].held);
}

/* False if Ctrl-C came from a keyboard that the terminal cannot hear. */
static bool listen_until(kv_hub *hub, int64_t deadline_ns, bool grabbed)
{
    int64_t left_ns = kv_max64(deadline_ns - kv_now_ns(), 0);
    do {
        struct pollfd wait = { .fd = kv_hub_fd(hub), .events = POLLIN };
        ppoll(&wait, 1, &(struct timespec){ .tv_nsec = (long)left_ns }, NULL);
        if (kv_hub_dispatch(hub).interrupt && grabbed)
            return false;
        left_ns = deadline_ns - kv_now_ns();
    } while (left_ns > 0);
    return true;
}

/* Live changes are printed as they come. Ticks matter only to KMSVGA_FRAMES and the tape. */
static bool run_ticks(const kv_config *config, kv_hub *hub, kv_tape *tape, kvga_error *error)
{
    int64_t start_ns = kv_now_ns();
    int frames = config->run.frames;
    for (int64_t tick = 0; tick != frames && !kv_signals_arrived() && !ferror(stdout); tick++) {
        kvga_input input;
        kv_pad_names names;
        if (kv_tape_is_replay(tape)) {
            if (!kv_tape_play(tape, &input, &names))
                break;
            print_edges(&input);
        } else {
            int64_t deadline_ns = start_ns + (tick + 1) * (KV_NS_PER_SECOND / TICKS_PER_SECOND);
            if (!listen_until(hub, deadline_ns, !config->input.share_keyboards))
                break;
            kv_hub_snapshot(hub, &input);
            kv_panel_name_pads(kv_hub_panel(hub), &names);
        }
        if (!kv_tape_record(tape, &input, &names, error))
            return false;
    }
    return kv_tape_finish(tape, error);
}

static bool watch(kv_config *config, kvga_error *error)
{
    /* A desktop keeps its keyboard. On a console, the keys must not reach the shell. */
    config->input.share_keyboards |= kv_desktop_is_present();
    kvga_logger logger = kv_stderr_logger(config->run.verbose);
    kv_tape *tape =
        kv_tape_open(config->run.replay, config->run.record, 0, &kv_warning_logger, error);
    kv_hub *hub = tape ? kv_hub_create(&config->input, &logger, error) : NULL;
    bool ok = hub;
    if (ok) {
        kv_hub_panel(hub)->state.listener = (kv_pad_listener){ print_change };
        ok = kv_hub_watch(hub, kv_tape_is_replay(tape) ? KV_DEVICES_NONE : KV_DEVICES_ALL, error) &&
             run_ticks(config, hub, tape, error);
    }
    kv_hub_destroy(hub);
    kv_tape_destroy(tape);
    return ok;
}

static bool print_pads(kvga_error *error)
{
    kv_config config;
    kv_signals_catch();
    bool ok = kv_config_load(&config, &(kv_config_desc){ &kv_warning_logger }, error) &&
              watch(&config, error);
    kv_config_finish(&config);
    kv_signals_release();
    return ok;
}

static bool map_pad(kvga_error *error)
{
    kvga_app *app = kvga_app_open(&(kvga_app_desc){ .title = "Map a pad" }, error);
    if (!app)
        return false;
    bool stored = kv_run_pad_wizard(app, error);
    return kvga_app_close(app, stored ? error : NULL) && stored;
}

static int run(int argc, char **argv)
{
    static const struct option options[] = { { "map", no_argument, NULL, 'm' }, { 0 } };
    bool map = false;
    for (int option; (option = getopt_long(argc, argv, "", options, NULL)) != -1; map = true)
        if (option != 'm')
            return command_usage(&command_pads, NULL);
    if (optind < argc)
        return command_usage(&command_pads, "it takes no file");
    kvga_error error;
    return (map ? map_pad(&error) : print_pads(&error)) ? 0 : kvga_error_report(&error);
}

const command command_pads = {
    .name = "pads",
    .arguments = "[--map]",
    .summary = "Print each change of a player's pad byte: U D L R B1 B2 B3 B4",
    .options = "  --map  Map a pad's buttons on screen, and store the result\n",
    .run = run,
};
