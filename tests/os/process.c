/* Processes, their threads, and what they tell a supervisor. */
#include "os/process.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "os/notify.h"
#include "os/thread.h"
#include "tests/support/suite.h"

START_TEST(a_process_is_read_whatever_its_name)
{
    prctl(PR_SET_NAME, ") 1 2 (x");
    kv_process process;
    ck_assert(kv_process_read(getpid(), &process));
    ck_assert_int_eq(process.parent, getppid());
    ck_assert_uint_gt(process.birth, 0);
    ck_assert(!kv_process_read(-1, &process));
}
END_TEST

static void *note_mask(void *mask)
{
    pthread_sigmask(SIG_BLOCK, NULL, mask);
    return NULL;
}

START_TEST(our_threads_leave_signals_to_the_program)
{
    sigset_t theirs, ours;
    pthread_t thread;
    ck_assert(kv_thread_start(&thread, note_mask, &theirs));
    pthread_join(thread, NULL);
    note_mask(&ours);
    ck_assert(sigismember(&theirs, SIGTERM));
    ck_assert(!sigismember(&ours, SIGTERM));
}
END_TEST

START_TEST(a_supervisor_hears_who_is_ready_and_beating)
{
    kv_notify_listener listener;
    ck_assert(kv_notify_listener_init(&listener, _i ? scratch_path("notify") : NULL, NULL));
    setenv(KV_NOTIFY_VARIABLE, listener.name, true);
    kv_notifier notifier;
    kv_notifier_init(&notifier);
    kv_notifier_beat(&notifier, 1);
    kv_notifier_beat(&notifier, 2);

    kv_notice notice;
    ck_assert(kv_notify_receive(&listener, &notice));
    ck_assert_str_eq(notice.text, KV_NOTIFY_READY);
    ck_assert_int_eq(notice.sender, getpid());
    ck_assert(kv_notify_receive(&listener, &notice));
    ck_assert_str_eq(notice.text, KV_NOTIFY_BEAT);
    ck_assert(!kv_notify_receive(&listener, &notice));
    kv_notifier_finish(&notifier);
    kv_notify_listener_finish(&listener);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_process_is_read_whatever_its_name);
    tcase_add_test(tests, our_threads_leave_signals_to_the_program);
    tcase_add_loop_test(tests, a_supervisor_hears_who_is_ready_and_beating, 0, 2);
}
