/* A core for trying run-ahead. Its picture shows a count of frames and a score, which B raises
 * "lagN" frames after it is down. Other words in its content give it the faults of real cores. */
#include <fcntl.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "core_stub.h"

enum { W = 32, H = 3, RATE = 48000, FPS = 60, SLOW_NS = 3000000, TITLE_FRAMES = 100 };

static struct {
    uint32_t frames, presses, score;
    off_t disc_place;
} state;
static uint32_t frames_run; /* No state holds these two. */
static int16_t wave;
static int lag, disc;
static uint8_t *mapped_save;
static sem_t work_asked, work_done;

static const char *save_path(const char *name)
{
    static char path[PATH_MAX];
    const char *folder;
    environment(RETRO_ENVIRONMENT_GET_SAVE_DIRECTORY, &folder);
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return path;
}

static void *work(void *unused)
{
    for (;;) {
        sem_wait(&work_asked);
        sem_post(&work_done);
    }
    return unused;
}

static bool map_save(void)
{
    int fd = open(save_path("mapped"), O_RDWR | O_CREAT, DEFFILEMODE);
    if (fd < 0 || ftruncate(fd, 1) != 0)
        return false;
    mapped_save = mmap(NULL, 1, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
    close(fd);
    return mapped_save != MAP_FAILED;
}

bool retro_load_game(const struct retro_game_info *game)
{
    snprintf(words, sizeof words, "%.*s", (int)game->size, (const char *)game->data);
    lag = has("lag") ? strstr(words, "lag")[strlen("lag")] - '0' : 0;
    disc = open(game->path, O_RDONLY);
    if (has("incomplete"))
        environment(RETRO_ENVIRONMENT_SET_SERIALIZATION_QUIRKS,
                    &(uint64_t){ RETRO_SERIALIZATION_QUIRK_INCOMPLETE });
    pthread_t worker;
    if (has("threaded") && (sem_init(&work_asked, 0, 0) || sem_init(&work_done, 0, 0) ||
                            pthread_create(&worker, NULL, work, NULL)))
        return false;
    return !has("maps") || map_save();
}

void retro_unload_game(void)
{
    printf("frames=%u,score=%u\n", (unsigned)frames_run, (unsigned)state.score);
}

static void keep_files(void)
{
    remove(save_path("last"));
    FILE *last = fopen(save_path("last"), "w");
    if (last) {
        fprintf(last, "%u", (unsigned)state.frames);
        fclose(last);
    }
}

static void take_time(void)
{
    clock_t end = clock() + (clock_t)(SLOW_NS / (1e9 / CLOCKS_PER_SEC));
    while (clock() < end)
        continue;
}

static void draw(void)
{
    uint8_t from_disc = 0;
    if (has("disc"))
        state.disc_place += read(disc, &from_disc, 1);
    const uint32_t rows[H] = { has("forgetful") ? frames_run : state.frames, state.score,
                               from_disc };
    uint16_t pixels[H][W];
    for (int y = 0; y < H; y++)
        for (int x = 0; x < W; x++)
            pixels[y][x] = rows[y] >> x & 1 ? 0x7FFF : 0;
    bool same_again = has("dupes") && state.frames % 4 != 1;
    show(same_again ? NULL : pixels, W, H, sizeof pixels[0]);
}

void retro_run(void)
{
    frames_run++;
    state.frames++;
    bool is_down = input(0, RETRO_DEVICE_JOYPAD, 0, RETRO_DEVICE_ID_JOYPAD_B) || has("eager") ||
                   (has("types") && input(0, RETRO_DEVICE_KEYBOARD, 0, RETROK_b));
    state.presses = state.presses << 1 | is_down;
    bool at_title = has("title") && state.frames < TITLE_FRAMES;
    state.score += state.presses >> (at_title ? 0 : lag) & 1;
    if (has("files"))
        keep_files();
    if (mapped_save)
        ++*mapped_save;
    if (has("slow"))
        take_time();
    if (has("threaded") && sem_post(&work_asked) == 0)
        sem_wait(&work_done);
    draw();
    for (int i = 0; i < RATE / FPS; i++) {
        wave = (int16_t)((wave + 100 + state.score) % 10000);
        play_frame(wave, wave);
    }
}

size_t retro_serialize_size(void)
{
    return has("stateless") ? 0 : sizeof state;
}

/* As in some real cores, states disturb the sound. */
bool retro_serialize(void *data, size_t size)
{
    wave /= 2;
    memcpy(data, &state, size);
    return true;
}

bool retro_unserialize(const void *data, size_t size)
{
    if (has("brittle"))
        _Exit(9);
    wave = 0;
    memcpy(&state, data, size);
    return lseek(disc, state.disc_place, SEEK_SET) >= 0;
}

void *retro_get_memory_data(unsigned id)
{
    return id == RETRO_MEMORY_SAVE_RAM && has("battery") ? &state.score : NULL;
}

size_t retro_get_memory_size(unsigned id)
{
    return retro_get_memory_data(id) ? sizeof state.score : 0;
}

void retro_get_system_info(struct retro_system_info *info)
{
    *info = (struct retro_system_info){ "Laggard", "1", "lag" };
}

void retro_get_system_av_info(struct retro_system_av_info *info)
{
    *info = (struct retro_system_av_info){ { W, H, W, H, 0 }, { FPS, RATE } };
}

void retro_init(void)
{
}

void retro_reset(void)
{
    state.frames = state.score = 0;
}

void retro_set_environment(retro_environment_t callback)
{
    environment = callback;
}

void retro_set_controller_port_device(unsigned port, unsigned device)
{
    (void)port;
    (void)device;
}
