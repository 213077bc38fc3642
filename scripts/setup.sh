# shellcheck shell=bash
# What the scripts share. Sourcing it moves to the project's root.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit

build_packages=(gcc libc6-dev cmake ninja-build libcglm-dev libstb-dev libjansson-dev libdeflate-dev)
# shellcheck disable=SC2034 # The scripts that source this use them.
{
    format_packages=(libgif-dev libjpeg-dev libpng-dev libwebp-dev libmeshoptimizer-dev assimp-utils)
    test_packages=(libcmocka-dev locales python3 python3-jsonschema python3-numpy python3-pil
        "${format_packages[@]}")
    bench_packages=(python3-numpy python3-pil python3-opengl libegl1 libegl-mesa0 libgl1-mesa-dri)
    sanitizer_packages=(clang libclang-rt-dev llvm)
}

as_root() {
    if ((EUID == 0)); then
        "$@"
    elif command -v sudo >/dev/null; then
        sudo "$@"
    else
        echo "There is no sudo here. Run this as root, then try again: $*" >&2
        return 1
    fi
}

# On Debian and its kin, installs what the build needs and the given packages, if any is missing.
# Elsewhere it names them; CMake then says which of the libraries it cannot find.
need_packages() {
    local package missing=()
    if ! command -v apt-get >/dev/null; then
        echo "This needs your system's equivalents of: ${build_packages[*]} $*" >&2
        return
    fi
    for package in "${build_packages[@]}" "$@"; do
        local qualified=$package
        [[ $package == *:* ]] || qualified="$package:$(dpkg --print-architecture)"
        if [[ $(dpkg-query -Wf '${Status}\n' "$qualified" "$package:all" 2>/dev/null) != *"ok installed"* ]]; then
            missing+=("$package")
        fi
    done
    if ((${#missing[@]})); then
        echo "Installing ${missing[*]}" >&2
        # One unreachable source of the user's should not stop packages that come from the others.
        as_root apt-get update -qq || true
        as_root env DEBIAN_FRONTEND=noninteractive \
            apt-get install -qq --no-install-recommends "${missing[@]}"
    fi
}

# debian_sources FOLDER PACKAGE... unpacks Debian's source of each package as FOLDER/PACKAGE, unless
# it is there, for cmake/sources.cmake to build for another target. It changes none of apt's files.
debian_sources() {
    local folder package apt=()
    folder=$(realpath --canonicalize-missing "$1")
    for package in "${@:2}"; do
        [[ -d $folder/$package ]] && continue
        if ((${#apt[@]} == 0)); then
            need_packages dpkg-dev
            mkdir -p "$folder/apt/lists/partial"
            # The release comes first, as the security archive drops what the release has taken in.
            # shellcheck disable=SC2016 # The fields are apt's.
            apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) main' \
                'Identifier: Packages' | grep -E '/(debian|ubuntu)(-security)?/ ' |
                LC_ALL=C sort -ru >"$folder/apt/sources.list"
            apt=(apt-get -qq -o "Dir::Etc::SourceList=$folder/apt/sources.list" -o Dir::Etc::SourceParts=-
                -o "Dir::State::Lists=$folder/apt/lists" -o "Dir::Cache=$folder/apt" -o "APT::Sandbox::User=$(id -un)")
            "${apt[@]}" update
        fi
        (cd "$folder/apt" && "${apt[@]}" source --download-only --only-source "$package")
        rm -rf "$folder/apt/unpacked"
        dpkg-source -q --no-copy --extract "$folder/apt/$package"_*.dsc "$folder/apt/unpacked" 2>/dev/null
        mv "$folder/apt/unpacked" "$folder/$package"
    done
}

# The system's own Python is the one that sees the modules from the system's packages.
system_python() {
    PATH=/usr/bin:$PATH python3 -B "$@"
}

cores() {
    getconf _NPROCESSORS_ONLN
}

# Configures build/, keeping the generator and options that it already has, and builds the targets.
build() {
    local generator=()
    if [[ ! -f build/CMakeCache.txt ]] && command -v ninja >/dev/null; then
        generator=(-G Ninja)
    fi
    cmake -S . -B build ${generator[@]+"${generator[@]}"}
    cmake --build build --parallel "$(cores)" --target "${@:-all}"
}

# Configures build-NAME/ from CMakePresets.json, and builds the targets.
build_preset() {
    local name=$1
    shift
    cmake --preset "$name" --no-warn-unused-cli >/dev/null
    cmake --build "build-$name" --parallel "$(cores)" --target "${@:-all}"
}

# Runs the tests in a build folder; further arguments go to CTest.
run_tests() {
    ctest --parallel "$(cores)" --output-on-failure --no-tests=error --test-dir "$@"
}

# Installs TypeScript and ESLint into web/node_modules, unless they are there and up to date.
need_node_modules() {
    command -v npm >/dev/null || need_packages npm
    if [[ ! web/node_modules/.package-lock.json -nt web/package-lock.json ]]; then
        npm --prefix web ci --no-audit --no-fund --loglevel=error
    fi
}

# Runs a command while a Wine of the build's own is up, which spares each program its start.
with_wine() (
    export WINEPREFIX=$PWD/build-windows/wine WINEDEBUG=-all LC_ALL=C.UTF-8
    export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
    mkdir -p "$WINEPREFIX"
    trap 'wineserver --kill; wineserver --wait' EXIT
    wineserver --persistent
    wine cmd /c exit >build-windows/wine.log 2>&1
    "$@"
)
