# shellcheck shell=bash
# What the project needs from Debian or Ubuntu, and a function that installs what is missing.
# shellcheck disable=SC2034 # the lists are for the scripts that source this one

build_packages=(
    gcc libc6-dev cmake ninja-build pkgconf python3-glad
    libegl-dev libglfw3-dev libcglm-dev libfontconfig-dev libstb-dev libyaml-dev libpng-dev zlib1g-dev
    libjpeg-dev libzstd-dev libxxhash-dev libopenexr-dev
    libegl-mesa0 libgl1-mesa-dri fonts-dejavu-core
)
test_packages=(
    libcmocka-dev git make file dpkg-dev jq man-db zsh parallel zstd xxhash
    xvfb xauth xdotool imagemagick pngcheck teem-apps ca-certificates
    g++ locales python3 libgl-dev mesa-vulkan-drivers glslang-tools
    openexr openimageio-tools python3-openvdb
)
lint_packages=(clang clang-format clang-tidy libclang-rt-dev shellcheck ccache flake8 mypy)
windows_packages=(gcc-mingw-w64-x86-64-win32 dpkg-dev xz-utils)
wine_packages=(wine wine64)

# Node.js often comes from elsewhere, in a package that conflicts with these.
if ! command -v npm >/dev/null; then
    test_packages+=(nodejs npm)
fi
# On Ubuntu the package only points to a snap.
if grep -qs '^ID=debian' /etc/os-release; then
    test_packages+=(chromium)
fi

as_root() {
    ((EUID == 0)) || set -- sudo "$@"
    "$@"
}

install_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "This is not Debian or Ubuntu. Install the equivalents of: $*" >&2
        return
    fi
    local package missing=()
    for package; do
        [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) =~ (^|$'\n')installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    echo "Installing ${missing[*]}" >&2
    as_root apt-get update -qq
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# configure FOLDER [CMAKE OPTION...]: with Ninja, unless the folder already has a generator.
configure() {
    CMAKE_GENERATOR=${CMAKE_GENERATOR:-Ninja} cmake -S . -B "$@"
}
