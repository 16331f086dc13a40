#include "console/retro/save_folder.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "app/save/format.h"
#include "os/file.h"
#include "os/xdg.h"

/* A cartridge's title and checksums are in its first bytes, and reading a whole disc is slow. */
enum { SAMPLE_SIZE = 1 << 20 };

typedef struct origin_file {
    char path[PATH_MAX + sizeof "/origin"];
} origin_file;

static origin_file origin_file_in(const char *folder)
{
    origin_file file;
    snprintf(file.path, sizeof file.path, "%s/origin", folder);
    return file;
}

/* Empty if the game is not a file that can be read. */
static game_origin origin_of_game(const char *game)
{
    game_origin found = { "" };
    struct stat status;
    char path[PATH_MAX];
    bool is_file = stat(game, &status) == 0 && S_ISREG(status.st_mode) && realpath(game, path);
    FILE *file = is_file ? fopen(game, "re") : NULL;
    if (!file)
        return found;
    uint8_t *sample = malloc(SAMPLE_SIZE);
    if (sample) {
        uint64_t hash = kv_fnv1a(sample, fread(sample, 1, SAMPLE_SIZE, file));
        snprintf(found.text, sizeof found.text, "%016" PRIx64 " %s",
                 hash + (uint64_t)status.st_size, path);
    }
    free(sample);
    fclose(file);
    return found;
}

/* Empty if no game has claimed the folder. */
static game_origin origin_of_folder(const char *folder)
{
    game_origin found = { "" };
    size_t size;
    uint8_t *text = kv_file_read(origin_file_in(folder).path, sizeof found.text - 1, &size, NULL);
    if (text)
        memcpy(found.text, text, size);
    free(text);
    return found;
}

/* A game that has been moved has its old fingerprint, and one that was updated its old path. */
static bool are_strangers(const game_origin *a, const game_origin *b)
{
    return a->text[0] && b->text[0] && strncmp(a->text, b->text, FINGERPRINT_DIGITS) != 0 &&
           strcmp(a->text + FINGERPRINT_DIGITS, b->text + FINGERPRINT_DIGITS) != 0;
}

bool save_folder_find(save_folder *folder, const char *game, kvga_error *error)
{
    folder->game = origin_of_game(game);
    char plain[PATH_MAX], apart[PATH_MAX];
    snprintf(plain, sizeof plain, "retro/%s", basename(game));
    if (!kv_xdg_path(folder->path, KV_XDG_STATE, plain, error))
        return kv_fail_in(error, "no folder for saves");
    if (!folder->game.text[0])
        return true;
    if (!kv_path_format(apart, error, "%s.%.*s", folder->path, FINGERPRINT_DIGITS,
                        folder->game.text))
        return false;

    game_origin claimant = origin_of_folder(folder->path);
    if (access(apart, F_OK) == 0 || are_strangers(&folder->game, &claimant))
        memcpy(folder->path, apart, sizeof apart);
    return true;
}

bool save_folder_claim(const save_folder *folder, kvga_error *error)
{
    const char *own = folder->game.text;
    game_origin claimant = origin_of_folder(folder->path);
    origin_file file = origin_file_in(folder->path);
    if (!kv_file_make_parents(file.path, error))
        return false;
    return !own[0] || strcmp(own, claimant.text) == 0 ||
           kv_file_write(file.path, own, strlen(own), error);
}
