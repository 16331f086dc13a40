#include "console/catalog/desktop.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/path.h"
#include "base/text.h"
#include "console/catalog/known_cores.h"
#include "console/catalog/players.h"
#include "console/catalog/programs.h"
#include "console/catalog/words.h"
#include "os/file.h"

enum { MAX_FILE = 1 << 20 };

/* Not by our INI reader: here a semicolon parts a list, and quotes belong to the value. */
static kv_bytes value_of(kv_bytes file, const char *key)
{
    bool is_inside = false;
    for (kv_lines lines = kv_lines_of(file); kv_lines_next(&lines);) {
        kv_bytes line = kv_text_trim(lines.line), name, value;
        if (kv_bytes_start_with(line, "["))
            is_inside = kv_text_is(line, "[Desktop Entry]");
        if (is_inside && kv_text_split(line, "=", &name, &value) &&
            kv_text_is(kv_text_trim(name), key))
            return kv_text_trim(value);
    }
    return kv_bytes_of("");
}

/* With its escapes undone. False if it is too long. */
static bool copy_value(char text[PATH_MAX], kv_bytes file, const char *key)
{
    bool fits = kv_text_copy(text, PATH_MAX, value_of(file, key));
    char *out = text;
    for (const char *in = text; *in; in++) {
        bool is_escape = in[0] == '\\' && in[1] && strchr("sntr\\", in[1]);
        in += is_escape;
        *out++ = (char)(is_escape && *in != '\\' ? ' ' : *in);
    }
    *out = '\0';
    return fits;
}

static bool has_category(kv_bytes file, const char *category)
{
    for (kv_bytes rest = value_of(file, "Categories"); rest.size > 0;)
        if (kv_text_is(kv_text_take_word(&rest, "; "), category))
            return true;
    return false;
}

static bool is_game(kv_bytes file)
{
    static const char *const bars[] = { "NoDisplay", "Hidden", "Terminal" };
    for (size_t i = 0; i < KV_COUNT(bars); i++)
        if (kv_text_is(value_of(file, bars[i]), "true"))
            return false;
    return has_category(file, "Game") && !has_category(file, "Emulator");
}

/* A code such as %f stands for the files to open, and there are none. %% is a percent sign. */
static void drop_field_codes(char *command)
{
    char *out = command;
    for (const char *in = command; *in; in++) {
        bool is_code = in[0] == '%' && in[1] && strchr("%fFuUdDnNickvm", in[1]);
        in += is_code;
        if (!is_code || *in == '%')
            *out++ = *in;
    }
    *out = '\0';
}

static bool set_command(game_entry *entry, kv_bytes file, entry_context context)
{
    char folder[PATH_MAX], command[PATH_MAX];
    if (copy_value(folder, file, "Path") && folder[0] == '/')
        entry->folder = pool_text(context.texts, folder);
    if (!copy_value(command, file, "Exec"))
        return false;
    drop_field_codes(command);
    char **words = words_split(command, NULL);
    bool ok = words && entry_set_words(entry, words, context, NULL);
    free(words);
    return ok && entry->program;
}

/* The largest that suits a menu. Many older games have only an XPM, which we cannot read. */
static bool find_icon(char path[PATH_MAX], const char *folder, const char *icon)
{
    static const char *const places[] = {
        "icons/hicolor/256x256/apps",
        "icons/hicolor/512x512/apps",
        "icons/hicolor/128x128/apps",
        "icons/hicolor/96x96/apps",
        "icons/hicolor/64x64/apps",
        "icons",
        "pixmaps",
        "icons/hicolor/48x48/apps",
        "icons/hicolor/32x32/apps",
    };
    int stem =
        (int)strlen(icon) - (core_endings_match("png|xpm|svg", icon) ? (int)strlen(".png") : 0);
    if (icon[0] == '/')
        return kv_path_format(path, NULL, "%.*s.png", stem, icon) && access(path, R_OK) == 0;
    for (size_t i = 0; i < KV_COUNT(places); i++) {
        char guess[PATH_MAX];
        if (kv_path_format(guess, NULL, "%s/../%s/%.*s.png", folder, places[i], stem, icon) &&
            realpath(guess, path))
            return true;
    }
    return false;
}

static void describe(game_entry *entry, kv_bytes file, text_pool *texts)
{
    char text[PATH_MAX], picture[PATH_MAX];
    if (copy_value(text, file, "Name") && text[0])
        entry->title = pool_text(texts, text);
    if (copy_value(text, file, "Comment") && text[0])
        entry->description = pool_text(texts, text);
    if (copy_value(text, file, "Icon") && (find_icon(picture, entry->folder, text) ||
                                           find_icon(picture, "/usr/share/applications", text)))
        entry->picture = pool_text(texts, picture);
}

bool desktop_parse(game_entry *entry, kv_bytes file, entry_context context)
{
    if (!is_game(file))
        return false;
    describe(entry, file, context.texts);
    return set_command(entry, file, context);
}

/* With no arguments, Chocolate Heretic or ScummVM has no game to play. */
static bool suits_menu(const game_entry *entry, entry_context context)
{
    if (!entry->arguments[1] && player_is_named(basename(entry->program)))
        return false;
    return program_sdl_use(entry->program, entry->arguments + 1, entry->folder,
                           context.program_path) == SDL_ALONE;
}

bool desktop_read(game_entry *entry, entry_context context)
{
    kv_buffer content;
    if (!kv_file_load(entry->file, MAX_FILE, &content, NULL))
        return false;
    bool ok =
        desktop_parse(entry, kv_buffer_bytes(&content), context) && suits_menu(entry, context);
    if (ok)
        entry_run_through_layer(entry, (const char *[]){ NULL }, context.texts);
    free(content.data);
    return ok;
}
