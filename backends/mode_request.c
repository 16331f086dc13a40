#include "backends/mode_request.h"

#include <string.h>

#include "backends/console/kms/card.h"
#include "base/names.h"
#include "base/tokens.h"

enum {
    MAX_REFRESH_HZ = 1000,
    MIN_MODELINE_HZ = 10,
    MAX_CLOCK_MHZ = 4000,
    TIMING_COUNT = 8, /* Shown, sync start, sync end and total: across, and then down. */
};

#define MODELINE_EXAMPLE "6.7 320 336 368 426 240 244 247 262 -hsync -vsync"

static const struct {
    const char *word;
    uint32_t flag, opposite;
} flag_words[] = {
    { "+hsync", DRM_MODE_FLAG_PHSYNC, DRM_MODE_FLAG_NHSYNC },
    { "-hsync", DRM_MODE_FLAG_NHSYNC, DRM_MODE_FLAG_PHSYNC },
    { "+vsync", DRM_MODE_FLAG_PVSYNC, DRM_MODE_FLAG_NVSYNC },
    { "-vsync", DRM_MODE_FLAG_NVSYNC, DRM_MODE_FLAG_PVSYNC },
    { "+csync", DRM_MODE_FLAG_PCSYNC, DRM_MODE_FLAG_NCSYNC },
    { "-csync", DRM_MODE_FLAG_NCSYNC, DRM_MODE_FLAG_PCSYNC },
    { "csync", DRM_MODE_FLAG_CSYNC },
    { "composite", DRM_MODE_FLAG_CSYNC },
    { "interlace", DRM_MODE_FLAG_INTERLACE },
    { "interlaced", DRM_MODE_FLAG_INTERLACE },
    { "doublescan", DRM_MODE_FLAG_DBLSCAN },
};

static bool read_size(const char *text, kv_mode_request *request)
{
    if (kv_take_word(&text, "240p")) {
        *request = (kv_mode_request){ KV_TV_WIDTH, KV_NTSC_LINES };
        return !*text;
    }
    if (kv_take_word(&text, "288p")) {
        *request = (kv_mode_request){ KV_TV_WIDTH, KV_PAL_LINES };
        return !*text;
    }
    if (!kv_take_number(&text, 1, KV_MAX_SCREEN_SIZE, &request->w) || !kv_take_mark(&text, "xX") ||
        !kv_take_number(&text, 1, KV_MAX_SCREEN_SIZE, &request->h))
        return false;
    if (!kv_take_mark(&text, "@"))
        return !*text;
    if (!kv_take_thousandths(&text, MAX_REFRESH_HZ, &request->refresh_mhz))
        return false;
    kv_take_word(&text, "Hz");
    return !*text;
}

/* A name is anything in quotes, curly ones too, or a word that is not a number. */
static void take_name(const char **text)
{
    static const char *const quotes[][2] = { { "\"", "\"" },
                                             { "'", "'" },
                                             { "\xE2\x80\x9C", "\xE2\x80\x9D" } };
    for (size_t i = 0; i < KV_COUNT(quotes); i++) {
        const char *opening = quotes[i][0], *closing = quotes[i][1];
        if (strncmp(*text, opening, strlen(opening)) != 0)
            continue;
        const char *end = strstr(*text + strlen(opening), closing);
        if (end)
            *text = end + strlen(closing);
        kv_take_blanks(text);
        return;
    }
    const char *after_digits = *text + strspn(*text, "0123456789.,");
    const char *next_word = after_digits;
    kv_take_blanks(&next_word);
    if (next_word == after_digits)
        *text += strcspn(*text, " \t");
    kv_take_blanks(text);
}

static bool take_timings(const char **text, drmModeModeInfo *mode)
{
    uint16_t *const timings[TIMING_COUNT] = {
        &mode->hdisplay, &mode->hsync_start, &mode->hsync_end, &mode->htotal,
        &mode->vdisplay, &mode->vsync_start, &mode->vsync_end, &mode->vtotal,
    };
    int number;
    if (!kv_take_thousandths(text, MAX_CLOCK_MHZ, &number))
        return false;
    mode->clock = (uint32_t)number;
    for (int i = 0; i < TIMING_COUNT; i++) {
        if (!kv_take_number(text, 1, KV_MAX_SCREEN_SIZE, &number))
            return false;
        *timings[i] = (uint16_t)number;
    }
    return true;
}

static bool take_flag(const char **text, drmModeModeInfo *mode, kvga_error *error)
{
    kv_names known = { 0 };
    for (size_t i = 0; i < KV_COUNT(flag_words); i++) {
        kv_names_add(&known, flag_words[i].word);
        if (!kv_take_word(text, flag_words[i].word))
            continue;
        if (mode->flags & flag_words[i].opposite)
            return kv_fail(error, KVGA_ERROR_ARGUMENT, "the modeline has both %s and its opposite",
                           flag_words[i].word);
        mode->flags |= flag_words[i].flag;
        return true;
    }
    return kv_fail(
        error, KVGA_ERROR_ARGUMENT,
        "the modeline ends with \"%s\", where only these may follow its nine numbers: %s", *text,
        known.text);
}

static bool rises(int shown, int sync_start, int sync_end, int total)
{
    return shown <= sync_start && sync_start < sync_end && sync_end <= total;
}

static bool check_modeline(const drmModeModeInfo *mode, kvga_error *error)
{
    if (!rises(mode->hdisplay, mode->hsync_start, mode->hsync_end, mode->htotal) ||
        !rises(mode->vdisplay, mode->vsync_start, mode->vsync_end, mode->vtotal))
        return kv_fail(error, KVGA_ERROR_ARGUMENT,
                       "each four timings of a modeline must rise: size, sync start, sync end and "
                       "total, as in " MODELINE_EXAMPLE);
    int hz = kv_mode_refresh_mhz(mode) / 1000;
    if (hz < MIN_MODELINE_HZ || hz > MAX_REFRESH_HZ)
        return kv_fail(error, KVGA_ERROR_ARGUMENT,
                       "the modeline gives %d Hz, not %d to %d; its first number is in MHz", hz,
                       MIN_MODELINE_HZ, MAX_REFRESH_HZ);
    return true;
}

bool kv_mode_request_parse(kv_mode_request *request, const char *text, kvga_error *error)
{
    *request = (kv_mode_request){ 0 };
    if (read_size(text, request))
        return true;

    const char *rest = text;
    kv_take_word(&rest, "xrandr");
    kv_take_word(&rest, "--newmode");
    kv_take_word(&rest, "Modeline");
    take_name(&rest);
    drmModeModeInfo mode = { 0 };
    if (!take_timings(&rest, &mode))
        return kv_fail(error, KVGA_ERROR_ARGUMENT,
                       "\"%s\" is not auto, 240p, 288p, a mode such as 640x480 or 1920x1080@60, or "
                       "a modeline such as " MODELINE_EXAMPLE,
                       text);
    while (*rest)
        if (!take_flag(&rest, &mode, error))
            return false;
    *request = (kv_mode_request){ mode.hdisplay, mode.vdisplay, .modeline = mode };
    return check_modeline(&mode, error);
}
