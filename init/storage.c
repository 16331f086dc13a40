#include "init/storage.h"

#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include "init/card.h"
#include "init/games_partition.h"
#include "init/player.h"
#include "init/status.h"
#include "init/survey.h"
#include "init/system.h"
#include "init/transfer.h"
#include "os/clock.h"
#include "os/uevent.h"

#define REQUEST_PREFIX "X_KMSVGA_REQUEST="

enum { REQUESTS = STDIN_FILENO, GAME_CHECK_MS = 200, STOP_PATIENCE_MS = 30000 };

/* By this long after the first home, every stick that was in at power-on has shown itself. */
enum { SETTLING_SECONDS = 10 };

typedef struct storage {
    storage_status status;
    int uevents;
    bool card_prepared; /* Only once, so a twin that takes the card's place is never formatted. */
    int percent_shown;
    int64_t settled_ns; /* 0 until there has been a home. */
} storage;

/* On a card, a stick that comes or goes is no reason to end a game. */
static bool move_must_wait(const storage *self)
{
    return card_is_expected() && self->settled_ns && kv_now_ns() > self->settled_ns &&
           player_game_is_running();
}

/* Whoever plugs a stick of saves into a card wants those, so it comes first. */
static void choose_home(storage *self)
{
    storage_status *status = &self->status;
    drive *card = drive_list_mounted(&status->list, DRIVE_CARD_SAVES);
    drive *wanted = drive_list_mounted(&status->list, DRIVE_LABELLED_SAVES);
    if (!wanted)
        wanted = card;
    bool must_move = wanted && !saves_are_on(&status->home, wanted);
    status->home_waits = must_move && move_must_wait(self) && !saves_await(&status->home, wanted);
    if (!must_move || status->home_waits)
        return;
    if (!saves_adopt(&status->home, wanted, card))
        drive_unmount(wanted);
    if (!self->settled_ns)
        self->settled_ns = kv_now_ns() + (int64_t)SETTLING_SECONDS * KV_NS_PER_SECOND;
}

static bool show_progress(void *user, int percent)
{
    storage *self = user;
    if (percent != self->percent_shown) {
        snprintf(self->status.card_notice, NOTICE_SIZE, "Making the games partition: %d%%",
                 percent);
        status_publish(&self->status);
        self->percent_shown = percent;
    }
    bool told_to_stop = poll(&(struct pollfd){ .fd = REQUESTS, .events = POLLRDHUP }, 1, 0) > 0;
    return !told_to_stop;
}

static void prepare_card(storage *self)
{
    static const char *const notices[] = {
        [GAMES_PRESENT] = "",
        [GAMES_DELETED] = "The card's games partition has been deleted: make another on a PC",
        [GAMES_NO_ROOM] = "The card has no room for a games partition: put games on a USB stick",
        [GAMES_FAILED] = "The games partition could not be made: the next start will try again",
    };
    drive_list *list = &self->status.list;
    const drive *card = survey_find(list, DRIVE_CARD);
    drive *card_saves = survey_find(list, DRIVE_CARD_SAVES);
    if (!card)
        return;
    if (card_saves && !card_saves->mounted) {
        card_repair_saves(card_saves);
        choose_home(self);
    }
    games_outcome outcome = games_partition_ensure(
        &card->device, drive_list_mounted(list, DRIVE_CARD_SAVES), show_progress, self);
    snprintf(self->status.card_notice, NOTICE_SIZE, "%s", notices[outcome]);
    survey_drives(list, &self->status.home);
}

static void follow_disks(storage *self)
{
    storage_status *status = &self->status;
    survey_drives(&status->list, &status->home);
    choose_home(self);
    if (!self->card_prepared && drive_list_mounted(&status->list, DRIVE_CARD_SYSTEM)) {
        self->card_prepared = true;
        prepare_card(self);
    }
    const drive *games = drive_list_mounted(&status->list, DRIVE_CARD_GAMES);
    status->seed_is_played = drive_list_mounted(&status->list, DRIVE_CARD_SYSTEM) &&
                             (!games || !games_partition_holds_seed(games->folder));
    status_publish(status);
}

static bool disks_have_changed(const storage *self)
{
    bool changed = false;
    kv_uevent event;
    while (kv_uevent_receive(self->uevents, &event))
        changed |= event.size == 0 || kv_uevent_has(&event, "SUBSYSTEM", "block");
    return changed;
}

/* False when the init has hung up. */
static bool serve_request(storage_status *status)
{
    char request[STORAGE_MESSAGE_SIZE] = "";
    if (recv(REQUESTS, request, sizeof request - 1, 0) <= 0)
        return false;
    strcpy(status->request_notice, "Copying...");
    status_publish(status);
    transfer_serve(&status->list, request, status->request_notice);
    say(LOG_NOTICE, "%s: %s", request, status->request_notice);
    status_publish(status);
    return true;
}

_Noreturn static void finish(storage_status *status)
{
    sync();
    saves_release(&status->home);
    for (size_t i = 0; i < status->list.count; i++)
        drive_unmount(&status->list.drives[i]);
    _exit(EXIT_SUCCESS);
}

_Noreturn static void run(void)
{
    static storage self;
    self.uevents = kv_uevent_open();
    self.percent_shown = -1;
    /* A long copy must not come before the game. */
    setpriority(PRIO_PROCESS, 0, 0);
    /* A card reader does not tell of a new card unless the kernel keeps asking. */
    write_text("/sys/module/block/parameters/events_dfl_poll_msecs", "2000");
    follow_disks(&self);
    for (;;) {
        struct pollfd sources[] = {
            { .fd = REQUESTS, .events = POLLIN },
            { .fd = self.uevents, .events = POLLIN },
        };
        bool awaits_game = self.status.home_waits || self.status.home.game_goes_on;
        poll(sources, KV_COUNT(sources), awaits_game ? GAME_CHECK_MS : -1);
        saves_follow_game(&self.status.home);
        if (disks_have_changed(&self) || (self.status.home_waits && !player_game_is_running()))
            follow_disks(&self);
        if (sources[0].revents && !serve_request(&self.status))
            finish(&self.status);
    }
}

storage_process storage_start(void)
{
    setenv(STATUS_VARIABLE, STATUS_PATH, true);
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) < 0) {
        say(LOG_ERR, "cannot start the storage process: %m");
        return (storage_process){ .pid = -1, .socket = -1 };
    }
    pid_t pid = fork_worker_reading(ends[1]);
    if (pid == 0)
        run();
    close(ends[1]);
    return (storage_process){ .pid = pid, .socket = ends[0] };
}

void storage_hear(const storage_process *process, const char *message)
{
    if (strncmp(message, REQUEST_PREFIX, strlen(REQUEST_PREFIX)) != 0)
        return;
    const char *request = message + strlen(REQUEST_PREFIX);
    size_t length = strcspn(request, "\n");
    if (length > 0 && send(process->socket, request, length, MSG_DONTWAIT | MSG_NOSIGNAL) < 0)
        say(LOG_ERR, "cannot pass on a request: %m");
}

void storage_stop(const storage_process *process)
{
    shutdown(process->socket, SHUT_WR);
    if (poll(&(struct pollfd){ .fd = process->socket, .events = POLLIN }, 1, STOP_PATIENCE_MS) < 1)
        say(LOG_ERR, "a disk does not answer");
}
