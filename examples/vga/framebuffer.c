/* All that a Doom-style engine asks of its platform: pixels and a palette of its own, a call to
 * present them, ticks, key events with text, and mouse movement. The mouse or the arrows steer over
 * a textured plain, and typing writes at the top. */
#include <kmsvga/kmsvga.h>

#include <string.h>

enum { W = 320, H = 200, HORIZON = 80, EYE_HEIGHT = 24, FOCAL_LENGTH = 160, TILE = 32 };
enum { SHADES = 64, SKY = 0, LIGHT_TILE = 64, DARK_TILE = 128, INK = 255 };

typedef struct player {
    uint32_t x, y; /* 16 bits of fraction. The plain repeats, so they may wrap. */
    kvga_angle heading;
    char message[W / 8];
} player;

static uint8_t pixels[H][W];
static kvga_palette palette;

static void make_palette(void)
{
    const kvga_rgb haze = 0xf0a070;
    kvga_palette_ramp(&palette, SKY, SKY + SHADES - 1, 0x181850, haze);
    kvga_palette_ramp(&palette, LIGHT_TILE, LIGHT_TILE + SHADES - 1, 0x30a090, haze);
    kvga_palette_ramp(&palette, DARK_TILE, DARK_TILE + SHADES - 1, 0x103848, haze);
    palette.colors[INK] = 0xffffff;
}

static void type(player *me, const kvga_key_event *event)
{
    size_t length = strlen(me->message);
    if (event->action == KVGA_KEY_UP)
        return;
    if (event->key == KVGA_KEYCODE_BACKSPACE && length > 0)
        me->message[length - 1] = '\0';
    else if (event->character >= ' ' && event->character <= '~' && length < sizeof me->message - 1)
        me->message[length] = (char)event->character;
}

static void update(player *me, const kvga_input *input)
{
    int steer = kvga_key_held(input, KVGA_KEYCODE_RIGHT) - kvga_key_held(input, KVGA_KEYCODE_LEFT);
    int speed =
        1 + 2 * (kvga_key_held(input, KVGA_KEYCODE_UP) - kvga_key_held(input, KVGA_KEYCODE_DOWN));
    me->heading += 600 * steer + 32 * input->mouse.dx;
    me->x += speed * kvga_cos(me->heading);
    me->y += speed * kvga_sin(me->heading);
    for (int i = 0; i < input->key_event_count; i++)
        type(me, &input->key_events[i]);
}

static void render_floor_row(const player *me, int row)
{
    int64_t cosine = kvga_cos(me->heading);
    int64_t sine = kvga_sin(me->heading);
    int below = row - HORIZON + 1;
    int haze = (SHADES - 1) * 12 / (below + 11);
    uint32_t x = me->x + (cosine * FOCAL_LENGTH + sine * W / 2) * EYE_HEIGHT / below;
    uint32_t y = me->y + (sine * FOCAL_LENGTH - cosine * W / 2) * EYE_HEIGHT / below;
    uint32_t step_x = -sine * EYE_HEIGHT / below;
    uint32_t step_y = cosine * EYE_HEIGHT / below;
    for (int column = 0; column < W; column++, x += step_x, y += step_y)
        pixels[row][column] = ((x ^ y) & TILE * KVGA_FIXED_ONE ? LIGHT_TILE : DARK_TILE) + haze;
}

static void render(const player *me, uint64_t ticks)
{
    for (int row = 0; row < HORIZON; row++)
        memset(pixels[row], SKY + row * SHADES / HORIZON, W);
    for (int row = HORIZON; row < H; row++)
        render_floor_row(me, row);

    kvga_surface screen = { pixels[0], W, H };
    kvga_text(&screen, 4, 4, &kvga_font_8x8, me->message, INK);
    if (ticks / 16 % 2)
        kvga_text(&screen, 4 + 8 * strlen(me->message), 4, &kvga_font_8x8, "_", INK);
}

int main(void)
{
    kvga_app_desc desc = {
        .title = "Framebuffer",
        .tick_rate_mhz = 35000,
        .uses_mouse_motion = true,
    };
    kvga_error error;
    kvga_app *app = kvga_app_open(&desc, &error);
    if (!app)
        return kvga_error_report(&error);

    make_palette();
    player me = { .heading = KVGA_QUARTER_TURN / 4, .message = "Type here: " };
    kvga_frame frame = { .pixels = pixels, .w = W, .h = H, .palette = &palette };
    while (kvga_app_present(app, &frame)) {
        update(&me, kvga_app_input(app));
        render(&me, kvga_app_ticks(app));
    }
    return kvga_app_close(app, &error) ? 0 : kvga_error_report(&error);
}
