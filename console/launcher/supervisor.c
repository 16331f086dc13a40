#include "console/launcher/supervisor.h"

static bool passed(const game_supervisor *self, int64_t since_ms, int64_t limit_ms)
{
    return limit_ms > 0 && self->now_ms - since_ms >= limit_ms;
}

static void enter(game_supervisor *self, game_phase phase)
{
    self->phase = phase;
    self->phase_ms = self->now_ms;
}

static order start(game_supervisor *self)
{
    enter(self, PHASE_PLAYING);
    self->played = false;
    self->beat_ms = self->unheld_ms = self->now_ms;
    return ORDER_START;
}

static order wait_in_menu(game_supervisor *self, const observation *seen)
{
    if (passed(self, self->touch_ms, self->rules.blank_ms)) {
        enter(self, PHASE_BLANK);
        return ORDER_NONE;
    }
    bool rested = self->now_ms >= kv_max64(self->phase_ms + self->delay_ms, self->pause_ms);
    bool due = self->rules.single ? rested : seen->chosen;
    return due && !seen->servicing && !seen->unpaid ? start(self) : ORDER_NONE;
}

static order wait_in_the_dark(game_supervisor *self, const observation *seen)
{
    if (seen->touched) {
        enter(self, PHASE_MENU);
        self->delay_ms = 0;
    }
    return ORDER_NONE;
}

/* A single game that nobody has touched is in its own attract mode, and runs on until the blank. */
static bool is_abandoned(const game_supervisor *self)
{
    if (!passed(self, self->touch_ms, self->rules.idle_ms))
        return false;
    return !self->rules.single || self->played ||
           passed(self, self->touch_ms, self->rules.blank_ms);
}

/* A game that ends of itself with nobody playing would spin, whatever its status. */
static int64_t next_delay_ms(const game_supervisor *self)
{
    bool troubled =
        ending_is_fault(self->ending) || (self->ending == ENDING_FINISHED && !self->played);
    if (!troubled || passed(self, self->phase_ms, SUPERVISOR_STEADY_MS))
        return SUPERVISOR_FIRST_DELAY_MS;
    return kv_clamp(2 * self->delay_ms, SUPERVISOR_FIRST_DELAY_MS, SUPERVISOR_LONGEST_DELAY_MS);
}

static order end(game_supervisor *self, game_ending ending)
{
    self->ending = ending;
    self->delay_ms = next_delay_ms(self);
    enter(self, PHASE_ENDING);
    return ORDER_TERMINATE;
}

static order watch_game(game_supervisor *self, const observation *seen)
{
    self->played |= seen->touched;
    if (!seen->silent)
        self->beat_ms = self->now_ms;
    if (!seen->leave_held)
        self->unheld_ms = self->now_ms;

    if (seen->state == GAME_EXITED)
        return end(self, ENDING_FINISHED);
    if (seen->state == GAME_FAILED)
        return end(self, ENDING_CRASHED);
    if (seen->state == GAME_STOPPED)
        return end(self, ENDING_STOPPED);
    if (seen->servicing || passed(self, self->unheld_ms, SUPERVISOR_LEAVE_MS))
        return end(self, ENDING_LEFT);
    if (seen->unpaid)
        return end(self, ENDING_UNPAID);
    if (passed(self, self->beat_ms, self->rules.hang_ms))
        return end(self, ENDING_HUNG);
    return is_abandoned(self) ? end(self, ENDING_IDLE) : ORDER_NONE;
}

/* A process that is stuck in the kernel outlives SIGKILL, and is not waited for long. */
static order see_game_out(game_supervisor *self, const observation *seen)
{
    if (seen->gone || passed(self, self->phase_ms, (int64_t)2 * SUPERVISOR_GRACE_MS)) {
        enter(self, PHASE_MENU);
        return ORDER_TAKE_BACK;
    }
    return passed(self, self->phase_ms, SUPERVISOR_GRACE_MS) ? ORDER_KILL : ORDER_NONE;
}

order supervisor_step(game_supervisor *self, const observation *seen)
{
    static order (*const steps[])(game_supervisor *, const observation *) = {
        [PHASE_MENU] = wait_in_menu,
        [PHASE_BLANK] = wait_in_the_dark,
        [PHASE_PLAYING] = watch_game,
        [PHASE_ENDING] = see_game_out,
    };
    self->now_ms = seen->now_ms;
    if (seen->touched)
        self->touch_ms = self->now_ms;
    return steps[self->phase](self, seen);
}

bool supervisor_turns_idle(const game_supervisor *self, int64_t now_ms)
{
    int64_t due_ms = self->touch_ms + self->rules.idle_ms;
    return self->phase == PHASE_PLAYING && self->now_ms < due_ms && due_ms <= now_ms;
}

bool supervisor_attracts(const game_supervisor *self)
{
    return passed(self, self->touch_ms, SUPERVISOR_ATTRACT_MS) ||
           passed(self, self->touch_ms, self->rules.idle_ms);
}
