# shellcheck shell=bash
# Debian's packages for any architecture, unpacked into a cache that all checkouts share.
# Nothing here needs root or changes what the host's dpkg and apt know.

CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/kmsvga

# cached NAME RECIPE ARG...: prints a folder that `RECIPE ARG...` has filled, running it there if
# no one has yet. The folder's name has a checksum of the recipe, so an edit starts afresh.
# A recipe may call functions, but of the variables it sees only CACHE.
cached() {
    local name=$1 checksum folder
    shift
    checksum=$({ declare -f "$1" && echo "$*" && cat /etc/os-release; } | sha256sum)
    folder=$CACHE/$name-${checksum:0:8}
    mkdir -p "$CACHE"
    (
        flock 9
        [[ ! -e $folder/complete ]] || exit 0
        echo "Preparing $folder"
        rm -rf "$folder"
        mkdir "$folder" && cd "$folder" || exit
        # A new shell, because this one ignores `set -e` whenever a caller tests our status.
        CACHE=$CACHE bash -euo pipefail -O inherit_errexit -c "$(declare -f); ${*@Q}" 9>&- &&
            touch complete
    ) >&2 9>"$folder.lock"
    [[ -e $folder/complete ]] && echo "$folder"
}

# private_apt ARCH TOOL ARG...: runs apt-get or apt-cache with the host's sources, as if on a
# system of that architecture with nothing installed and all of Debian's components switched on.
private_apt() {
    local arch=$1 tool=$2 state=$CACHE/lists-$1
    shift 2
    mkdir -p "$state/lists/partial"
    (
        flock 9
        if [[ -z $(find "$state" -maxdepth 1 -name updated -mmin -60) ]]; then
            private_apt_config "$arch" "$state" >"$state/apt.conf"
            private_apt_sources "$state/sources.list.d"
            touch "$state/status"
            # One unreachable source fails the update, yet the others may hold all that is needed.
            apt-get -qq -c "$state/apt.conf" update 2>&1 | grep -v '^W: Skipping' >&2 || true
            touch "$state/updated"
        fi
    ) 9>"$state/lock"
    "$tool" -c "$state/apt.conf" "$@"
}

private_apt_config() {
    cat <<EOF
#clear APT::Architectures;
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
APT::Architecture "$1";
APT::Architectures { "$1"; };
APT::Install-Recommends "false";
APT::Sandbox::User "$(id -un)";
Acquire::Languages "none";
Dir::Etc::SourceList "/dev/null";
Dir::Etc::SourceParts "$2/sources.list.d";
Dir::State "$2";
Dir::State::status "$2/status";
Dir::Cache "$2";
Dir::Cache::pkgcache "pkgcache.bin";
EOF
}

# private_apt_sources FOLDER: fills it with the host's sources, and adds the other components
# wherever one has main. apt skips those that a source lacks.
private_apt_sources() {
    local file component adding=()
    for component in contrib non-free non-free-firmware; do
        adding+=(-e "/^(deb|Components:)\s(.*\s)?main(\s|$)/ { /\s$component(\s|$)/! s/$/ $component/ }")
    done
    rm -rf "$1"
    mkdir "$1"
    for file in /etc/apt/sources.list /etc/apt/sources.list.d/*.{list,sources}; do
        [[ ! -r $file ]] || sed -E -e '/^deb/ s/#.*//' "${adding[@]}" "$file" >"$1/${file##*/}"
    done
}

# package_closure ARCH PKG...: prints those packages and all that they depend on.
package_closure() {
    private_apt "$1" apt-get --simulate install "${@:2}" | awk '$1 == "Inst" { print $2 }'
}

# with_game_support ARCH PKG...: prints those packages. If they use SDL, it adds the tools that
# Debian's scripts take for granted, and the SDL 1.2 that stands on SDL 2.
with_game_support() {
    local closure
    closure=$(package_closure "$@") || return
    printf '%s\n' "${@:2}"
    if grep -q '^libsdl' <<<"$closure"; then
        printf '%s\n' bash coreutils dash debianutils grep sed
    fi
    if grep -qx libsdl1.2debian <<<"$closure"; then
        echo libsdl1.2-compat-shim
    fi
}

# unpack_packages ARCH FOLDER PKG...: just those packages, with /usr merged and without manuals.
# Each adds a line to FOLDER/packages: its name and version, and those of its source. It is also
# entered in FOLDER/var/lib/dpkg, as far as `kmsvga image --package` reads that.
unpack_packages() {
    local arch=$1 folder=$2 downloads=$2/downloads part deb
    shift 2
    for part in bin sbin lib; do
        mkdir -p "$folder/usr/$part"
        ln -sfn "usr/$part" "$folder/$part"
    done
    mkdir "$downloads"
    (cd "$downloads" && private_apt "$arch" apt-get -qq download "$@") || return
    for deb in "$downloads"/*.deb; do
        dpkg-deb --fsys-tarfile "$deb" |
            tar -xv -C "$folder" --keep-directory-symlink --no-same-owner \
                --exclude=./usr/share/{info,locale,man} --quoting-style=literal >"$downloads/listed" || return
        record_package "$deb" "$folder/var/lib/dpkg" <"$downloads/listed" || return
        # shellcheck disable=SC2016
        dpkg-deb --show --showformat '${Package} ${Version} ${source:Package} ${source:Version}\n' \
            "$deb" >>"$folder/packages"
    done
    rm -r "$downloads"
}

# record_package DEB DATABASE: the input lists its files, as tar does.
record_package() {
    mkdir -p "$2/info"
    dpkg-deb --field "$1" Package Architecture Section Depends Provides >>"$2/status" &&
        printf 'Status: install ok installed\n\n' >>"$2/status" &&
        sed 's,^\.,,; s,/$,,' >"$2/info/$(dpkg-deb --field "$1" Package).list"
}

# sysroot ARCH PKG...: prints a folder with those packages and all that they depend on, fit for
# a compiler's --sysroot and for qemu-user's -L.
sysroot() {
    cached "sysroot-$1" make_sysroot "$@"
}

make_sysroot() {
    local arch=$1 packages link
    packages=$(package_closure "$@")
    # shellcheck disable=SC2086
    unpack_packages "$arch" . $packages
    # An absolute link would lead out to the host's libraries.
    find . -type l -lname '/*' | while read -r link; do
        ln -sfnr ".$(readlink "$link")" "$link"
    done
}
