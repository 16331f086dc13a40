/* The settings: the system's file, a card's, the user's, and then the KMSVGA_ variables. */
#pragma once

#include <kmsvga/cpu.h>

#include <limits.h>

#include "backends/audio/settings.h"
#include "backends/display.h"
#include "base/ini.h"
#include "input/settings.h"

enum { KV_RUN_AHEAD_UNSET = -1, KV_RUN_AHEAD_AUTO = 4 };

/* The [run] section. An empty path means no file. */
typedef struct kv_run_settings {
    int frames;        /* -1: no limit. */
    int seed;          /* -1: a new one for each run. */
    kvga_cpu_tier cpu; /* KVGA_CPU_TIERS: no limit. */
    int run_ahead;     /* 0 to 3 frames, or one of the above. */
    bool verbose;
    bool skip_mistakes;
    bool in_kiosk;
    bool late_input;
    bool show_timing;
    bool workbench;
    char screenshot[KV_SETTING_TEXT_SIZE];
    char gif[KV_SETTING_TEXT_SIZE];
    char record[KV_SETTING_TEXT_SIZE];
    char replay[KV_SETTING_TEXT_SIZE];
    char stats[KV_SETTING_TEXT_SIZE];
} kv_run_settings;

typedef struct kv_config {
    kv_run_settings run;
    kv_display_settings display;
    kv_input_settings input;
    kv_sound_settings sound;
    kvga_error mistake; /* The first, if its code is set. Its line has had no effect. */
} kv_config;

typedef struct kv_config_desc {
    const kvga_logger *logger; /* Is warned of unknown names, which may be a later release's. */
    const char *only_file;     /* To check one file by itself. */
    /* The [launcher] section, which is passed over without these. */
    const kv_setting *launcher_table;
    void *launcher_settings;
    /* Likewise [game menu]. */
    const kv_setting *menu_table;
    void *menu_settings;
    /* Likewise [sdl]. */
    const kv_setting *sdl_table;
    void *sdl_settings;
} kv_config_desc;

/* It fails on a mistake, unless those are to be skipped. Either way the config has all the other
 * settings, and is to be finished. */
bool kv_config_load(kv_config *config, const kv_config_desc *desc, kvga_error *error);
void kv_config_finish(kv_config *config);

/* Whether "KMSVGA_NAME=value" is for this run alone, and not for a program that it starts. */
bool kv_config_is_for_one_run(const char *assignment);

bool kv_config_user_path(char path[PATH_MAX], kvga_error *error);

/* Sets entries in the user's file, for the next program that starts. */
bool kv_config_store(const kv_ini_section *section, kvga_error *error);
