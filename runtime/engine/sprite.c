#include "runtime/engine/sprite.h"

#include "runtime/draw/prepared.h"
#include "runtime/engine/space.h"

static int duration_of(const kvga_animation *animation, int frame)
{
    return animation->ticks_by_frame ? kv_max(animation->ticks_by_frame[frame], 0)
                                     : kv_max(animation->frame_ticks, 1);
}

static int64_t length_of(const kvga_animation *animation)
{
    if (!animation->ticks_by_frame)
        return (int64_t)animation->count * duration_of(animation, 0);
    int64_t ticks = 0;
    for (int frame = 0; frame < animation->count; frame++)
        ticks += duration_of(animation, frame);
    return ticks;
}

static int frame_at(const kvga_animation *animation, uint32_t age)
{
    int64_t length = length_of(animation);
    if (age >= length) {
        if (animation->once || length == 0)
            return animation->count - 1;
        age %= (uint32_t)length;
    }
    if (!animation->ticks_by_frame)
        return (int)(age / duration_of(animation, 0));
    int frame = 0;
    for (; age >= (uint32_t)duration_of(animation, frame); frame++)
        age -= duration_of(animation, frame);
    return frame;
}

void kvga_sprite_play(kvga_sprite *sprite, const kvga_animation *animation)
{
    if (sprite->animation != animation)
        sprite->age = 0;
    sprite->animation = animation;
}

bool kvga_sprite_finished(const kvga_sprite *sprite)
{
    return !sprite->animation || sprite->age >= length_of(sprite->animation);
}

const kvga_surface *kvga_sprite_picture(const kvga_sprite *sprite)
{
    const kvga_animation *animation = sprite->animation;
    if (!animation || animation->count <= 0)
        return sprite->image;
    return &animation->frames[frame_at(animation, sprite->age)];
}

/* Any sprite, with its top left corner at (x, y) on the canvas before it is transformed. */
__attribute__((noinline)) static void draw_any(const kv_canvas *canvas, const kvga_sprite *sprite,
                                               const kvga_surface *picture, int64_t x, int64_t y)
{
    kv_paint paint = { KVGA_BLIT_KEYED | kv_sprite_mirrors(sprite), sprite->color_offset,
                       sprite->remap, sprite->blend };
    const kvga_transform *transform = &sprite->transform;
    if (kv_transform_is_set(transform)) {
        kv_affine affine =
            kv_affine_rotated(picture, kv_saturate(x + transform->pivot.x),
                              kv_saturate(y + transform->pivot.y), paint.flags, transform);
        kv_affine_draw(canvas, &affine, &paint);
    } else {
        kv_canvas_paint(canvas, kv_saturate(x), kv_saturate(y), picture, &paint);
    }
}

/* A sprite that is neither transformed nor recoloured. */
__attribute__((noinline)) static void draw_clipped(const kv_canvas *canvas,
                                                   const kvga_sprite *sprite,
                                                   const kvga_surface *picture, int64_t x,
                                                   int64_t y)
{
    if (x == (int)x && y == (int)y)
        kv_canvas_blit(canvas, (int)x, (int)y, picture,
                       KVGA_BLIT_KEYED | kv_sprite_mirrors(sprite));
}

KV_INLINE bool is_plain(const kvga_sprite *sprite)
{
    const kvga_transform *t = &sprite->transform;
    return !t->angle && !(t->scale_x | t->scale_y) && !sprite->color_offset &&
           !((uintptr_t)sprite->remap | (uintptr_t)sprite->blend);
}

/* The canvas's clip starts at (0, 0). One test of the signs does for six comparisons. */
KV_INLINE bool lies_inside(const kv_canvas *canvas, int64_t x, int64_t y, int64_t w, int64_t h)
{
    return (x | y | (canvas->right - w - x) | (canvas->bottom - h - y) | (w - 1) | (h - 1)) >= 0;
}

/* Most sprites need no clipping, and go straight to a kernel. */
KV_INLINE void draw_sprite(const kv_canvas *canvas, const kvga_sprite *sprite,
                           const kvga_surface *picture, int64_t x, int64_t y)
{
    int w = picture->w, h = picture->h;
    if (!is_plain(sprite))
        draw_any(canvas, sprite, picture, x, y);
    else if (!lies_inside(canvas, x, y, w, h) || sprite->mirror_y ||
             kv_is_prepared(picture, KV_INK_PLAIN))
        draw_clipped(canvas, sprite, picture, x, y);
    else
        kv_blit_kernels.blit[KVGA_BLIT_KEYED + sprite->mirror_x * KVGA_BLIT_MIRROR_X](
            canvas->pixels + y * canvas->stride + x, canvas->stride, picture->pixels,
            kv_stride(picture), (kv_size){ w, h }, picture->key);
}

/* Draws on each side of a mask that lies inside the canvas. */
static void draw_around(const kv_canvas *canvas, kvga_rect mask, const kvga_sprite *sprite,
                        const kvga_surface *picture, int64_t x, int64_t y)
{
    int right = mask.x + mask.w, bottom = mask.y + mask.h;
    const kvga_rect sides[] = {
        { 0, 0, canvas->right, mask.y },
        { 0, mask.y, mask.x, mask.h },
        { right, mask.y, canvas->right - right, mask.h },
        { 0, bottom, canvas->right, canvas->bottom - bottom },
    };
    for (size_t i = 0; i < KV_COUNT(sides); i++) {
        kv_canvas side = *canvas;
        if (kv_canvas_narrow(&side, sides[i]))
            draw_any(&side, sprite, picture, x, y);
    }
}

/* `is_usual` is a constant, so that a scene with no mask and no order tests nothing for them. */
KV_INLINE void draw_queue(const kvga_scene *scene, int depth, const kv_canvas *canvas,
                          bool is_usual)
{
    const kv_canvas view = { kv_canvas_at(canvas, canvas->left, canvas->top), canvas->stride,
                             .right = canvas->right - canvas->left,
                             .bottom = canvas->bottom - canvas->top };
    /* What takes a position to that view, by `on_screen`. */
    int64_t x = (int64_t)scene->viewport.x - canvas->left;
    int64_t y = (int64_t)scene->viewport.y - canvas->top;
    const int64_t shift_x[] = { x - scene->camera.x, x }, shift_y[] = { y - scene->camera.y, y };

    kvga_rect mask = scene->sprite_mask;
    mask.x = kv_saturate(x + mask.x);
    mask.y = kv_saturate(y + mask.y);
    bool has_mask = !is_usual && kv_canvas_clip(&view, &mask);

    const int *order = is_usual ? NULL : scene->sprite_order;
    const kvga_sprite *sprites = scene->sprites;
    for (ptrdiff_t i = 0, count = scene->sprite_count; i < count; i++) {
        if (order && (order[i] < 0 || order[i] >= count))
            continue;
        const kvga_sprite *sprite = &sprites[order ? order[i] : i];
        if ((sprite->behind != depth && kv_sprite_depth(sprite) != depth) || sprite->hidden)
            continue;
        const kvga_surface *picture =
            sprite->animation ? kvga_sprite_picture(sprite) : sprite->image;
        if (!picture)
            continue;
        int64_t corner_x = shift_x[sprite->on_screen] + sprite->x - sprite->transform.pivot.x;
        int64_t corner_y = shift_y[sprite->on_screen] + sprite->y - sprite->transform.pivot.y;
        if (has_mask && sprite->masked)
            draw_around(&view, mask, sprite, picture, corner_x, corner_y);
        else
            draw_sprite(&view, sprite, picture, corner_x, corner_y);
    }
}

__attribute__((noinline)) static void draw_unusual_queue(const kvga_scene *scene, int depth,
                                                         const kv_canvas *canvas)
{
    draw_queue(scene, depth, canvas, false);
}

void kv_sprites_draw(const kvga_scene *scene, int depth, const kv_canvas *canvas)
{
    if (KV_LIKELY(scene->sprite_mask.w <= 0 && !scene->sprite_order))
        draw_queue(scene, depth, canvas, true);
    else
        draw_unusual_queue(scene, depth, canvas);
}
