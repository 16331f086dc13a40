#include "input/evdev/watcher.h"

#include <errno.h>
#include <poll.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>

#include "input/evdev/rescue.h"
#include "os/thread.h"

enum {
    NODE_NUMBERS = 1024, /* The kernel's limit. */
    GRACE_MS = 1000,     /* For udev to set a new node's permissions. */
    RESCAN_MS = 1000,    /* Where inotify's limits are used up. */
};

/* Nodes on their way from one thread to the other. */
typedef struct mailbox {
    pthread_mutex_t lock;
    kv_node *nodes;
    int bell; /* An eventfd. */
} mailbox;

/* A number is reused as soon as it is free, but the new file has a new inode. */
typedef struct sighting {
    ino_t opened, refused;
} sighting;

struct kv_watcher {
    mailbox arrivals, discards;
    kv_rescue rescue;
    pthread_t thread;
    bool started;
    atomic_bool stopping;

    /* The thread's own. */
    int inotify;
    bool patient;  /* This scan does not yet report a node that cannot be opened. */
    bool in_grace; /* It met one. */
    sighting sightings[NODE_NUMBERS];
    const char *controller_db;
};

static bool mailbox_init(mailbox *box)
{
    pthread_mutex_init(&box->lock, NULL);
    box->bell = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);
    return box->bell >= 0;
}

static void mailbox_put(mailbox *box, kv_node *node)
{
    node->next = NULL;
    pthread_mutex_lock(&box->lock);
    kv_node **end = &box->nodes;
    while (*end)
        end = &(*end)->next;
    *end = node;
    pthread_mutex_unlock(&box->lock);
    eventfd_write(box->bell, 1);
}

static kv_node *mailbox_take(mailbox *box)
{
    eventfd_t rings;
    eventfd_read(box->bell, &rings);
    pthread_mutex_lock(&box->lock);
    kv_node *nodes = box->nodes;
    box->nodes = NULL;
    pthread_mutex_unlock(&box->lock);
    return nodes;
}

static void mailbox_finish(mailbox *box)
{
    kv_node_close_all(box->nodes);
    if (box->bell >= 0)
        close(box->bell);
    pthread_mutex_destroy(&box->lock);
}

/* Whether the hub should hear of it. */
static bool note_sighting(kv_watcher *watcher, sighting *seen, const kv_node *node, ino_t inode)
{
    struct stat status;
    if (!node->failure) {
        seen->opened = fstat(node->fd, &status) == 0 ? status.st_ino : inode;
        return true;
    }
    if (seen->refused == inode || node->failure == ENOENT || node->failure == ENODEV)
        return false;
    watcher->in_grace |= watcher->patient;
    if (!watcher->patient)
        seen->refused = inode;
    return !watcher->patient;
}

static void visit(void *user, int number)
{
    kv_watcher *watcher = user;
    char path[KV_NODE_PATH_SIZE];
    kv_node_path(path, number);
    struct stat status;
    if (number < 0 || number >= NODE_NUMBERS || stat(path, &status) < 0 ||
        status.st_ino == watcher->sightings[number].opened)
        return;
    kv_node *node = kv_node_open(number, watcher->controller_db);
    if (!node)
        return;
    if (note_sighting(watcher, &watcher->sightings[number], node, status.st_ino))
        mailbox_put(&watcher->arrivals, node);
    else
        kv_node_close(node);
}

/* Notices only wake us, so lost ones do no harm. /dev/input exists only while it has nodes, so its
 * parent is watched too. Returns how long to sleep. */
static int scan(kv_watcher *watcher, bool patient)
{
    char notices[BUFSIZ];
    while (read(watcher->inotify, notices, sizeof notices) > 0)
        continue;
    bool watching =
        inotify_add_watch(watcher->inotify, "/dev", IN_CREATE) >= 0 &&
        (inotify_add_watch(watcher->inotify, KV_INPUT_FOLDER, IN_CREATE | IN_ATTRIB) >= 0 ||
         errno == ENOENT);

    watcher->patient = patient;
    watcher->in_grace = false;
    kv_node_each(visit, watcher);
    if (watcher->in_grace)
        return GRACE_MS;
    return watching ? -1 : RESCAN_MS;
}

static void *run(void *user)
{
    kv_watcher *watcher = user;
    struct pollfd waits[] = {
        { .fd = watcher->inotify, .events = POLLIN },
        { .fd = watcher->discards.bell, .events = POLLIN },
        { .fd = watcher->rescue.alarm, .events = POLLIN },
    };
    for (int timeout_ms = 0; !watcher->stopping;) {
        bool timed_out = poll(waits, KV_COUNT(waits), timeout_ms) == 0;
        kv_rescue_stand_by(&watcher->rescue);
        timeout_ms = scan(watcher, !timed_out);
        kv_node_close_all(mailbox_take(&watcher->discards));
    }
    return NULL;
}

static bool start_thread(kv_watcher *watcher)
{
    watcher->started = kv_thread_start(&watcher->thread, run, watcher);
    return watcher->started;
}

kv_watcher *kv_watcher_create(const kv_input_settings *settings, kvga_error *error)
{
    kv_watcher *watcher = kv_allocate(1, sizeof *watcher, error);
    if (!watcher)
        return NULL;
    watcher->controller_db = settings->controller_db;
    watcher->inotify = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    bool has_arrivals = mailbox_init(&watcher->arrivals);
    bool has_discards = mailbox_init(&watcher->discards);
    if (kv_rescue_init(&watcher->rescue, settings) && has_arrivals && has_discards) {
        scan(watcher, false);
        if (start_thread(watcher))
            return watcher;
    }
    kv_error_set_errno(error, "cannot watch " KV_INPUT_FOLDER);
    kv_watcher_destroy(watcher);
    return NULL;
}

void kv_watcher_destroy(kv_watcher *watcher)
{
    if (!watcher)
        return;
    if (watcher->started) {
        watcher->stopping = true;
        kv_rescue_reassure(&watcher->rescue, false);
        eventfd_write(watcher->discards.bell, 1);
        pthread_join(watcher->thread, NULL);
    }
    mailbox_finish(&watcher->arrivals);
    mailbox_finish(&watcher->discards);
    kv_rescue_finish(&watcher->rescue);
    if (watcher->inotify >= 0)
        close(watcher->inotify);
    free(watcher);
}

int kv_watcher_fd(const kv_watcher *watcher)
{
    return watcher->arrivals.bell;
}

kv_node *kv_watcher_take(kv_watcher *watcher)
{
    return mailbox_take(&watcher->arrivals);
}

void kv_watcher_discard(kv_watcher *watcher, kv_node *node)
{
    mailbox_put(&watcher->discards, node);
}

void kv_watcher_reassure(kv_watcher *watcher, bool grabbing)
{
    kv_rescue_reassure(&watcher->rescue, grabbing);
}
