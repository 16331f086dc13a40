/* A playlist stands for its discs, and a sheet for its tracks. */
#include <stdlib.h>

#include "console/catalog/section.h"
#include "console/catalog/sheet.h"
#include "os/file.h"

#define SHEET_ENDINGS "cue|ccd|toc|gdi"
#define TRACK_ENDINGS "bin|img|iso|raw|sub|sbi|wav|ogg|flac|ape"

static bool is_free(const listed_file *file, const char *endings)
{
    return file->use == USE_NONE && core_endings_match(endings, file->path);
}

static void claim(listed_file *file)
{
    if (file && file->use == USE_NONE)
        file->use = USE_PART;
}

static void claim_named(const scan_section *section, const listed_file *sheet, kv_bytes name)
{
    char path[PATH_MAX], folder[PATH_MAX];
    if (!sheet_path(path, sheet->path, name) || !sheet_path(folder, sheet->path, kv_bytes_of(".")))
        return;
    listed_file *file = listing_find(&section->listing, path);
    if (!file)
        file = listing_find_moved(&section->listing, folder, path);
    if (file != sheet)
        claim(file);
}

static void claim_contents(const scan_section *section, const listed_file *sheet)
{
    kv_buffer text;
    kv_file_load(sheet->path, SHEET_MAX_SIZE, &text, NULL);
    kv_lines lines = kv_lines_of(kv_buffer_bytes(&text));
    sheet_track track = { 0 };
    if (core_endings_match("m3u", sheet->path))
        while (sheet_next_disc(&lines, &track.file))
            claim_named(section, sheet, track.file);
    else
        while (sheet_next_track(&lines, &track))
            claim_named(section, sheet, track.file);
    free(text.data);
}

/* Tracks are nearly always named after their sheet, and then it need not be opened. */
static void claim_namesakes(const scan_section *section, const listed_file *sheet)
{
    int stem = path_stem_length(sheet->key);
    const file_range ranges[] = {
        listing_range(&section->listing, "%.*s.", stem, sheet->key),
        listing_range(&section->listing, "%.*s (Track ", stem, sheet->key),
    };
    /* Of several sheets for one disc, the cue sheet is the game. */
    bool is_cue = core_endings_match("cue", sheet->path);
    for (size_t i = 0; i < KV_COUNT(ranges); i++) {
        for (listed_file *file = ranges[i].first; file != ranges[i].end; file++) {
            bool is_namesake = i > 0 || path_stem_length(file->key) == stem;
            if (is_namesake && is_free(file, is_cue ? TRACK_ENDINGS "|ccd|toc" : TRACK_ENDINGS))
                claim(file);
        }
    }
}

static bool has_loose_tracks(file_range all)
{
    for (const listed_file *file = all.first; file != all.end; file++)
        if (file->kind == FILE_UNKNOWN && is_free(file, TRACK_ENDINGS))
            return true;
    return false;
}

/* Where a core runs the discs but not their playlist, hiding them would put them out of reach. */
static bool stands_for_discs(const scan_section *section, const listed_file *playlist)
{
    core_chooser *chooser = &section->catalog->chooser;
    core_verdict verdict = chooser_judge(chooser, section->root.system, playlist->path);
    return verdict.core || (verdict.system && !chooser_has_core_of(chooser, verdict.system));
}

void section_claim_discs(scan_section *section)
{
    file_range all = listing_all(&section->listing);
    for (listed_file *file = all.first; file != all.end; file++)
        if (core_endings_match(SHEET_ENDINGS, file->path))
            claim_namesakes(section, file);

    bool reads_cues = has_loose_tracks(all);
    for (listed_file *file = all.first; file != all.end && !section_is_abandoned(section); file++) {
        if ((reads_cues && core_endings_match("cue", file->path)) ||
            (core_endings_match("m3u", file->path) && stands_for_discs(section, file)))
            claim_contents(section, file);
    }
}
