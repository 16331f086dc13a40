/* Fills the engine's scene from the stage, and draws it. */
#include "world.h"

#include <stdlib.h>

enum { MAX_SPRITES = 96, MARGIN = 128, SHUTTER_TICKS = 20 };

struct queue {
    kvga_sprite sprites[MAX_SPRITES];
    int count;
    uint8_t depth;
};

/* Stands a picture on a point. The art faces right. A full queue gives up its last place. */
static kvga_sprite *add(struct queue *queue, const kvga_animation *look, kvga_point feet, int age)
{
    queue->count = kit_min(queue->count + 1, MAX_SPRITES);
    kvga_sprite *sprite = &queue->sprites[queue->count - 1];
    *sprite = (kvga_sprite){
        .animation = look,
        .x = feet.x - look->frames->w / 2,
        .y = feet.y - look->frames->h,
        .behind = queue->depth,
        .age = (uint32_t)age,
    };
    return sprite;
}

static void add_chain(struct queue *queue, const struct world *world, kvga_point from,
                      kvga_point to)
{
    enum { LINKS = 5 };
    for (int link = 0; link < LINKS; link++) {
        kvga_point at = { from.x + (to.x - from.x) * link / LINKS,
                          from.y + (to.y - from.y) * link / LINKS };
        add(queue, &world->level.looks[LOOK_CHAIN], at, 0);
    }
}

static void add_actor(struct queue *queue, const struct world *world, const struct actor *actor)
{
    const struct stage *stage = &world->journey.stage;
    const kvga_animation *look = &world->level.actor_looks[actor->kind][actor->roused];
    kvga_point at = place_of(&actor->body);
    if (actor->kind == FLAIL)
        add_chain(queue, world, actor->home, at);
    if (actor->kind == ACORN || actor->kind == HEART)
        at.y += kit_wave(stage->clock, 80, 3);
    if (actor->kind == OWL && stage->owl_mood == OWL_DAZED)
        look = &world->level.looks[LOOK_OWL_DAZED];

    kvga_sprite *sprite = add(queue, look, at, actor->ticks);
    sprite->mirror_x = actor->facing < 0 && species_of[actor->kind].has_a_front;
    if (actor->beaten) {
        sprite->mirror_y = true;
        sprite->y += look->frames->h - species_of[actor->kind].h;
        sprite->behind = 0;
    }
    if (actor->kind == OWL && stage->owl_mood == OWL_AIMING && actor->ticks / 3 % 2)
        sprite->remap = &world->bright;
}

static enum look pose_of(const struct stage *stage)
{
    const struct hero *hero = &stage->hero;
    if (hero->hearts == 0 || (hero->mercy_ticks > 0 && hero->sprung && hero->body.vy < 0))
        return LOOK_HURT;
    if (!hero->grounded)
        return hero->body.vy < KIT_FIXED(0.5) ? LOOK_JUMPING : LOOK_FALLING;
    if (hero->skidding)
        return LOOK_SKIDDING;
    if (hero->body.vx)
        return LOOK_RUNNING;
    return stage->cleared ? LOOK_CHEERING : LOOK_STANDING;
}

static void add_hero(struct queue *queue, const struct world *world)
{
    const struct stage *stage = &world->journey.stage;
    const struct hero *hero = &stage->hero;
    enum look pose = pose_of(stage);
    /* His legs keep time with the ground that he covers. */
    int age = pose == LOOK_RUNNING ? kit_whole(hero->stride) : stage->clock;
    kvga_sprite *sprite = add(queue, &world->level.looks[pose], place_of(&hero->body), age);
    sprite->mirror_x = hero->facing < 0;
    sprite->remap = hero->mercy_ticks / 4 % 2 ? &world->bright : NULL;
    sprite->behind = 0; /* His nose and tail reach past his box, and would go into walls. */
}

static void fill_queue(struct queue *queue, const struct world *world, kvga_point camera)
{
    const struct stage *stage = &world->journey.stage;
    queue->count = 0;
    queue->depth = (uint8_t)world->level.things->slot;
    for (const struct actor *actor = stage->actors; actor < stage->actors + stage->actor_count;
         actor++)
        if (actor->kind &&
            abs(kit_whole(actor->body.x) - camera.x - FIELD_W / 2) < FIELD_W / 2 + MARGIN)
            add_actor(queue, world, actor);
    add_hero(queue, world);
    EACH (puff, world->journey.puffs) {
        if (!puff->ticks_left || !puff->look)
            continue;
        kvga_point at = { puff->at.x, puff->at.y + (puff->look == LOOK_TWINKLE ? TILE / 2 : 0) };
        kvga_sprite *sprite =
            add(queue, &world->level.looks[puff->look], at, PUFF_TICKS - puff->ticks_left);
        sprite->hidden = kvga_sprite_finished(sprite);
    }
}

/* Clouds, leaves and snow are layers that move by themselves. */
static void drift(kvga_layer *layer, const kvga_properties *properties, int clock)
{
    layer->scroll.x -= kvga_property_int(properties, "drift_x", 0) * clock / KIT_SECOND;
    layer->scroll.y -= kvga_property_int(properties, "drift_y", 0) * clock / KIT_SECOND;
}

static void set_layers(kvga_scene *scene, const struct world *world)
{
    const struct level *level = &world->level;
    const kvga_map *map = level->map;
    kvga_map_show(map, scene, FIELD_W, FIELD_H);
    scene->ticks = (uint32_t)world->journey.stage.clock;
    for (const kvga_map_layer *layer = map->layers; layer < map->layers + map->layer_count;
         layer++) {
        if (layer->kind == KVGA_MAP_IMAGE)
            drift(&scene->layers[layer->slot], &layer->properties, world->journey.stage.clock);
        else if (layer->kind == KVGA_MAP_TILES)
            scene->layers[layer->slot].hidden |= world->kit->round == KIT_SCENERY ||
                                                 (layer == level->veil && world->journey.unveiled);
    }
    scene->layers[level->ground->slot] = world->ground;
}

/* Slats close at the end of each attempt, and open on the next. */
static void draw_shutters(const struct world *world, const kvga_surface *field)
{
    const struct journey *journey = &world->journey;
    int open = journey->phase_ticks;
    if (journey->phase == PHASE_DYING)
        open = journey->lives > 0 ? DYING_TICKS - open : SHUTTER_TICKS;
    else if (journey->phase == PHASE_TALLY)
        open = world->level.number < LEVELS - 1 ? TALLY_TICKS - open : SHUTTER_TICKS;
    for (int x = 0; x < FIELD_W && open < SHUTTER_TICKS; x += SHUTTER_TICKS)
        kvga_fill_rect(field, (kvga_rect){ x, 0, SHUTTER_TICKS - open, FIELD_H }, KIT_INK);
}

kvga_surface world_draw(void *state)
{
    const struct world *world = state;
    const struct journey *journey = &world->journey;
    kvga_surface page = kvga_vga_back_page(world->kit->vga);
    kvga_surface field = kvga_surface_view(&page, (kvga_rect){ 0, 0, FIELD_W, FIELD_H });
    kvga_point camera = journey->camera.position;
    camera.y = kit_max(camera.y - journey->quake_ticks / 2 % 2 * journey->quake_ticks / 4, 0);

    struct queue queue;
    fill_queue(&queue, world, camera);
    kvga_scene *scene = kvga_engine_scene(world->engine);
    set_layers(scene, world);
    scene->camera = camera;
    scene->sprites = queue.sprites;
    scene->sprite_count = queue.count;
    kvga_engine_draw(world->engine, &field, (kvga_raster){ 0 });
    scene->sprites = NULL;
    scene->sprite_count = 0;

    kit_sparks_draw(&journey->sparks, &field, camera);
    EACH (puff, journey->puffs)
        if (puff->ticks_left && puff->points)
            kit_print(&field, puff->at.x - camera.x - 12,
                      puff->at.y - camera.y - 44 + puff->ticks_left / 2, KIT_GOLD, "%d",
                      puff->points);
    status_draw(world, &field);
    if (world->kit->round != KIT_SCENERY)
        draw_shutters(world, &field);
    return field;
}
