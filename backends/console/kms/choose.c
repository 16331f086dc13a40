#include "backends/console/kms/choose.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/names.h"

enum {
    SLOWEST_SMOOTH_MHZ = 48000,
    USUAL_MHZ = 60000,
    RATE_TOLERANCE_PERCENT = 1,
    SHAPE_TOLERANCE_PERCENT = 3,
    LARGEST_AREA = 1920 * 1080,
    LARGEST_NATIVE_AREA = 1920 * 1200,
    VGA_TEXT_WIDTH = 720,
    VGA_TEXT_HEIGHT = 400,
    FASTEST_TV_LINE_HZ = 16500,
};

/* A field of the interlaced mode, with a whole number of lines, as consoles have always sent. */
static const drmModeModeInfo progressive_tv_modes[] = {
    { 13500, KV_TV_WIDTH, 736, 799, 858, 0, KV_NTSC_LINES, 243, 246, 262 },
    { 13500, KV_TV_WIDTH, 732, 796, 864, 0, KV_PAL_LINES, 290, 293, 312 },
};

/* Merits, the weightiest first. More is better. */
typedef struct score {
    int64_t merits[10];
} score;

static bool beats(score a, score b)
{
    for (size_t i = 0; i < KV_COUNT(a.merits); i++)
        if (a.merits[i] != b.merits[i])
            return a.merits[i] > b.merits[i];
    return false;
}

static bool is_near(int64_t value, int64_t target, int percent)
{
    return llabs(value - target) * 100 <= target * percent;
}

static bool is_analogue_tv(const drmModeConnector *connector)
{
    uint32_t type = connector->connector_type;
    return type == DRM_MODE_CONNECTOR_Composite || type == DRM_MODE_CONNECTOR_SVIDEO ||
           type == DRM_MODE_CONNECTOR_9PinDIN || type == DRM_MODE_CONNECTOR_TV;
}

static int64_t area(const drmModeModeInfo *mode)
{
    return (int64_t)mode->hdisplay * mode->vdisplay;
}

static bool is_progressive(const drmModeModeInfo *mode)
{
    return !(mode->flags & DRM_MODE_FLAG_INTERLACE);
}

/* HDMI lists some timings twice, for pictures of different shapes. */
static uint32_t shape_flag(const drmModeModeInfo *mode)
{
    return mode->flags & DRM_MODE_FLAG_PIC_AR_MASK;
}

static bool is_vga_text(const drmModeModeInfo *mode)
{
    return mode->hdisplay == VGA_TEXT_WIDTH && mode->vdisplay == VGA_TEXT_HEIGHT;
}

/* That of the kernel's video= option, or else the monitor's own. */
static const drmModeModeInfo *native_mode(const drmModeConnector *connector)
{
    const drmModeModeInfo *native = connector->modes;
    for (int i = connector->count_modes - 1; i >= 0; i--) {
        if (connector->modes[i].type & DRM_MODE_TYPE_USERDEF)
            return &connector->modes[i];
        if (connector->modes[i].type & DRM_MODE_TYPE_PREFERRED)
            native = &connector->modes[i];
    }
    return native;
}

typedef struct wishes {
    const drmModeConnector *connector;
    const drmModeModeInfo *native;
    kv_mode_request request;
    int tick_rate_mhz;
} wishes;

static bool is_requested(const drmModeModeInfo *mode, const kv_mode_request *request)
{
    return mode->hdisplay == request->w && mode->vdisplay == request->h &&
           (!request->refresh_mhz ||
            is_near(kv_mode_refresh_mhz(mode), request->refresh_mhz, RATE_TOLERANCE_PERCENT));
}

/* Whether each tick would last the same whole number of vblanks. */
static bool suits_ticks(int refresh_mhz, int tick_rate_mhz)
{
    int64_t multiple = ((int64_t)refresh_mhz + tick_rate_mhz / 2) / tick_rate_mhz;
    return is_near(refresh_mhz, multiple * tick_rate_mhz, RATE_TOLERANCE_PERCENT);
}

/* A monitor stretches a mode of another shape; a CRT that was made for PAL may not show NTSC. */
static bool suits_monitor(const drmModeModeInfo *mode, const wishes *wish)
{
    int refresh_mhz = kv_mode_refresh_mhz(mode);
    if (is_analogue_tv(wish->connector))
        return is_near(refresh_mhz, kv_mode_refresh_mhz(wish->native), RATE_TOLERANCE_PERCENT);
    if (is_vga_text(mode) && suits_ticks(refresh_mhz, wish->tick_rate_mhz))
        return true;
    return is_near((int64_t)mode->hdisplay * wish->native->vdisplay,
                   (int64_t)mode->vdisplay * wish->native->hdisplay, SHAPE_TOLERANCE_PERCENT);
}

static score score_mode(const drmModeModeInfo *mode, const wishes *wish)
{
    int refresh_mhz = kv_mode_refresh_mhz(mode);
    int ideal_mhz = wish->request.refresh_mhz ? wish->request.refresh_mhz : USUAL_MHZ;
    int64_t native_area = area(wish->native);
    bool modest = area(mode) <= (native_area <= LARGEST_NATIVE_AREA ? native_area : LARGEST_AREA);
    return (score){ {
        is_requested(mode, &wish->request),
        is_progressive(mode),
        refresh_mhz >= SLOWEST_SMOOTH_MHZ,
        modest,
        suits_monitor(mode, wish),
        !wish->request.refresh_mhz && suits_ticks(refresh_mhz, wish->tick_rate_mhz),
        modest ? area(mode) : -area(mode),
        -llabs((int64_t)refresh_mhz - ideal_mhz),
        shape_flag(mode) == shape_flag(wish->native),
        mode == wish->native,
    } };
}

static const drmModeModeInfo *best_mode(const wishes *wish)
{
    const drmModeModeInfo *best = wish->connector->modes;
    for (int i = 1; i < wish->connector->count_modes; i++)
        if (beats(score_mode(&wish->connector->modes[i], wish), score_mode(best, wish)))
            best = &wish->connector->modes[i];
    return best;
}

static kvga_fixed screen_aspect(const drmModeModeInfo *mode, const wishes *wish)
{
    if (is_vga_text(mode) && !is_vga_text(wish->native))
        return kv_clamp((int64_t)wish->native->hdisplay * KVGA_FIXED_ONE / wish->native->vdisplay,
                        0, INT32_MAX);
    /* Such a mode has any width, and is for a tube. */
    if (wish->request.modeline.clock && mode->clock * 1000 / mode->htotal <= FASTEST_TV_LINE_HZ)
        return KVGA_FIXED_ONE * 4 / 3;
    bool standard_definition =
        mode->hdisplay % KV_TV_WIDTH == 0 && mode->vdisplay <= 2 * KV_PAL_LINES;
    bool is_panel = wish->connector->connector_type == DRM_MODE_CONNECTOR_DSI;
    if ((!standard_definition || is_panel) && !is_analogue_tv(wish->connector))
        return 0;
    return shape_flag(mode) == DRM_MODE_FLAG_PIC_AR_16_9 ? KVGA_FIXED_ONE * 16 / 9
                                                         : KVGA_FIXED_ONE * 4 / 3;
}

static drmModeModeInfo named(drmModeModeInfo mode)
{
    mode.type = DRM_MODE_TYPE_USERDEF;
    mode.vrefresh = (uint32_t)(kv_mode_refresh_mhz(&mode) + 500) / 1000;
    snprintf(mode.name, sizeof mode.name, "%ux%u", mode.hdisplay, mode.vdisplay);
    return mode;
}

/* A modeline, a listed mode, or one that any TV shows though mainline kernels do not list it. */
static drmModeModeInfo requested_mode(const wishes *wish)
{
    if (wish->request.modeline.clock)
        return named(wish->request.modeline);
    const drmModeModeInfo *listed = best_mode(wish);
    if (is_requested(listed, &wish->request))
        return *listed;
    if (is_analogue_tv(wish->connector))
        for (size_t i = 0; i < KV_COUNT(progressive_tv_modes); i++)
            if (is_requested(&progressive_tv_modes[i], &wish->request))
                return named(progressive_tv_modes[i]);
    return (drmModeModeInfo){ 0 };
}

static void explain_not_listed(kv_choice *choice, const kv_mode_request *request)
{
    const drmModeConnector *connector = choice->connector;
    kv_names listed = { 0 };
    for (int i = 0; i < connector->count_modes; i++)
        kv_names_add(&listed, kv_mode_name(&connector->modes[i]).text);
    kv_error_set(&choice->mode_problem, KVGA_ERROR_ARGUMENT,
                 "%s does not list the mode %dx%d%s; its modes include %s",
                 kv_connector_name(connector).text, request->w, request->h,
                 request->refresh_mhz ? " at that rate" : "", listed.text);
}

static void choose_mode(kv_choice *choice, const kv_mode_request *request, int tick_rate_mhz)
{
    wishes wish = { choice->connector, native_mode(choice->connector), *request,
                    tick_rate_mhz ? tick_rate_mhz : USUAL_MHZ };
    choice->mode = requested_mode(&wish);
    choice->mode_was_asked_for = choice->mode.hdisplay;
    if (!choice->mode_was_asked_for) {
        if (request->w)
            explain_not_listed(choice, request);
        wish.request = (kv_mode_request){ 0 };
        choice->mode = *best_mode(&wish);
    }
    choice->screen_aspect = screen_aspect(&choice->mode, &wish);
}

/* A connector that cannot tell whether it is connected, as composite cannot, counts. */
static bool has_monitor(const drmModeConnector *connector)
{
    return connector->connection != DRM_MODE_DISCONNECTED && connector->count_modes > 0;
}

/* Whoever plugs a monitor in wants to see it used, rather than the panel that is always there. */
static int rank_of_type(const drmModeConnector *connector)
{
    enum { ANALOGUE_TV, MAKESHIFT, SMALL_PANEL, PANEL, MONITOR };
    switch (connector->connector_type) {
    case DRM_MODE_CONNECTOR_Unknown:
    case DRM_MODE_CONNECTOR_VIRTUAL:
        return MAKESHIFT;
    case DRM_MODE_CONNECTOR_SPI:
        return SMALL_PANEL;
    case DRM_MODE_CONNECTOR_DPI:
    case DRM_MODE_CONNECTOR_DSI:
    case DRM_MODE_CONNECTOR_eDP:
    case DRM_MODE_CONNECTOR_LVDS:
        return PANEL;
    default:
        return is_analogue_tv(connector) ? ANALOGUE_TV : MONITOR;
    }
}

/* Never by card number, which changes from boot to boot. */
static score score_connector(const drmModeConnector *connector)
{
    return (score){ {
        has_monitor(connector),
        connector->connection == DRM_MODE_CONNECTED,
        rank_of_type(connector),
        -(int64_t)connector->connector_type,
        -(int64_t)connector->connector_type_id,
    } };
}

/* Takes the best of those with the pinned name, or of all, and lists all. */
static void choose_connector(kv_choice *choice, const kv_cards *cards, const char *pinned,
                             kv_names *names)
{
    for (const kv_card *card = cards->cards; card < cards->cards + cards->count; card++) {
        for (int i = 0; i < card->connector_count; i++) {
            const drmModeConnector *connector = card->connectors[i];
            kv_label name = kv_connector_name(connector);
            if (card->problem.code == KVGA_ERROR_UNSUPPORTED)
                continue;
            kv_names_add(names, name.text);
            if (*pinned && strcasecmp(pinned, name.text) != 0)
                continue;
            if (!choice->connector ||
                beats(score_connector(connector), score_connector(choice->connector))) {
                choice->card = card;
                choice->connector = connector;
            }
        }
    }
}

static bool fail_for_card(const kv_card *card, kvga_error *error)
{
    return kv_fail(error, card->problem.code, "%s", card->problem.message);
}

static bool explain_no_monitor(kv_choice *choice, const kv_cards *cards, const char *pinned,
                               const char *names, kvga_error *error)
{
    /* The monitor may be on a card that could not be looked at. */
    for (int i = 0; i < cards->count && !(*pinned && choice->connector); i++)
        if (cards->cards[i].problem.code == KVGA_ERROR_PERMISSION)
            return fail_for_card(&cards->cards[i], error);
    choice->monitor_absent = choice->connector;
    if (choice->monitor_absent)
        return kv_fail(error, KVGA_ERROR_NOT_FOUND, "no monitor is connected to %s",
                       *pinned ? pinned : names);
    if (*names)
        return kv_fail(error, KVGA_ERROR_ARGUMENT, "there is no connector \"%s\", only: %s", pinned,
                       names);
    if (cards->count)
        return kv_fail(error, KVGA_ERROR_NOT_FOUND, "%s", cards->cards[0].problem.message);
    return kv_fail(error, KVGA_ERROR_NOT_FOUND, "there is no card in /dev/dri");
}

bool kv_choose(const kv_cards *cards, const kv_display_settings *settings, int tick_rate_mhz,
               kv_choice *choice, kvga_error *error)
{
    *choice = (kv_choice){ 0 };
    kv_names names = { 0 };
    choose_connector(choice, cards, settings->connector, &names);
    if (choice->connector && has_monitor(choice->connector))
        choose_mode(choice, &settings->mode, tick_rate_mhz);
    if (choice->card && choice->card->problem.code)
        return fail_for_card(choice->card, error);
    return choice->mode.hdisplay ||
           explain_no_monitor(choice, cards, settings->connector, names.text, error);
}

void kv_strike_mode(kv_card *card, uint32_t connector, const drmModeModeInfo *mode)
{
    for (int i = 0; i < card->connector_count; i++) {
        drmModeConnector *listing = card->connectors[i];
        int kept = 0;
        for (int j = 0; j < listing->count_modes; j++)
            if (listing->connector_id != connector || !kv_same_timings(&listing->modes[j], mode))
                listing->modes[kept++] = listing->modes[j];
        listing->count_modes = kept;
    }
}
