#!/usr/bin/env bash
# Makes docs/screenshot.png by pressing keys in the real binary.
# It needs Go, tmux, rsvg-convert, pngquant and the font DejaVu Sans Mono.
set -euo pipefail
cd "$(dirname "$0")/.."

for tool in go tmux rsvg-convert pngquant fc-list; do
	command -v "$tool" >/dev/null || { echo "$0 needs $tool" >&2; exit 1; }
done
font="DejaVu Sans Mono"
[[ $(fc-list "$font") ]] || { echo "$0 needs the font $font" >&2; exit 1; }

scratch=$(mktemp -d)
terminal() { tmux -u -f /dev/null -S "$scratch/tmux" "$@"; }
trap 'terminal kill-server 2>/dev/null; rm -rf "$scratch"' EXIT

await() {
	for _ in {1..100}; do
		[[ $(terminal capture-pane -p) == *"$1"* ]] && return
		sleep 0.1
	done
	echo "The screen never showed: $1" >&2
	terminal capture-pane -p >&2
	return 1
}

go build -o "$scratch/fsmdbg" .
terminal new-session -d -x 110 -y 32 env -i TERM=xterm-256color "$scratch/fsmdbg" guard
await "step 0"
terminal send-keys u ":wait 3.3s" Enter Enter 60 Enter n
await "★ spot"

# freeze takes each colour code as the whole style, and knows no bold. So every
# span gets its style in full, with italic standing in for bold until the SVG.
terminal capture-pane -ep | awk '{
	spans = split($0, span, "\033\\[")
	line = "\033[0m\033[" style() "m" span[1]
	for (i = 2; i <= spans; i++) {
		code = substr(span[i], 1, index(span[i], "m") - 1)
		if (code ~ /^0/) { bold = 0; colour = "" }
		if (code ~ /^(0;)?1$/) bold = 1
		if (code ~ /^3[89]/) colour = code
		line = line "\033[0m\033[" style() "m" substr(span[i], length(code) + 2)
	}
	printf "%s%s", (NR > 1 ? "\n" : ""), line
}
function style() { return (bold ? "3" : "0") (colour ~ /^38/ ? ";" colour : "") }' |
	go run github.com/charmbracelet/freeze@v0.2.2 --language ansi --output "$scratch/screen.svg" \
		--font.family "$font" --font.size 15 --line-height 1.16 --padding 12,14,0,14 --border.radius 8 >/dev/null

sed 's/font-style="italic"/font-weight="bold"/g' "$scratch/screen.svg" | rsvg-convert --zoom 2 |
	pngquant --nofs --strip 128 >"$scratch/screen.png"
mv "$scratch/screen.png" docs/screenshot.png
echo "Wrote docs/screenshot.png, $(($(wc -c <docs/screenshot.png) / 1024)) KB."
