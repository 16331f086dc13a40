#include "console/catalog/disc.h"

#include <fcntl.h>
#include <unistd.h>

#include "console/catalog/known_cores.h"
#include "console/catalog/sheet.h"

/* ISO 9660's volume descriptor is in sector 16, and boot code comes before it. */
enum { RAW_SECTOR_SIZE = 2352, HEAD_SIZE = 17 * RAW_SECTOR_SIZE };

typedef struct system_mark {
    const char *text, *system;
} system_mark;

/* PC-FX discs have the PC Engine's text as well. */
static const system_mark boot_marks[] = {
    { "SEGADISCSYSTEM", "segacd" },
    { "SEGA SEGASATURN", "saturn" },
    { "PC-FX:Hu_CD-ROM", "pcfx" },
    { "PC Engine CD-ROM SYSTEM", "pcenginecd" },
    { "Sony Computer Entertainment", "psx" },
    { "\x01ZZZZZ\x01", "3do" },
    { 0 },
};

/* The first track, as cue, ccd, toc and chd files describe it. A PlayStation's is mode 2 data, and
 * a PC Engine's is a spoken warning. */
static const system_mark layout_marks[] = {
    { "MODE2", "psx" },
    { "MODE=2", "psx" },
    { "AUDIO", "pcenginecd" },
    { "MODE=0", "pcenginecd" },
    { "MODE1", "" },
    { "MODE=1", "" },
    { 0 },
};

/* It is empty if the file cannot be read. A pipe must not hold us up. */
static kv_bytes read_at(uint8_t *room, size_t size, const char *path, int64_t offset)
{
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    ssize_t count = file < 0 ? 0 : pread(file, room, size, offset);
    if (file >= 0)
        close(file);
    return (kv_bytes){ room, count < 0 ? 0 : (size_t)count };
}

static const uint8_t *find(kv_bytes bytes, const char *text)
{
    return memmem(bytes.data, bytes.size, text, strlen(text));
}

static const game_system *by_boot_code(const char *path, int sector)
{
    uint8_t room[HEAD_SIZE];
    kv_bytes head = read_at(room, sizeof room, path, (int64_t)sector * RAW_SECTOR_SIZE);
    for (const system_mark *mark = boot_marks; mark->text; mark++)
        if (find(head, mark->text))
            return system_named(mark->system);
    return NULL;
}

static const game_system *by_layout(kv_bytes text)
{
    const char *system = "";
    for (const system_mark *mark = layout_marks; mark->text; mark++) {
        const uint8_t *found = find(text, mark->text);
        if (found) {
            system = mark->system;
            text = kv_bytes_first(text, (size_t)(found - text.data));
        }
    }
    return system_named(system);
}

static const game_system *by_cue_sheet(const char *path, kv_bytes text)
{
    kv_lines lines = kv_lines_of(text);
    sheet_track track = { 0 };
    kv_bytes first_mode = kv_bytes_of("");
    while (sheet_next_track(&lines, &track)) {
        if (first_mode.size == 0)
            first_mode = track.mode;
        char file[PATH_MAX];
        if (kv_text_is(track.mode, "AUDIO") || !sheet_path(file, path, track.file))
            continue;
        const game_system *system = by_boot_code(file, track.sector);
        return system ? system : by_layout(first_mode);
    }
    return NULL;
}

/* Version 5's header leads to the tracks' descriptions, which are not compressed. */
static const game_system *by_chd_tracks(const char *path, kv_bytes header)
{
    enum { VERSION_AT = 12, VERSION = 5, METADATA_AT = 48, FIRST_TRACK_SIZE = 64 };
    if (header.size < METADATA_AT + sizeof(uint64_t) || !kv_bytes_start_with(header, "MComprHD") ||
        kv_be32(header.data + VERSION_AT) != VERSION || kv_be32(header.data + METADATA_AT) != 0)
        return NULL;
    uint8_t room[FIRST_TRACK_SIZE];
    uint32_t offset = kv_be32(header.data + METADATA_AT + sizeof(uint32_t));
    return by_layout(read_at(room, sizeof room, path, offset));
}

const game_system *disc_system(const char *path)
{
    if (core_endings_match("iso", path))
        return by_boot_code(path, 0);
    uint8_t room[HEAD_SIZE];
    kv_bytes head = read_at(room, sizeof room, path, 0);
    if (core_endings_match("cue", path))
        return by_cue_sheet(path, head);
    if (core_endings_match("chd", path))
        return by_chd_tracks(path, head);
    return by_layout(head);
}

bool is_mega_drive_rom(const char *path)
{
    enum { HEADER_AT = 0x100 };
    uint8_t room[sizeof " SEGA"];
    return find(read_at(room, sizeof room, path, HEADER_AT), "SEGA");
}
