// Qt's VNC server listens on every interface, and has no option against it. Preloaded, this keeps it to loopback.
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <sys/syscall.h>
#include <unistd.h>

int bind(int socket, __CONST_SOCKADDR_ARG wanted, socklen_t length) {
    const struct sockaddr *address = wanted.__sockaddr__;
    if (address->sa_family == AF_INET6) {
        struct sockaddr_in6 own = *wanted.__sockaddr_in6__;
        inet_pton(AF_INET6, "::ffff:127.0.0.1", &own.sin6_addr);
        return syscall(SYS_bind, socket, &own, length);
    }
    if (address->sa_family == AF_INET) {
        struct sockaddr_in own = *wanted.__sockaddr_in__;
        own.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
        return syscall(SYS_bind, socket, &own, length);
    }
    return syscall(SYS_bind, socket, address, length);
}
