/* The camera looks ahead of the hero. It gives him more room in the air, so that an ordinary jump
 * does not rock the view. */
#include "world.h"

enum { LEAD = 28, LEAD_TICKS = 14, EASE_X = 14, EASE_Y = 10 };
/* The rows of the screen between which his feet stay. */
enum { HIGHEST_STANCE = 112, LOWEST_STANCE = 144, HIGHEST_FLIGHT = 48, LOWEST_FLIGHT = 176 };

void camera_follow(struct journey *journey)
{
    const struct hero *hero = &journey->stage.hero;
    int highest = hero->grounded ? HIGHEST_STANCE : HIGHEST_FLIGHT;
    int lowest = hero->grounded ? LOWEST_STANCE : LOWEST_FLIGHT;
    kvga_camera *camera = &journey->camera;
    camera->bounds = journey->stage.bounds;
    camera->zone = (kvga_rect){ FIELD_W / 2, highest, 1, lowest + 1 - highest };
    camera->lead.x = hero->body.vx * LEAD_TICKS + kit_fixed(hero->facing * LEAD);
    camera->lead.y = hero->grounded ? 0 : kit_max(hero->body.vy, 0) * EASE_Y;
    kvga_camera_follow(camera, hero->body.x, hero->body.y);
}

void camera_cut(struct journey *journey)
{
    journey->camera =
        (kvga_camera){ FIELD_W, FIELD_H, .ease = { EASE_X, EASE_Y }, .fraction_bits = 16 };
    camera_follow(journey);
}
