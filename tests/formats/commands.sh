#!/bin/sh
# kmsvga info, convert and view, as they are typed. Arguments: the program and the public headers.
set -eux
kmsvga=$(realpath "$1")
include=$(realpath "$2")
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
cd "$folder"
export XDG_CONFIG_HOME="$folder" XDG_CONFIG_DIRS="$folder" XDG_STATE_HOME="$folder"

bytes() {
    od -An -v -tu1 "$1" | xargs
}

# A 2x2 and a 3x1 sprite.
printf '\375\0\200\0\0\20\0\20\0\2\0\1\2\3\0\30\0\1\0\3\2\1\0' >sprites
printf '000000\nff0000\n00ff00\n0000ff\n' >colors

test "$("$kmsvga" info --json sprites)" = '{"format": "bsave-set-packed", "kind": "pictures",'\
' "count": 2, "width": 3, "height": 2, "colors": 0, "key": 0, "sizes": [[2, 2], [3, 1]]}'
"$kmsvga" info colors | grep -x 'count  *4'

"$kmsvga" convert sprites set.raw
test "$(bytes set.raw)" = '1 2 3 0 3 2 1'
"$kmsvga" convert --as bsave-get sprites first.raw
test "$(bytes first.raw)" = '1 2 3 0'

"$kmsvga" convert --palette colors sprites sheet.PNG
"$kmsvga" convert sheet.PNG sheet.hex
cmp colors sheet.hex
"$kmsvga" convert --grid 3x2 sheet.PNG cells.raw
test "$(bytes cells.raw)" = '1 2 0 3 0 0 3 2 1 0 0 0'

# Red is clear, and becomes index 0. Black then takes the nearest other colour.
"$kmsvga" convert colors row.png
"$kmsvga" convert --clear ff0000 row.png keyed.put 2>message && exit 1
grep 'row.png: its clear colour is index 1' message
printf '000000\nffffff\n00ff00\n0000ff\n111111\n' >game
"$kmsvga" convert --clear ff0000 --palette game row.png keyed.put
"$kmsvga" convert keyed.put keyed.raw
test "$(bytes keyed.raw)" = '4 0 2 3'

# An IFF brush of two pixels of index 0, of which its mask hides the second.
printf 'FORM\0\0\0\54ILBMBMHD\0\0\0\24\0\2\0\1\0\0\0\0\1\1\0\0\0\0\1\1\0\2\0\1' >brush
printf 'BODY\0\0\0\4\0\0\200\0' >>brush
"$kmsvga" convert brush brush.raw
test "$(bytes brush.raw)" = '0 0'
"$kmsvga" convert brush brush.png
"$kmsvga" info brush.png | grep -x 'key  *1'
"$kmsvga" info --no-mask brush | grep key && exit 1

"$kmsvga" convert sprites missing/sprites.h 2>message && exit 1
grep 'cannot write missing/sprites.h' message
"$kmsvga" convert sprites '2 "odd"*.h'
mv '2 "odd"*.h' odd.h
echo 'const kvga_surface *last = &asset_2__odd___pictures[asset_2__odd___count - 1];' |
    cc -Wall -Werror -fsyntax-only -I"$include" -include odd.h -xc -

head -c 12 sprites >short
"$kmsvga" convert short set.raw 2>message && exit 1
grep 'short: truncated' message
test "$(bytes set.raw)" = '1 2 3 0 3 2 1'

# No input is written over, by any name.
cp sheet.PNG kept
ln sheet.PNG hard.png
ln -s sheet.PNG soft.png
for name in sheet.PNG ./hard.png soft.png; do
    "$kmsvga" convert --clear ff0000 sheet.PNG $name 2>message && exit 1
    grep "will not write over $name" message
done
"$kmsvga" convert --palette sheet.PNG sprites sheet.PNG && exit 1
KMSVGA_BACKEND=headless KMSVGA_FRAMES=1 KMSVGA_SCREENSHOT=soft.png "$kmsvga" view hard.png && exit 1
printf '<map width="1" height="1" tilewidth="3" tileheight="2"><tileset firstgid="1" tilewidth="3"
 tileheight="2"><image source="sheet.PNG"/></tileset></map>' >map.tmx
"$kmsvga" convert map.tmx sheet.PNG 2>message && exit 1
grep 'will not write over\|reads no Tiled maps' message
cmp kept sheet.PNG
echo 'outb 3c8 0' >trace
"$kmsvga" trace trace -o trace && exit 1

# What a conversion loses is told, and nothing else is.
test -z "$("$kmsvga" convert sheet.PNG copy.png 2>&1)"
"$kmsvga" convert --palette game row.png mapped.png 2>&1 | grep 'colours are lost: 1 of 4 pixels'
"$kmsvga" convert --to palette-raw6 game game.pal 2>&1 | grep '1 of 5 are rounded'
printf '#ff000080\n#00ff00ff\n' >glass
"$kmsvga" convert glass glass.gpl 2>&1 | grep 'alpha is lost: 1 of 2 colours'
test -z "$("$kmsvga" convert glass glass.png 2>&1)"
"$kmsvga" convert glass.png glass.put 2>&1 | grep 'alpha is lost: 1 of 2 pixels'
"$kmsvga" convert sheet.PNG bare.put 2>&1 | grep 'the palette is lost'
"$kmsvga" convert --grid 4x2 sheet.PNG part.png 2>&1 | grep 'leaves out the last 2 columns and 0 rows'
test -z "$("$kmsvga" convert --grid 3x2 sheet.PNG parts.png 2>&1)"
if "$kmsvga" convert sprites moving.gif; then
    "$kmsvga" convert moving.gif still.png 2>&1 | grep 'the animation is lost: its 2 frames'
fi

# A picture of the screen's size is shown as it is.
{ printf '\375\0\240\0\0\0\372' && seq 20000 | head -c 64000; } >screen
KMSVGA_BACKEND=headless KMSVGA_FRAMES=2 KMSVGA_SCREENSHOT=shot.png "$kmsvga" view screen
"$kmsvga" convert shot.png shot.raw
tail -c 64000 screen | cmp - shot.raw

# B1 twice steps to the second sprite, which is then alone in the middle of the screen.
printf 'kmsvga replay 1\n1 p1=b1\n1\n1 p1=b1\n2\n' >keys
KMSVGA_BACKEND=headless KMSVGA_REPLAY=keys KMSVGA_SCREENSHOT=shot.png "$kmsvga" view sprites
"$kmsvga" convert shot.png shot.raw
tail -c +$((99 * 320 + 158)) shot.raw | head -c 5 >middle
test "$(bytes middle)" = '0 3 2 1 0'
