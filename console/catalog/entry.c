#include "console/catalog/entry.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"
#include "base/setting.h"
#include "base/text.h"
#include "console/catalog/known_cores.h"
#include "console/catalog/words.h"
#include "os/ini_file.h"

#define DEFAULT_PATH "/usr/local/bin:/usr/bin:/bin"
#define GAMES_PATH "/usr/local/games:/usr/games"

typedef struct entry_text {
    char title[KV_SETTING_TEXT_SIZE];
    char description[KV_SETTING_TEXT_SIZE];
    char command[KV_SETTING_TEXT_SIZE];
    char picture[KV_SETTING_TEXT_SIZE];
    bool hidden;
} entry_text;

#define FIELD(name) #name, offsetof(entry_text, name)

static const kv_setting entry_table[] = {
    { FIELD(title), kv_parse_text },   { FIELD(description), kv_parse_text },
    { FIELD(command), kv_parse_text }, { FIELD(picture), kv_parse_text },
    { FIELD(hidden), kv_parse_bool },  { 0 },
};

static bool is_program(char path[PATH_MAX], const char *folder, const char *name)
{
    struct stat status;
    return kv_path_from(path, folder, name, NULL) && stat(path, &status) == 0 &&
           S_ISREG(status.st_mode) && access(path, X_OK) == 0;
}

static bool search(char path[PATH_MAX], const char *folders, const char *name)
{
    kv_bytes rest = kv_bytes_of(folders);
    while (rest.size > 0) {
        char folder[PATH_MAX];
        kv_text_copy(folder, sizeof folder, kv_text_take_word(&rest, ":"));
        if (folder[0] == '/' && is_program(path, folder, name))
            return true;
    }
    return false;
}

bool entry_search_path(char path[PATH_MAX], const char *program_path, const char *name)
{
    const char *folders = program_path ? program_path : getenv("PATH");
    /* A service's PATH, like root's, lacks the folders of a distribution's games. */
    return search(path, folders ? folders : DEFAULT_PATH, name) || search(path, GAMES_PATH, name);
}

static bool find_program(game_entry *entry, entry_context context, kvga_error *error)
{
    const char *word = entry->arguments[0];
    if (!word)
        return kv_fail(error, KVGA_ERROR_FORMAT, "there is no line \"command = PROGRAM\"");
    if (strcmp(word, ENTRY_SELF) == 0)
        return true;
    char path[PATH_MAX];
    bool found = is_program(path, entry->folder, word);
    if (!found && !strchr(word, '/'))
        found = entry_search_path(path, context.program_path, word);
    if (!found)
        return kv_fail(error, KVGA_ERROR_NOT_FOUND,
                       "command: \"%s\" is not an executable file, here or on the PATH", word);
    entry->program = pool_text(context.texts, path);
    return true;
}

static bool set_command(game_entry *entry, const char *command, entry_context context,
                        kvga_error *error)
{
    /* Quotes round a whole value are gone by now, so "./My Game" must not be split. */
    char path[PATH_MAX];
    char **words = is_program(path, entry->folder, command)
                       ? words_copy((const char *[]){ command, NULL }, error)
                       : words_split(command, error);
    if (!words)
        return kv_fail_in(error, "command");
    for (char **word = words; *word; word++)
        *word = (char *)pool_text(context.texts, *word);
    entry->arguments = pool_list(context.texts, (const char *const *)words);
    free(words);
    return entry->arguments ? find_program(entry, context, error) : kv_fail_memory(error);
}

static bool take_heading(void *text, const char *section, kvga_error *error)
{
    (void)text;
    return strcasecmp(section, "game") == 0 ||
           kv_fail(error, KV_ERROR_UNKNOWN_NAME, "[%s]: the only section is [game]", section);
}

static bool take_line(void *text, const char *section, const char *name, const char *value,
                      kvga_error *error)
{
    (void)section;
    return kv_setting_apply(entry_table, text, name, value, error) || kv_fail_in(error, "%s", name);
}

static bool note_line(void *is_meant, const char *section, const char *name, const char *value,
                      kvga_error *error)
{
    (void)value, (void)error;
    if (!section[0] || bar_list_has("game", section))
        *(bool *)is_meant |= bar_list_has("command|hidden|picture", name);
    return true;
}

bool entry_is_meant(const char *path)
{
    bool is_meant = false;
    kv_ini_read(path, &(kv_ini_reader){ note_line, .user = &is_meant }, NULL);
    return is_meant;
}

bool entry_read(game_entry *entry, entry_context context, kvga_error *error)
{
    entry_text text = { 0 };
    const kv_ini_reader reader = { take_line, take_heading, &text, context.logger };
    if (!kv_ini_read(entry->file, &reader, error))
        return false;
    char picture[PATH_MAX];
    if (text.title[0])
        entry->title = pool_text(context.texts, text.title);
    if (text.description[0])
        entry->description = pool_text(context.texts, text.description);
    if (text.picture[0] && kv_path_from(picture, entry->folder, text.picture, NULL))
        entry->picture = pool_text(context.texts, picture);
    entry->hidden = text.hidden;
    return text.hidden || set_command(entry, text.command, context, error) ||
           kv_fail_in(error, "%s", entry->file);
}
