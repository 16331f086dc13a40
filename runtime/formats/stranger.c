#include "runtime/formats/stranger.h"

#include "base/text.h"

#define SAVE_AS_PNG "save it as a PNG"
#define SAVE_AS_BITMAP_FONT "export one size of it as a BMFont or a BDF"
#define LDTK_ADVICE "have LDtk export it as Tiled TMX"
#define DOWNLOAD "download the file that it links to"
#define UNPACK "unpack it first"

enum { SURE_SIGN_SIZE = 4, HEAD_SIZE = 1024, ANYWHERE_IN_HEAD = -1 };

typedef struct file_kind {
    const char *start;
    const char *name;
    kv_file_use use;
    const char *advice;
    const char *mark; /* A second sign, at this offset. */
    int offset;
} file_kind;

/* The first that matches is taken. */
static const file_kind kinds[] = {
    { "\x89PNG", "a PNG picture", KV_USE_ASSET },
    { "GIF8", "a GIF picture", KV_USE_ASSET },
    { "BM", "a BMP picture", KV_USE_ASSET },
    { "FORM", "an IFF picture", KV_USE_ASSET, .mark = "ILBM", 8 },
    { "FORM", "an IFF picture", KV_USE_ASSET, .mark = "PBM ", 8 },
    { "RIFF", "a RIFF palette", KV_USE_ASSET, .mark = "PAL ", 8 },

    { "RIFF", "a WAV sound", KV_USE_SOUND, .mark = "WAVE", 8 },
    { "FORM", "an AIFF sound", KV_USE_SOUND, .mark = "AIF", 8 },
    { "FORM", "an IFF sound", KV_USE_SOUND, .mark = "8SVX", 8 },
    { "OggS", "an Ogg sound", KV_USE_SOUND },
    { "fLaC", "a FLAC sound", KV_USE_SOUND },
    { "ID3", "an MP3 sound", KV_USE_SOUND },
    { ".snd", "an AU sound", KV_USE_SOUND },
    { "Creative Voice File", "a VOC sound", KV_USE_SOUND },
    { "Extended Module:", "an XM module", KV_USE_SOUND },
    { "IMPM", "an IT module", KV_USE_SOUND },
    { "", "an S3M module", KV_USE_SOUND, .mark = "SCRM", 44 },
    { "", "a MOD module", KV_USE_SOUND, .mark = "M.K.", 1080 },

    { "{", "an LDtk project", .advice = LDTK_ADVICE, "\"LDtk Project", ANYWHERE_IN_HEAD },
    { "{", "an Ogmo Editor file", .advice = "only Tiled's maps are read", "\"ogmoVersion\"",
      ANYWHERE_IN_HEAD },
    { "{", "an LDtk project", .advice = LDTK_ADVICE, "\"defaultPivotX\"", ANYWHERE_IN_HEAD },
    { "{", "a Tiled project", .advice = "open one of its maps", "\"automappingRulesFile\"",
      ANYWHERE_IN_HEAD },
    { "{", "a sprite sheet's JSON", .advice = "open the picture that it names",
      "\"spriteSourceSize\"", ANYWHERE_IN_HEAD },
    { "<", "a Tiled map", KV_USE_MAP, .mark = "<map", ANYWHERE_IN_HEAD },
    { "<", "a Tiled tileset", KV_USE_MAP, "open a map that uses it", "<tileset", ANYWHERE_IN_HEAD },
    { "<", "an SVG drawing", .advice = SAVE_AS_PNG, "<svg", ANYWHERE_IN_HEAD },
    { "<", "a web page", .advice = DOWNLOAD, "<!DOCTYPE html", ANYWHERE_IN_HEAD },
    { "<html>", "a web page", .advice = DOWNLOAD },
    { "<", "XML", KV_USE_MAP },
    { "{", "JSON", KV_USE_MAP, "if it is a Tiled tileset, open a map that uses it" },

    { KV_JPEG_SIGNATURE, "a JPEG picture", .advice = SAVE_AS_PNG },
    { "RIFF", "a WebP picture", .advice = SAVE_AS_PNG, "WEBP", 8 },
    { "II*", "a TIFF picture", .advice = SAVE_AS_PNG },
    { "MM", "a TIFF picture", .advice = SAVE_AS_PNG, "*", 3 },
    { "qoif", "a QOI picture", .advice = SAVE_AS_PNG },
    { "8BPS", "a Photoshop picture", .advice = SAVE_AS_PNG },
    { "gimp xcf", "a GIMP picture", .advice = SAVE_AS_PNG },
    { "", "an Aseprite sprite", KV_USE_ASSET, .mark = "\xe0\xa5", 4 },
    { "", "a FLIC animation", KV_USE_ASSET, .mark = "\x11\xaf", 4 },
    { "", "a FLIC animation", KV_USE_ASSET, .mark = "\x12\xaf", 4 },
    { "FORM", "an IFF animation", .advice = "save it as a GIF", "ANIM", 8 },
    { "ASEF", "an Adobe swatch file", .advice = "save it as an ACT or a GIMP palette" },
    { "STARTFONT", "a BDF font", KV_USE_ASSET },
    { "OTTO", "an OpenType font", .advice = SAVE_AS_BITMAP_FONT },
    { "\1fcp", "a PCF font", .advice = "convert it to BDF with pcf2bdf" },
    { "MThd", "MIDI music", KV_USE_SOUND },
    { "RIFF", "an AVI film", .mark = "AVI ", 8 },
    { "", "an MP4, AVIF or HEIC file", .mark = "ftyp", 4 },
    { "%PDF", "a PDF document" },
    { "\177ELF", "a program" },
    { "kmsvga replay", "a replay", .advice = "name it in KMSVGA_REPLAY" },
    { "version https://git-lfs", "a Git LFS pointer", .advice = "run git lfs pull" },

    { "\x1f\x8b", "compressed", .advice = "gunzip it first" },
    { "PK\x03\x04", "a ZIP archive", .advice = UNPACK },
    { "7z\xbc\xaf", "a 7-Zip archive", .advice = UNPACK },
    { "Rar!", "a RAR archive", .advice = UNPACK },
    { "\3757zXZ", "an xz archive", .advice = UNPACK },
    { "\x28\xb5\x2f\xfd", "a Zstandard archive", .advice = UNPACK },
    { "\xff\xfe", "UTF-16 text", .advice = "save it as UTF-8" },
    { "\xfe\xff", "UTF-16 text", .advice = "save it as UTF-8" },
};

static bool matches(const file_kind *kind, kv_bytes file)
{
    if (kind->offset == ANYWHERE_IN_HEAD || strcmp(kind->start, "{") == 0)
        file = kv_text_trim(kv_bytes_first(kv_text_without_byte_order_mark(file), HEAD_SIZE));
    if (!kv_bytes_start_with(file, kind->start))
        return false;
    if (kind->offset == ANYWHERE_IN_HEAD)
        return memmem(file.data, file.size, kind->mark, strlen(kind->mark));
    return !kind->mark || kv_bytes_start_with(kv_bytes_after(file, kind->offset), kind->mark);
}

/* A mark by itself could be anywhere in another kind's data. */
static bool is_sure(const file_kind *kind)
{
    size_t mark_size = kind->mark ? strlen(kind->mark) : 0;
    return kind->start[0] && strlen(kind->start) + mark_size >= SURE_SIGN_SIZE;
}

/* NULL if it is not known, or is what is wanted. */
static const file_kind *find_stranger(kv_bytes file, kv_file_use wanted)
{
    for (size_t i = 0; i < KV_COUNT(kinds); i++)
        if (matches(&kinds[i], file))
            return kinds[i].use == wanted ? NULL : &kinds[i];
    return NULL;
}

static bool fail_as(const file_kind *kind, kv_file_use wanted, kvga_error *error)
{
    static const char *const uses[] = {
        [KV_USE_ASSET] = "a picture, palette or font",
        [KV_USE_SOUND] = "a sound",
        [KV_USE_MAP] = "a Tiled map",
    };
    if (kind->advice)
        return kv_fail(error, KVGA_ERROR_UNSUPPORTED, "it is %s; %s", kind->name, kind->advice);
    return kv_fail(error, KVGA_ERROR_FORMAT, "it is %s, not %s", kind->name, uses[wanted]);
}

bool kv_check_not_stranger(kv_bytes file, kv_file_use wanted, kvga_error *error)
{
    const file_kind *kind = find_stranger(file, wanted);
    return !kind || !is_sure(kind) || fail_as(kind, wanted, error);
}

void kv_name_stranger(kv_bytes file, kv_file_use wanted, kvga_error *error)
{
    const file_kind *kind = find_stranger(file, wanted);
    if (kind)
        fail_as(kind, wanted, error);
}
