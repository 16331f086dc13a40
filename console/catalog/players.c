#include "console/catalog/players.h"

#include <dirent.h>
#include <stdio.h>
#include <strings.h>
#include <sys/stat.h>

#include "base/path.h"
#include "base/text.h"
#include "build_config.h"
#include "console/catalog/known_cores.h"
#include "console/catalog/programs.h"
#include "console/catalog/wad.h"

#define DOS_ENDINGS "exe|com|bat"

enum { MAX_WORDS = 8 };

typedef struct player_job {
    const listed_file *file;
    const file_listing *listing;
    const char *name; /* The game's. */
    const char *words[MAX_WORDS];
    const char *options[MAX_WORDS]; /* Of kmsvga run. */
    char room[PATH_MAX];            /* For a word that has to be made. */
} player_job;

#define SET_LIST(list, ...) memcpy(list, (const char *[MAX_WORDS]){ __VA_ARGS__ }, sizeof(list))

/* Higher for what is more likely to start the game. Of equals, the larger file wins, and then
 * the earlier name. */
static int dos_program_rank(const char *file_name, const char *game_name)
{
    char stem[NAME_MAX + 1];
    snprintf(stem, sizeof stem, "%.*s", path_stem_length(file_name), file_name);
    if (bar_list_has("dosbox.bat", file_name))
        return 5;
    if (strcasecmp(stem, game_name) == 0)
        return core_endings_match("bat", file_name) ? 4 : 3;
    if (bar_list_has("start|run|play|go|game", stem))
        return 2;
    return !bar_list_has("setup|install|uninst|config|setsound|sound|readme|help|order|catalog|"
                         "dos4gw|dos32a|cwsdpmi|rtm|pkunzip|deice",
                         stem);
}

static bool choose_dos_program(player_job *job)
{
    DIR *folder = opendir(job->file->path);
    if (!folder)
        return false;
    int best_rank = -1;
    off_t best_size = 0;
    for (const struct dirent *item; (item = readdir(folder));) {
        struct stat status;
        if (item->d_name[0] == '.' || !core_endings_match(DOS_ENDINGS, item->d_name) ||
            fstatat(dirfd(folder), item->d_name, &status, 0) < 0)
            continue;
        int rank = dos_program_rank(item->d_name, job->name);
        bool wins_tie = status.st_size != best_size ? status.st_size > best_size
                                                    : strcmp(item->d_name, basename(job->room)) < 0;
        if (rank > best_rank || (rank == best_rank && wins_tie)) {
            best_rank = rank;
            best_size = status.st_size;
            snprintf(job->room, sizeof job->room, "./%s", item->d_name);
        }
    }
    closedir(folder);
    return best_rank >= 0;
}

/* DOSBox makes drive C of the program's folder, which is where the game keeps its saves. */
static bool plan_dos(player_job *job)
{
    if (!job->file->is_folder) {
        SET_LIST(job->words, "dosbox", job->file->path, "-exit");
        return core_endings_match(DOS_ENDINGS, job->file->path);
    }
    SET_LIST(job->words, "dosbox", job->room, "-exit");
    SET_LIST(job->options, "--in", job->file->path);
    return choose_dos_program(job);
}

/* Its games are played with the mouse, and most have their menu on F5. */
static bool plan_scummvm(player_job *job)
{
    SET_LIST(job->words, "scummvm", job->room, "--scale-factor=1", "--auto-detect");
    SET_LIST(job->options, "--no-joysticks", "--pad-map",
             "dpad=mouse left_stick=mouse b1=mouse_left b2=mouse_right b3=dot start=f5");
    return job->file->is_folder && kv_path_format(job->room, NULL, "--path=%s", job->file->path);
}

/* An add-on needs a whole game under it. The user's own is taken if it lies in the add-on's folder
 * or the one above. Otherwise Chocolate Doom finds Debian's Freedoom by its bare name. */
static const char *base_game(const player_job *job, wad_kind kind)
{
    static const char *const names[][2] = {
        [WAD_FOR_DOOM] = { "doom.wad", "freedoom1.wad" },
        [WAD_FOR_DOOM_2] = { "doom2.wad", "freedoom2.wad" },
    };
    static const char *const places[] = { "..", "../.." };
    for (size_t name = 0; name < KV_COUNT(*names); name++) {
        for (size_t place = 0; place < KV_COUNT(places); place++) {
            char path[PATH_MAX] = "";
            kv_path_format(path, NULL, "%s/%s/%s", job->file->path, places[place],
                           names[kind][name]);
            kv_path_simplify(path);
            const listed_file *found = listing_find(job->listing, path);
            if (found)
                return found->path;
        }
    }
    return names[kind][1];
}

static bool plan_doom(player_job *job)
{
    const char *path = job->file->path, *program = "chocolate-doom";
    wad_kind kind = core_endings_match("wad|iwad", path) ? wad_kind_of(path) : WAD_NONE;
    if (bar_list_has("heretic|heretic1", job->name))
        program = "chocolate-heretic";
    else if (bar_list_has("hexen", job->name))
        program = "chocolate-hexen";
    else if (bar_list_has("strife1", job->name))
        program = "chocolate-strife";
    if (kind == WAD_WHOLE_GAME)
        SET_LIST(job->words, program, "-iwad", path);
    else if (kind != WAD_NONE)
        SET_LIST(job->words, program, "-iwad", base_game(job, kind), "-merge", path, "-dehlump");
    return kind != WAD_NONE;
}

static const struct game_player {
    const char *system, *program;
    bool (*plan)(player_job *job);
} players[] = {
    { "dos", "dosbox", plan_dos },
    { "scummvm", "scummvm", plan_scummvm },
    { "doom", "chocolate-doom", plan_doom },
};

static const struct game_player *player_of(const game_system *system)
{
    for (size_t i = 0; KV_HAVE_SDL && system && i < KV_COUNT(players); i++)
        if (strcmp(players[i].system, system->name) == 0)
            return &players[i];
    return NULL;
}

const char *player_package(const game_system *system)
{
    const struct game_player *player = player_of(system);
    return player ? player->program : NULL;
}

bool player_is_named(const char *program)
{
    return bar_list_has("dosbox|scummvm|chocolate-doom|chocolate-heretic|chocolate-hexen|"
                        "chocolate-strife",
                        program);
}

bool player_is_installed(const game_system *system, const char *program_path)
{
    char path[PATH_MAX];
    const struct game_player *player = player_of(system);
    return player && program_search(path, program_path, player->program);
}

bool player_take(game_entry *game, const listed_file *file, const file_listing *listing,
                 entry_context context)
{
    player_job job = { file, listing, game->name };
    const struct game_player *player = player_of(game->system);
    if (!player || !player->plan(&job) ||
        !entry_set_words(game, (char *const *)job.words, context, NULL))
        return false;
    entry_run_through_layer(game, job.options, context.texts);
    return true;
}
