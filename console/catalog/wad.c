#include "console/catalog/wad.h"

#include <fnmatch.h>
#include <stdio.h>

#include "base/bytes.h"

enum { HEADER_SIZE = 12, RECORD_SIZE = 16, NAME_OFFSET = 8, MAX_LUMPS = 1 << 16 };

static wad_kind read_kind(FILE *file)
{
    uint8_t header[HEADER_SIZE];
    if (fread(header, sizeof header, 1, file) != 1 || memcmp(header + 1, "WAD", 3) != 0 ||
        fseeko(file, kv_le32(header + 8), SEEK_SET) < 0)
        return WAD_NONE;
    char record[RECORD_SIZE + 1] = "", *name = record + NAME_OFFSET;
    int lumps = kv_clamp(kv_le32(header + 4), 0, MAX_LUMPS);
    for (; lumps > 0 && fread(record, RECORD_SIZE, 1, file) == 1; lumps--) {
        bool is_episode = fnmatch("E[1-9]M[1-9]", name, 0) == 0;
        if (!is_episode && fnmatch("MAP[0-9][0-9]", name, 0) != 0)
            continue;
        return header[0] == 'I' ? WAD_WHOLE_GAME : is_episode ? WAD_FOR_DOOM : WAD_FOR_DOOM_2;
    }
    return WAD_NONE;
}

wad_kind wad_kind_of(const char *path)
{
    FILE *file = fopen(path, "re");
    if (!file)
        return WAD_NONE;
    wad_kind kind = read_kind(file);
    fclose(file);
    return kind;
}
