/* Who has the screen, the keyboards and the sound card: this program, or one that it has started.
 */
#include <errno.h>

#include "app/internal.h"
#include "backends/console/vt.h"
#include "input/evdev/node.h"

static kv_backend backend(const kvga_app *app)
{
    return kv_app_display_status(app)->backend;
}

static bool is_on_console(const kvga_app *app)
{
    return backend(app) == KV_BACKEND_KMS || backend(app) == KV_BACKEND_FBDEV;
}

void kv_app_become_lender(kvga_app *app, const kv_lender_desc *desc)
{
    app->loan = (kv_loan){ *desc, .always_shares = app->config.input.share_keyboards };
    /* A launcher may be a kiosk, and it is its games that authors work on. */
    kv_workbench_destroy(app->workbench);
    app->workbench = NULL;
    app->ignores_vt_keys = desc->holds_vt;
    app->ignores_interrupt = !desc->may_quit;
    if (desc->holds_vt)
        kv_hub_forgo_rescue(app->hub);
}

/* Muting fails for a plain user over SSH, and then ungrabbed keys would reach a login prompt. */
static bool console_is_deaf(const kvga_app *app)
{
    int vt = is_on_console(app) ? kv_vt_number_in_front() : 0;
    return !vt || kv_vt_is_muted(vt);
}

static bool has_a_way_out(kvga_app *app)
{
    for (const kv_device *device = kv_app_panel(app)->devices; device; device = device->next)
        if (device->evdev && (device->profile.keyboard || device->profile.pad))
            return true;
    return false;
}

static void guard_console(kvga_app *app)
{
    kv_loan *loan = &app->loan;
    if (!loan->muted && app->focused && has_a_way_out(app)) {
        kv_display_mute_console(app->display);
        loan->muted = true;
        loan->vt = console_is_deaf(app) ? kv_vt_number_in_front() : 0;
    }
    /* No key can switch away from a kiosk, but a foreign game might. */
    if (loan->terms.holds_vt && loan->vt && !app->focused)
        kv_display_switch_vt(app->display, loan->vt);
}

/* A foreign game may use buttons and sticks that have no place in the pad byte. */
static void note_stir(void *user, const kv_device *device, kv_source source, bool active)
{
    (void)device;
    (void)source;
    ((kv_loan *)user)->stirred |= active;
}

bool kv_app_keep_watch(kvga_app *app)
{
    kv_loan *loan = &app->loan;
    if (is_on_console(app))
        guard_console(app);
    bool in_window = backend(app) == KV_BACKEND_WINDOW;
    /* The game's window has taken the focus and the keyboard. The pads can still be read. */
    if (loan->lent && in_window)
        kv_hub_set_focus(app->hub, true);

    bool stirred = loan->stirred;
    loan->stirred = false;
    return stirred || (loan->lent && (in_window || !loan->shares_keyboards || !app->focused));
}

bool kv_app_is_shut_out(kvga_app *app)
{
    for (kv_device *device = kv_app_panel(app)->devices; device; device = device->next) {
        if (!device->evdev)
            continue;
        if (kv_node_grab((kv_node *)device, true))
            kv_node_grab((kv_node *)device, false);
        else if (errno == EBUSY)
            return true;
    }
    return false;
}

/* The grabs follow the setting as the focus comes back. What was held is let go. */
static void share_keyboards(kvga_app *app, bool share)
{
    kv_hub_set_focus(app->hub, false);
    app->config.input.share_keyboards = share;
    kv_hub_set_focus(app->hub, app->focused);
}

/* A card with no mixing takes one program at a time. The next kvga_app_mixer opens it again. */
static void release_sound(kvga_app *app)
{
    if (app->sound.close)
        app->sound.close(app->sound.self, NULL);
    app->sound = (kv_attachment){ 0 };
}

bool kv_app_lend(kvga_app *app)
{
    kv_loan *loan = &app->loan;
    loan->lent = true;
    /* With no device to read yet, the console is muted when one comes. */
    loan->shares_keyboards = loan->always_shares || !loan->muted || console_is_deaf(app);
    if (!loan->shares_keyboards)
        kv_log(&app->logger, KVGA_LOG_WARNING,
               "the console cannot be muted, so the game gets the keyboards to itself; "
               "start the launcher from the console, or as a service");
    app->ignores_interrupt = true;
    kv_app_panel(app)->listener = (kv_source_listener){ note_stir, loan };
    share_keyboards(app, true);
    if (backend(app) != KV_BACKEND_HEADLESS)
        release_sound(app);
    kv_display_lend(app->display, true);
    return loan->shares_keyboards;
}

void kv_app_take_back(kvga_app *app)
{
    kv_loan *loan = &app->loan;
    if (!loan->lent)
        return;
    loan->lent = false;
    kv_display_lend(app->display, false);
    if (loan->muted)
        kv_display_mute_console(app->display); /* A foreign game may have undone it. */
    share_keyboards(app, loan->always_shares);
    kv_app_panel(app)->listener = (kv_source_listener){ 0 };
    app->ignores_interrupt = !loan->terms.may_quit;
}
