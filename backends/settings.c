/* The [display] section. */
#include <strings.h>

#include "backends/backend.h"
#include "base/tokens.h"

enum { MAX_MARGIN = 2000, MAX_ASPECT = 8 };

static bool is_auto(const char *text)
{
    return strcasecmp(text, "auto") == 0;
}

static bool parse_mode(const kv_setting *setting, const char *text, void *field, kvga_error *error)
{
    (void)setting;
    kv_mode_request mode = { 0 };
    if (!is_auto(text) && !kv_mode_request_parse(&mode, text, error))
        return false;
    *(kv_mode_request *)field = mode;
    return true;
}

static bool parse_name(const kv_setting *setting, const char *text, void *field, kvga_error *error)
{
    return kv_parse_text(setting, is_auto(text) ? "" : text, field, error);
}

/* The field is the whole layout. */
static bool parse_margins(const kv_setting *setting, const char *text, void *field,
                          kvga_error *error)
{
    (void)setting;
    int sides[4];
    size_t count = 0;
    const char *rest = text;
    while (count < KV_COUNT(sides) && kv_take_number(&rest, 0, MAX_MARGIN, &sides[count])) {
        count++;
        kv_take_mark(&rest, ",");
    }
    if (*rest || count == 0 || count == 3)
        return kv_fail(error, KVGA_ERROR_ARGUMENT,
                       "\"%s\" is not 1, 2 or 4 numbers from 0 to %d: left, top, right, bottom",
                       text, MAX_MARGIN);
    kvga_layout *layout = field;
    layout->margins.left = sides[0];
    layout->margins.top = sides[1 % count];
    layout->margins.right = sides[2 % count];
    layout->margins.bottom = sides[3 % count];
    return true;
}

static bool take_aspect(const char *text, kvga_fixed *aspect)
{
    int w;
    int h;
    if (!kv_take_number(&text, 1, KV_MAX_SCREEN_SIZE, &w) || !kv_take_mark(&text, ":/") ||
        !kv_take_number(&text, 1, KV_MAX_SCREEN_SIZE, &h))
        return false;
    *aspect = w * KVGA_FIXED_ONE / h;
    return !*text && w <= h * MAX_ASPECT && h <= w * MAX_ASPECT;
}

static bool parse_aspect(const kv_setting *setting, const char *text, void *field,
                         kvga_error *error)
{
    (void)setting;
    kvga_fixed aspect = 0;
    if (!is_auto(text) && !take_aspect(text, &aspect))
        return kv_fail(error, KVGA_ERROR_ARGUMENT,
                       "\"%s\" is not auto, or a shape such as 4:3 or 16:9", text);
    *(kvga_fixed *)field = aspect;
    return true;
}

static const char *const fits[] = { "aspect", "square", "integer", "stretch", NULL };
static const char *const filters[] = { "sharp", "nearest", NULL };
static const char *const rotations[] = { "0", "90", "180", "270", NULL };

#define FIELD(name) offsetof(kv_display_settings, name)

const kv_setting kv_display_setting_table[] = {
    { "backend", FIELD(backend), kv_parse_choice, kv_backend_names },
    { "mode", FIELD(mode), parse_mode },
    { "connector", FIELD(connector), parse_name },
    { "fit", FIELD(layout.fit), kv_parse_choice, fits },
    { "filter", FIELD(layout.filter), kv_parse_choice, filters },
    { "rotation", FIELD(layout.rotation), kv_parse_choice, rotations },
    { "scanlines", FIELD(layout.scanlines), kv_parse_bool },
    { "margins", FIELD(layout), parse_margins },
    { "screen_aspect", FIELD(layout.screen_aspect), parse_aspect },
    { "cpu_scaling", FIELD(cpu_scaling), kv_parse_bool },
    { "legacy_kms", FIELD(legacy_kms), kv_parse_bool },
    { "triple_buffer", FIELD(triple_buffer), kv_parse_bool },
    { "wait_for_display", FIELD(wait_for_display), kv_parse_bool },
    { "shared_vt", FIELD(shared_vt), kv_parse_bool },
    { "full_screen", FIELD(full_screen), kv_parse_bool },
    { "fbdev", FIELD(fbdev), parse_name },
    { NULL },
};
