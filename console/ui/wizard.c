#include "console/ui/wizard.h"

#include <kmsvga/draw.h>
#include <kmsvga/text.h>

#include "app/host.h"
#include "console/ui/interview.h"

enum { WIDTH = 320, HEIGHT = 200, MARGIN = 16, VERDICT_SECONDS = 2 };

enum { BACKGROUND, BODY, UNASKED, ANSWERED, ASKED, TEXT, DIM_TEXT };

static const kvga_palette palette = { {
    [BACKGROUND] = 0x101828,
    [BODY] = 0x38445c,
    [UNASKED] = 0x1c2434,
    [ANSWERED] = 0x40b868,
    [ASKED] = 0xffd040,
    [TEXT] = 0xffffff,
    [DIM_TEXT] = 0x98a8c0,
} };

typedef struct drawn_control {
    const char *prompt;
    const char *label;
    kvga_rect area;
    bool round;
} drawn_control;

static const kvga_rect pad_body = { 48, 68, 224, 80 };

static const drawn_control controls[KV_BASIC_CONTROLS] = {
    [KV_UP] = { "Push Up", "", { 84, 84, 16, 16 } },
    [KV_DOWN] = { "Push Down", "", { 84, 116, 16, 16 } },
    [KV_LEFT] = { "Push Left", "", { 68, 100, 16, 16 } },
    [KV_RIGHT] = { "Push Right", "", { 100, 100, 16, 16 } },
    [KV_B1] = { "Press button 1", "1", { 217, 118, 22, 18 }, true },
    [KV_B2] = { "Press button 2", "2", { 240, 99, 22, 18 }, true },
    [KV_B3] = { "Press button 3", "3", { 194, 99, 22, 18 }, true },
    [KV_B4] = { "Press button 4", "4", { 217, 80, 22, 18 }, true },
    [KV_START] = { "Press Start", "", { 164, 112, 22, 8 } },
    [KV_SELECT] = { "Press Select or Coin", "", { 132, 112, 22, 8 } },
    [KV_L] = { "Press the left shoulder", "L", { 68, 56, 48, 12 } },
    [KV_R] = { "Press the right shoulder", "R", { 204, 56, 48, 12 } },
};

static void draw_centred(const kvga_surface *screen, kvga_rect area, const kvga_font *font,
                         const char *text, uint8_t color)
{
    kvga_rect bounds = kvga_text_bounds(font, text);
    kvga_surface clipped = kvga_surface_clip(screen, area);
    kvga_text(&clipped, area.x + kv_max((area.w - bounds.w + 1) / 2, 0),
              area.y + (area.h - bounds.h + 1) / 2, font, text, color);
}

static void draw_line(const kvga_surface *screen, int y, const kvga_font *font, const char *text,
                      uint8_t color)
{
    draw_centred(screen, (kvga_rect){ MARGIN, y, WIDTH - 2 * MARGIN, font->h }, font, text, color);
}

static void fill_oval(const kvga_surface *screen, kvga_rect area, uint8_t color)
{
    kvga_fill_ellipse(screen, area.x + area.w / 2, area.y + area.h / 2, area.w / 2, area.h / 2,
                      color);
}

static uint8_t color_of(const kv_interview *interview, kv_control control)
{
    if (interview->stage == KV_INTERVIEW_ASKING && control == kv_control_order[interview->step])
        return ASKED;
    return interview->answers.seats[0][control].count > 0 ? ANSWERED : UNASKED;
}

static void draw_pad(const kvga_surface *screen, const kv_interview *interview)
{
    kvga_fill_rect(screen, pad_body, BODY);
    for (int control = 0; control < KV_BASIC_CONTROLS; control++) {
        const drawn_control *drawn = &controls[control];
        uint8_t color = color_of(interview, control);
        if (drawn->round)
            fill_oval(screen, drawn->area, color);
        else
            kvga_fill_rect(screen, drawn->area, color);
        draw_centred(screen, drawn->area, &kvga_font_8x8, drawn->label,
                     color == UNASKED ? DIM_TEXT : BACKGROUND);
    }
}

static bool show(kvga_app *app, const kv_interview *interview, const char *prompt, const char *hint)
{
    enum { NAME_Y = 12, PROMPT_Y = 28, BAR_Y = 160, BAR_HEIGHT = 3, HINT_Y = 174 };
    static uint8_t pixels[HEIGHT][WIDTH];
    const kvga_surface screen = { pixels[0], WIDTH, HEIGHT };
    int bar_width = pad_body.w * interview->ticks_left / interview->ticks_allowed;

    kvga_clear(&screen, BACKGROUND);
    draw_line(&screen, NAME_Y, &kvga_font_8x8, interview->profile.name, DIM_TEXT);
    draw_line(&screen, PROMPT_Y, &kvga_font_8x16, prompt, TEXT);
    draw_pad(&screen, interview);
    if (interview->stage < KV_INTERVIEW_ACCEPTED)
        kvga_fill_rect(&screen, (kvga_rect){ pad_body.x, BAR_Y, bar_width, BAR_HEIGHT }, DIM_TEXT);
    draw_line(&screen, HINT_Y, &kvga_font_8x8, hint, DIM_TEXT);
    return kvga_app_present(app, &(kvga_frame){ pixels, WIDTH, HEIGHT, .palette = &palette });
}

static bool show_question(kvga_app *app, const kv_interview *interview)
{
    switch (interview->stage) {
    case KV_INTERVIEW_CHOOSING:
        if (interview->device)
            return show(app, interview, "This pad lacks Start or Select",
                        "Press a button to map it, or wait");
        return show(app, interview, "Press a button on the pad to map", "Wait to leave");
    case KV_INTERVIEW_ASKING:
        return show(app, interview, controls[kv_control_order[interview->step]].prompt,
                    "To skip, wait or use a green one");
    default:
        return show(app, interview, "Press button 1 to save", "Wait to change nothing");
    }
}

/* With no device, the player chooses one. */
static bool run(kvga_app *app, const kv_device *device, bool for_visitor, kvga_error *error)
{
    kv_interview interview;
    kv_interview_init(&interview, kv_app_panel(app));
    if (device)
        kv_interview_offer(&interview, device);
    interview.keeps_directions = for_visitor;
    while (show_question(app, &interview) && kv_interview_tick(&interview))
        continue;
    kv_interview_finish(&interview);

    bool accepted = interview.stage == KV_INTERVIEW_ACCEPTED;
    bool ok = !accepted || kv_interview_store(&interview, error);
    const char *verdict = ok ? "Saved" : "It could not be saved";
    for (int tick = 0; tick < VERDICT_SECONDS * KV_INTERVIEW_TICKS_PER_SECOND; tick++)
        if (!show(app, &interview, accepted ? verdict : "Nothing has changed", ""))
            break;
    return ok;
}

bool kv_run_pad_wizard(kvga_app *app, kvga_error *error)
{
    return run(app, NULL, false, error);
}

bool kv_offer_pad_wizard(kvga_app *app, bool to_visitor)
{
    if (kv_tape_is_replay(kv_app_tape(app)))
        return false;
    kv_device *device = kv_app_panel(app)->devices;
    while (device && !(device->incomplete && device->settled && !device->offered))
        device = device->next;
    if (!device)
        return false;
    device->offered = true;
    kvga_error error;
    if (!run(app, device, to_visitor, &error))
        kv_log(kv_app_logger(app), KVGA_LOG_WARNING, "%s", error.message);
    return true;
}
