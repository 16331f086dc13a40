#include "console/image/boot_folder.h"

#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/path.h"
#include "console/image/packer.h"
#include "os/file.h"

#define KMS_OVERLAY "dtoverlay=vc4-kms-v3d"
#define COMMAND_LINE "quiet logo.nologo vt.global_cursor_default=0 panic=10\n"

/* Left to itself, the firmware names a mode on the kernel's command line, with margins for a TV's
 * overscan, and vc4 shrinks every picture to fit them. */
static const char common_config[] = "auto_initramfs=0\n"
                                    "initramfs " BOOT_IMAGE_NAME " followkernel\n"
                                    "disable_splash=1\n"
                                    "disable_fw_kms_setup=1\n"
                                    "disable_overscan=1\n"
                                    "arm_boost=1\n";

/* Its device trees have other names, need no overlays, and have USB switched on. */
static const char mainline_config[] = "upstream_kernel=1\n";

/* A Compute Module's USB is off unless it is asked for. */
static const char pi_kernel_config[] = "display_auto_detect=1\n"
                                       "[cm4]\n"
                                       "otg_mode=1\n"
                                       "[cm5]\n"
                                       "dtoverlay=dwc2,dr_mode=host\n"
                                       "[all]\n";

/* Raspberry Pi's own kernels go by the ending of their version. NULL for any other. */
static const char *pi_kernel_file(const char *version)
{
    static const struct {
        const char *ending, *file;
    } kernels[] = {
        { "-v8-16k", "kernel_2712.img" }, { "-2712", "kernel_2712.img" },
        { "-v8-rt", "kernel8_rt.img" },   { "-v8", "kernel8.img" },
        { "-v7l", "kernel7l.img" },       { "-v7", "kernel7.img" },
        { "-v6", "kernel.img" },
    };
    for (size_t i = 0; i < KV_COUNT(kernels); i++)
        if (strstr(version, kernels[i].ending))
            return kernels[i].file;
    return NULL;
}

static bool has(const char *folder, const char *name)
{
    char path[PATH_MAX];
    return kv_path_format(path, NULL, "%s/%s", folder, name) && access(path, F_OK) == 0;
}

bool boot_folder_find_kernel(char name[PATH_MAX], const char *folder, const char *modules,
                             kvga_error *error)
{
    char tree[PATH_MAX];
    if (!realpath(modules, tree))
        return kv_fail_errno(error, "%s", modules);
    const char *version = basename(tree);
    if (!kv_path_format(name, error, "vmlinuz-%s", version))
        return false;
    const char *pi_name = pi_kernel_file(version);
    if (pi_name && !has(folder, name))
        snprintf(name, PATH_MAX, "%s", pi_name);
    return has(folder, name) ||
           kv_fail(error, KVGA_ERROR_NOT_FOUND,
                   "%s has no %s; copy the kernel of these modules there, and the Pi's firmware",
                   folder, name);
}

static bool mentions(const char *folder, const char *name, const char *text, size_t length)
{
    char path[PATH_MAX];
    kv_buffer file = { 0 };
    bool found = kv_path_format(path, NULL, "%s/%s", folder, name) &&
                 read_whole(&file, path, NULL) && memmem(file.data, file.size, text, length);
    free(file.data);
    return found;
}

static bool write_unless_present(const char *folder, const char *name, const char *text,
                                 kvga_error *error)
{
    char path[PATH_MAX];
    if (!kv_path_format(path, error, "%s/%s", folder, name))
        return false;
    if (access(path, F_OK) < 0)
        return kv_file_write(path, text, strlen(text), error);
    if (!mentions(folder, name, text, strlen(text) - strlen("\n")))
        printf("%s is left as it is. Add this at its end:\n%s", path, text);
    return true;
}

/* Debian's kernel, say, as opposed to Raspberry Pi's own or Ubuntu's build of that. */
static bool is_mainline(const char *kernel)
{
    return fnmatch("vmlinuz-*", kernel, 0) == 0 && !pi_kernel_file(kernel) &&
           !strstr(kernel, "-raspi");
}

bool boot_folder_configure(const char *folder, const char *kernel, bool is_64_bit,
                           kvga_error *error)
{
    char config[2 * PATH_MAX];
    bool mainline = is_mainline(kernel);
    bool needs_overlay = !mainline && has(folder, "overlays/vc4-kms-v3d.dtbo") &&
                         !mentions(folder, "config.txt", KMS_OVERLAY, strlen(KMS_OVERLAY));
    snprintf(config, sizeof config, "[all]\narm_64bit=%d\nkernel=%s\n%s%s%s", is_64_bit, kernel,
             common_config, mainline ? mainline_config : pi_kernel_config,
             needs_overlay ? "dtparam=audio=on\n" KMS_OVERLAY "\n" : "");
    return write_unless_present(folder, "config.txt", config, error) &&
           write_unless_present(folder, "cmdline.txt", COMMAND_LINE, error);
}
