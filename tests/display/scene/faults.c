#include <err.h>
#include <poll.h>
#include <pthread.h>
#include <sys/select.h>
#include <unistd.h>
#include <xf86drm.h>

#include "backends/console/kms/card.h"
#include "tests/display/scene/scene.h"

int scene_card(void)
{
    for (int fd = 0; fd < FD_SETSIZE; fd++)
        if (drmGetNodeTypeFromFd(fd) == DRM_NODE_PRIMARY)
            return fd;
    errx(1, "no card is open");
}

/* The guests' cards have one connector and one CRTC. */
uint32_t scene_crtc(int card)
{
    drmModeRes *resources = drmModeGetResources(card);
    uint32_t crtc = resources->crtcs[0];
    drmModeFreeResources(resources);
    return crtc;
}

void scene_dpms_off(void)
{
    int card = scene_card();
    drmModeRes *resources = drmModeGetResources(card);
    uint32_t connector = resources->connectors[0];
    drmModeFreeResources(resources);
    uint32_t dpms = kv_find_property(card, connector, "DPMS").id;
    if (drmModeConnectorSetProperty(card, connector, dpms, DRM_MODE_DPMS_OFF) != 0)
        err(1, "DPMS");
}

static void *swallow_event(void *unused)
{
    struct pollfd card = { .fd = scene_card(), .events = POLLIN };
    /* So that it is first to the event. */
    pthread_setschedparam(pthread_self(), SCHED_FIFO, &(struct sched_param){ 1 });
    struct drm_event_vblank event;
    while (read(card.fd, &event, sizeof event) <= 0)
        poll(&card, 1, -1);
    return unused;
}

void scene_lose_flip(void)
{
    pthread_t thread;
    if (pthread_create(&thread, NULL, swallow_event, NULL) != 0)
        errx(1, "no thread");
    pthread_detach(thread);
}
