#include "console/retro/fingerprint.h"

#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/hash.h"
#include "console/catalog/known_cores.h"
#include "console/catalog/sheet.h"
#include "os/file.h"
#include "os/folder.h"
#include "os/output.h"

/* Files that only start a game, and that many games have in common. */
#define STARTER_ENDINGS "bat|com|conf|exe"

/* A patch may change any byte of a cartridge. A disc takes too long to read, and is known by its
 * size and by the volume's name and dates, which come early. */
enum { CHUNK_SIZE = 1 << 20, LARGEST_CARTRIDGE = 32 << 20, TRACK_SAMPLE_SIZE = 128 << 10 };
enum { MAX_TRACKS = 99, MAX_FOLDER_FILES = 20000 };

/* All of this decides which save a game gets, and so must never change. */
static uint64_t mix(uint64_t hash, uint64_t more)
{
    return hash * UINT64_C(0x100000001b3) + more;
}

static uint64_t hash_of_text(const char *text)
{
    return kv_fnv1a((const uint8_t *)text, strlen(text));
}

static bool hash_file(fingerprint *print, const char *path, size_t sample_size)
{
    struct stat status;
    if (stat(path, &status) < 0 || !S_ISREG(status.st_mode))
        return false;
    FILE *file = fopen(path, "re");
    if (!file)
        return false;
    kv_spare_file(&status);
    uint8_t *chunk = malloc(sample_size);
    bool ok = chunk;
    if (ok) {
        size_t size = fread(chunk, 1, sample_size, file);
        print->whole = print->brief = kv_fnv1a(chunk, size) + (uint64_t)status.st_size;
        bool is_cartridge = sample_size == CHUNK_SIZE && status.st_size <= LARGEST_CARTRIDGE;
        while (is_cartridge && (size = fread(chunk, 1, sample_size, file)) > 0)
            print->whole = mix(print->whole, kv_fnv1a(chunk, size));
        ok = !ferror(file);
    }
    free(chunk);
    fclose(file);
    return ok;
}

/* A .toc or a .gdi gives a track's file in quotes, or else as the word with a dot. */
static kv_bytes file_named_in(kv_bytes line)
{
    kv_bytes word, rest;
    if (kv_text_split(line, "\"", &word, &rest))
        return kv_bytes_first(rest, kv_text_span_until(rest, "\""));
    do
        word = kv_text_take_word(&line, KV_BLANKS);
    while (word.size > 0 && kv_text_span_until(word, ".") == word.size);
    return word;
}

static bool next_track(const char *sheet, kv_lines *lines, sheet_track *track)
{
    if (core_endings_match("cue", sheet))
        return sheet_next_track(lines, track);
    if (!kv_lines_next(lines))
        return false;
    track->file = file_named_in(lines->line);
    return true;
}

/* Every track counts: the first may be a spoken warning that all of a system's discs share. */
static void hash_tracks(uint64_t *hash, const char *sheet, kv_bytes text)
{
    kv_lines lines = kv_lines_of(text);
    sheet_track track = { 0 };
    int count = 0;
    while (count < MAX_TRACKS && next_track(sheet, &lines, &track)) {
        char path[PATH_MAX];
        fingerprint file;
        if (sheet_path(path, sheet, track.file) && hash_file(&file, path, TRACK_SAMPLE_SIZE))
            *hash = mix(count++ ? *hash : 0, file.whole);
    }
}

/* A sheet changes when its tracks are renamed, and two games may have the same one. */
static bool hash_disc_or_file(fingerprint *print, const char *path)
{
    if (!hash_file(print, path, CHUNK_SIZE))
        return false;
    char other[PATH_MAX];
    kv_buffer sheet = { 0 };
    fingerprint image;
    if (core_endings_match("cue|toc|gdi", path)) {
        kv_file_load(path, SHEET_MAX_SIZE, &sheet, NULL);
        hash_tracks(&print->whole, path, kv_buffer_bytes(&sheet));
    } else if (core_endings_match("ccd", path)) {
        int length = (int)(kv_path_ending(path) - path);
        if (kv_path_format(other, NULL, "%.*simg", length, path) &&
            hash_file(&image, other, TRACK_SAMPLE_SIZE))
            print->whole = image.whole;
    }
    free(sheet.data);
    return true;
}

/* A playlist counts as its first disc, so the save stays when a disc is added. */
static void hash_playlist(uint64_t *hash, const char *playlist)
{
    kv_buffer text;
    kv_file_load(playlist, SHEET_MAX_SIZE, &text, NULL);
    kv_lines lines = kv_lines_of(kv_buffer_bytes(&text));
    kv_bytes name;
    char path[PATH_MAX];
    fingerprint disc;
    if (sheet_next_disc(&lines, &name) && sheet_path(path, playlist, name) &&
        hash_disc_or_file(&disc, path))
        *hash = disc.whole;
    free(text.data);
}

typedef struct folder_tally {
    size_t root_length;
    int files;
    uint64_t hash;
} folder_tally;

static bool tally_file(void *user, const char *path, kvga_error *error)
{
    (void)error;
    folder_tally *tally = user;
    const char *name = path + tally->root_length;
    name += strspn(name, "/");
    struct stat status;
    bool hidden = name[0] == '.' || strstr(name, "/.");
    if (!hidden && stat(path, &status) == 0)
        tally->hash = mix(mix(tally->hash, hash_of_text(name)), (uint64_t)status.st_size);
    return ++tally->files < MAX_FOLDER_FILES;
}

bool fingerprint_take(fingerprint *print, const char *content, const char *given)
{
    struct stat status;
    if (stat(content, &status) == 0 && S_ISDIR(status.st_mode)) {
        folder_tally tally = { .root_length = strlen(content) };
        kv_folder_walk(content, false, tally_file, &tally, NULL);
        *print = (fingerprint){ tally.hash, tally.hash };
        return tally.files > 0;
    }
    if (!hash_disc_or_file(print, content))
        return false;
    if (core_endings_match("m3u", content))
        hash_playlist(&print->whole, content);
    char real[PATH_MAX];
    if (core_endings_match(STARTER_ENDINGS, given) && realpath(given, real))
        print->whole = mix(print->whole, hash_of_text(basename(dirname(real))));
    return true;
}
