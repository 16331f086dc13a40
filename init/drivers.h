/* A process that loads the drivers that the hardware asks for, now and later. A driver may take
 * seconds over a device, which the init itself cannot spare. */
#pragma once

#include <signal.h>

/* It sends this to the init when the display's drivers are in. It then leaves the CPU to the
 * launcher until it gets the same signal back, or for a few seconds at most. */
#define DRIVERS_SIGNAL SIGUSR1

pid_t drivers_start(void);
