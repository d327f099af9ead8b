/* Linked into the static Linux binary. To look up a host or a user, glibc loads the modules that
 * /etc/nsswitch.conf names, and systemd's crashes a static program. These sources are built in. */

#include <nss.h>

__attribute__((constructor)) static void use_built_in_sources(void) {
    __nss_configure_lookup("hosts", "files dns");
    __nss_configure_lookup("passwd", "files");
}
