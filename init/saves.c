#include "init/saves.h"

#include <sys/mount.h>
#include <unistd.h>

#include "init/copy.h"
#include "init/layout.h"
#include "init/orphans.h"
#include "init/player.h"
#include "init/system.h"

bool saves_are_on(const saves *self, const drive *partition)
{
    return self->on_disk && block_is_same(&self->device, &partition->device);
}

/* Whether the home has what the launcher reads only as it starts. */
static bool concerns_launcher(void)
{
    return access(IMAGE_SAVES "/kmsvga.ini", F_OK) == 0 || access(IMAGE_SAVES "/games", F_OK) == 0;
}

bool saves_await(const saves *self, const drive *partition)
{
    return self->game_goes_on && orphans_read_mark(partition) == self->mark;
}

static void move_home(saves *self, const drive *partition, const drive *card)
{
    saves_release(self);
    if (self->game_goes_on)
        orphans_note(self->mark);
    if (self->pulled)
        orphans_gather(self->mark);
    self->pulled = self->game_goes_on = false;
    self->mark = orphans_settle(partition, card);
    /* The rest began from nothing. Saves are opaque, so the partition's keeps the name. */
    copy_tree(&(copy_job){
        .from = IMAGE_HOME,
        .to = partition->folder,
        .rule = COPY_BESIDE,
        .moves = true,
        .as_player = true,
    });
    self->device = partition->device;
    self->on_disk = mount(partition->folder, IMAGE_HOME, NULL, MS_BIND, NULL) == 0;
    if (self->on_disk)
        say(LOG_NOTICE, "saves go to the partition %s", partition->device.name);
    else
        say(LOG_ERR, "cannot make the partition the home: %m");
}

bool saves_adopt(saves *self, const drive *partition, const drive *card)
{
    player_signal(SIGSTOP);
    saves_follow_game(self);
    bool is_back = saves_await(self, partition);
    move_home(self, partition, card);
    bool launcher_is_stale = self->launcher_has_read;
    self->launcher_has_read = concerns_launcher();
    /* Any other game that is running has not seen the old scores, and would write over them. */
    if (!is_back && (launcher_is_stale || self->launcher_has_read || player_game_is_running()))
        kill(getppid(), SAVES_SIGNAL);
    else
        player_signal(SIGCONT);
    return self->on_disk;
}

void saves_release(saves *self)
{
    if (self->on_disk)
        umount2(IMAGE_HOME, MNT_DETACH);
    self->on_disk = false;
}

void saves_lose(saves *self)
{
    saves_release(self);
    self->pulled = true;
    self->game_goes_on = self->mark && player_game_is_running();
}

void saves_follow_game(saves *self)
{
    if (!self->game_goes_on || player_game_is_running())
        return;
    orphans_note(self->mark);
    self->game_goes_on = false;
}
