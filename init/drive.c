#include "init/drive.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <unistd.h>

#include "init/layout.h"
#include "init/owner.h"
#include "init/system.h"

#define MEDIA "/media"

enum { MOUNT_FLAGS = MS_NOSUID | MS_NODEV | MS_NOATIME };

drive *drive_list_mounted(drive_list *list, drive_role role)
{
    for (size_t i = 0; i < list->count; i++)
        if (list->drives[i].role == role && list->drives[i].mounted)
            return &list->drives[i];
    return NULL;
}

bool drive_holds_saves(const drive *self)
{
    return self->role == DRIVE_CARD_SAVES || self->role == DRIVE_LABELLED_SAVES;
}

static bool is_type(const drive *self, const char *type)
{
    return strcmp(self->volume.type, type) == 0;
}

/* FAT has no owners or modes. Its files are all made executable, and only saves are the player's.
 */
static bool attach(const drive *self, unsigned long flags)
{
    char options[96] = "";
    int owner = drive_holds_saves(self) ? PLAYER_ID : 0;
    if (is_type(self, "vfat"))
        snprintf(options, sizeof options, "uid=%d,gid=%d,umask=022,utf8,flush", owner, owner);
    if (is_type(self, "exfat"))
        snprintf(options, sizeof options, "uid=%d,gid=%d,umask=022,iocharset=utf8", owner, owner);
    if (is_type(self, "ext4")) {
        /* Even read-only, ext4 would replay its journal, free orphans and note errors. */
        block_protect(&self->device, flags & MS_RDONLY);
        if (flags & MS_RDONLY)
            strcpy(options, "noload");
    }
    return mount(self->device.node, self->folder, self->volume.type, MOUNT_FLAGS | flags,
                 options) == 0;
}

static bool attach_writable(const drive *self)
{
    /* Or else FAT may name a replaced save's old clusters, even after its folder is synced. */
    if (attach(self, is_type(self, "ext4") ? 0 : MS_DIRSYNC)) {
        owner_hand_over_saves(self->folder);
        return true;
    }
    if (errno != EROFS && errno != EACCES)
        return false;
    say(LOG_ERR, "%s is write-protected", self->device.node);
    return attach(self, MS_RDONLY);
}

static bool attach_read_only(const drive *self)
{
    if (!attach(self, MS_RDONLY))
        return false;
    if (is_type(self, "ext4"))
        owner_lend_games(self->folder);
    return true;
}

bool drive_mount(drive *self)
{
    if (self->role == DRIVE_CARD_SYSTEM)
        strcpy(self->folder, CARD_SYSTEM_FOLDER);
    else
        snprintf(self->folder, sizeof self->folder, MEDIA "/%s", self->device.name);
    mkdir(MEDIA, ACCESSPERMS);
    mkdir(self->folder, ACCESSPERMS);
    self->mounted = drive_holds_saves(self) ? attach_writable(self) : attach_read_only(self);
    if (self->mounted)
        say(LOG_INFO, "mounted %s as %s", self->device.node, self->volume.type);
    else
        say(LOG_ERR, "cannot mount %s as %s: %m", self->device.node, self->volume.type);
    return self->mounted;
}

void drive_unmount(drive *self)
{
    if (!self->mounted)
        return;
    umount2(self->folder, MNT_DETACH);
    rmdir(self->folder);
    self->mounted = self->has_games = false;
}

bool drive_has_folder(const drive *self, const char *name)
{
    DIR *root = self->mounted ? opendir(self->folder) : NULL;
    if (!root)
        return false;
    bool found = false;
    for (const struct dirent *entry; !found && (entry = readdir(root));)
        found = entry->d_type != DT_REG && strcasecmp(entry->d_name, name) == 0;
    closedir(root);
    return found;
}

static bool remount(const drive *self, unsigned long flags)
{
    return mount(NULL, self->folder, NULL, MS_REMOUNT | MOUNT_FLAGS | flags, NULL) == 0;
}

/* ext4 has been mounted without its journal, which only a new mount brings back. */
bool drive_begin_writing(drive *self)
{
    if (drive_holds_saves(self))
        return true;
    if (!is_type(self, "ext4"))
        return remount(self, 0);
    if (umount(self->folder) < 0)
        return false;
    if (attach(self, 0))
        return true;
    int cause = errno;
    self->mounted = attach_read_only(self);
    errno = cause;
    return false;
}

bool drive_end_writing(drive *self)
{
    if (drive_holds_saves(self)) {
        sync();
        return block_flush(&self->device);
    }
    bool ok = remount(self, MS_RDONLY) && block_flush(&self->device);
    if (is_type(self, "ext4") && umount(self->folder) == 0)
        self->mounted = attach_read_only(self);
    return ok;
}

void drive_title(const drive *self, char title[DRIVE_TITLE_SIZE])
{
    static const char *const kinds[] = {
        [BUS_INTERNAL] = "disk",
        [BUS_USB] = "USB drive",
        [BUS_SD] = "SD card",
    };
    const char *label = self->volume.label;
    if (!label[0] || strcmp(label, "NO NAME") == 0)
        label = self->device.name;
    if (self->role == DRIVE_CARD_GAMES)
        snprintf(title, DRIVE_TITLE_SIZE, "the card's games partition");
    else if (self->role == DRIVE_CARD_SAVES)
        snprintf(title, DRIVE_TITLE_SIZE, "the card's saves partition");
    else
        snprintf(title, DRIVE_TITLE_SIZE, "%s %s", kinds[self->device.bus], label);
}
