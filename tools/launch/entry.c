#include "tools/launch/entry.h"

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "app/ini.h"
#include "runtime/setting.h"
#include "tools/launch/words.h"

#define SELF "kmsvga"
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

KV_PRINTF(3, 4) static bool set_text(char **field, kvga_error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    bool ok = vasprintf(field, format, arguments) >= 0;
    va_end(arguments);
    if (!ok)
        *field = NULL;
    return ok || kv_fail(error, KVGA_ERROR_MEMORY, "out of memory");
}

/* False if it is too long to name a file. */
static bool locate(char path[PATH_MAX], const char *folder, const char *name)
{
    if (name[0] == '/')
        return snprintf(path, PATH_MAX, "%s", name) < PATH_MAX;
    return snprintf(path, PATH_MAX, "%s/%s", folder, name) < PATH_MAX;
}

static bool is_program(char path[PATH_MAX], const char *folder, const char *name)
{
    struct stat status;
    return locate(path, folder, name) && stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
           access(path, X_OK) == 0;
}

static bool search(char path[PATH_MAX], const char *folders, const char *name)
{
    while (*(folders += strspn(folders, ":"))) {
        char folder[PATH_MAX];
        int length = (int)strcspn(folders, ":");
        snprintf(folder, sizeof folder, "%.*s", length, folders);
        if (folder[0] == '/' && is_program(path, folder, name))
            return true;
        folders += length;
    }
    return false;
}

bool entry_search_path(char path[PATH_MAX], const char *name)
{
    const char *folders = getenv("PATH");
    /* A service's PATH, like root's, lacks the folders of a distribution's games. */
    return search(path, folders ? folders : DEFAULT_PATH, name) || search(path, GAMES_PATH, name);
}

static bool find_program(game_entry *entry, kvga_error *error)
{
    const char *word = entry->arguments[0];
    if (!word)
        return kv_fail(error, KVGA_ERROR_FORMAT, "there is no line \"command = PROGRAM\"");
    if (strcmp(word, SELF) == 0)
        return true;
    char path[PATH_MAX];
    bool found = is_program(path, entry->folder, word);
    if (!found && !strchr(word, '/'))
        found = entry_search_path(path, word);
    if (!found)
        return kv_fail(error, KVGA_ERROR_NOT_FOUND,
                       "command: \"%s\" is not an executable file, here or on the PATH", word);
    return set_text(&entry->program, error, "%s", path);
}

static bool set_command(game_entry *entry, const char *command, kvga_error *error)
{
    /* Quotes round a whole value are gone by now, so "./My Game" must not be split. */
    char path[PATH_MAX];
    entry->arguments = is_program(path, entry->folder, command)
                           ? words_copy((const char *[]){ command, NULL }, error)
                           : words_split(command, error);
    return entry->arguments ? find_program(entry, error) : kv_fail_in(error, "command");
}

static bool set_picture(game_entry *entry, const char *named, kvga_error *error)
{
    char path[PATH_MAX];
    bool found = named[0] ? locate(path, entry->folder, named)
                          : snprintf(path, sizeof path, "%s/%s.png", entry->folder, entry->name) <
                                    PATH_MAX &&
                                access(path, F_OK) == 0;
    return !found || set_text(&entry->picture, error, "%s", path);
}

static bool set_names(game_entry *entry, const char *folder, const char *file_name,
                      kvga_error *error)
{
    const char *ending = strrchr(file_name, '.');
    int length = (int)(ending ? (size_t)(ending - file_name) : strlen(file_name));
    return set_text(&entry->name, error, "%.*s", length, file_name) &&
           set_text(&entry->folder, error, "%s", folder) &&
           set_text(&entry->file, error, "%s/%s", folder, file_name);
}

static bool take_line(void *text, const char *section, const char *name, const char *value,
                      kvga_error *error)
{
    if (section[0] && strcasecmp(section, "game") != 0)
        return kv_fail(error, KVGA_ERROR_FORMAT, "%s is under [%s]; the only section is [game]",
                       name, section);
    return kv_setting_apply(entry_table, text, name, value, error) || kv_fail_in(error, "%s", name);
}

static bool fill(game_entry *entry, const entry_text *text, kvga_error *error)
{
    entry->hidden = text->hidden;
    if (text->description[0] && !set_text(&entry->description, error, "%s", text->description))
        return false;
    return set_text(&entry->title, error, "%s", text->title[0] ? text->title : entry->name) &&
           set_picture(entry, text->picture, error) &&
           (text->hidden || set_command(entry, text->command, error));
}

bool entry_read(game_entry *entry, const char *folder, const char *file_name, kvga_error *error)
{
    entry_text text = { 0 };
    if (!set_names(entry, folder, file_name, error) ||
        !kv_ini_read(entry->file, take_line, &text, error))
        return false;
    return fill(entry, &text, error) || kv_fail_in(error, "%s", entry->file);
}

bool entry_for_content(game_entry *entry, const char *folder, const char *file_name,
                       const char *core, kvga_error *error)
{
    if (!set_names(entry, folder, file_name, error))
        return false;
    entry->arguments =
        words_copy((const char *[]){ SELF, "retro", core, entry->file, NULL }, error);
    return entry->arguments && set_text(&entry->core, error, "%s", core) &&
           set_text(&entry->title, error, "%s", entry->name) && set_picture(entry, "", error);
}

void entry_finish(game_entry *entry)
{
    free(entry->name);
    free(entry->file);
    free(entry->folder);
    free(entry->title);
    free(entry->description);
    free(entry->picture);
    free(entry->arguments);
    free(entry->program);
    free(entry->core);
}
