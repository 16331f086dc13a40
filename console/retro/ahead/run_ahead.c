#include "console/retro/ahead/run_ahead.h"

#include "app/host.h"
#include "console/retro/host.h"
#include "os/clock.h"

enum {
    SHORT_REST_TICKS = 120,
    LONG_REST_TICKS = 2400,
    MAX_PENALTY_TICKS = 4096,
    FORGIVING_TICKS = 600,
    DOUBT_TICKS = 300,
    MAX_DOUBTS = 8,
    MAX_IDLE_TICKS = 7200,
    MAX_STATELESS_TICKS = 300, /* Some cores have no state at first. */
    MEAN_TICKS = 16,
    MISS_TICKS = 200, /* For which a missed vblank counts. */
    MAX_MISSES = 3,
};

/* A twin may hang, since the core's threads are not copied. Nobody asked for auto, so it must not
 * hold a player up for long. */
enum { AUTO_PATIENCE_MS = 100, PATIENCE_MS = 5000 };

void run_ahead_init(retro_host *host)
{
    bool headless = kv_app_display_status(host->app)->backend == KV_BACKEND_HEADLESS;
    const kv_run_settings *settings = &kv_app_config(host->app)->run;
    int wish = settings->run_ahead;
    /* With nobody playing there is no lag to hide, and the pictures are to be the same anywhere. */
    if (wish == KV_RUN_AHEAD_UNSET)
        wish = headless || settings->replay[0] ? 0 : KV_RUN_AHEAD_AUTO;
    bool is_auto = wish == KV_RUN_AHEAD_AUTO;
    host->ahead = (run_ahead){
        .on = wish != 0,
        .is_auto = is_auto,
        .frames = is_auto ? 0 : wish,
        .patience_ms = is_auto && !headless ? AUTO_PATIENCE_MS : PATIENCE_MS,
        .rest_ticks = is_auto ? 2 * MEAN_TICKS : 0,
        .lag = UNKNOWN_LAG,
    };
}

void run_ahead_interrupt(retro_host *host)
{
    host->video.preview = (kvga_frame){ 0 };
    twin_stop(&host->ahead.twin);
}

static void give_up(retro_host *host, const char *reason)
{
    kv_log(&host->logger, host->ahead.is_auto ? KVGA_LOG_INFO : KVGA_LOG_WARNING,
           "no run-ahead: %s", reason);
    run_ahead_interrupt(host);
    host->ahead.on = false;
}

static void rest(retro_host *host, int ticks)
{
    run_ahead *self = &host->ahead;
    run_ahead_interrupt(host);
    self->rest_ticks = ticks;
    self->proof_ticks = kv_min(self->proof_ticks, 0);
    self->good_ticks = self->idle_ticks = self->recent_misses = 0;
}

/* A new twin starts as an exact copy, which mends a slip. Trouble that goes on doubles the wait. */
static void back_off(retro_host *host, int least_ticks, const char *reason)
{
    run_ahead *self = &host->ahead;
    self->penalty_ticks = kv_max(2 * self->penalty_ticks, least_ticks);
    if (self->penalty_ticks > MAX_PENALTY_TICKS) {
        give_up(host, reason);
        return;
    }
    kv_log(&host->logger, KVGA_LOG_INFO, "run-ahead rests: %s", reason);
    rest(host, self->penalty_ticks - 1);
}

/* To try again would hold the game up again, for long unless it is auto. */
static void lose_twin(retro_host *host, const char *reason)
{
    if (host->ahead.is_auto)
        back_off(host, LONG_REST_TICKS, reason);
    else
        give_up(host, reason);
}

int run_ahead_affordable(int64_t frame_ns, int64_t state_ns, int64_t tick_ns, int present)
{
    int frames = MAX_AHEAD;
    for (; frames > 0; frames--) {
        /* Both the core and its twin run the real frame. */
        int64_t cost_ns = (frames + 2) * frame_ns + state_ns;
        int percent = frames <= present ? 50 : 40;
        if (cost_ns * 100 <= tick_ns * percent)
            break;
    }
    return frames;
}

/* Returns whether a twin is of any use now. */
static bool choose_frames(retro_host *host)
{
    run_ahead *self = &host->ahead;
    int64_t tick_ns = (int64_t)(1000.0 * KV_NS_PER_SECOND / host_tick_rate_mhz(host));
    int present = self->twin.pid ? kv_max(self->frames, 1) : self->frames;
    int room = run_ahead_affordable(self->frame_ns, self->state_ns, tick_ns, present);
    int frames = self->proof_ticks >= SWEEP_TICKS ? kv_min(room, self->lag) : 0;
    if (frames != self->frames)
        kv_log(&host->logger, KVGA_LOG_INFO, "running ahead by %d", frames);
    self->frames = frames;
    self->idle_ticks = frames == 0 && self->twin.pid ? self->idle_ticks + 1 : 0;
    if (self->twin.pid && (room == 0 || self->idle_ticks == MAX_IDLE_TICKS))
        rest(host, LONG_REST_TICKS);
    return room > 0 && self->rest_ticks == 0;
}

/* The rest of the tick may need the room that the core seems to leave. */
static void watch_misses(retro_host *host)
{
    run_ahead *self = &host->ahead;
    uint64_t missed = kv_app_missed_vblanks(host->app);
    if (missed != self->missed && self->twin.pid)
        self->recent_misses += MISS_TICKS;
    self->missed = missed;
    self->recent_misses -= self->recent_misses > 0;
    if (self->recent_misses > MAX_MISSES * MISS_TICKS)
        back_off(host, LONG_REST_TICKS, "frames are being missed");
}

static void find_twin(retro_host *host)
{
    run_ahead *self = &host->ahead;
    if (self->is_auto && host->has_incomplete_states)
        give_up(host, "the core says that its states are incomplete");
    else if (self->is_auto)
        watch_misses(host);
    if (self->rest_ticks > 0) {
        self->rest_ticks--;
        return;
    }
    if (!self->on || (self->is_auto && !choose_frames(host)))
        return;
    kvga_error error;
    if (!self->twin.pid && !twin_start(&self->twin, host, self->patience_ms, &error))
        lose_twin(host, error.message);
}

static void follow_mean(int64_t *mean, int64_t sample)
{
    *mean += (sample - *mean) / MEAN_TICKS;
}

/* The least that has been seen. But a title screen may answer at once where its game does not, so
 * a lag of 0 only starts the measuring again. That takes longer each time, lest the picture keep
 * jumping. */
static void follow_lag(run_ahead *self, int seen)
{
    self->lag = kv_min(self->lag, seen);
    self->proof_ticks += self->lag != UNKNOWN_LAG && self->proof_ticks < SWEEP_TICKS;
    if (self->lag == 0) {
        self->lag = UNKNOWN_LAG;
        self->doubts += self->frames > 0 && self->doubts < MAX_DOUBTS;
        self->proof_ticks = SWEEP_TICKS - (DOUBT_TICKS << self->doubts);
    }
}

static void take_report(retro_host *host, const twin_report *report)
{
    run_ahead *self = &host->ahead;
    host->video.preview = report->future;
    follow_mean(&self->state_ns, report->state_ns);
    self->good_ticks += self->good_ticks < FORGIVING_TICKS;
    if (self->good_ticks == FORGIVING_TICKS)
        self->penalty_ticks = 0;
    follow_lag(self, report->lag);
    self->stateless_ticks = report->has_state ? 0 : self->stateless_ticks + 1;
    if (self->stateless_ticks == MAX_STATELESS_TICKS)
        give_up(host, "the core cannot save its state");
}

void run_ahead_frame(retro_host *host)
{
    run_ahead *self = &host->ahead;
    if (self->on)
        find_twin(host);
    if (!self->on) {
        host_run_frame(host);
        return;
    }
    if (self->twin.pid)
        twin_order(&self->twin, host, self->frames, self->is_auto ? self->lag : 0);
    int64_t start_ns = kv_thread_cpu_ns();
    host_run_frame(host);
    follow_mean(&self->frame_ns, kv_thread_cpu_ns() - start_ns);
    if (!self->twin.pid)
        return;

    twin_report report;
    if (!twin_hear(&self->twin, self->patience_ms, &report))
        lose_twin(host, "the core's copy does not answer");
    else if (!video_same(&report.present, &host->video.picture))
        back_off(host, self->is_auto ? SHORT_REST_TICKS : 1, "the core's states are not exact");
    else
        take_report(host, &report);
}
