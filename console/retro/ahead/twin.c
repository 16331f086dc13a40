#include "console/retro/ahead/twin.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "console/retro/ahead/confine.h"
#include "console/retro/host.h"
#include "os/clock.h"

/* For each of two pictures. Only the pages that they touch take memory. */
static const size_t picture_room = sizeof(uint32_t) * KVGA_FRAME_MAX_SIZE * KVGA_FRAME_MAX_SIZE;

typedef struct tick_order {
    retro_controls controls;
    retro_keyboard keyboard;
    retro_pointer pointer;
    int ahead, lag_to_beat;
} tick_order;

/* What the twin knows. Only its own process has one. */
typedef struct twin_mind {
    retro_host *host;
    uint8_t *pictures;
    tick_order order;
    twin_report report;
    uint32_t ticks;
    kv_buffer present; /* The state after the last real frame. */
    bool has_strayed;  /* From that. */
    bool has_drawn;    /* In that frame. */
    kv_buffer pressed; /* The state of a past in which one more button changed; or empty. */
} twin_mind;

static bool save(const plugin *core, kv_buffer *state)
{
    state->size = 0;
    size_t size = core->serialize_size();
    if (size == 0 || !kv_buffer_extend(state, size) || !core->serialize(state->data, size))
        state->size = 0;
    return state->size > 0;
}

static void load(const plugin *core, const kv_buffer *state)
{
    if (!core->unserialize(state->data, state->size))
        _exit(EXIT_FAILURE);
}

static kvga_frame share(const kvga_frame *picture, uint8_t *place)
{
    if (!picture->pixels)
        return (kvga_frame){ 0 };
    if (picture->pixels != place)
        memcpy(place, picture->pixels, (size_t)picture->stride * picture->h);
    return (kvga_frame){ place, picture->w, picture->h, picture->stride, picture->format };
}

/* Returns whether the core drew, rather than leave the last real picture. */
static bool run_this_tick(twin_mind *self, int changed_button)
{
    retro_host *host = self->host;
    host->controls = self->order.controls;
    host->keyboard = self->order.keyboard;
    host->pointer = self->order.pointer;
    if (changed_button >= 0)
        host->controls.pads[0].buttons ^= 1 << changed_button;
    host->video.picture = self->report.present;
    host_run_frame(host);
    return host->video.picture.pixels != self->report.present.pixels;
}

static void look_ahead(twin_mind *self)
{
    retro_host *host = self->host;
    twin_report *report = &self->report;
    int64_t start_ns = kv_thread_cpu_ns();
    if (self->has_strayed)
        load(&host->core, &self->present);
    report->state_ns = kv_thread_cpu_ns() - start_ns;

    self->has_drawn = run_this_tick(self, -1);
    report->present = share(&host->video.picture, self->pictures);
    start_ns = kv_thread_cpu_ns();
    report->has_state = save(&host->core, &self->present);
    report->state_ns += kv_thread_cpu_ns() - start_ns;

    report->future = (kvga_frame){ 0 };
    self->has_strayed = report->has_state && self->order.ahead > 0;
    if (!self->has_strayed)
        return;
    for (int i = 0; i < self->order.ahead; i++)
        host_run_frame(host);
    report->future = share(&host->video.picture, self->pictures + picture_room);
}

/* A frame each tick, so that the real frames serve as those without the press. */
static void probe_lag(twin_mind *self)
{
    retro_host *host = self->host;
    int quiet_frames = (int)(self->ticks % PROBE_TICKS) - 1;
    int button = (int)(self->ticks / PROBE_TICKS % PROBED_BUTTONS);
    self->ticks++;
    self->report.lag = UNKNOWN_LAG;
    if (quiet_frames < 0 || quiet_frames >= self->order.lag_to_beat || !self->report.has_state)
        self->pressed.size = 0;
    if (quiet_frames < 0 && self->order.lag_to_beat > 0 && self->report.has_state)
        kv_buffer_add(&self->pressed, self->present.data, self->present.size);
    if (quiet_frames < 0 || self->pressed.size == 0)
        return;

    self->has_strayed = true;
    load(&host->core, &self->pressed);
    bool has_drawn = run_this_tick(self, button);
    if (has_drawn == self->has_drawn && video_same(&host->video.picture, &self->report.present)) {
        save(&host->core, &self->pressed);
        return;
    }
    self->report.lag = quiet_frames;
    self->pressed.size = 0;
}

static _Noreturn void be_twin(retro_host *host, int socket, uint8_t *pictures)
{
    prctl(PR_SET_NAME, "run-ahead");
    prctl(PR_SET_PDEATHSIG, (long)SIGKILL);
    int failure = confine_process(socket, pictures) ? 0 : errno;
    if (write(socket, &failure, sizeof failure) < 0 || failure)
        _exit(EXIT_FAILURE);

    host->app = NULL;
    host->sound.stream = NULL;
    twin_mind self = { host, pictures, .report.lag = UNKNOWN_LAG };
    self.report.present = share(&host->video.picture, pictures);
    while (TEMP_FAILURE_RETRY(read(socket, &self.order, sizeof self.order)) > 0) {
        look_ahead(&self);
        if (write(socket, &self.report, sizeof self.report) < 0)
            break;
        probe_lag(&self);
    }
    _exit(EXIT_SUCCESS);
}

static bool receive(const core_twin *twin, int patience_ms, void *message, size_t size)
{
    struct pollfd source = { .fd = twin->socket, .events = POLLIN };
    return TEMP_FAILURE_RETRY(poll(&source, 1, patience_ms)) > 0 &&
           read(twin->socket, message, size) == (ssize_t)size;
}

static bool spawn(core_twin *twin, retro_host *host)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) < 0)
        return false;
    pid_t pid = fork();
    if (pid == 0)
        be_twin(host, ends[1], twin->pictures);
    close(ends[1]);
    if (pid < 0) {
        close(ends[0]);
        return false;
    }
    twin->pid = pid;
    twin->socket = ends[0];
    return true;
}

bool twin_start(core_twin *twin, retro_host *host, int patience_ms, kvga_error *error)
{
    void *pictures = mmap(NULL, 2 * picture_room, PROT_READ | PROT_WRITE,
                          MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (pictures == MAP_FAILED)
        return kv_fail_memory(error);
    twin->pictures = pictures;
    int failure = spawn(twin, host) ? 0 : errno;
    /* The core must not move in its files until the twin has noted its places. */
    if (!failure && !receive(twin, patience_ms, &failure, sizeof failure))
        failure = ETIMEDOUT;
    if (!failure)
        return true;
    twin_stop(twin);
    errno = failure;
    return kv_fail_errno(error, "the core cannot be copied");
}

void twin_order(const core_twin *twin, const retro_host *host, int ahead, int lag_to_beat)
{
    const tick_order order = { host->controls, host->keyboard, host->pointer, ahead, lag_to_beat };
    send(twin->socket, &order, sizeof order, MSG_NOSIGNAL);
}

bool twin_hear(const core_twin *twin, int patience_ms, twin_report *report)
{
    return receive(twin, patience_ms, report, sizeof *report);
}

void twin_stop(core_twin *twin)
{
    if (twin->pid) {
        kill(twin->pid, SIGKILL);
        TEMP_FAILURE_RETRY(waitpid(twin->pid, NULL, 0));
        close(twin->socket);
    }
    if (twin->pictures)
        munmap(twin->pictures, 2 * picture_room);
    *twin = (core_twin){ 0 };
}
