/* The text files that name the parts of a game: playlists (.m3u) and cue sheets. */
#pragma once

#include "base/path.h"
#include "base/text.h"

enum { SHEET_MAX_SIZE = 1 << 20 };

/* Moves to a playlist's next disc. Its name lies in the text. */
bool sheet_next_disc(kv_lines *lines, kv_bytes *name);

typedef struct sheet_track {
    kv_bytes file; /* It stays for the next track, which may be in the same one. */
    kv_bytes mode; /* Such as "AUDIO" or "MODE2/2352". */
    int sector;    /* Where it starts in that file. */
} sheet_track;

/* Moves to a cue sheet's next track. `track` starts zeroed. */
bool sheet_next_track(kv_lines *lines, sheet_track *track);

/* Where a name in the sheet at `sheet` leads, with Windows' backslashes too. */
bool sheet_path(char path[PATH_MAX], const char *sheet, kv_bytes name);
