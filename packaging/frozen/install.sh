#!/bin/sh
# Puts this folder's Ownhand on your path and in your menu. The folder itself stays where it is.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
mkdir -p "$HOME/.local/bin" "$data/applications" "$data/icons/hicolor/scalable/apps"
ln -sf "$here/ownhand" "$here/ownhand-desktop" "$HOME/.local/bin/"
cp "$here/ownhand.desktop" "$data/applications/"
cp "$here/ownhand.svg" "$data/icons/hicolor/scalable/apps/"
echo "Installed. If Ownhand is not in your menu, put ~/.local/bin on your PATH and log in again."
