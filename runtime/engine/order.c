/* Sorts sprites by where they stand. */
#include "runtime/engine/space.h"

/* An animation counts by its first frame, so that the order does not flicker as it plays. */
static int64_t foot_of(const kvga_sprite *sprite)
{
    if (sprite->on_screen)
        return INT64_MAX;
    if (kv_rect_is_set(sprite->hitbox))
        return (int64_t)sprite->y + sprite->hitbox.y + sprite->hitbox.h;
    const kvga_animation *animation = sprite->animation;
    const kvga_surface *picture =
        animation && animation->count > 0 ? animation->frames : sprite->image;
    if (!picture)
        return sprite->y;
    int64_t below = (int64_t)picture->h - sprite->transform.pivot.y;
    kvga_fixed scale = sprite->transform.scale_y;
    return sprite->y + (scale ? below * scale / KVGA_FIXED_ONE : below);
}

/* One pass of Shell's sort, which needs no memory of its own. */
static void sort_by_gap(const kvga_sprite *sprites, int count, int *order, int gap)
{
    for (int i = gap; i < count; i++) {
        int moved = order[i], place = i;
        int64_t foot = foot_of(&sprites[moved]);
        for (; place >= gap; place -= gap) {
            int other = order[place - gap];
            int64_t other_foot = foot_of(&sprites[other]);
            if (other_foot < foot || (other_foot == foot && other < moved))
                break;
            order[place] = other;
        }
        order[place] = moved;
    }
}

void kvga_sprites_sort_by_y(const kvga_sprite *sprites, int count, int *order)
{
    for (int i = 0; i < count; i++)
        order[i] = i;
    int gap = 1;
    while (gap < count / 9)
        gap = 3 * gap + 1;
    for (; gap > 0; gap /= 3)
        sort_by_gap(sprites, count, order, gap);
}
