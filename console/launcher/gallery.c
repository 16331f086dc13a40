#include "console/launcher/gallery.h"

#include <kmsvga/asset.h>
#include <kmsvga/scaler.h>

#include <stdio.h>

bool gallery_init(card_gallery *gallery, kvga_error *error)
{
    for (int i = 0; i < GALLERY_CARDS; i++)
        if (!canvas_init(&gallery->cards[i].picture, CARD_W, CARD_H, error))
            return false;
    return true;
}

void gallery_finish(card_gallery *gallery)
{
    for (int i = 0; i < GALLERY_CARDS; i++)
        canvas_finish(&gallery->cards[i].picture);
}

const game_card *gallery_find(card_gallery *gallery, const game_entry *game)
{
    for (game_card *card = gallery->cards; card < gallery->cards + GALLERY_CARDS; card++) {
        if (card->game == game) {
            card->last_use = ++gallery->uses;
            return card;
        }
    }
    return NULL;
}

/* From 160x144 to 320x200, such shapes were meant to fill a 4:3 screen. Box art is left as it is.
 */
static bool is_screenshot(const kvga_frame *frame)
{
    return frame->w * 10 >= frame->h * 11 && frame->w * 10 <= frame->h * 16;
}

static bool draw_asset(const rgb_canvas *card, const kvga_asset *asset, kvga_error *error)
{
    if (asset->kind != KVGA_ASSET_PICTURES || asset->count < 1)
        return kv_fail(error, KVGA_ERROR_FORMAT, "not a picture");
    kvga_frame frame = { asset->pixels, asset->pictures[0].w, asset->pictures[0].h,
                         .palette = &asset->palette };
    if (asset->true_colors) {
        frame.pixels = asset->true_colors;
        frame.format = KVGA_PIXEL_XRGB8888;
    }
    kvga_layout layout = { .fit = is_screenshot(&frame) ? KVGA_FIT_STRETCH : KVGA_FIT_SQUARE };
    kvga_scaler *scaler =
        kvga_scaler_create(&(kvga_buffer){ card->pixels, card->w, card->h }, &layout, error);
    bool ok = scaler && kvga_scaler_draw(scaler, &frame, NULL, error);
    kvga_scaler_destroy(scaler);
    return ok;
}

static bool draw_picture(const rgb_canvas *card, const char *path, kvga_error *error)
{
    kvga_asset *asset = kvga_asset_load(path, &(kvga_asset_desc){ .as_stored = true }, error);
    bool ok = asset && (draw_asset(card, asset, error) || kv_fail_in(error, "%s", path));
    kvga_asset_destroy(asset);
    return ok;
}

static void draw_initial(const rgb_canvas *card, const char *title)
{
    enum { SCALE = 12, STRIPE = 12, UTF8_TAIL_MASK = 0xc0, UTF8_TAIL = 0x80 };
    static const kvga_rgb colors[] = { 0xc83c50, 0xd07820, 0x30a060, 0x2090b8, 0x5858d8, 0xa848b8 };
    unsigned sum = 0;
    for (const char *letter = title; *letter; letter++)
        sum += (unsigned char)*letter;
    kvga_rgb color = colors[sum % KV_COUNT(colors)];
    canvas_shade(card, (kvga_rect){ 0, 0, card->w, card->h }, color,
                 rgb_mix(color, INK_NIGHT, WHOLE * 3 / 4));
    for (int y = 0; y < card->h; y += 2 * STRIPE)
        canvas_veil(card, (kvga_rect){ 0, y, card->w, STRIPE }, INK_NIGHT, WHOLE / 10);

    int length = title[0] != '\0';
    while ((title[length] & UTF8_TAIL_MASK) == UTF8_TAIL)
        length++;
    char initial[8];
    snprintf(initial, sizeof initial, "%.*s", length, title);
    text_style style = { &kvga_font_8x16, SCALE, INK_BRIGHT,
                         rgb_mix(color, INK_BRIGHT, WHOLE / 2) };
    canvas_text_centred(card, (card->h - SCALE * style.font->h) / 2, style, initial);
}

/* The mean colour, at a set brightness. */
static kvga_rgb glow_of(const rgb_canvas *card)
{
    enum { SAMPLE_STEP = 37, BRIGHTEST = 120 };
    int red = 1, green = 1, blue = 1;
    for (int i = 0; i < card->w * card->h; i += SAMPLE_STEP) {
        red += (uint8_t)(card->pixels[i] >> 16);
        green += (uint8_t)(card->pixels[i] >> 8);
        blue += (uint8_t)card->pixels[i];
    }
    int most = kv_max(red, kv_max(green, blue));
    return (red * BRIGHTEST / most) << 16 | (green * BRIGHTEST / most) << 8 |
           (blue * BRIGHTEST / most);
}

void gallery_load(card_gallery *gallery, const game_entry *game, const kvga_logger *logger)
{
    game_card *card = gallery->cards;
    for (game_card *other = card; other < gallery->cards + GALLERY_CARDS; other++)
        if (other->last_use < card->last_use)
            card = other;

    kvga_error fault;
    bool drawn = game->picture && draw_picture(&card->picture, game->picture, &fault);
    if (game->picture && !drawn)
        kv_log(logger, KVGA_LOG_WARNING, "%s has no picture: %s", game->title, fault.message);
    if (!drawn)
        draw_initial(&card->picture, game->title);
    card->game = game;
    card->glow = glow_of(&card->picture);
    card->last_use = ++gallery->uses;
}

void gallery_follow(card_gallery *gallery, const game_catalog *catalog)
{
    for (game_card *card = gallery->cards; card < gallery->cards + GALLERY_CARDS; card++) {
        if (card->game)
            card->game = catalog_find_same(catalog, card->game);
        if (!card->game)
            card->last_use = 0;
    }
}

void gallery_keep_only(card_gallery *gallery, const game_entry *game)
{
    for (game_card *card = gallery->cards; card < gallery->cards + GALLERY_CARDS; card++) {
        if (card->game != game) {
            canvas_forget(&card->picture);
            *card = (game_card){ .picture = card->picture };
        }
    }
}
