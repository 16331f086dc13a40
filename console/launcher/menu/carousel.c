#include "console/launcher/menu/carousel.h"

#include <stdio.h>
#include <stdlib.h>

enum { TURN_TICKS = 300, BLINK_TICKS = 30, EASING = 5, LONGEST_SLIDE = WHOLE * 3 / 2 };
enum { CARD_W = 384, CARD_H = 288, CARD_SPACING = 330, FARTHEST_PLACE = 2 };
enum { FLOOR_DROP = 108 }; /* From the middle of the screen. The rest are from the floor. */
enum { BANNER_RISE = 326, TITLE_DROP = 24, DESCRIPTION_DROP = 62 };

/* Places are counted to the right from the selected game. */
static int index_at(const game_carousel *carousel, const game_catalog *catalog, int place)
{
    int count = catalog_count(catalog);
    return ((carousel->selected + place) % count + count) % count;
}

static const game_entry *game_at(const game_carousel *carousel, const game_catalog *catalog,
                                 int place)
{
    return &catalog->games.items[index_at(carousel, catalog, place)];
}

static bool turn(game_carousel *carousel, const game_catalog *catalog, int places)
{
    int index = index_at(carousel, catalog, places);
    if (index == carousel->selected)
        return false;
    carousel->selected = index;
    carousel->slide = kv_clamp(carousel->slide + places * WHOLE, -LONGEST_SLIDE, LONGEST_SLIDE);
    return true;
}

static int places_to_another_initial(const game_carousel *carousel, const game_catalog *catalog,
                                     int direction)
{
    for (int places = direction; abs(places) < catalog_count(catalog); places += direction)
        if (game_at(carousel, catalog, places)->initial != game_at(carousel, catalog, 0)->initial)
            return places;
    return direction;
}

bool carousel_steer(game_carousel *carousel, const game_catalog *catalog,
                    const launcher_controls *controls)
{
    int places = controls->dx;
    if (controls->dy)
        places = places_to_another_initial(carousel, catalog, controls->dy);
    return turn(carousel, catalog, places);
}

void carousel_animate(game_carousel *carousel, const game_catalog *catalog, int attract_ticks)
{
    carousel->banner = BANNER_CHOOSE;
    if (attract_ticks > 0) {
        carousel->banner = attract_ticks / BLINK_TICKS % 2 ? BANNER_NONE : BANNER_INVITE;
        if (attract_ticks % TURN_TICKS == 0)
            turn(carousel, catalog, 1);
    }
    carousel->slide = carousel->slide * (EASING - 1) / EASING;
}

card_wishes carousel_wishes(const game_carousel *carousel, const game_catalog *catalog)
{
    static const int by_urgency[] = { 0, 1, -1, FARTHEST_PLACE, -FARTHEST_PLACE };
    card_wishes wishes = { CARD_W, CARD_H, KV_COUNT(by_urgency) };
    for (int i = 0; i < wishes.count; i++)
        wishes.games[i] = game_at(carousel, catalog, by_urgency[i]);
    return wishes;
}

static int floor_of(const rgb_canvas *screen)
{
    return (screen->h / 2 + FLOOR_DROP) & ~1;
}

static kvga_rect stand_card(const game_carousel *carousel, const game_catalog *catalog,
                            const menu_stage *stage, int place)
{
    int position = place * WHOLE + carousel->slide;
    kvga_rect room = { (stage->screen->w - CARD_W) / 2 + position * CARD_SPACING / WHOLE,
                       floor_of(stage->screen) - CARD_RIM - CARD_H, CARD_W, CARD_H };
    return scenery_stand_card(stage, game_at(carousel, catalog, place), room,
                              kv_min(abs(position), WHOLE));
}

static void draw_labels(const game_carousel *carousel, const game_catalog *catalog,
                        const menu_stage *stage)
{
    const rgb_canvas *screen = stage->screen;
    const game_entry *game = game_at(carousel, catalog, 0);
    int floor_y = floor_of(screen);
    char banner[48];
    snprintf(banner, sizeof banner, "◄ %d of %d ►", carousel->selected + 1, catalog_count(catalog));
    if (carousel->banner == BANNER_INVITE)
        canvas_text_centred(screen, floor_y - BANNER_RISE, text_bold(INK_GOLD), "PRESS START");
    else if (carousel->banner == BANNER_CHOOSE && catalog_count(catalog) > 1)
        canvas_text_centred(screen, floor_y - BANNER_RISE, text_bold(INK_SOFT), banner);
    scenery_title(stage, floor_y + TITLE_DROP, game->title);
    canvas_text_centred(screen, floor_y + DESCRIPTION_DROP, stage_text(stage, INK_SOFT),
                        scenery_description(stage->gallery, game));
}

kvga_rect carousel_draw(const game_carousel *carousel, const game_catalog *catalog,
                        const menu_stage *stage, kvga_rgb glow)
{
    scenery_backdrop(stage->screen, floor_of(stage->screen), glow);
    if (!catalog_count(catalog))
        return (kvga_rect){ 0 };
    for (int place = catalog_count(catalog) > 1 ? FARTHEST_PLACE : 0; place > 0; place--) {
        stand_card(carousel, catalog, stage, -place);
        stand_card(carousel, catalog, stage, place);
    }
    kvga_rect selected = stand_card(carousel, catalog, stage, 0);
    draw_labels(carousel, catalog, stage);
    return selected;
}
