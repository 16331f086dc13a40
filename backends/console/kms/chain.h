/* A chain: the dumb buffers of one plan, drawn and shown in turn. */
#pragma once

#include "backends/console/kms/plan.h"

enum { KV_MAX_BUFFERS = 3 };

typedef struct kv_dumb_buffer {
    uint32_t fb;
    void *memory;
    size_t size;
    kvga_scaler *scaler;
} kv_dumb_buffer;

typedef struct kv_chain {
    int fd;
    kv_plan plan;
    int count;
    kv_dumb_buffer buffers[KV_MAX_BUFFERS];
    int newest;       /* The buffer that was drawn last. */
    kvga_rect damage; /* What that drawing changed. */
} kv_chain;

kv_chain *kv_chain_create(const kv_output *output, const kv_plan *plan, int count,
                          kvga_error *error);

/* Accepts NULL. A buffer that is on show goes dark. */
void kv_chain_destroy(kv_chain *chain);

/* Draws in the next buffer, which becomes the newest. */
bool kv_chain_draw(kv_chain *chain, const kvga_frame *frame, kvga_error *error);

/* Gives back the memory that only drawing needs. Accepts NULL. */
void kv_chain_rest(kv_chain *chain);

static inline uint32_t kv_chain_newest_fb(const kv_chain *chain)
{
    return chain->buffers[chain->newest].fb;
}

/* Lets whichever buffer is on show stay there once the chain is gone, from Linux 6.8 on. */
void kv_chain_leave_on_show(kv_chain *chain);
