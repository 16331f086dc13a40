/* The rest of the PC, for a port of a DOS game: a clock, the timer, scan codes, the speaker and the
 * AdLib. docs/pc.md has examples, and lists the I/O ports that then answer on the app's VGA.
 *
 * The clock is made of ticks, so replays stay exact. It stands still while the program computes,
 * and moves when the program waits: in a frame, a sleep or an idle, and by a microsecond for each
 * read of one of those ports. Whichever takes it to the end of a tick shows the screen and reads
 * the input. */
#ifndef KMSVGA_PC_H
#define KMSVGA_PC_H

#include <kmsvga/app.h>

KVGA_BEGIN_API

typedef struct kvga_pc kvga_pc;

/* The app's PC, which lasts until the app closes. The first call makes it. */
kvga_pc *kvga_app_pc(kvga_app *app, kvga_error *error);

/* The clock, in milliseconds since the PC was made. */
int64_t kvga_pc_ms(const kvga_pc *pc);

/* Moves the clock on, through as many ticks as that takes. The result is kvga_app_running. Once
 * that is false, the clock and the timer go on without waiting, but no more keys come. */
bool kvga_pc_sleep(kvga_pc *pc, int ms);

/* For the body of a busy-wait: sleeps until the timer's next call, or a millisecond at most. */
bool kvga_pc_idle(kvga_pc *pc);

/* What a sleep shows in place of the VGA's picture, or NULL to go back to that. The frame and its
 * pixels are read afresh in each tick, so they must last while it is set. */
void kvga_pc_set_screen(kvga_pc *pc, const kvga_frame *screen);

/* As an interrupt's handler, but on the game's thread, and only from within the calls that move
 * the clock. Inside one, no tick ends and no other is called. It must not close the app. */
typedef void kvga_pc_handler(void *user);

enum { KVGA_PC_TIMER_HZ = 1193182 }; /* What the timer chip's divisors divide. */

/* Has the timer call a handler, or none if it is NULL. The rate is in thousandths of a hertz, so
 * 140 Hz is 140000, and 0 leaves it as it is. It starts at the BIOS's 18.2 Hz, and port 40h sets it
 * too. */
void kvga_pc_on_timer(kvga_pc *pc, int rate_mhz, kvga_pc_handler *handler, void *user);

enum {
    KVGA_SCAN_RELEASED = 0x80, /* Added to a key's code as it comes up. */
    KVGA_SCAN_EXTENDED = 0xe0, /* Comes before the code of a key that the first PC lacked. */
};

/* Takes the next byte from the keyboard, in scan code set 1; -1 if there is none. A held key
 * repeats its code. The latest 1024 bytes are kept. */
int kvga_pc_read_key(kvga_pc *pc);

/* Calls a handler, or none if it is NULL, for each such byte as a tick begins. It gets the byte
 * from kvga_pc_read_key or port 60h. */
void kvga_pc_on_key(kvga_pc *pc, kvga_pc_handler *handler, void *user);

/* Sounds the speaker until the next call, on the voice KVGA_VOICE_SPEAKER. Its lowest note is 19
 * Hz, and 0 silences it. */
void kvga_pc_set_speaker(kvga_pc *pc, int hz);

/* Fits an OPL3, which plays all that is written for an AdLib's OPL2, on the voice KVGA_VOICE_OPL
 * and at port 388h. This loads libadplug. If it fails, the PC has no AdLib and works on. */
bool kvga_pc_add_opl(kvga_pc *pc, kvga_error *error);

/* Writes a register, 0 to 0x1ff, of that chip. Like a change to the speaker, it is heard at the
 * clock's time within the tick. Without the chip, this does nothing. */
void kvga_pc_write_opl(kvga_pc *pc, uint16_t reg, uint8_t value);

KVGA_END_API

#endif
