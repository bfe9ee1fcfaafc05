#!/usr/bin/env bash
# Janken on a real Windows Python, under Wine. It needs wine, xvfb-run, micromamba and uv.
#   tools/wine.sh setup         fetch Python and the packages; the others do this first
#   tools/wine.sh test [ARGS]   the tests of playing, or what ARGS name, with pytest
#   tools/wine.sh bundle        build the Windows bundle, and play its demo
#   tools/wine.sh python ARGS   run that Python
set -euo pipefail
cd "$(dirname "$0")/.."

version=$(<.python-version)
cache=${XDG_CACHE_HOME:-$HOME/.cache}/janken/wine-$version
PATH=$PATH:$PWD/.venv/bin
export WINEPREFIX=$cache/prefix WINEDEBUG=-all LANG=C.UTF-8
export WINEDLLOVERRIDES="mscoree,mshtml=;ucrtbase=n,b"  # numpy crashes on Wine's own C runtime
export WINEPATH="Z:$cache/python;Z:$cache/python/Library/bin"
export PYTHONPYCACHEPREFIX="Z:$cache/bytecode"

setup() {
    if [ ! -e "$cache/ready" ]; then
        rm -rf "$cache"
        mkdir -p "$cache"
        micromamba create --quiet --yes --prefix "$cache/python" --platform win-64 \
            --override-channels --channel conda-forge "python=$version"
        rm "$cache/python/DLLs/_wmi.pyd"  # it crashes Wine 8, and `platform` can do without it
        DISPLAY='' wine winecfg -v win10 &>/dev/null
        wineserver --wait
        cp "$cache/python/ucrtbase.dll" "$WINEPREFIX/drive_c/windows/system32"  # for the bundle
        touch "$cache/ready"
    fi
    uv pip install --quiet --target "$cache/python/Lib/site-packages" --only-binary :all: \
        --python-platform x86_64-pc-windows-msvc --python-version "$version" \
        --requirements pyproject.toml --extra bundle hypothesis onnx pytest
}

# Windows Python takes a pipe for its streams, but not every kind of file that Linux may give it.
windows_python() {
    # shellcheck disable=SC2016  # the inner shell expands them
    : | xvfb-run --auto-servernum --server-args "-screen 0 1920x1080x24" \
        sh -c 'wine "$@"; status=$?; wineserver --kill; exit $status' \
        sh "$cache/python/python.exe" "$@" 2>&1 | cat
}

# Less the files that need the train extra.
tests_of_playing() {
    find tests | grep -E '^tests/((game|engine|ui|vision|platforms)/.*test_.*|cli/test_play)\.py$' |
        sort | xargs grep -LE '^(from|import) (torch|janken\.(training|datasets))'
}

command=${1:-}
shift || true
case $command in
    setup) setup; windows_python -c "import cv2, onnxruntime, pygame" ;;
    python) setup; windows_python "$@" ;;
    bundle) setup; windows_python -m tools.bundle ;;
    test)
        setup
        [ $# != 0 ] || { mapfile -t files < <(tests_of_playing); set -- "${files[@]}"; }
        # Each fake camera is a process, which Wine is slow to start: skip other systems' ones.
        windows_python -m pytest -q -p no:cacheprovider -k "not v4l2 and not avfoundation" "$@"
        ;;
    *)
        echo "usage: $0 setup | test [ARGS] | bundle | python ARGS" >&2
        exit 2
        ;;
esac
