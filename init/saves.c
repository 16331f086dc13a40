#include "init/saves.h"

#include <sys/mount.h>
#include <unistd.h>

#include "init/copy.h"
#include "init/layout.h"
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

static void move_home(saves *self, const drive *partition)
{
    saves_release(self);
    /* Saves are opaque, so two cannot be merged. The partition's keeps the name. */
    copy_tree(&(copy_job){
        .from = IMAGE_HOME,
        .to = partition->folder,
        .rule = COPY_MOVE_BESIDE,
        .as_player = true,
    });
    self->device = partition->device;
    self->on_disk = mount(partition->folder, IMAGE_HOME, NULL, MS_BIND, NULL) == 0;
    if (self->on_disk)
        say(LOG_NOTICE, "saves go to the partition %s", partition->device.name);
    else
        say(LOG_ERR, "cannot make the partition the home: %m");
}

bool saves_adopt(saves *self, const drive *partition)
{
    player_signal(SIGSTOP);
    move_home(self, partition);
    bool launcher_is_stale = self->launcher_has_read;
    self->launcher_has_read = concerns_launcher();
    /* A game that is running has not seen the old scores, and would write over them. */
    if (launcher_is_stale || self->launcher_has_read || player_game_is_running())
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
