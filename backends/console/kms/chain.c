#include "backends/console/kms/chain.h"

#include <drm_fourcc.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <xf86drm.h>

#include "backends/console/screen.h"
#include "runtime/scanout/scaler.h"

#ifndef DRM_IOCTL_MODE_CLOSEFB
struct drm_mode_closefb {
    uint32_t fb_id, pad;
};
#define DRM_IOCTL_MODE_CLOSEFB DRM_IOWR(0xD0, struct drm_mode_closefb)
#endif

static bool attach(kv_dumb_buffer *buffer, int fd, const struct drm_mode_create_dumb *dumb,
                   uint32_t fourcc, kvga_error *error)
{
    const uint32_t handles[4] = { dumb->handle };
    const uint32_t pitches[4] = { dumb->pitch };
    const uint32_t offsets[4] = { 0 };
    struct drm_mode_map_dumb map = { .handle = dumb->handle };
    if (drmModeAddFB2(fd, dumb->width, dumb->height, fourcc, handles, pitches, offsets, &buffer->fb,
                      0) != 0 ||
        drmIoctl(fd, DRM_IOCTL_MODE_MAP_DUMB, &map) != 0)
        return kv_fail_errno(error, "cannot use a %ux%u buffer", dumb->width, dumb->height);
    buffer->size = (size_t)dumb->size;
    buffer->memory = kv_map_video_memory(fd, map.offset, buffer->size, error);
    return buffer->memory;
}

static bool init_buffer(kv_dumb_buffer *buffer, const kv_output *output, const kv_plan *plan,
                        kvga_error *error)
{
    bool shallow = plan->format == KVGA_BUFFER_RGB565;
    struct drm_mode_create_dumb dumb = {
        .width = (uint32_t)plan->w,
        .height = (uint32_t)plan->h,
        .bpp = shallow ? 16 : 32,
    };
    if (drmIoctl(output->fd, DRM_IOCTL_MODE_CREATE_DUMB, &dumb) != 0)
        return kv_fail_errno(error, "cannot allocate a %dx%d buffer", plan->w, plan->h);
    bool attached =
        attach(buffer, output->fd, &dumb, shallow ? DRM_FORMAT_RGB565 : DRM_FORMAT_XRGB8888, error);
    /* The frame buffer and the mapping each hold the memory from here on. */
    drmIoctl(output->fd, DRM_IOCTL_MODE_DESTROY_DUMB,
             &(struct drm_mode_destroy_dumb){ dumb.handle });
    if (!attached)
        return false;

    kvga_buffer target = { buffer->memory, plan->w, plan->h, (ptrdiff_t)dumb.pitch, plan->format };
    buffer->scaler = kvga_scaler_create(&target, &plan->layout, error);
    return buffer->scaler;
}

kv_chain *kv_chain_create(const kv_output *output, const kv_plan *plan, int count,
                          kvga_error *error)
{
    kv_chain *chain = kv_allocate(1, sizeof *chain, error);
    if (!chain)
        return NULL;
    *chain = (kv_chain){ .fd = output->fd, .plan = *plan, .count = count };
    for (int i = 0; i < count; i++) {
        if (!init_buffer(&chain->buffers[i], output, plan, error)) {
            kv_chain_destroy(chain);
            return NULL;
        }
    }
    return chain;
}

void kv_chain_destroy(kv_chain *chain)
{
    for (int i = 0; chain && i < chain->count; i++) {
        kv_dumb_buffer *buffer = &chain->buffers[i];
        kvga_scaler_destroy(buffer->scaler);
        if (buffer->memory)
            munmap(buffer->memory, buffer->size);
        if (buffer->fb)
            drmModeRmFB(chain->fd, buffer->fb);
    }
    free(chain);
}

void kv_chain_rest(kv_chain *chain)
{
    for (int i = 0; chain && i < chain->count; i++)
        kv_scaler_forget(chain->buffers[i].scaler);
}

bool kv_chain_draw(kv_chain *chain, const kvga_frame *frame, kvga_error *error)
{
    chain->newest = (chain->newest + 1) % chain->count;
    return kvga_scaler_draw(chain->buffers[chain->newest].scaler, frame, &chain->damage, error);
}

void kv_chain_leave_on_show(kv_chain *chain)
{
    for (int i = 0; chain && i < chain->count; i++) {
        struct drm_mode_closefb request = { .fb_id = chain->buffers[i].fb };
        if (drmIoctl(chain->fd, DRM_IOCTL_MODE_CLOSEFB, &request) == 0)
            chain->buffers[i].fb = 0;
    }
}
