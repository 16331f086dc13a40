#include "app/config.h"

#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

#include "app/storage.h"
#include "app/xdg.h"

#define SYSTEM_FOLDER "/etc/kmsvga/"
#define FILE_NAME "kmsvga.ini"
#define CONTROLLER_DB_NAME "gamecontrollerdb.txt"

static bool parse_cpu(const kv_setting *setting, const char *text, void *field, kvga_error *error)
{
    (void)setting;
    const char *names[KVGA_CPU_TIERS + 1] = { 0 };
    for (kvga_cpu_tier tier = 0; tier < KVGA_CPU_TIERS; tier++)
        names[tier] = kvga_cpu_name(tier);
    return kv_parse_choice(&(kv_setting){ .choices = names }, text, field, error);
}

static const kv_setting run_setting_table[] = {
    { "frames", offsetof(kv_run_settings, frames), kv_parse_int, .max = INT_MAX },
    { "seed", offsetof(kv_run_settings, seed), kv_parse_int, .max = INT_MAX },
    { "cpu", offsetof(kv_run_settings, cpu), parse_cpu },
    { "verbose", offsetof(kv_run_settings, verbose), kv_parse_bool },
    { "skip_mistakes", offsetof(kv_run_settings, skip_mistakes), kv_parse_bool },
    { "screenshot", offsetof(kv_run_settings, screenshot), kv_parse_text },
    { "gif", offsetof(kv_run_settings, gif), kv_parse_text },
    { "record", offsetof(kv_run_settings, record), kv_parse_text },
    { "replay", offsetof(kv_run_settings, replay), kv_parse_text },
    { "stats", offsetof(kv_run_settings, stats), kv_parse_text },
    { 0 },
};

static const struct section {
    const char *name;
    const kv_setting *table;
    size_t offset;
} sections[] = {
    { "run", run_setting_table, offsetof(kv_config, run) },
    { "display", kv_display_setting_table, offsetof(kv_config, display) },
    { "input", kv_input_setting_table, offsetof(kv_config, input) },
    { "sound", kv_sound_setting_table, offsetof(kv_config, sound) },
    { "launcher", kv_launcher_setting_table, offsetof(kv_config, launcher) },
};

static bool apply(kv_config *config, const struct section *section, const char *name,
                  const char *value, kvga_error *error)
{
    return kv_setting_apply(section->table, (char *)config + section->offset, name, value, error);
}

static bool apply_line(void *user, const char *section, const char *name, const char *value,
                       kvga_error *error)
{
    kv_config *config = user;
    for (size_t i = 0; i < KV_COUNT(sections); i++)
        if (strcasecmp(section, sections[i].name) == 0)
            return apply(config, &sections[i], name, value, error) || kv_fail_in(error, "%s", name);

    kvga_error cause;
    if (kv_input_settings_map(&config->input, section, name, value, &cause))
        return true;
    if (cause.code != KVGA_ERROR_NOT_FOUND)
        return kv_fail(error, cause.code, "%s: %s", name, cause.message);
    return kv_fail(error, KVGA_ERROR_ARGUMENT,
                   "%s is under [%s]; the sections are [run], [display], [input], [sound], "
                   "[launcher], [keyboard], [pad keys] and [pad LABEL]",
                   name, section);
}

static void note_mistake(kv_config *config, const kvga_error *mistake)
{
    if (!config->mistake.code)
        config->mistake = *mistake;
}

static void read_if_present(kv_config *config, const char *path)
{
    kvga_error mistake;
    /* A service often has a home that it may not even look into. */
    if (access(path, F_OK) == 0 && !kv_ini_read(path, apply_line, config, &mistake))
        note_mistake(config, &mistake);
}

static void read_files(kv_config *config)
{
    const char *system_path = getenv("KMSVGA_CONFIG");
    read_if_present(config, system_path ? system_path : SYSTEM_FOLDER FILE_NAME);
    kv_storage storage;
    kv_storage_read(&storage);
    const kv_storage_line *card = kv_storage_find(&storage, KV_STORAGE_SETTINGS);
    if (card)
        read_if_present(config, card->path);
    char user_path[PATH_MAX];
    if (kv_config_user_path(user_path, NULL))
        read_if_present(config, user_path);
}

static void read_variables(kv_config *config, const struct section *section)
{
    for (const kv_setting *setting = section->table; setting->name; setting++) {
        char variable[64];
        snprintf(variable, sizeof variable, "KMSVGA_%s", setting->name);
        for (char *letter = variable; *letter; letter++)
            if (*letter >= 'a' && *letter <= 'z') /* Not toupper, which follows the locale. */
                *letter += 'A' - 'a';
        const char *value = getenv(variable);
        kvga_error mistake;
        if (value && *value && !apply(config, section, setting->name, value, &mistake)) {
            kv_error_prefix(&mistake, "%s", variable);
            note_mistake(config, &mistake);
        }
    }
}

static void find_controller_db(char found[KV_SETTING_TEXT_SIZE])
{
    char user_path[PATH_MAX];
    const char *places[] = {
        getenv("SDL_GAMECONTROLLERCONFIG_FILE"),
        kv_xdg_path(user_path, KV_XDG_CONFIG, CONTROLLER_DB_NAME, NULL) ? user_path : NULL,
        SYSTEM_FOLDER CONTROLLER_DB_NAME,
    };
    for (size_t i = 0; i < KV_COUNT(places) && !found[0]; i++)
        if (places[i] && access(places[i], R_OK) == 0)
            snprintf(found, KV_SETTING_TEXT_SIZE, "%s", places[i]);
}

bool kv_config_load(kv_config *config, kvga_error *error)
{
    *config = (kv_config){
        .run = { .frames = -1, .seed = -1, .cpu = KVGA_CPU_TIERS },
        .sound = KV_SOUND_DEFAULTS,
        .launcher = kv_launcher_defaults,
    };
    read_files(config);
    for (size_t i = 0; i < KV_COUNT(sections); i++)
        read_variables(config, &sections[i]);
    find_controller_db(config->input.controller_db);
    return !config->mistake.code || config->run.skip_mistakes ||
           kv_fail(error, config->mistake.code, "%s", config->mistake.message);
}

void kv_config_finish(kv_config *config)
{
    kv_input_settings_finish(&config->input);
}

bool kv_config_user_path(char path[PATH_MAX], kvga_error *error)
{
    return kv_xdg_path(path, KV_XDG_CONFIG, FILE_NAME, error);
}

bool kv_config_store(const kv_ini_section *section, kvga_error *error)
{
    char path[PATH_MAX];
    return kv_config_user_path(path, error) && kv_ini_update(path, section, error);
}
