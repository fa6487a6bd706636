# shellcheck shell=bash
# Sourced by the other scripts: goes to the checkout, and offers `need` to get system packages.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit

# One build folder for every clone, since the first build of Bevy is long.
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-${XDG_CACHE_HOME:-$HOME/.cache}/dotdelve/target}

# Debian's names.
# shellcheck disable=SC2034
{
    TO_BUILD=(build-essential pkg-config libasound2-dev libudev-dev libwayland-dev libxkbcommon-dev)
    TO_RUN=(libvulkan1 mesa-vulkan-drivers libxkbcommon-x11-0 libx11-xcb1 libxcursor1 libxi6)
    TO_TEST=(xvfb xdotool imagemagick tiled neovim fonts-dejavu-core procps)
}

if ! command -v cargo >/dev/null; then
    echo "Dotdelve needs Rust 1.95 or later: see https://rustup.rs" >&2
    exit 1
fi

# Installs those of the given packages that are missing. Where there is no apt, it names them.
need() {
    local package missing=() as_root=()
    [ "$(uname -s)" = Linux ] || return 0
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        echo "This needs your system's counterparts of these Debian packages: $*" >&2
        return 0
    fi
    for package in "$@"; do
        dpkg-query --show --showformat='${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    if [ "$(id -u)" != 0 ]; then
        if ! command -v sudo >/dev/null; then
            echo "As root, run: apt-get install ${missing[*]}" >&2
            exit 1
        fi
        as_root=(sudo)
    fi
    echo "Installing missing packages: ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends "${missing[@]}" >&2
}
