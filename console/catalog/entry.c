#include "console/catalog/entry.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/array.h"
#include "base/path.h"
#include "base/setting.h"
#include "base/text.h"
#include "build_config.h"
#include "console/catalog/known_cores.h"
#include "console/catalog/programs.h"
#include "console/catalog/words.h"
#include "os/ini_file.h"

enum { SDL_IF_USED, SDL_ALWAYS, SDL_NEVER };

typedef struct entry_text {
    char title[KV_SETTING_TEXT_SIZE];
    char description[KV_SETTING_TEXT_SIZE];
    char command[KV_SETTING_TEXT_SIZE];
    char picture[KV_SETTING_TEXT_SIZE];
    char pad_map[KV_SETTING_TEXT_SIZE];
    int sdl;
    bool joysticks, hidden;
} entry_text;

#define FIELD(name) #name, offsetof(entry_text, name)

static const char *const sdl_choices[] = { "auto", "yes", "no", NULL };

static const kv_setting entry_table[] = {
    { FIELD(title), kv_parse_text },
    { FIELD(description), kv_parse_text },
    { FIELD(command), kv_parse_text },
    { FIELD(picture), kv_parse_text },
    { FIELD(hidden), kv_parse_bool },
    { FIELD(sdl), kv_parse_choice, sdl_choices },
    { FIELD(pad_map), kv_parse_text },
    { FIELD(joysticks), kv_parse_bool },
    { 0 },
};

static bool find_program(game_entry *entry, entry_context context, kvga_error *error)
{
    const char *word = entry->arguments[0];
    if (!word)
        return kv_fail(error, KVGA_ERROR_FORMAT, "there is no line \"command = PROGRAM\"");
    if (strcmp(word, ENTRY_SELF) == 0)
        return true;
    char path[PATH_MAX];
    bool found = program_at(path, entry->folder, word);
    if (!found && !strchr(word, '/'))
        found = program_search(path, context.program_path, word);
    if (!found)
        return kv_fail(error, KVGA_ERROR_NOT_FOUND,
                       "command: \"%s\" is not an executable file, here or on the PATH", word);
    entry->program = pool_text(context.texts, path);
    return true;
}

bool entry_set_words(game_entry *entry, char *const *words, entry_context context,
                     kvga_error *error)
{
    entry->arguments = pool_list(context.texts, (const char *const *)words);
    if (!entry->arguments)
        return kv_fail_memory(error);
    for (char **word = entry->arguments; *word; word++)
        *word = (char *)pool_text(context.texts, *word);
    return find_program(entry, context, error);
}

void entry_run_through_layer(game_entry *entry, const char *const *options, text_pool *texts)
{
    KV_ARRAY(const char *) words = { 0 };
    bool ok = kv_array_add(&words, ENTRY_SELF) && kv_array_add(&words, "run");
    for (; ok && *options; options++)
        ok = kv_array_add(&words, pool_text(texts, *options));
    ok = ok && kv_array_add(&words, entry->program);
    for (char **word = entry->arguments; ok && *word; word++)
        ok = kv_array_add(&words, word[1]);
    entry->layered = ok ? pool_list(texts, words.items) : NULL;
    texts->failed |= !ok;
    free(words.items);
}

/* A program that is linked with GL may be able to do without, as DOSBox is. That is worth a try
 * where it could not have GL anyway, or where the entry has a pad map, which needs the layer. */
static bool suits_layer(const game_entry *entry, const entry_text *text, entry_context context)
{
    if (text->sdl != SDL_IF_USED)
        return text->sdl == SDL_ALWAYS;
    sdl_use use =
        program_sdl_use(entry->program, entry->arguments + 1, entry->folder, context.program_path);
    if (use == SDL_WITH_GL)
        return text->pad_map[0] || !program_can_have_gl();
    return use == SDL_ALONE;
}

static void settle_sdl(game_entry *entry, const entry_text *text, entry_context context)
{
    if (!KV_HAVE_SDL || !entry->program || !suits_layer(entry, text, context))
        return;
    const char *options[4] = { 0 }, **end = options;
    if (!text->joysticks)
        *end++ = "--no-joysticks";
    if (text->pad_map[0]) {
        *end++ = "--pad-map";
        *end = text->pad_map;
    }
    entry_run_through_layer(entry, options, context.texts);
}

static bool set_command(game_entry *entry, const char *command, entry_context context,
                        kvga_error *error)
{
    /* Quotes round a whole value are gone by now, so "./My Game" must not be split. */
    char path[PATH_MAX];
    char **words = program_at(path, entry->folder, command)
                       ? words_copy((const char *[]){ command, NULL }, error)
                       : words_split(command, error);
    if (!words)
        return kv_fail_in(error, "command");
    bool ok = entry_set_words(entry, words, context, error);
    free(words);
    return ok;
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
    entry_text text = { .joysticks = true };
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
    if (text.hidden)
        return true;
    if (!set_command(entry, text.command, context, error))
        return kv_fail_in(error, "%s", entry->file);
    settle_sdl(entry, &text, context);
    return true;
}
