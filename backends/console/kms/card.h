/* The machine's DRM cards and their connectors. */
#pragma once

#include <xf86drmMode.h>

#include "base/error.h"

enum { KV_MAX_CARDS = 16, KV_MAX_CONNECTORS = 32 };

/* The size of a field of standard-definition TV. */
enum { KV_TV_WIDTH = 720, KV_NTSC_LINES = 240, KV_PAL_LINES = 288 };

typedef struct kv_label {
    char text[32];
} kv_label;

typedef struct kv_card {
    kv_label path, driver;
    int fd; /* -1 if it could not be opened. */
    /* Why it cannot be used. A card that only renders is KVGA_ERROR_UNSUPPORTED. */
    kvga_error problem;
    int connector_count;
    drmModeConnector *connectors[KV_MAX_CONNECTORS];
} kv_card;

typedef struct kv_cards {
    int count;
    kv_card cards[KV_MAX_CARDS];
} kv_cards;

/* Opens every card and probes its connectors, which can take as long as reading each monitor's
 * EDID. A card of which the caller is master must be named, with its descriptor; else pass "". */
void kv_cards_scan(kv_cards *cards, const char *held_path, int held_fd);

/* The same, for the held card alone. */
void kv_cards_scan_one(kv_cards *cards, const char *held_path, int held_fd);

void kv_cards_finish(kv_cards *cards);

/* As the kernel has it, such as "HDMI-A-1". No two cards use the same name. */
kv_label kv_connector_name(const drmModeConnector *connector);

/* Such as "1920x1080@60" or "720x480i@59.94". */
kv_label kv_mode_name(const drmModeModeInfo *mode);

/* In fields a second if the mode is interlaced. */
int kv_mode_refresh_mhz(const drmModeModeInfo *mode);

bool kv_same_timings(const drmModeModeInfo *a, const drmModeModeInfo *b);

/* The id is 0 where the object has no such property. */
typedef struct kv_property {
    uint32_t id;
    uint64_t value;
} kv_property;

kv_property kv_find_property(int fd, uint32_t object, const char *name);
