/* The self-test's progress, and then its results. */
#pragma once

#include "app/config/storage.h"
#include "console/launcher/self_test.h"
#include "console/ui/canvas.h"

void self_test_draw(const self_test *test, const kv_storage *storage, const rgb_canvas *screen);
