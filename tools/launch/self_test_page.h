/* The self-test's progress, and then its results. */
#pragma once

#include "app/storage.h"
#include "tools/launch/canvas.h"
#include "tools/launch/self_test.h"

void self_test_draw(const self_test *test, const kv_storage *storage, const rgb_canvas *screen);
