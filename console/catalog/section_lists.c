/* What gamelist.xml and DAT files say of a section's games. */
#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

#include "base/number.h"
#include "console/catalog/gamelist.h"
#include "console/catalog/section.h"
#include "console/catalog/sheet.h"
#include "console/catalog/title.h"

#define GAMELIST "gamelist.xml"

typedef struct list_reading {
    scan_section *section;
    const char *list;      /* In the catalog's keeping. */
    char folder[PATH_MAX]; /* What its paths start from. */
} list_reading;

static bool is_yes(const char *text)
{
    return bar_list_has("true|yes|1", text);
}

/* The last number of such as "1-4". */
static uint8_t players_in(const char *text)
{
    static const char others[] = "-+,/ ";
    int64_t most = 0;
    for (kv_bytes rest = kv_bytes_of(text); rest.size > 0;)
        most = kv_max64(most, kv_digits_value(kv_text_take_word(&rest, others), 10));
    return (uint8_t)kv_clamp(most, 0, UINT8_MAX);
}

static bool resolve(char path[PATH_MAX], const list_reading *reading, const char *name)
{
    return name[0] && kv_path_format(path, NULL, "%s/" GAMELIST, reading->folder) &&
           sheet_path(path, path, kv_bytes_of(name));
}

static listed_file *file_named(const list_reading *reading, const char *name)
{
    const file_listing *listing = &reading->section->listing;
    char path[PATH_MAX];
    if (!resolve(path, reading, name))
        return NULL;
    listed_file *file = listing_find(listing, path);
    bool is_from_elsewhere = name[0] == '/' || name[0] == '~' || name[1] == ':';
    if (!file && is_from_elsewhere)
        file = listing_find_moved(listing, reading->folder, path);
    /* ES-DE lets a folder pass for the file of its own name that is in it. */
    if (!file && kv_path_format(path, NULL, "%s/%s", path, basename(path)))
        file = listing_find(listing, path);
    return file;
}

/* What the listing does not cover is taken on trust, if its folder is there. */
static bool is_beyond_listing(const list_reading *reading, const char *path)
{
    char folder[PATH_MAX];
    const char *within = kv_path_within(path, reading->section->root.path);
    return (!within || strstr(within, "/.")) && sheet_path(folder, path, kv_bytes_of(".")) &&
           access(folder, X_OK) == 0;
}

static const char *picture_named(const list_reading *reading, const char *name)
{
    text_pool *texts = &reading->section->catalog->texts;
    const listed_file *file = file_named(reading, name);
    char path[PATH_MAX];
    if (file)
        return pool_text(texts, file->path);
    if (resolve(path, reading, name) && is_beyond_listing(reading, path))
        return pool_text(texts, path);
    return NULL;
}

static void hide(const list_reading *reading, game_entry *game, skip_reason reason)
{
    if (!game->hidden)
        section_skip(reading->section, game->file, reason, reason == SKIP_HIDDEN ? GAMELIST : NULL);
    game->hidden = true;
}

/* RetroPie gives a game that was never scraped its file's name, which is better tidied. */
static void give_title(const list_reading *reading, game_entry *game, const char *text)
{
    char title[TITLE_SIZE];
    title_compose(title, sizeof title, text);
    if (!game->title && title[0] && strcmp(title, game->name) != 0)
        game->title = pool_text(&reading->section->catalog->texts, title);
}

static bool take_game(void *user, const list_record *record)
{
    const list_reading *reading = user;
    const char *const *fields = record->fields;
    game_entry *game = section_game(reading->section, file_named(reading, fields[RECORD_PATH]));
    if (game && game->is_content) {
        give_title(reading, game, fields[RECORD_TITLE]);
        if (!game->picture)
            game->picture = picture_named(reading, fields[RECORD_IMAGE]);
        if (!game->picture)
            game->picture = picture_named(reading, fields[RECORD_THUMBNAIL]);
        if (fields[RECORD_DESCRIPTION][0])
            game->listed_description = (list_place){ reading->list, record->offset, record->size };
        game->players = (uint8_t)kv_max(game->players, players_in(fields[RECORD_PLAYERS]));
        game->favourite |= is_yes(fields[RECORD_FAVOURITE]);
        if (is_yes(fields[RECORD_HIDDEN]))
            hide(reading, game, SKIP_HIDDEN);
        /* So ScreenScraper names a BIOS. */
        if (strstr(fields[RECORD_TITLE], "ZZZ(notgame)"))
            hide(reading, game, SKIP_BIOS);
    }
    return !section_is_abandoned(reading->section);
}

static int by_name(const void *a, const void *b)
{
    const game_entry *const *first = a, *const *second = b;
    return strcasecmp((*first)->name, (*second)->name);
}

/* A DAT file names sets, which may be in any subfolder. */
typedef struct dat_reading {
    list_reading list;
    KV_ARRAY(game_entry *) sets; /* By name. */
} dat_reading;

static bool take_set(void *user, const list_record *record)
{
    const dat_reading *reading = user;
    const game_entry *wanted = &(game_entry){ .name = record->fields[RECORD_SET] };
    game_entry **first = reading->sets.items, **end = first + reading->sets.count;
    game_entry **set = bsearch(&wanted, first, reading->sets.count, sizeof(game_entry *), by_name);
    while (set && set > first && by_name(set - 1, &wanted) == 0)
        set--;
    for (; set && set < end && by_name(set, &wanted) == 0; set++) {
        give_title(&reading->list, *set, record->fields[RECORD_TITLE]);
        if (is_yes(record->fields[RECORD_IS_BIOS]))
            hide(&reading->list, *set, SKIP_BIOS);
    }
    return !section_is_abandoned(reading->list.section);
}

static void read_list(const scan_section *section, const char *path, record_visitor *visit,
                      void *user)
{
    FILE *file = fopen(path, "re");
    char start[sizeof "clrmamepro"] = "";
    if (!file) {
        section_skip(section, path, SKIP_UNREADABLE, NULL);
        return;
    }
    size_t size = fread(start, 1, sizeof start - 1, file);
    rewind(file);
    int damaged = 0;
    bool is_utf16 = memchr(start, '\0', size);
    if (is_utf16 && visit == take_game)
        section_skip(section, path, SKIP_UNREADABLE, GAMELIST ", which must be saved as UTF-8");
    else if (visit == take_set && !memchr(start, '<', size))
        dat_read(file, visit, user);
    else
        damaged = gamelist_read(file, visit, user);
    fclose(file);
    if (damaged < 0)
        section_skip(section, path, SKIP_UNREADABLE, "XML, since kmsvga was built without expat");
    for (int i = 0; i < damaged; i++)
        section_skip(section, path, SKIP_DAMAGED_RECORD, NULL);
}

static bool is_gamelist(const listed_file *file)
{
    return file->kind == FILE_LIST && bar_list_has(GAMELIST, basename(file->path));
}

static void read_gamelist(scan_section *section, const listed_file *file)
{
    list_reading reading = { section, pool_text(&section->catalog->texts, file->path) };
    size_t length = (size_t)(basename(file->path) - file->path) - strlen("/");
    if (file->is_outside)
        kv_text_copy(reading.folder, sizeof reading.folder,
                     kv_bytes_first(kv_bytes_of(section->root.path), section->root.system_length));
    else
        kv_text_copy(reading.folder, sizeof reading.folder,
                     kv_bytes_first(kv_bytes_of(file->path), length));
    read_list(section, file->path, take_game, &reading);
}

static void read_dats(scan_section *section, file_range all)
{
    dat_reading reading = { .list.section = section };
    for (const listed_file *file = all.first; file != all.end; file++) {
        game_entry *game = section_game(section, file);
        if (game && game->is_content)
            section->scan->texts.failed |= !kv_array_add(&reading.sets, game);
    }
    if (reading.sets.count == 0)
        return;
    qsort(reading.sets.items, reading.sets.count, sizeof(game_entry *), by_name);
    for (const listed_file *file = all.first; file != all.end; file++)
        if (file->kind == FILE_LIST && !is_gamelist(file))
            read_list(section, file->path, take_set, &reading);
    free(reading.sets.items);
}

/* The first title that a game is given stays. */
void section_read_lists(scan_section *section)
{
    file_range all = listing_all(&section->listing);
    for (const listed_file *file = all.first; file != all.end; file++)
        if (is_gamelist(file) && !file->is_outside)
            read_gamelist(section, file);
    for (const listed_file *file = all.first; file != all.end; file++)
        if (is_gamelist(file) && file->is_outside)
            read_gamelist(section, file);
    if (section_has_trait(section, SYSTEM_SETS))
        read_dats(section, all);
}
