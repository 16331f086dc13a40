# shellcheck shell=bash
# Clean Debian systems in folders. All of this needs root.

# shellcheck source=scripts/lib/debian.sh
. "$(dirname "${BASH_SOURCE[0]}")/debian.sh"

# clean_root CODENAME: prints a folder with a minimal install of that release, from the host's
# mirror. It has sudo and systemd, as a Pi has, but no compiler.
clean_root() {
    local folder
    folder=$(cached "root-$1" make_clean_root "$1") && echo "$folder/root"
}

make_clean_root() {
    local uri
    uri=$(apt-get download --print-uris hostname | cut -d"'" -f2)
    unshare --mount debootstrap --variant=minbase --include=sudo,systemd-sysv,udev,kmod,dbus \
        "$1" root "${uri%/pool/*}" >debootstrap.log
    rm root/var/cache/apt/archives/*.deb
}
