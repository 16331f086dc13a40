#include "console/launcher/service.h"

#include <kmsvga/audio.h>

#include <stdio.h>
#include <string.h>

#include "app/host.h"
#include "build_config.h"
#include "console/launcher/request.h"
#include "console/launcher/self_test_page.h"
#include "console/ui/sheet.h"
#include "console/ui/sounds.h"
#include "console/ui/test_card.h"
#include "console/ui/wizard.h"
#include "os/xdg.h"

enum {
    ROW_BACK,
    ROW_SCREEN,
    ROW_VOLUME,
    ROW_PAD,
    ROW_TEST,
    ROW_SKIPS,
    ROW_TIMING,
    ROW_EXPORT,
    ROW_IMPORT,
    ROW_POWER,
    ROW_QUIT,
    ROWS,
};
enum { VOLUME_STEP = 5, FULL_VOLUME = 100, MOST_LISTED = 4, SKIPS_LISTED = 5 };
enum { ROWS_Y = 56, ROW_H = 22, STATUS_GAP = 10 };

static bool is_offered(const service_page *page, int row)
{
    if (row == ROW_EXPORT || row == ROW_IMPORT)
        return requests_are_served(kv_app_notifier(page->app));
    if (row == ROW_SKIPS)
        return page->catalog->passed_over > 0;
    return row != ROW_QUIT || page->offers_quit;
}

static void warn_unless(const service_page *page, bool ok, const kvga_error *error)
{
    if (!ok)
        kv_log(kv_app_logger(page->app), KVGA_LOG_WARNING, "%s", error->message);
}

static void change_volume(service_page *page, int steps)
{
    int volume = kv_app_config(page->app)->sound.volume + steps * VOLUME_STEP;
    kv_app_set_volume(page->app, kv_clamp(volume, 0, FULL_VOLUME));
    sound_play(page->app, SOUND_MOVE);
    page->volume_unsaved = true;
}

static void store(const service_page *page, const char *section, kv_ini_entry entry)
{
    kvga_error error;
    warn_unless(page, kv_config_store(&(kv_ini_section){ section, &entry, 1 }, &error), &error);
}

static void toggle_timing(const service_page *page)
{
    bool on = !kv_app_config(page->app)->run.show_timing;
    kv_app_show_timing(page->app, on);
    store(page, "run", (kv_ini_entry){ "show_timing", on ? "yes" : "no" });
}

static void save_volume(service_page *page)
{
    char volume[16];
    snprintf(volume, sizeof volume, "%d", kv_app_config(page->app)->sound.volume);
    store(page, "sound", (kv_ini_entry){ "volume", volume });
    page->volume_unsaved = false;
}

/* True at the second press. */
static bool confirm(service_page *page)
{
    page->confirming = !page->confirming;
    return !page->confirming;
}

static service_result activate(service_page *page)
{
    kvga_error error;
    switch (page->row) {
    case ROW_BACK:
        return SERVICE_BACK;
    case ROW_SCREEN:
        warn_unless(page, test_card_run(page->app, &error), &error);
        return SERVICE_STAY;
    case ROW_PAD:
        warn_unless(page, kv_run_pad_wizard(page->app, &error), &error);
        return SERVICE_STAY;
    case ROW_TEST:
        self_test_start(page->test);
        return SERVICE_STAY;
    case ROW_SKIPS:
        page->first_skip += SKIPS_LISTED;
        if (page->first_skip >= page->catalog->skips.count)
            page->first_skip = 0;
        return SERVICE_STAY;
    case ROW_TIMING:
        toggle_timing(page);
        return SERVICE_STAY;
    case ROW_EXPORT:
        request_send(kv_app_notifier(page->app), REQUEST_EXPORT_SAVES, kv_app_logger(page->app));
        return SERVICE_STAY;
    case ROW_IMPORT:
        if (confirm(page))
            request_send(kv_app_notifier(page->app), REQUEST_IMPORT_SAVES,
                         kv_app_logger(page->app));
        return SERVICE_STAY;
    case ROW_POWER:
        return confirm(page) ? SERVICE_POWER_OFF : SERVICE_STAY;
    case ROW_QUIT:
        return SERVICE_QUIT;
    default:
        return SERVICE_STAY;
    }
}

static service_result leave_test(service_page *page)
{
    if (self_test_is_running(page->test))
        self_test_cancel(page->test);
    else
        page->test->stage = TEST_CLOSED;
    return page->deserted ? SERVICE_BACK : SERVICE_STAY;
}

service_result service_desert(service_page *page)
{
    page->deserted = true;
    return page->test->stage == TEST_CLOSED ? SERVICE_BACK : SERVICE_STAY;
}

service_result service_steer(service_page *page, const launcher_controls *controls)
{
    bool leaving = controls->escape || (controls->pad.pressed & KVGA_PAD_B2);
    if (page->test->stage != TEST_CLOSED) {
        leaving |= controls->accept && !self_test_is_running(page->test);
        return leaving ? leave_test(page) : SERVICE_STAY;
    }
    if (page->row == ROW_VOLUME && controls->dx)
        change_volume(page, controls->dx);
    /* Once the stick is let go, rather than at every step. */
    if (page->volume_unsaved && (leaving || controls->dy || !kvga_pad_dx(controls->pad.held)))
        save_volume(page);
    if (leaving)
        return SERVICE_BACK;
    if (controls->dy) {
        do
            page->row = (page->row + controls->dy + ROWS) % ROWS;
        while (!is_offered(page, page->row));
        page->confirming = false;
        sound_play(page->app, SOUND_MOVE);
    }
    return controls->accept ? activate(page) : SERVICE_STAY;
}

/* Returns the y below them. */
static int draw_rows(const service_page *page, const rgb_canvas *screen)
{
    char volume[32];
    snprintf(volume, sizeof volume, "Volume  ◄ %d%% ►", kv_app_config(page->app)->sound.volume);
    bool timing = kv_app_config(page->app)->run.show_timing;
    const char *const labels[ROWS] = {
        [ROW_BACK] = "Back to the games",
        [ROW_SCREEN] = "Test card, margins and rotation",
        [ROW_VOLUME] = volume,
        [ROW_PAD] = "Map a pad",
        [ROW_TEST] = "Self-test and benchmark",
        [ROW_SKIPS] = "Files that were skipped, and why",
        [ROW_TIMING] = timing ? "Hide frame time and lag" : "Show frame time and lag",
        [ROW_EXPORT] = "Copy saves out, for a PC",
        [ROW_IMPORT] = "Copy saves back",
        [ROW_POWER] = "Power off",
        [ROW_QUIT] = "Quit the launcher",
    };
    const char *question =
        page->row == ROW_POWER ? "Press again to power off" : "Press again to replace the saves";
    int y = ROWS_Y;
    for (int row = 0; row < ROWS; row++) {
        if (!is_offered(page, row))
            continue;
        bool chosen = row == page->row, asking = chosen && page->confirming;
        if (chosen)
            canvas_veil(screen, (kvga_rect){ 0, y, SCREEN_W, ROW_H }, INK_SOFT, WHOLE / 5);
        text_style style = text_bold(asking ? INK_ALARM : chosen ? INK_GOLD : INK_SOFT);
        canvas_text(screen, SHEET_LEFT, y + (ROW_H - style.font->h * style.scale) / 2, style,
                    asking ? question : labels[row]);
        y += ROW_H;
    }
    return y;
}

static void put_devices(sheet_pen *pen, kvga_app *app, bool naming_pads)
{
    int pads = 0, keyboards = 0;
    for (const kv_device *device = kv_app_panel(app)->devices; device; device = device->next) {
        keyboards += device->evdev && device->profile.keyboard;
        bool is_seated_pad = device->profile.pad && device->players[0] != KV_NO_PLAYER;
        pads += is_seated_pad;
        if (is_seated_pad && naming_pads && pads <= MOST_LISTED)
            sheet_put(pen, "Pad", "player %d: %s", device->players[0] + 1, device->profile.name);
    }
    sheet_put(pen, "Input", "keyboards: %d, pads: %d", keyboards, pads);
}

static void put_lines(sheet_pen *pen, const kv_storage *storage, kv_storage_kind kind,
                      const char *label)
{
    int listed = 0;
    for (int i = 0; i < storage->count && listed < MOST_LISTED; i++)
        if (storage->lines[i].kind == kind)
            sheet_put(pen, listed++ ? "" : label, "%s", storage->lines[i].text);
}

static void put_storage(sheet_pen *pen, const kv_storage *storage)
{
    char folder[PATH_MAX];
    if (storage->count > 0 && !kv_storage_find(storage, KV_STORAGE_GAMES))
        sheet_put(pen, "Storage", "no games partition or stick has been found");
    put_lines(pen, storage, KV_STORAGE_GAMES, "Storage");
    put_lines(pen, storage, KV_STORAGE_SAVES, "Saves");
    if (!kv_storage_find(storage, KV_STORAGE_SAVES) && kv_xdg_path(folder, KV_XDG_STATE, "", NULL))
        sheet_put(pen, "Saves", "%s", folder);
}

static void put_news(sheet_pen *pen, const service_page *page)
{
    pen->color = INK_GOLD;
    put_lines(pen, page->storage, KV_STORAGE_NOTICE, "Notice");
    pen->color = INK_ALARM;
    if (page->diary->mistake[0])
        sheet_put(pen, "Ignored", "%s", page->diary->mistake);
    if (page->diary->warning.code)
        sheet_put(pen, "Warning", "%s", page->diary->warning.message);
}

static void put_skips(sheet_pen *pen, const service_page *page)
{
    const skip_list *skips = &page->catalog->skips;
    size_t at = page->first_skip;
    for (; at < skips->count && at < page->first_skip + SKIPS_LISTED; at++) {
        pen->color = skips->items[at].reason < SKIP_UNKNOWN ? INK_GOLD : INK_SOFT;
        sheet_put(pen, at == page->first_skip ? "Skipped" : "", "%s", skips->items[at].text);
    }
    pen->color = INK_DIM;
    if (at < skips->count)
        sheet_put(pen, "", "B1: %zu more", skips->count - at);
}

static void put_status(sheet_pen *pen, const service_page *page)
{
    const kv_display_status *display = kv_app_display_status(page->app);
    const launcher_diary *diary = page->diary;
    int minutes = (int)(diary->now_ms / 1000 / 60);
    sheet_put(pen, "kmsvga", "%s, running for %d h %d min", KV_VERSION, minutes / 60, minutes % 60);
    sheet_put(pen, "Games", "%d listed, %d files skipped; %d started, %d failed",
              catalog_count(page->catalog), page->catalog->passed_over, diary->starts,
              diary->faults);
    char pace[32] = "no vblank";
    if (display->refresh_mhz)
        snprintf(pace, sizeof pace, "%.2f Hz", display->refresh_mhz / 1000.0);
    sheet_put(pen, "Display", "%s%s%s, %s", kv_backend_name(display->backend),
              display->connector[0] ? " on " : "", display->connector, pace);
    /* There is room for the pads' names or for the storage. */
    put_devices(pen, page->app, page->row == ROW_PAD);
    if (page->row != ROW_PAD)
        put_storage(pen, page->storage);
    put_news(pen, page);
}

void service_draw(const service_page *page, const rgb_canvas *screen)
{
    if (page->test->stage != TEST_CLOSED) {
        self_test_draw(page->test, page->storage, screen);
        return;
    }
    sheet_start(screen, "Service");
    int y = draw_rows(page, screen);
    sheet_pen pen = { screen, y + STATUS_GAP, INK_SOFT };
    if (page->row == ROW_SKIPS)
        put_skips(&pen, page);
    else
        put_status(&pen, page);
}
