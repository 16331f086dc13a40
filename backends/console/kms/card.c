#include "backends/console/kms/card.h"

#include <fcntl.h>
#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>
#include <xf86drm.h>

#include "backends/console/screen.h"

static void read_driver(kv_card *card)
{
    drmVersion *version = drmGetVersion(card->fd);
    if (version)
        snprintf(card->driver.text, sizeof card->driver.text, "%s", version->name);
    drmFreeVersion(version);
}

static void read_connectors(kv_card *card)
{
    drmModeRes *resources = drmModeGetResources(card->fd);
    int count = resources ? kv_min(resources->count_connectors, KV_MAX_CONNECTORS) : 0;
    for (int i = 0; i < count; i++) {
        drmModeConnector *connector = drmModeGetConnector(card->fd, resources->connectors[i]);
        if (connector && connector->connector_type != DRM_MODE_CONNECTOR_WRITEBACK)
            card->connectors[card->connector_count++] = connector;
        else
            drmModeFreeConnector(connector);
    }
    drmModeFreeResources(resources);
}

/* The first to open a card is its master, so nothing need be asked for. */
static void examine(kv_card *card)
{
    /* Atomic clients get this anyway, and a mode must look the same each time that it is listed. */
    drmSetClientCap(card->fd, DRM_CLIENT_CAP_ASPECT_RATIO, 1);
    read_driver(card);
    read_connectors(card);
    uint64_t dumb_buffers = 0;
    drmGetCap(card->fd, DRM_CAP_DUMB_BUFFER, &dumb_buffers);
    if (!card->connector_count || !dumb_buffers)
        kv_error_set(&card->problem, KVGA_ERROR_UNSUPPORTED, "%s (%s) cannot drive a display",
                     card->path.text, card->driver.text);
    else if (!drmIsMaster(card->fd))
        kv_error_set(&card->problem, KVGA_ERROR_BUSY,
                     "the display is in use: another program is DRM master of %s; quit that "
                     "program, or press Ctrl-Alt-F3 and start from that text console",
                     card->path.text);
}

/* Opens it unless `held_fd` is its descriptor. */
static void add_card(kv_cards *cards, const char *path, int held_fd)
{
    kv_card *card = &cards->cards[cards->count++];
    *card = (kv_card){ 0 };
    snprintf(card->path.text, sizeof card->path.text, "%s", path);
    if (held_fd >= 0)
        card->fd = fcntl(held_fd, F_DUPFD_CLOEXEC, 0);
    else
        card->fd = kv_open_video_node(path, &card->problem);
    if (card->fd >= 0)
        examine(card);
}

void kv_cards_scan_one(kv_cards *cards, const char *held_path, int held_fd)
{
    cards->count = 0;
    add_card(cards, held_path, held_fd);
}

void kv_cards_scan(kv_cards *cards, const char *held_path, int held_fd)
{
    cards->count = 0;
    glob_t found;
    if (glob(DRM_DIR_NAME "/card[0-9]*", 0, NULL, &found) != 0)
        return;
    for (size_t i = 0; i < found.gl_pathc && i < KV_MAX_CARDS; i++) {
        const char *path = found.gl_pathv[i];
        bool held = strcmp(path, held_path) == 0;
        add_card(cards, path, held ? held_fd : -1);
    }
    globfree(&found);
}

void kv_cards_finish(kv_cards *cards)
{
    for (kv_card *card = cards->cards; card < cards->cards + cards->count; card++) {
        for (int i = 0; i < card->connector_count; i++)
            drmModeFreeConnector(card->connectors[i]);
        if (card->fd >= 0)
            close(card->fd);
    }
}

kv_label kv_connector_name(const drmModeConnector *connector)
{
    const char *type = drmModeGetConnectorTypeName(connector->connector_type);
    kv_label name;
    snprintf(name.text, sizeof name.text, "%s-%u", type ? type : "Unknown",
             connector->connector_type_id);
    return name;
}

kv_label kv_mode_name(const drmModeModeInfo *mode)
{
    int centihertz = (int)((kv_mode_refresh_mhz(mode) + INT64_C(5)) / 10);
    kv_label name;
    int length = snprintf(name.text, sizeof name.text, "%ux%u%s@%d.%02d", mode->hdisplay,
                          mode->vdisplay, mode->flags & DRM_MODE_FLAG_INTERLACE ? "i" : "",
                          centihertz / 100, centihertz % 100);
    if (centihertz % 100 == 0)
        name.text[length - (int)strlen(".00")] = '\0';
    return name;
}

int kv_mode_refresh_mhz(const drmModeModeInfo *mode)
{
    int64_t pixels_per_ks = mode->clock * INT64_C(1000000);
    int64_t pixels_per_frame = (int64_t)mode->htotal * mode->vtotal * kv_max(mode->vscan, 1);
    if (mode->flags & DRM_MODE_FLAG_INTERLACE)
        pixels_per_ks *= 2;
    if (mode->flags & DRM_MODE_FLAG_DBLSCAN)
        pixels_per_frame *= 2;
    if (!pixels_per_frame)
        return 0;
    return kv_clamp((pixels_per_ks + pixels_per_frame / 2) / pixels_per_frame, 0, INT_MAX);
}

bool kv_same_timings(const drmModeModeInfo *a, const drmModeModeInfo *b)
{
    return memcmp(a, b, offsetof(drmModeModeInfo, type)) == 0;
}

kv_property kv_find_property(int fd, uint32_t object, const char *name)
{
    kv_property found = { 0 };
    drmModeObjectProperties *list = drmModeObjectGetProperties(fd, object, DRM_MODE_OBJECT_ANY);
    for (uint32_t i = 0; list && i < list->count_props && !found.id; i++) {
        drmModePropertyRes *property = drmModeGetProperty(fd, list->props[i]);
        if (property && strcmp(property->name, name) == 0)
            found = (kv_property){ list->props[i], list->prop_values[i] };
        drmModeFreeProperty(property);
    }
    drmModeFreeObjectProperties(list);
    return found;
}
