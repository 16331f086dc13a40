/* The CPU's clock. A game works in one burst a frame, and a governor that follows the load raises
 * the clock too late for it. Raspberry Pi's older kernels even start at the lowest, and stay. */
#pragma once

/* Holds at full speed each CPU whose driver is in by now, unless the kernel's command line names a
 * governor. */
void governor_set(void);
