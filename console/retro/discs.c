#include "console/retro/discs.h"

#include <stdio.h>

enum { OPEN_FRAMES = 60 };

void discs_connect_ext(retro_discs *discs, const struct retro_disk_control_ext_callback *drive)
{
    *discs = (retro_discs){ 0 };
    if (drive && drive->set_eject_state && drive->get_eject_state && drive->get_image_index &&
        drive->set_image_index && drive->get_num_images)
        discs->drive = *drive;
}

/* The later struct starts as the earlier one does. */
void discs_connect(retro_discs *discs, const struct retro_disk_control_callback *drive)
{
    struct retro_disk_control_ext_callback extended = { 0 };
    if (drive)
        memcpy(&extended, drive, sizeof *drive);
    discs_connect_ext(discs, &extended);
}

int discs_count(const retro_discs *discs)
{
    if (!discs->drive.get_num_images)
        return 0;
    return kv_clamp(discs->drive.get_num_images(), 0, INT_MAX);
}

int discs_current(const retro_discs *discs)
{
    unsigned count = discs_count(discs);
    if (count == 0)
        return -1;
    unsigned index = discs->drive.get_image_index();
    return index < count ? (int)index : -1;
}

void discs_label(const retro_discs *discs, int index, char label[DISC_LABEL_SIZE])
{
    retro_get_image_label_t get_label = discs->drive.get_image_label;
    memset(label, 0, DISC_LABEL_SIZE);
    if (!get_label || !get_label(index, label, DISC_LABEL_SIZE - 1) || !label[0])
        snprintf(label, DISC_LABEL_SIZE, "Disc %d", index + 1);
}

static bool open_tray(const struct retro_disk_control_ext_callback *drive)
{
    return drive->get_eject_state() || drive->set_eject_state(true);
}

bool discs_append(const retro_discs *discs, const char *path)
{
    const struct retro_disk_control_ext_callback *drive = &discs->drive;
    if (!drive->add_image_index || !drive->replace_image_index || !open_tray(drive))
        return false;
    unsigned index = drive->get_num_images();
    bool added = drive->add_image_index() &&
                 drive->replace_image_index(index, &(struct retro_game_info){ .path = path });
    drive->set_eject_state(false);
    return added;
}

bool discs_insert(retro_discs *discs, int index)
{
    if (index < 0 || index >= discs_count(discs) || !open_tray(&discs->drive))
        return false;
    discs->frames_to_shut = OPEN_FRAMES;
    return discs->drive.set_image_index(index);
}

void discs_end_frame(retro_discs *discs)
{
    if (discs->frames_to_shut > 0 && --discs->frames_to_shut == 0)
        discs->drive.set_eject_state(false);
}
