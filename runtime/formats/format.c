#include "runtime/formats/format.h"

#include <string.h>
#include <strings.h>

#include "base/names.h"
#include "base/setting.h"

static const char *const names[KV_FORMAT_END + 1] = {
    [KVGA_FILE_AUTO] = "auto",
    [KVGA_FILE_PNG] = "png",
    [KVGA_FILE_GIF] = "gif",
    [KVGA_FILE_BMP] = "bmp",
    [KVGA_FILE_PCX] = "pcx",
    [KVGA_FILE_LBM] = "lbm",
    [KVGA_FILE_BSAVE_SCREEN] = "bsave-screen",
    [KVGA_FILE_BSAVE_GET] = "bsave-get",
    [KVGA_FILE_BSAVE_SET_PACKED] = "bsave-set-packed",
    [KVGA_FILE_BSAVE_SET_PADDED] = "bsave-set-padded",
    [KVGA_FILE_XMODE_IMAGE] = "xmode-image",
    [KVGA_FILE_ICON94] = "icon94",
    [KVGA_FILE_PALETTE_RAW6] = "palette-raw6",
    [KVGA_FILE_PALETTE_RAW8] = "palette-raw8",
    [KVGA_FILE_PALETTE_QBLONG] = "palette-qblong",
    [KVGA_FILE_PALETTE_BSAVE_INT] = "palette-bsave-int",
    [KVGA_FILE_PALETTE_ACT] = "palette-act",
    [KVGA_FILE_PALETTE_RIFF] = "palette-riff",
    [KVGA_FILE_PALETTE_TEXT6] = "palette-text6",
    [KVGA_FILE_PALETTE_TEXT8] = "palette-text8",
    [KVGA_FILE_PALETTE_JASC] = "palette-jasc",
    [KVGA_FILE_PALETTE_GPL] = "palette-gpl",
    [KVGA_FILE_PALETTE_HEX] = "palette-hex",
    [KVGA_FILE_FONT_RAW] = "font-raw",
    [KVGA_FILE_FONT_PSF1] = "font-psf1",
    [KVGA_FILE_FONT_PSF2] = "font-psf2",
    [KVGA_FILE_RAW] = "raw",
    [KVGA_FILE_C_HEADER] = "c-header",
    [KVGA_FILE_BSAVE_GET_SCREEN1] = "bsave-get-screen1",
    [KVGA_FILE_BSAVE_GET_SCREEN2] = "bsave-get-screen2",
    [KVGA_FILE_BSAVE_GET_SCREEN10] = "bsave-get-screen10",
    [KVGA_FILE_BSAVE_GET_SCREEN12] = "bsave-get-screen12",
    [KVGA_FILE_BSAVE_SCREEN1] = "bsave-screen1",
    [KVGA_FILE_BSAVE_SCREEN2] = "bsave-screen2",
    [KVGA_FILE_BSAVE_PLANES] = "bsave-planes",
    [KVGA_FILE_PALETTE_BSAVE_PLANAR] = "palette-bsave-planar",
    [KVGA_FILE_PALETTE_HEX_ARGB] = "palette-hex-argb",
    [KVGA_FILE_PALETTE_HEX_RGBA] = "palette-hex-rgba",
    [KVGA_FILE_PALETTE_TEXT_INDEXED] = "palette-text-indexed",
    [KVGA_FILE_PALETTE_TEXT_RGBA] = "palette-text-rgba",
    [KVGA_FILE_ASEPRITE] = "aseprite",
    [KVGA_FILE_FLIC] = "flic",
    [KVGA_FILE_FONT_BDF] = "font-bdf",
    [KVGA_FILE_FONT_BMFONT] = "font-bmfont",
    [KVGA_FILE_TGA] = "tga",
};

const char *kvga_file_format_name(kvga_file_format format)
{
    return (unsigned)format < KV_FORMAT_END ? names[format] : NULL;
}

bool kvga_file_format_parse(const char *name, kvga_file_format *format, kvga_error *error)
{
    return kv_parse_choice(&(kv_setting){ .choices = names }, name, format, error);
}

static const struct {
    const char *ending;
    kvga_file_format format;
} endings[] = {
    { ".png", KVGA_FILE_PNG },
    { ".gif", KVGA_FILE_GIF },
    { ".raw", KVGA_FILE_RAW },
    { ".h", KVGA_FILE_C_HEADER },
    { ".bsv", KVGA_FILE_BSAVE_SET_PACKED },
    { ".put", KVGA_FILE_BSAVE_SET_PACKED },
    { ".spr", KVGA_FILE_BSAVE_SET_PACKED },
    { ".icf", KVGA_FILE_ICON94 },
    { ".hex", KVGA_FILE_PALETTE_HEX },
    { ".pal", KVGA_FILE_PALETTE_JASC },
    { ".gpl", KVGA_FILE_PALETTE_GPL },
    { ".act", KVGA_FILE_PALETTE_ACT },
};

bool kv_format_by_ending(const char *name, kvga_file_format *format, kvga_error *error)
{
    const char *ending = strrchr(name, '.');
    kv_names known = { 0 };
    for (size_t i = 0; i < KV_COUNT(endings); i++) {
        if (ending && strcasecmp(ending, endings[i].ending) == 0) {
            *format = endings[i].format;
            return true;
        }
        kv_names_add(&known, endings[i].ending);
    }
    return kv_fail(error, KVGA_ERROR_ARGUMENT, "name a format, or use one of the endings %s",
                   known.text);
}
