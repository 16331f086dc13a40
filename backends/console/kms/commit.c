#include "backends/console/kms/commit.h"

#include <errno.h>
#include <string.h>
#include <xf86drm.h>

enum { SOURCE_FRACTION_BITS = 16 };

/* An atomic request that remembers its first failure. */
typedef struct request {
    const kv_output *output;
    drmModeAtomicReq *atomic;
    int failure;
} request;

static void set(request *changes, uint32_t object, const char *name, uint64_t value)
{
    const kv_output *output = changes->output;
    if (changes->failure)
        return;
    uint32_t property = kv_find_property(output->fd, object, name).id;
    if (!property) {
        kv_log(output->logger, KVGA_LOG_WARNING, "%s: the driver has no property \"%s\"",
               output->name.text, name);
        changes->failure = ENOTSUP;
    } else if (drmModeAtomicAddProperty(changes->atomic, object, property, value) < 0) {
        changes->failure = ENOMEM;
    }
}

static bool is_on_crtc(const kv_output *output, uint32_t object)
{
    return kv_find_property(output->fd, object, "CRTC_ID").value == output->crtc;
}

/* Such as the last master's mouse pointer, or a second monitor that shares the CRTC. */
static void detach_others(request *changes, const kv_output *output)
{
    drmModePlaneRes *planes = drmModeGetPlaneResources(output->fd);
    for (uint32_t i = 0; planes && i < planes->count_planes; i++) {
        if (planes->planes[i] != output->plane && is_on_crtc(output, planes->planes[i])) {
            set(changes, planes->planes[i], "CRTC_ID", 0);
            set(changes, planes->planes[i], "FB_ID", 0);
        }
    }
    drmModeFreePlaneResources(planes);

    drmModeRes *resources = drmModeGetResources(output->fd);
    for (int i = 0; resources && i < resources->count_connectors; i++) {
        uint32_t connector = resources->connectors[i];
        if (connector != output->connector && is_on_crtc(output, connector))
            set(changes, connector, "CRTC_ID", 0);
    }
    drmModeFreeResources(resources);
}

static void set_plane(request *changes, const kv_output *output, const kv_plan *plan, uint32_t fb)
{
    const struct {
        const char *name;
        uint64_t value;
    } properties[] = {
        { "FB_ID", fb },
        { "CRTC_ID", output->crtc },
        { "SRC_X", 0 },
        { "SRC_Y", 0 },
        { "SRC_W", (uint64_t)plan->w << SOURCE_FRACTION_BITS },
        { "SRC_H", (uint64_t)plan->h << SOURCE_FRACTION_BITS },
        { "CRTC_X", (uint64_t)plan->place.x },
        { "CRTC_Y", (uint64_t)plan->place.y },
        { "CRTC_W", (uint64_t)plan->place.w },
        { "CRTC_H", (uint64_t)plan->place.h },
    };
    for (size_t i = 0; i < KV_COUNT(properties); i++)
        set(changes, output->plane, properties[i].name, properties[i].value);
    if (output->has_nearest) /* 0 is Default, and 1 is Nearest Neighbor. */
        set(changes, output->plane, "SCALING_FILTER", plan->nearest);
}

static bool commit_atomic(const kv_output *output, const kv_plan *plan, uint32_t fb, uint32_t flags)
{
    uint32_t mode_blob;
    if (drmModeCreatePropertyBlob(output->fd, &output->mode, sizeof output->mode, &mode_blob) != 0)
        return false;
    request changes = { output, drmModeAtomicAlloc() };
    detach_others(&changes, output);
    set(&changes, output->connector, "CRTC_ID", output->crtc);
    set(&changes, output->crtc, "MODE_ID", mode_blob);
    set(&changes, output->crtc, "ACTIVE", true);
    set_plane(&changes, output, plan, fb);
    for (int i = 0; i < output->options.count; i++) {
        const kv_option *option = &output->options.items[i];
        bool turns = plan->upside_down && strcmp(option->name, "rotation") == 0;
        set(&changes, option->object, option->name, turns ? DRM_MODE_ROTATE_180 : option->wanted);
    }

    flags |= DRM_MODE_ATOMIC_ALLOW_MODESET;
    if (!changes.failure)
        changes.failure = -drmModeAtomicCommit(output->fd, changes.atomic, flags, NULL);
    drmModeAtomicFree(changes.atomic);
    drmModeDestroyPropertyBlob(output->fd, mode_blob);
    errno = changes.failure;
    return !changes.failure;
}

static bool commit_legacy(const kv_output *output, uint32_t fb)
{
    kv_options_apply(output);
    drmModeSetCursor(output->fd, output->crtc, 0, 0, 0);
    uint32_t connector = output->connector;
    drmModeModeInfo mode = output->mode;
    return drmModeSetCrtc(output->fd, output->crtc, fb, 0, 0, &connector, 1, &mode) == 0;
}

bool kv_commit_test(const kv_output *output, const kv_plan *plan, uint32_t fb)
{
    return commit_atomic(output, plan, fb, DRM_MODE_ATOMIC_TEST_ONLY);
}

bool kv_commit_mode(const kv_output *output, const kv_plan *plan, uint32_t fb)
{
    return output->atomic ? commit_atomic(output, plan, fb, 0) : commit_legacy(output, fb);
}

/* 0, which means all of the buffer, if it cannot be made. */
static uint32_t make_damage_blob(const kv_output *output, kvga_rect damage)
{
    /* There is no way to say that nothing has changed. */
    if (damage.w <= 0 || damage.h <= 0)
        damage = (kvga_rect){ 0, 0, 1, 1 };
    struct drm_mode_rect clip = { damage.x, damage.y, damage.x + damage.w, damage.y + damage.h };
    uint32_t blob = 0;
    drmModeCreatePropertyBlob(output->fd, &clip, sizeof clip, &blob);
    return blob;
}

/* The bare ioctl, because drmModeAtomicCommit allocates and a steady frame must not. */
static bool flip_atomic(const kv_output *output, uint32_t fb, kvga_rect damage, void *user)
{
    uint32_t blob = output->copies_damage ? make_damage_blob(output, damage) : 0;
    const uint32_t properties[] = { output->fb_property, output->damage_property };
    const uint64_t values[] = { fb, blob };
    const uint32_t count = blob ? 2 : 1;
    struct drm_mode_atomic flip = {
        .flags = DRM_MODE_ATOMIC_NONBLOCK | DRM_MODE_PAGE_FLIP_EVENT,
        .count_objs = 1,
        .objs_ptr = (uintptr_t)&output->plane,
        .count_props_ptr = (uintptr_t)&count,
        .props_ptr = (uintptr_t)properties,
        .prop_values_ptr = (uintptr_t)values,
        .user_data = (uintptr_t)user,
    };
    bool ok = drmIoctl(output->fd, DRM_IOCTL_MODE_ATOMIC, &flip) == 0;
    if (blob)
        drmModeDestroyPropertyBlob(output->fd, blob);
    return ok;
}

bool kv_commit_flip(const kv_output *output, uint32_t fb, kvga_rect damage, void *user)
{
    if (output->atomic)
        return flip_atomic(output, fb, damage, user);
    return drmModePageFlip(output->fd, output->crtc, fb, DRM_MODE_PAGE_FLIP_EVENT, user) == 0;
}
