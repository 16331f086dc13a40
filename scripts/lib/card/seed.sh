# shellcheck shell=bash
# The seed: what the init copies to the games partition when it makes that.

# Prints the folders of the systems that the launcher's table marks for a new card.
seeded_systems() {
    tr -d '\n' <"$ROOT/console/catalog/systems.c" | grep -oP '\{ "\K[^"]+(?=[^{}]*SYSTEM_SEEDED)'
}

for_windows() {
    LC_ALL=C sed 's/\r\?$/\r/'
}

# any_case FOLDER NAME: prints the path that exFAT would take for FOLDER/NAME.
any_case() {
    local found
    found=$(find -H "$1" -mindepth 1 -maxdepth 1 -iname "$2" -print -quit)
    echo "${found:-$1/$2}"
}

# refuse_names WHY: fails if the input lists any.
refuse_names() {
    local names
    names=$(sed -n '1,20s/^/    /p')
    [[ -z $names ]] || fail "$1"$'\n'"$names"
}

check_collection() {
    local folder=$1 cannot="the games partition cannot hold these names in $1"
    find -L "$folder" \( -type l -o ! -type f ! -type d -o ! -readable \) -prune -print |
        refuse_names "these are broken links, or not files that can be read:"
    LC_ALL=C find -L "$folder" -mindepth 1 \( -name '*["*:<>?\\|[:cntrl:]]*' -o -name '*[. ]' \) \
        -printf '%P\n' |
        refuse_names "$cannot, which have one of \" * : < > ? \\ | or end in a dot or a space:"
    find -L "$folder" -printf '%P\n' | { LC_ALL=C.UTF-8 grep -avx '.*' || true; } |
        refuse_names "$cannot, which are not in UTF-8:"
    find -L "$folder" -printf '%P\n' | LC_ALL=C.UTF-8 sed 's/.*/\L&/' | LC_ALL=C sort | uniq -d |
        refuse_names "$cannot, of which there are several that differ only in letter case:"
}

# copy_collection FOLDER SEED
copy_collection() {
    local folder destination=$2
    folder=$(realpath -- "$1")
    [[ $destination != "${folder%/}"/* ]] || fail "$folder holds this checkout; name the games' own folder"
    check_collection "$folder"
    [[ -d $(any_case "$folder" roms) ]] || destination+=/roms
    cp -rLT --reflink=auto "$folder" "$destination"
    chmod -R u+w,a+rX "$destination"
}

# make_seed FOLDER COLLECTION: the collection may be "". Its own files and spellings are kept.
make_seed() {
    local seed=$1 roms name path
    mkdir "$seed"
    [[ -z $2 ]] || copy_collection "$2" "$seed"
    roms=$(any_case "$seed" roms)
    mkdir -p "$roms" "$(any_case "$seed" bios)"
    for name in $(seeded_systems); do
        mkdir -p "$(any_case "$roms" "$name")"
    done
    for name in README.txt kmsvga.ini; do
        path=$(any_case "$seed" "$name")
        [[ -e $path ]] || for_windows <"$ROOT/scripts/lib/card/$name" >"$path"
    done
}
