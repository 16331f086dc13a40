#include "console/launcher/card_settings.h"

#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

#include "app/config/config.h"
#include "base/hash.h"
#include "os/file.h"
#include "os/ini_file.h"
#include "os/xdg.h"

#define COPY_NAME "card-settings.ini"

static void digest_text(uint64_t *digest, const char *text)
{
    *digest = *digest * 31 + kv_fnv1a((const uint8_t *)text, strlen(text));
}

static bool digest_line(void *digest, const char *section, const char *name, const char *value,
                        kvga_error *error)
{
    (void)error;
    digest_text(digest, section);
    digest_text(digest, name);
    digest_text(digest, value);
    return true;
}

uint64_t card_settings_digest(const kv_storage *storage)
{
    const kv_storage_line *card = kv_storage_find(storage, KV_STORAGE_SETTINGS);
    uint64_t digest = 0;
    kvga_error mistake;
    if (card &&
        !kv_ini_read(card->path, &(kv_ini_reader){ digest_line, .user = &digest }, &mistake))
        digest_text(&digest, mistake.message);
    return digest;
}

typedef struct lookup {
    const char *section, *name;
    bool found;
    char value[KV_INI_MAX_LINE];
} lookup;

static bool match_line(void *user, const char *section, const char *name, const char *value,
                       kvga_error *error)
{
    (void)error;
    lookup *wanted = user;
    if (strcasecmp(section, wanted->section) == 0 && strcasecmp(name, wanted->name) == 0) {
        wanted->found = true;
        snprintf(wanted->value, sizeof wanted->value, "%s", value);
    }
    return true;
}

static lookup look_up(const char *path, const char *section, const char *name)
{
    lookup wanted = { section, name };
    kv_ini_read(path, &(kv_ini_reader){ match_line, .user = &wanted }, NULL);
    return wanted;
}

typedef struct versions {
    const char *card;
    char copy[PATH_MAX];
    const kvga_logger *logger;
} versions;

static bool yield_if_edited(void *user, const char *section, const char *name, const char *value,
                            kvga_error *error)
{
    (void)value;
    const versions *files = user;
    lookup now = look_up(files->card, section, name), before = look_up(files->copy, section, name);
    if (!now.found || (before.found && strcmp(now.value, before.value) == 0))
        return true;
    kv_log(files->logger, KVGA_LOG_INFO, "%s has a new %s, which replaces the service page's",
           files->card, name);
    return kv_config_store(&(kv_ini_section){ section, &(kv_ini_entry){ name, NULL }, 1 }, error);
}

static bool find_versions(versions *files, const kv_storage *storage, const kvga_logger *logger)
{
    const kv_storage_line *card = kv_storage_find(storage, KV_STORAGE_SETTINGS);
    *files = (versions){ card ? card->path : NULL, .logger = logger };
    return card && kv_xdg_path(files->copy, KV_XDG_STATE, COPY_NAME, NULL);
}

void card_settings_adopt_edits(const kv_storage *storage, const kvga_logger *logger)
{
    versions files;
    char stored[PATH_MAX];
    if (!find_versions(&files, storage, logger) || !kv_config_user_path(stored, NULL) ||
        access(stored, F_OK) != 0)
        return;
    kvga_error fault;
    if (!kv_ini_read(stored, &(kv_ini_reader){ yield_if_edited, .user = &files }, &fault))
        kv_log(logger, KVGA_LOG_WARNING, "%s", fault.message);
    card_settings_remember(storage, logger);
}

void card_settings_remember(const kv_storage *storage, const kvga_logger *logger)
{
    versions files;
    if (!find_versions(&files, storage, logger))
        return;
    char *now = kv_file_text("%s", files.card), *before = kv_file_text("%s", files.copy);
    kvga_error fault;
    bool differs = now && (!before || strcmp(now, before) != 0);
    if (differs && !(kv_file_make_parents(files.copy, &fault) &&
                     kv_file_write(files.copy, now, strlen(now), &fault)))
        kv_log(logger, KVGA_LOG_WARNING, "%s", fault.message);
    free(now);
    free(before);
}
