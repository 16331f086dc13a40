# shellcheck shell=bash
# The lint stage of scripts/test.

# sources FIND-TEST...: prints the project's own files that match.
sources() {
    find . \( -path ./build -o -path ./subprojects -o -name .git -o -name '.*cache' \) -prune -o \
        -type f \( "$@" \) -printf '%P\n'
}

# scripts_of INTERPRETER ENDING: prints the files in that language, by their ending or first line.
scripts_of() {
    sources -name "*.$2"
    sources -executable ! -name "*.$2" |
        xargs awk "FNR == 1 && /^#!.*$1\$/ { print FILENAME } { nextfile }"
}

# Generated headers must exist before the files that include them can be read.
configure_lint() {
    CC=clang configure lint -Dauto_features=enabled -Dfuzz=true -Dpeers=true -Db_lundef=false &&
        ninja -C build/lint --quiet build.ninja &&
        ninja -C build/lint -t targets all | sed -n 's/^\(.*\.h\): CUSTOM_COMMAND.*/\1/p' |
        xargs -r ninja -C build/lint --quiet
}

# Leaves out the count of warnings in system headers, which clang-tidy prints even when quiet.
tidy() {
    xargs -P "$(nproc)" -I{} clang-tidy --quiet {} "$@" 2>&1 | sed '/warnings* generated\.$/d'
}

tidy_host() {
    sources -name '*.c' | tidy -p build/lint
}

# From the build folder, because .clang-tidy picks out our headers by their relative paths.
tidy_neon() {
    sources -name '*_tmpl.c' | sed 's#^#../../#' | (
        cd build/lint &&
            tidy -- --target=aarch64-linux-gnu -std=c11 -I. -I../.. -I../../include \
                -D_GNU_SOURCE -DKV_TIER=neon -DKV_TIER_NEON
    )
}

stage_lint() {
    # Versions lay some code out differently, and this one is in both Debian 12 and 13.
    check clang-format xargs clang-format-19 --dry-run --Werror < <(sources -name '*.[ch]')
    check shellcheck xargs shellcheck --external-sources < <(scripts_of sh sh)
    check flake8 xargs /usr/bin/python3 -m flake8 < <(scripts_of python3 py)
    check mypy xargs /usr/bin/python3 -m mypy --strict --scripts-are-modules \
        --cache-dir=build/mypy < <(scripts_of python3 py | grep -v '^tests/')
    configure_lint || return
    check clang-tidy tidy_host
    check 'clang-tidy for NEON' tidy_neon
}
