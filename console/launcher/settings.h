/* The launcher's part of the configuration. */
#pragma once

#include "base/setting.h"

enum { SERVICE_CODE_MAX = 16 };

/* Presses in turn, each a KVGA_PAD_ bit. */
typedef struct service_code {
    uint8_t presses[SERVICE_CODE_MAX];
    int length;
} service_code;

/* The [launcher] section. A time of 0 means never. */
typedef struct launcher_settings {
    bool kiosk;
    char game[KV_SETTING_TEXT_SIZE];         /* The only one to run. Empty: show the menu. */
    char game_folders[KV_SETTING_TEXT_SIZE]; /* With colons between them. */
    int idle_seconds;                        /* -1: it depends on `kiosk`. */
    int blank_seconds;
    int hang_seconds;
    int credit_seconds; /* What a coin buys. 0 is free play. */
    service_code service_code;
    char bench_arguments[KV_SETTING_TEXT_SIZE]; /* For the self-test's `bench --json`. */
} launcher_settings;

extern const launcher_settings launcher_defaults;
extern const kv_setting launcher_setting_table[];
