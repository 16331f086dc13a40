#include "console/catalog/systems.h"

#include <limits.h>

#include "base/text.h"
#include "console/catalog/known_cores.h"

#define SHARED_ENDINGS                                                                             \
    DISC_ENDINGS "|iso|img|bin|rom|zip|7z|exe|com|bat|dsk|tap|cas|sna|prg|crt|ipf|dim|hdf|p|wad"

#define NES_CORES "nestopia|fceumm|mesen|quicknes"
#define GAME_BOY_CORES "gambatte|mgba|sameboy|gearboy"
#define SEGA_CORES "genesis_plus_gx|picodrive"
#define PC_ENGINE_CORES "mednafen_pce_fast|mednafen_pce|mednafen_supergrafx"
#define MAME_CORES "mame2003_plus|mame2003|mame2010|mame2000|mame"
#define ARCADE (SYSTEM_CLOSED | SYSTEM_SETS)

const game_system game_systems[] = {
    { "ports", "Programs", "", "", "", SYSTEM_SEEDED },
    { "other", "Other", "", "", "" },

    { "nes", "NES", "famicom|nesh", "nes|unf|unif", NES_CORES, SYSTEM_SEEDED },
    { "fds", "Famicom Disk System", "", "fds", NES_CORES },
    { "snes", "Super Nintendo", "snesna|sfc|snesh|satellaview|sufami|snes-msu1",
      "sfc|smc|swc|fig|bs",
      "bsnes_mercury_performance|bsnes_mercury_balanced|bsnes_mercury_accuracy|snes9x|snes9x2010|"
      "snes9x2005|bsnes",
      SYSTEM_SEEDED },
    { "n64", "Nintendo 64", "n64dd", "z64|n64|v64", "parallel_n64|mupen64plus_next" },
    { "gb", "Game Boy", "sgb|gbh|gb2players", "gb|dmg|sgb", GAME_BOY_CORES, SYSTEM_SEEDED },
    { "gbc", "Game Boy Color", "gbch|gbc2players", "gbc", GAME_BOY_CORES, SYSTEM_SEEDED },
    { "gba", "Game Boy Advance", "gbah", "gba", "mgba|gpsp|vbam|vba_next", SYSTEM_SEEDED },
    { "nds", "Nintendo DS", "", "nds", "desmume|melonds", SYSTEM_SEEDED },
    { "virtualboy", "Virtual Boy", "", "vb|vboy", "mednafen_vb", SYSTEM_SEEDED },
    { "pokemini", "Pokémon Mini", "", "min", "pokemini" },
    { "gameandwatch", "Game & Watch", "", "mgw", "gw" },

    { "sg-1000", "SG-1000", "sg1000", "sg|bin", "genesis_plus_gx|gearsystem|bluemsx" },
    { "mastersystem", "Master System", "mark3", "sms|bin", SEGA_CORES "|gearsystem",
      SYSTEM_SEEDED },
    { "gamegear", "Game Gear", "", "gg|bin", SEGA_CORES "|gearsystem", SYSTEM_SEEDED },
    { "megadrive", "Mega Drive", "genesis|megadrivejp|genh|msu-md", "md|gen|smd|bin",
      SEGA_CORES "|blastem", SYSTEM_SEEDED },
    { "segacd", "Mega-CD", "megacd|megacdjp", "cue|chd|m3u|iso", SEGA_CORES },
    { "sega32x", "32X", "sega32xjp|sega32xna", "32x|md|smd|bin", "picodrive" },
    { "saturn", "Saturn", "saturnjp", DISC_ENDINGS "|iso", "mednafen_saturn|yabause" },

    { "psx", "PlayStation", "ps1", DISC_ENDINGS "|pbp|iso|img|bin",
      "mednafen_psx|pcsx_rearmed|swanstation", SYSTEM_SEEDED },
    { "pcengine", "PC Engine", "tg16", "pce", PC_ENGINE_CORES, SYSTEM_SEEDED },
    { "pcenginecd", "PC Engine CD", "tg-cd|pce-cd", DISC_ENDINGS, PC_ENGINE_CORES, SYSTEM_SEEDED },
    { "supergrafx", "SuperGrafx", "", "sgx|pce", "mednafen_supergrafx|mednafen_pce" },
    { "pcfx", "PC-FX", "", DISC_ENDINGS, "mednafen_pcfx" },
    { "3do", "3DO", "", "cue|chd|iso", "opera" },
    { "neogeocd", "Neo Geo CD", "neogeocdjp", "cue|chd", "neocd" },
    { "ngp", "Neo Geo Pocket", "", "ngp", "mednafen_ngp|race" },
    { "ngpc", "Neo Geo Pocket Color", "", "ngc|ngpc", "mednafen_ngp|race" },
    { "wonderswan", "WonderSwan", "wswan", "ws|pc2", "mednafen_wswan", SYSTEM_SEEDED },
    { "wonderswancolor", "WonderSwan Color", "wswanc", "wsc", "mednafen_wswan", SYSTEM_SEEDED },

    { "atari2600", "Atari 2600", "", "a26|bin", "stella2014|stella" },
    { "atari5200", "Atari 5200", "", "a52|bin", "a5200|atari800" },
    { "atari7800", "Atari 7800", "", "a78|bin", "prosystem" },
    { "atarilynx", "Lynx", "lynx", "lnx", "handy|mednafen_lynx" },
    { "atarijaguar", "Jaguar", "jaguar", "j64|jag|rom|bin", "virtualjaguar" },
    { "colecovision", "ColecoVision", "coleco", "col|rom|bin", "gearcoleco|bluemsx" },
    { "intellivision", "Intellivision", "", "int|rom|bin", "freeintv" },
    { "odyssey2", "Odyssey 2", "videopac|o2em|videopacplus", "bin", "o2em" },
    { "channelf", "Channel F", "", "chf|bin", "freechaf" },
    { "vectrex", "Vectrex", "", "vec|bin", "vecx" },
    { "supervision", "Supervision", "", "sv|bin", "potator" },

    { "arcade", "Arcade", "cps|cps1|cps2|cps3", "zip|7z", "fbneo|" MAME_CORES, ARCADE },
    { "mame", "MAME", "mame-libretro|mame-advmame|mame-mame4all", "zip|7z", MAME_CORES, ARCADE },
    { "fbneo", "FinalBurn Neo", "fba", "zip|7z", "fbneo|fbalpha2012", ARCADE },
    { "neogeo", "Neo Geo", "", "zip|7z", "fbneo|fbalpha2012_neogeo|" MAME_CORES, ARCADE },

    { "dos", "DOS", "pc", "dosz|exe|com|bat|iso|cue|img", "dosbox_pure|dosbox_svn|dosbox_core",
      SYSTEM_CLOSED | SYSTEM_FOLDERS },
    { "scummvm", "ScummVM", "", "scummvm", "scummvm", SYSTEM_CLOSED | SYSTEM_DATA_FOLDERS },
    { "doom", "Doom", "prboom", "wad|iwad", "prboom", SYSTEM_CLOSED },
    { "amiga", "Amiga", "amiga500|amiga600|amiga1200|amigacd32|amigacdtv|cdtv",
      "adf|adz|dms|lha|ipf|hdf|m3u|iso", "puae|puae2021", SYSTEM_CLOSED },
    { "amstradcpc", "Amstrad CPC", "gx4000", "cdt|cpr|dsk|sna|m3u", "cap32|crocods" },
    { "atari800", "Atari 800", "atarixe|xegs", "atr|xex|atx|xfd|car|cas|rom|bin", "atari800" },
    { "atarist", "Atari ST", "", "st|msa|stx|dim|ipf|m3u", "hatari" },
    { "c64", "Commodore 64", "", "d64|d81|g64|t64|crt|prg|tap|m3u", "vice_x64|vice_x64sc" },
    { "msx", "MSX", "msx1|msx2|msx2+|msxturbor", "mx1|mx2|rom|dsk|cas|m3u", "bluemsx|fmsx" },
    { "pc88", "PC-88", "", "d88|m3u", "quasi88" },
    { "pc98", "PC-98", "", "hdi|fdi|d88|hdm", "np2kai" },
    { "x68000", "X68000", "", "xdf|dim|hdf|m3u", "px68k" },
    { "zxspectrum", "ZX Spectrum", "", "z80|szx|scl|trd|tzx|tap|sna|dsk", "fuse" },
    { "zx81", "ZX81", "", "t81|p|tzx", "81" },
    { "pico8", "PICO-8", "", "p8", "retro8|fake08" },
    { "tic80", "TIC-80", "", "tic", "tic80" },
    { 0 },
};

const game_system *const system_of_programs = &game_systems[0];
const game_system *const system_of_strangers = &game_systems[1];

const game_system *system_named(const char *folder)
{
    for (const game_system *system = game_systems; system->name; system++)
        if (system != system_of_strangers && (kv_text_is(kv_bytes_of(folder), system->name) ||
                                              bar_list_has(system->other_folders, folder)))
            return system;
    return NULL;
}

const game_system *system_for_ending(const char *file)
{
    if (core_endings_match(SHARED_ENDINGS, file))
        return NULL;
    for (const game_system *system = game_systems; system->name; system++)
        if (core_endings_match(system->endings, file))
            return system;
    return NULL;
}

const game_system *system_of_folder(const char *folder, size_t *length)
{
    enum { NEAREST = 2 };
    char path[PATH_MAX];
    kv_text_copy(path, sizeof path, kv_bytes_of(folder));
    for (int steps = 0; strchr(path, '/'); steps++) {
        *length = strlen(path);
        char *name = basename(path);
        name[-1] = '\0';
        const game_system *system = system_named(name);
        if (system && (steps < NEAREST || bar_list_has("roms", basename(path))))
            return system;
        if (bar_list_has("roms", name))
            break;
    }
    return NULL;
}
