#include "app/config/config.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "app/config/storage.h"
#include "base/names.h"
#include "base/text.h"
#include "os/ini_file.h"
#include "os/xdg.h"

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

static const char *const run_aheads[] = { "0", "1", "2", "3", [KV_RUN_AHEAD_AUTO] = "auto", NULL };

#define FIELD(name) #name, offsetof(kv_run_settings, name)

static const kv_setting run_setting_table[] = {
    { FIELD(frames), kv_parse_int, .max = INT_MAX, .one_run = true },
    { FIELD(seed), kv_parse_int, .max = INT_MAX },
    { FIELD(cpu), parse_cpu },
    { FIELD(verbose), kv_parse_bool },
    { FIELD(skip_mistakes), kv_parse_bool },
    { FIELD(in_kiosk), kv_parse_bool },
    { FIELD(late_input), kv_parse_bool },
    { FIELD(run_ahead), kv_parse_choice, run_aheads },
    { FIELD(show_timing), kv_parse_bool },
    { FIELD(workbench), kv_parse_bool },
    { FIELD(screenshot), kv_parse_text, .one_run = true },
    { FIELD(gif), kv_parse_text, .one_run = true },
    { FIELD(record), kv_parse_text, .one_run = true },
    { FIELD(replay), kv_parse_text, .one_run = true },
    { FIELD(stats), kv_parse_text, .one_run = true },
    { 0 },
};

static void note_mistake(kv_config *config, const kvga_error *mistake)
{
    if (!config->mistake.code)
        config->mistake = *mistake;
}

/* One with no table is another program's. */
typedef struct config_section {
    const char *name;
    const kv_setting *table;
    void *settings;
} config_section;

typedef struct loading {
    kv_config *config;
    config_section sections[8]; /* The last has no name. */
    const kvga_logger *logger;
    /* The launcher read the same files, and their one-run settings are its own. */
    bool is_launched;
} loading;

static const config_section *find_section(const loading *self, const char *name)
{
    for (const config_section *section = self->sections; section->name; section++)
        if (kv_text_is(kv_bytes_of(name), section->name))
            return section;
    return NULL;
}

static bool take_heading(void *user, const char *name, kvga_error *error)
{
    const loading *self = user;
    if (find_section(self, name) || kv_rules_have_section(name))
        return true;
    static const char *const others[] = { "keyboard", "pad keys", "pad LABEL" };
    kv_nearest nearest = { name };
    for (const config_section *section = self->sections; section->name; section++)
        kv_nearest_offer(&nearest, section->name);
    for (size_t i = 0; i < KV_COUNT(others); i++)
        kv_nearest_offer(&nearest, others[i]);
    return kv_fail(error, KV_ERROR_UNKNOWN_NAME, "[%s]: no such section; the nearest is [%s]", name,
                   nearest.name);
}

static bool fail_unknown(const loading *self, const char *name, kvga_error *error)
{
    kv_nearest nearest = { name };
    const char *heading = "";
    for (const config_section *section = self->sections; section->name; section++) {
        for (const kv_setting *setting = section->table; setting && setting->name; setting++) {
            kv_nearest_offer(&nearest, setting->name);
            heading = nearest.name == setting->name ? section->name : heading;
        }
    }
    return kv_fail(error, KV_ERROR_UNKNOWN_NAME,
                   "no such setting here; the nearest is %s, under [%s]", nearest.name, heading);
}

static bool apply(const loading *self, const char *heading, const char *name, const char *value,
                  kvga_error *error)
{
    if (kv_rules_have_section(heading))
        return kv_rules_add(&self->config->input.rules, heading, name, value, error);
    const config_section *section = find_section(self, heading);
    if (section && !section->table)
        return true;
    const kv_setting *setting = section ? kv_setting_find(section->table, name) : NULL;
    if (!setting)
        return fail_unknown(self, name, error);
    if (setting->one_run && self->is_launched)
        return true;
    return kv_setting_apply(section->table, section->settings, name, value, error);
}

static bool take_entry(void *user, const char *heading, const char *name, const char *value,
                       kvga_error *error)
{
    return apply(user, heading, name, value, error) || kv_fail_in(error, "%s", name);
}

static void read_file(loading *self, const char *path)
{
    const kv_ini_reader reader = { take_entry, take_heading, self, self->logger };
    kvga_error mistake;
    if (!kv_ini_read(path, &reader, &mistake))
        note_mistake(self->config, &mistake);
}

/* A service often has a home that it may not even look into. */
static void read_if_present(loading *self, const char *path)
{
    if (access(path, F_OK) == 0)
        read_file(self, path);
}

static void read_files(loading *self)
{
    const char *named = getenv("KMSVGA_CONFIG");
    if (named && named[0])
        read_file(self, named);
    else
        read_if_present(self, SYSTEM_FOLDER FILE_NAME);
    kv_storage storage;
    kv_storage_read(&storage);
    const kv_storage_line *card = kv_storage_find(&storage, KV_STORAGE_SETTINGS);
    if (card)
        read_if_present(self, card->path);
    char user_path[PATH_MAX];
    if (kv_config_user_path(user_path, NULL))
        read_if_present(self, user_path);
}

typedef struct variable_name {
    char text[64];
} variable_name;

static variable_name variable_of(const kv_setting *setting)
{
    variable_name name;
    snprintf(name.text, sizeof name.text, "KMSVGA_%s", setting->name);
    for (char *letter = name.text; *letter; letter++)
        *letter = (char)kv_upper(*letter);
    return name;
}

static void read_variables(kv_config *config, const config_section *section)
{
    for (const kv_setting *setting = section->table; setting && setting->name; setting++) {
        variable_name variable = variable_of(setting);
        const char *value = getenv(variable.text);
        kvga_error mistake;
        if (!value || !value[0] ||
            kv_setting_apply(section->table, section->settings, setting->name, value, &mistake))
            continue;
        kv_error_prefix(&mistake, "%s", variable.text);
        note_mistake(config, &mistake);
    }
}

static void find_controller_db(char found[KV_SETTING_TEXT_SIZE])
{
    char user_path[PATH_MAX] = "";
    kv_xdg_path(user_path, KV_XDG_CONFIG, CONTROLLER_DB_NAME, NULL);
    const char *places[] = {
        getenv("SDL_GAMECONTROLLERCONFIG_FILE"),
        user_path,
        SYSTEM_FOLDER CONTROLLER_DB_NAME,
    };
    for (size_t i = 0; i < KV_COUNT(places) && !found[0]; i++)
        if (places[i] && access(places[i], R_OK) == 0)
            snprintf(found, KV_SETTING_TEXT_SIZE, "%s", places[i]);
}

static loading start_loading(kv_config *config, const kv_config_desc *desc)
{
    *config = (kv_config){
        .run = { .frames = -1,
                 .seed = -1,
                 .cpu = KVGA_CPU_TIERS,
                 .run_ahead = KV_RUN_AHEAD_UNSET,
                 .late_input = true },
        .sound = KV_SOUND_DEFAULTS,
    };
    return (loading){
        .config = config,
        .sections = {
            { "run", run_setting_table, &config->run },
            { "display", kv_display_setting_table, &config->display },
            { "input", kv_input_setting_table, &config->input },
            { "sound", kv_sound_setting_table, &config->sound },
            { "launcher", desc->launcher_table, desc->launcher_settings },
            { "game menu", desc->menu_table, desc->menu_settings },
            { "sdl", desc->sdl_table, desc->sdl_settings },
        },
        .logger = desc->logger,
        .is_launched = !desc->only_file && getenv("KMSVGA_SHARED_VT"),
    };
}

bool kv_config_load(kv_config *config, const kv_config_desc *desc, kvga_error *error)
{
    loading self = start_loading(config, desc);
    if (desc->only_file) {
        read_file(&self, desc->only_file);
    } else {
        read_files(&self);
        for (const config_section *section = self.sections; section->name; section++)
            read_variables(config, section);
        find_controller_db(config->input.controller_db);
    }
    return !config->mistake.code || config->run.skip_mistakes ||
           kv_fail(error, config->mistake.code, "%s", config->mistake.message);
}

bool kv_config_is_for_one_run(const char *assignment)
{
    static const kv_setting *const tables[] = { run_setting_table, kv_sound_setting_table };
    kv_bytes name, value;
    kv_text_split(kv_bytes_of(assignment), "=", &name, &value);
    for (size_t i = 0; i < KV_COUNT(tables); i++)
        for (const kv_setting *setting = tables[i]; setting->name; setting++)
            if (setting->one_run && kv_text_is(name, variable_of(setting).text))
                return true;
    return false;
}

void kv_config_finish(kv_config *config)
{
    kv_rules_finish(&config->input.rules);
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
