/* All of kmsvga. */
#ifndef KMSVGA_KMSVGA_H
#define KMSVGA_KMSVGA_H

#include <kmsvga/app.h>
#include <kmsvga/asset.h>
#include <kmsvga/audio.h>
#include <kmsvga/blit.h>
#include <kmsvga/camera.h>
#include <kmsvga/collide.h>
#include <kmsvga/cpu.h>
#include <kmsvga/draw.h>
#include <kmsvga/engine.h>
#include <kmsvga/error.h>
#include <kmsvga/frame.h>
#include <kmsvga/geometry.h>
#include <kmsvga/input.h>
#include <kmsvga/keys.h>
#include <kmsvga/map.h>
#include <kmsvga/palette.h>
#include <kmsvga/pc.h>
#include <kmsvga/ports.h>
#include <kmsvga/qbasic.h>
#include <kmsvga/random.h>
#include <kmsvga/raster.h>
#include <kmsvga/save.h>
#include <kmsvga/scaler.h>
#include <kmsvga/surface.h>
#include <kmsvga/text.h>
#include <kmsvga/text_mode.h>
#include <kmsvga/version.h>
#include <kmsvga/vga.h>

#endif
