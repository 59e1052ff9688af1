# shellcheck shell=bash
# Shared by the scripts beside it and by .ci/run: finds or installs packages, and builds.

root=$(cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." && pwd)
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}

build_packages=(gcc libc6-dev make cmake pkg-config libgsl-dev libyaml-dev libjansson-dev librandom123-dev
    libcsv-dev zlib1g-dev libxxhash-dev libstb-dev ocl-icd-opencl-dev)
# Without these the program still runs, with no OpenCL verdicts or no figures.
runtime_packages=(pocl-opencl-icd gnuplot-nox)
# Only the live window needs these.
view_packages=(g++ libepoxy-dev libglfw3-dev libimgui-dev libfontconfig-dev)
view_runtime_packages=(libgl1 libegl1 libgl1-mesa-dri fonts-dejavu-core)

has_header() {
    echo "#include <$1>" | ${CC:-cc} -E -x c -
}

has_library() {
    [[ $(${CC:-cc} -print-file-name="$1") == /* ]]
}

has_opencl_driver() {
    [[ -n ${OCL_ICD_VENDORS:-}${OCL_ICD_FILENAMES:-} ]] || compgen -G '/etc/OpenCL/vendors/*.icd'
}

# The first Python that has the modules, as in "ase, meshio". A version manager's may come before the system's.
python_with() {
    local python
    for python in python3 /usr/bin/python3; do
        "$python" -c "import $1" 2>/dev/null && echo "$python" && return
    done
}

# Looks for what a Debian package provides, so that a copy from anywhere else counts too.
is_present() {
    case $1 in
    gcc) ${CC:-cc} --version ;;
    g++) ${CXX:-c++} --version ;;
    libepoxy-dev | libglfw3-dev | libimgui-dev | libfontconfig-dev) pkg-config --exists "$(basename "${1#lib}" -dev)" ;;
    libgl1) has_library libGL.so.1 ;;
    libegl1) has_library libEGL.so.1 ;;
    libgl1-mesa-dri) compgen -G '/usr/lib*/dri/*_dri.so' || compgen -G '/usr/lib/*/dri/*_dri.so' ;;
    fonts-dejavu-core) [[ -n $(fc-list 'DejaVu Sans') ]] ;;
    xvfb) command -v Xvfb ;;
    imagemagick) command -v mogrify ;;
    libc6-dev) has_header stdio.h ;;
    libgsl-dev) pkg-config --exists gsl ;;
    libyaml-dev) pkg-config --exists yaml-0.1 ;;
    libjansson-dev) pkg-config --exists jansson ;;
    libcsv-dev) has_header csv.h ;;
    zlib1g-dev) pkg-config --exists zlib ;;
    libxxhash-dev) pkg-config --exists libxxhash ;;
    libstb-dev) has_header stb/stb_sprintf.h || has_header stb_sprintf.h ;;
    libcmocka-dev) pkg-config --exists cmocka ;;
    librandom123-dev) has_header Random123/philox.h ;;
    ocl-icd-opencl-dev) has_header CL/cl.h && has_library libOpenCL.so ;;
    pocl-opencl-icd) has_opencl_driver ;;
    mesa-opencl-icd) [[ -e /etc/OpenCL/vendors/rusticl.icd ]] ;;
    gnuplot-nox) command -v gnuplot ;;
    python3-ase | python3-meshio | python3-lammps | python3-numpy) [[ -n $(python_with "${1#python3-}") ]] ;;
    liblammps-dev) has_library liblammps.so ;;
    python3-venv) [[ -n $(python_with ensurepip) ]] ;;
    man-db) command -v man ;;
    dpkg-dev) command -v dpkg-shlibdeps ;;
    libomp-dev) CC=clang has_header omp.h ;;
    *) command -v "$1" ;;
    esac >/dev/null 2>&1
}

missing_among() {
    local package
    for package in "$@"; do
        is_present "$package" || printf '%s ' "$package"
    done
}

as_root() {
    if [[ $(id -u) == 0 ]]; then "$@"; else sudo "$@"; fi
}

apt_get() {
    as_root env DEBIAN_FRONTEND=noninteractive apt-get -q "$@"
}

# silent_unless_failed COMMAND...: shows the command's output only if it fails. sudo asks at the terminal, so its prompt shows.
silent_unless_failed() {
    local output status=0
    output=$("$@" 2>&1) || status=$?
    ((status == 0)) || printf '%s\n' "$output" >&2
    return "$status"
}

# One unreachable source fails the update, yet the others may hold all that is needed.
install_packages() {
    apt_get update || true
    apt_get install -y --no-install-recommends "$@"
}

# Installs those of the packages that are missing, where it can. Never fails: `require` decides.
install_missing() {
    local missing
    read -ra missing <<<"$(missing_among "$@")"
    ((${#missing[@]} > 0)) || return 0
    grep -Eqs '^ID(_LIKE)?=.*(debian|ubuntu)' /etc/os-release || return 0
    echo "Installing ${missing[*]}" >&2
    silent_unless_failed install_packages "${missing[@]}" || true
}

require() {
    local missing
    missing=$(missing_among "$@")
    [[ -n $missing ]] || return 0
    echo "Please install these Debian packages, or your system's equivalents: ${missing% }" >&2
    exit 3
}

recommend() {
    local missing
    missing=$(missing_among "$@")
    [[ -z $missing ]] || echo "Going on without these Debian packages or their equivalents: ${missing% }" >&2
}

# build FOLDER TARGET [CMAKE OPTION...]. Writes to standard error: standard output is the program's.
build() {
    local folder=$root/$1 target=$2
    shift 2
    cmake -S "$root" -B "$folder" --log-level=WARNING "$@" >&2 &&
        cmake --build "$folder" --target "$target" --parallel "$jobs" >&2
}

has_viewer() {
    grep -qs '^PBDCHECK_VIEW:BOOL=ON' "$root/build/CMakeCache.txt"
}

build_program() {
    install_missing "${build_packages[@]}" "${runtime_packages[@]}"
    require "${build_packages[@]}"
    recommend "${runtime_packages[@]}"
    local news="Building build/pbdcheck, which takes a minute or two"
    [[ ! -x $root/build/pbdcheck ]] || news="Bringing build/pbdcheck up to date"
    echo "$news" >&2
    # A window that was built earlier has its own copy of the kernels, which must not fall behind.
    local target=pbdcheck
    ! has_viewer || target=pbdcheck-view
    silent_unless_failed build build "$target" || exit 3
}

# shellcheck disable=SC2120 # other scripts pass further packages
require_view_packages() {
    install_missing "${build_packages[@]}" "${runtime_packages[@]}" "${view_packages[@]}" "${view_runtime_packages[@]}" "$@"
    require "${build_packages[@]}" "${view_packages[@]}" "$@"
    recommend "${runtime_packages[@]}" "${view_runtime_packages[@]}"
}

# Builds build/pbdcheck too.
build_viewer() {
    require_view_packages
    local news="Building build/pbdcheck-view, which takes a minute or two"
    [[ ! -x $root/build/pbdcheck-view ]] || news="Bringing build/pbdcheck-view up to date"
    echo "$news" >&2
    silent_unless_failed build build pbdcheck-view -DPBDCHECK_VIEW=ON || exit 3
}

# make_repository PATH: a bare repository of the working tree as it stands, committed or not.
make_repository() {
    local git=(git -C "$root" --git-dir "$1" --work-tree "$root")
    git init --quiet --bare --initial-branch main "$1"
    "${git[@]}" add --all
    "${git[@]}" -c user.name=test -c user.email= -c commit.gpgsign=false commit --quiet --no-verify -m snapshot
}

# step NAME COMMAND...: runs the command and prints how long it took. Ends the script if it fails.
step() {
    local name=$1 start=$SECONDS status=0
    shift
    echo "== $name"
    "$@" || status=$?
    if ((status != 0)); then
        echo "== $name: FAILED with status $status after $((SECONDS - start)) s"
        exit "$status"
    fi
    echo "== $name: $((SECONDS - start)) s"
}
