#include "console/catalog/entry.h"

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"
#include "base/setting.h"
#include "base/text.h"
#include "console/catalog/words.h"
#include "os/ini_file.h"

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

static bool find_program(game_entry *entry, const char *program_path, kvga_error *error)
{
    const char *word = entry->arguments[0];
    if (!word)
        return kv_fail(error, KVGA_ERROR_FORMAT, "there is no line \"command = PROGRAM\"");
    if (strcmp(word, SELF) == 0)
        return true;
    char path[PATH_MAX];
    bool found = is_program(path, entry->folder, word);
    if (!found && !strchr(word, '/'))
        found = entry_search_path(path, program_path, word);
    if (!found)
        return kv_fail(error, KVGA_ERROR_NOT_FOUND,
                       "command: \"%s\" is not an executable file, here or on the PATH", word);
    return set_text(&entry->program, error, "%s", path);
}

static bool set_command(game_entry *entry, const char *command, const char *program_path,
                        kvga_error *error)
{
    /* Quotes round a whole value are gone by now, so "./My Game" must not be split. */
    char path[PATH_MAX];
    entry->arguments = is_program(path, entry->folder, command)
                           ? words_copy((const char *[]){ command, NULL }, error)
                           : words_split(command, error);
    return entry->arguments ? find_program(entry, program_path, error)
                            : kv_fail_in(error, "command");
}

static bool set_picture(game_entry *entry, const char *named, kvga_error *error)
{
    char path[PATH_MAX];
    bool found;
    if (named[0])
        found = kv_path_from(path, entry->folder, named, NULL);
    else
        found = kv_path_format(path, NULL, "%s/%s.png", entry->folder, entry->name) &&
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

static bool fill(game_entry *entry, const entry_text *text, const char *program_path,
                 kvga_error *error)
{
    entry->hidden = text->hidden;
    if (text->description[0] && !set_text(&entry->description, error, "%s", text->description))
        return false;
    return set_text(&entry->title, error, "%s", text->title[0] ? text->title : entry->name) &&
           set_picture(entry, text->picture, error) &&
           (text->hidden || set_command(entry, text->command, program_path, error));
}

bool entry_read(game_entry *entry, const char *folder, const char *file_name, entry_context context,
                kvga_error *error)
{
    entry_text text = { 0 };
    if (!set_names(entry, folder, file_name, error) ||
        !kv_ini_read(entry->file,
                     &(kv_ini_reader){ take_line, take_heading, &text, context.logger }, error))
        return false;
    return fill(entry, &text, context.program_path, error) || kv_fail_in(error, "%s", entry->file);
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

const char *entry_program(const game_entry *entry, char own[PATH_MAX])
{
    /* The link itself names the process "exe", but works after the file has been replaced. */
    static const char link[] = "/proc/self/exe";
    if (entry->program)
        return entry->program;
    return realpath(link, own) ? own : link;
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
