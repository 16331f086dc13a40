#include "console/launcher/menu/gallery.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "console/launcher/picture/picture.h"
#include "os/thread.h"

enum { READER_NICENESS = 10 };

static void clear_card(game_card *card)
{
    canvas_finish(&card->picture);
    free(card->description);
    *card = (game_card){ 0 };
}

/* The mean colour, at a set brightness. */
static kvga_rgb glow_of(const rgb_canvas *picture)
{
    enum { SAMPLE_STEP = 37, BRIGHTEST = 120 };
    int red = 1, green = 1, blue = 1;
    for (int i = 0; i < picture->w * picture->h; i += SAMPLE_STEP) {
        red += (uint8_t)(picture->pixels[i] >> 16);
        green += (uint8_t)(picture->pixels[i] >> 8);
        blue += (uint8_t)picture->pixels[i];
    }
    int most = kv_max(red, kv_max(green, blue));
    return (red * BRIGHTEST / most) << 16 | (green * BRIGHTEST / most) << 8 |
           (blue * BRIGHTEST / most);
}

static void *run_job(void *user)
{
    card_job *job = user;
    /* On Linux this holds for the one thread, so that on a single core the menu comes first. */
    setpriority(PRIO_PROCESS, 0, READER_NICENESS);
    blurb_read(&job->blurb);
    job->card.description = strdup(job->blurb.text);
    if (job->path[0] && picture_load(&job->card.picture, job->path, job->w, job->h, &job->fault))
        job->card.glow = glow_of(&job->card.picture);
    job->done = true;
    return NULL;
}

static void start_job(card_gallery *gallery, const game_entry *game)
{
    card_job *job = &gallery->job;
    *job = (card_job){ .w = gallery->w, .h = gallery->h };
    snprintf(job->path, sizeof job->path, "%s", game->picture ? game->picture : "");
    blurb_init(&job->blurb, game);
    gallery->awaited = game;
    gallery->busy = kv_thread_start(&gallery->thread, run_job, job);
}

static void collect_job(card_gallery *gallery, const kvga_logger *logger)
{
    card_job *job = &gallery->job;
    pthread_join(gallery->thread, NULL);
    gallery->busy = false;
    if (!gallery->awaited) {
        clear_card(&job->card);
        return;
    }
    if (job->fault.code)
        kv_log(logger, KVGA_LOG_WARNING, "%s has no picture: %s", gallery->awaited->title,
               job->fault.message);
    game_card *oldest = gallery->cards;
    for (game_card *card = oldest; card < gallery->cards + GALLERY_CARDS; card++)
        if (card->last_use < oldest->last_use)
            oldest = card;
    clear_card(oldest);
    *oldest = job->card;
    oldest->game = gallery->awaited;
    oldest->last_use = gallery->uses;
    gallery->revision++;
}

const game_card *gallery_find(const card_gallery *gallery, const game_entry *game)
{
    for (const game_card *card = gallery->cards; card < gallery->cards + GALLERY_CARDS; card++)
        if (card->game == game)
            return card;
    return NULL;
}

/* Marks the cards that are wished for as in use, and returns the first game that has none. */
static const game_entry *first_unmet(card_gallery *gallery, const card_wishes *wishes)
{
    const game_entry *unmet = NULL;
    gallery->uses++;
    for (int i = wishes->count - 1; i >= 0; i--) {
        const game_card *card = gallery_find(gallery, wishes->games[i]);
        if (card)
            gallery->cards[card - gallery->cards].last_use = gallery->uses;
        else
            unmet = wishes->games[i];
    }
    return unmet;
}

void gallery_tend(card_gallery *gallery, const card_wishes *wishes, bool patient,
                  const kvga_logger *logger)
{
    if (wishes->w != gallery->w || wishes->h != gallery->h) {
        gallery_keep_only(gallery, NULL);
        gallery->w = wishes->w;
        gallery->h = wishes->h;
    }
    do {
        if (gallery->busy && (patient || gallery->job.done))
            collect_job(gallery, logger);
        const game_entry *unmet = first_unmet(gallery, wishes);
        if (unmet && !gallery->busy)
            start_job(gallery, unmet);
    } while (patient && gallery->busy);
}

/* A picture that could not be read may have come back with its stick. */
void gallery_follow(card_gallery *gallery, const game_catalog *catalog)
{
    for (game_card *card = gallery->cards; card < gallery->cards + GALLERY_CARDS; card++) {
        if (card->game)
            card->game = catalog_find_same(catalog, card->game);
        if (!card->game || !card->picture.pixels)
            clear_card(card);
    }
    gallery->awaited = NULL;
    gallery->revision++;
}

void gallery_keep_only(card_gallery *gallery, const game_entry *game)
{
    for (game_card *card = gallery->cards; card < gallery->cards + GALLERY_CARDS; card++)
        if (card->game != game)
            clear_card(card);
    if (gallery->awaited != game)
        gallery->awaited = NULL;
    gallery->revision++;
}

void gallery_finish(card_gallery *gallery)
{
    gallery_keep_only(gallery, NULL);
    if (gallery->busy)
        collect_job(gallery, NULL);
}
