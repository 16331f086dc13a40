/* A plugin for qemu-user that counts the runs of each translated block: a straight line of code.
 * At each MARK_STOP it prints a line to stderr for each that ran since MARK_START: "block", its
 * runs, its instructions and their bytes. At exit it prints "accounts" and the instructions of
 * each. Counts are exact while only one thread runs. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "mark_values.h"

/* Debian does not package qemu-plugin.h. This much of it is version 1, that of QEMU 7. */
struct qemu_plugin_tb;
struct qemu_plugin_insn;
enum { QEMU_PLUGIN_INLINE_ADD_U64 };
void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t id,
                                           void (*callback)(uint64_t, struct qemu_plugin_tb *));
void qemu_plugin_register_vcpu_tb_exec_inline(struct qemu_plugin_tb *tb, int operation,
                                              void *counter, uint64_t amount);
void qemu_plugin_register_vcpu_syscall_cb(uint64_t id,
                                          void (*callback)(uint64_t, unsigned, int64_t, uint64_t));
void qemu_plugin_register_atexit_cb(uint64_t id, void (*callback)(uint64_t, void *), void *user);
size_t qemu_plugin_tb_n_insns(const struct qemu_plugin_tb *tb);
struct qemu_plugin_insn *qemu_plugin_tb_get_insn(const struct qemu_plugin_tb *tb, size_t index);
const void *qemu_plugin_insn_data(const struct qemu_plugin_insn *insn);
size_t qemu_plugin_insn_size(const struct qemu_plugin_insn *insn);
int qemu_plugin_install(uint64_t id, const void *info, int argc, char **argv);

const int qemu_plugin_version = 1;

typedef struct block {
    struct block *next;
    uint64_t runs;
    size_t instructions, size;
    uint8_t code[];
} block;

static block *blocks;
static uint64_t unpaid, accounts[ACCOUNTS];
static account payer;

static void add_block(uint64_t id, struct qemu_plugin_tb *tb)
{
    (void)id;
    size_t instructions = qemu_plugin_tb_n_insns(tb);
    size_t size = 0;
    for (size_t i = 0; i < instructions; i++)
        size += qemu_plugin_insn_size(qemu_plugin_tb_get_insn(tb, i));
    block *added = malloc(sizeof *added + size);
    if (!added)
        abort();
    *added = (block){ .next = blocks, .instructions = instructions };
    for (size_t i = 0; i < instructions; i++) {
        const struct qemu_plugin_insn *insn = qemu_plugin_tb_get_insn(tb, i);
        memcpy(added->code + added->size, qemu_plugin_insn_data(insn), qemu_plugin_insn_size(insn));
        added->size += qemu_plugin_insn_size(insn);
    }
    blocks = added;
    qemu_plugin_register_vcpu_tb_exec_inline(tb, QEMU_PLUGIN_INLINE_ADD_U64, &added->runs, 1);
    qemu_plugin_register_vcpu_tb_exec_inline(tb, QEMU_PLUGIN_INLINE_ADD_U64, &unpaid, instructions);
}

static void print_blocks(void)
{
    static char buffer[BUFSIZ];
    setvbuf(stderr, buffer, _IOFBF, sizeof buffer);
    for (const block *each = blocks; each; each = each->next) {
        if (each->runs == 0)
            continue;
        fprintf(stderr, "block %" PRIu64 " %zu ", each->runs, each->instructions);
        for (size_t i = 0; i < each->size; i++)
            fprintf(stderr, "%02x", each->code[i]);
        fputc('\n', stderr);
    }
    fflush(stderr);
}

/* QEMU passes seven more arguments. */
static void watch_for_marks(uint64_t id, unsigned cpu, int64_t call, uint64_t first_argument)
{
    (void)id, (void)cpu, (void)call;
    if (first_argument >= MARK_ACCOUNT && first_argument < MARK_ACCOUNT + ACCOUNTS) {
        accounts[payer] += unpaid;
        unpaid = 0;
        payer = first_argument - MARK_ACCOUNT;
    }
    if (first_argument == MARK_STOP)
        print_blocks();
    if (first_argument != MARK_START)
        return;
    for (block *each = blocks; each; each = each->next)
        each->runs = 0;
}

static void print_accounts(uint64_t id, void *user)
{
    (void)id, (void)user;
    fputs("accounts", stderr);
    for (int i = 0; i < ACCOUNTS; i++)
        fprintf(stderr, " %" PRIu64, accounts[i]);
    fputc('\n', stderr);
    fflush(stderr);
}

int qemu_plugin_install(uint64_t id, const void *info, int argc, char **argv)
{
    (void)info, (void)argc, (void)argv;
    qemu_plugin_register_vcpu_tb_trans_cb(id, add_block);
    qemu_plugin_register_vcpu_syscall_cb(id, watch_for_marks);
    qemu_plugin_register_atexit_cb(id, print_accounts, NULL);
    return 0;
}
