/* The launcher's part of the configuration. Every program checks it; only the launcher uses it. */
#pragma once

#include "runtime/setting.h"

enum { KV_SERVICE_CODE_MAX = 16 };

/* Presses in turn, each a KVGA_PAD_ bit. */
typedef struct kv_service_code {
    uint8_t presses[KV_SERVICE_CODE_MAX];
    int length;
} kv_service_code;

/* The [launcher] section. A time of 0 means never. */
typedef struct kv_launcher_settings {
    bool kiosk;
    char game[KV_SETTING_TEXT_SIZE];         /* The only one to run. Empty: show the menu. */
    char game_folders[KV_SETTING_TEXT_SIZE]; /* With colons between them. */
    int idle_seconds;                        /* -1: it depends on `kiosk`. */
    int blank_seconds;
    int hang_seconds;
    kv_service_code service_code;
    char bench_arguments[KV_SETTING_TEXT_SIZE]; /* For the self-test's `bench --json`. */
} kv_launcher_settings;

extern const kv_launcher_settings kv_launcher_defaults;
extern const kv_setting kv_launcher_setting_table[];
