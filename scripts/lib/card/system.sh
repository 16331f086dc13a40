# shellcheck shell=bash
# A card's read-only system: Debian's packages, libkmsvga, and the notices of all that it holds.

# debian_system ARCH SECTIONS PKG...: prints a folder with what every card needs, the cores of the
# components that match SECTIONS, those packages, and all that they depend on. The init runs the
# disk tools, and a game's entry may run coreutils' env.
debian_system() {
    local arch=$1 libraries cores name added=''
    libraries=$(runtime_libraries "$arch")
    cores=$(core_packages "$arch" "$2")
    [[ -n $cores ]] || fail "apt's sources have no libretro cores for $arch; is the network up?"
    for name in "${@:3}"; do
        private_apt "$arch" apt-cache show "?exact-name($name)" 2>/dev/null | grep ^Package >/dev/null ||
            fail "Debian has no package $name for $arch"
    done
    (($# < 3)) || added=$(with_game_support "$arch" "${@:3}")
    # shellcheck disable=SC2086
    cached "system-$arch" make_debian_system "$arch" \
        base-files coreutils fdisk exfatprogs e2fsprogs libretro-core-info unifont \
        $libraries $cores $added
}

# Their names change between releases, and those of the packages to build with do not. libjpeg-dev
# only stands for another of those.
runtime_libraries() {
    private_apt "$1" apt-cache depends "${LIBRARY_PACKAGES[@]/libjpeg-dev/libjpeg62-turbo-dev}" |
        awk '$1 == "Depends:" && $2 ~ /^lib/ && $2 !~ /-(dev|bin|tools)/ { print $2 }' | sort -u
}

# core_packages ARCH SECTIONS: a core is a package that asks for a frontend.
core_packages() {
    private_apt "$1" apt-cache show '?name(^libretro-)' |
        awk -v wanted="^($2)$" '
            BEGIN { RS = "" }
            /\n(Depends|Recommends|Enhances):[^\n]*(retroarch|libretro-frontend)/ {
                component = "main"
                if (match($0, /\nSection: [a-z-]+\//))
                    component = substr($0, RSTART + 10, RLENGTH - 11)
                if (component ~ wanted)
                    print $2
            }' | sort -u
}

# apt is told that a frontend is installed, or it would bring RetroArch and a desktop's libraries.
# Of Unifont, the menu needs only the .hex file.
make_debian_system() {
    cat >status <<EOF
Package: kmsvga
Status: install ok installed
Version: 1
Architecture: all
Provides: libretro-frontend, retroarch, libglx-mesa0, libegl-mesa0, awk, fonts-unifont,
 psf-unifont
EOF
    make_sysroot "$1" -o "Dir::State::status=$PWD/status" -o Dir::Cache::pkgcache= "${@:2}"
    rm status
}

# make_system FOLDER DEBIAN PREFIX: fills the folder from debian_system's and from our installation.
make_system() {
    local folder=$1 debian=$2 prefix=$3 libc font
    cp -a "$debian"/{usr,etc,bin,sbin,lib} "$folder"
    rm -r "$folder/usr/share/doc"
    libc=$(find "$folder/usr/lib" -maxdepth 2 -name libc.so.6)
    find "$prefix" -name 'libkmsvga*.so.*' -exec cp -a -t "${libc%/*}" {} +
    if [[ -d $folder/usr/share/applications ]]; then
        mkdir -p "$folder/usr/share/kmsvga/games"
        ln -s /usr/share/applications "$folder/usr/share/kmsvga/games/installed"
    fi
    # SDL_mixer looks for its instruments through a link that a package's own script would make.
    font=$(cd "$folder" && find usr/share -path 'usr/share/sounds/*.sf[23]' -print -quit)
    if [[ -n $font ]]; then
        mkdir -p "$folder/usr/share/sounds/sf3"
        ln -sf "/$font" "$folder/usr/share/sounds/sf3/default-GM.sf3"
    fi
}

heading() {
    printf '\n\n======== %s ========\n\n' "$*"
}

# licences FOLDER...: prints the terms of a card made from these folders of unpacked packages. The
# first has Debian's copies of the common licences.
licences() {
    local folder file
    cat "$ROOT/scripts/lib/card/LICENCES.txt"
    heading kmsvga
    cat "$ROOT/LICENSE"
    heading "Packages, and the sources that they were built from"
    for folder; do
        cat "$folder/packages"
    done | sort -u | awk '{ print $1, $2 ", from", $3, $4 }'
    for folder; do
        find "$folder/usr/share/doc" -type f -name copyright | sort
    done | while read -r file; do
        heading "$(basename "${file%/*}")"
        cat "$file"
    done
    find "$1/usr/share/common-licenses" -type f | sort | while read -r file; do
        heading "${file#"$1"}"
        cat "$file"
    done
}
