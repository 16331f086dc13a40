#include "console/image/module_choice.h"

#include <fnmatch.h>
#include <string.h>

/* Each is a pattern for a module's name or, if it has a slash, for its path. */

/* clang-format off */
/* The display's drivers, and the buses and helpers without which they wait. */
static const char *const display[] = {
    /* Raspberry Pi */
    "vc4", "snd_soc_hdmi_codec", "i2c_bcm2835", "i2c_brcmstb", "i2c_mux_pinctrl", "clk_bcm2711_dvp",
    "clk_raspberrypi", "reset_raspberrypi", "raspberrypi_power", "bcm2835_dma", "drm_rp1_*",
    "bcm2835_power", "gpio_raspberrypi_exp", "irq_brcmstb_l2", "i2c_designware_platform",
    /* Until these are in, a Pi may be at its lowest clock */
    "raspberrypi_cpufreq", "cpufreq_dt",
    /* VGA through resistors on the Pi's pins */
    "display_connector", "simple_bridge",
    /* Switched supplies, which the Pi 4's SD card has too */
    "fixed", "gpio_regulator",
    /* Firmware and virtual machines */
    "simpledrm", "bochs", "cirrus", "cirrus_qemu", "virtio_gpu", "virtio_pci", "virtio_mmio", "vkms",
    /* Small panels */
    "*/gpu/drm/tiny/*", "panel_simple", "panel_raspberrypi_touchscreen", "panel_waveshare_dsi*",
    "panel_ilitek_ili9881c", "rpi_panel_*", "tc358762", "spi_bcm2835*", "pwm_bcm2835", "pwm_bl",
    "gpio_backlight", "rpi_backlight", "spi_dw_mmio", "*/staging/fbtft/*", NULL,
};

static const char *const input[] = {
    "evdev", "[xeou]hci_pci*", "xhci_plat_hcd", "[eo]hci_platform", "uhci_hcd", "dwc2", "dwc3",
    "pcie_brcmstb", "phy_generic", "onboard_usb_*", "usbhid", "hid_generic", "xpad", "gpio_keys*",
    "rotary_encoder", "adc_joystick", "virtio_input", "atkbd", "i8042", "button",
    /* Pads, sticks and keyboards that the generic driver gets wrong, or leaves alone */
    "hid_apple", "hid_axff", "hid_betopff", "hid_bigbenff", "hid_cherry", "hid_chicony", "hid_dr",
    "hid_emsff", "hid_gaff", "hid_gembird", "hid_holtek*", "hid_logitech*", "hid_mf",
    "hid_microsoft", "hid_nintendo", "hid_pl", "hid_playstation", "hid_retrode", "hid_saitek",
    "hid_sjoy", "hid_sony", "hid_steam", "hid_tmff", "hid_xinmo", "hid_zpff", NULL,
};

static const char *const storage[] = {
    "mmc_block", "bcm2835", "sdhci_iproc", "sdhci_brcmstb", "sdhci_pci", "sdhci_acpi",
    "usb_storage", "uas", "sd_mod", "virtio_blk", "virtio_scsi", "ahci", "ata_piix", "nvme",
    "ext4", "vfat", "exfat", "squashfs", "nls_cp437", "nls_ascii", "nls_utf8", "nls_iso8859_1",
    /* Asked for by alias, so no module names them */
    "crc32c_generic", "crct10dif_generic", "crc64_rocksoft_generic", NULL,
};

static const char *const other[] = {
    /* Sound */
    "snd_bcm2835", "snd_usb_audio", "snd_hda_intel", "snd_hda_codec_generic", "snd_hda_codec_hdmi",
    "snd_hda_codec_realtek", "snd_intel8x0", "virtio_snd", "snd_soc_bcm2835_i2s",
    "snd_soc_simple_card", "snd_soc_rpi_simple_soundcard", "snd_soc_max98357a", "snd_soc_pcm5102a",
    "designware_i2s",
    /* Watchdogs */
    "bcm2835_wdt", "i6300esb", "iTCO_wdt", "lpc_ich", "sp5100_tco", "wdat_wdt", "sbsa_gwdt",
    /* Without these a Pi's fan stands still */
    "bcm2711_thermal", "bcm2835_thermal", "pwm_fan",
    /* Reports a weak power supply */
    "raspberrypi_hwmon",
    /* Formatting a partition waits for random numbers */
    "bcm2835_rng", "iproc_rng200", NULL,
};

/* clang-format on */

image_stage module_stage(const char *name, const char *path)
{
    static const char *const *const patterns[STAGE_COUNT] = {
        [STAGE_DISPLAY] = display,
        [STAGE_INPUT] = input,
        [STAGE_STORAGE] = storage,
        [STAGE_OTHER] = other,
    };
    for (image_stage stage = 0; stage < STAGE_COUNT; stage++)
        for (const char *const *pattern = patterns[stage]; *pattern; pattern++)
            if (fnmatch(*pattern, strchr(*pattern, '/') ? path : name, 0) == 0)
                return stage;
    return STAGE_COUNT;
}
