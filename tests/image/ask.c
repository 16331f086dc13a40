/* For the guest tests: `ask PID MESSAGE` sends the init a message as if from that process, which
 * takes root. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>

int main(int argc, char **argv)
{
    if (argc != 3)
        return EXIT_FAILURE;
    struct ucred sender = { .pid = (pid_t)strtol(argv[1], NULL, 10) };
    union {
        struct cmsghdr header;
        char bytes[CMSG_SPACE(sizeof sender)];
    } control = { .header = {
                      .cmsg_len = CMSG_LEN(sizeof sender),
                      .cmsg_level = SOL_SOCKET,
                      .cmsg_type = SCM_CREDENTIALS,
                  } };
    memcpy(CMSG_DATA(&control.header), &sender, sizeof sender);
    struct msghdr message = {
        .msg_name = &(struct sockaddr_un){ AF_UNIX, "/run/notify" },
        .msg_namelen = sizeof(struct sockaddr_un),
        .msg_iov = &(struct iovec){ argv[2], strlen(argv[2]) },
        .msg_iovlen = 1,
        .msg_control = &control,
        .msg_controllen = sizeof control,
    };
    if (sendmsg(socket(AF_UNIX, SOCK_DGRAM, 0), &message, 0) >= 0)
        return EXIT_SUCCESS;
    perror("ask");
    return EXIT_FAILURE;
}
