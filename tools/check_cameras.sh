#!/usr/bin/env bash
# Runs tests/real_drivers.py on the vivid and v4l2loopback drivers, in Debian's kernel under QEMU.
# Arguments name the checks; the default is all. It loads no driver on this machine.
# It needs .venv, and on Debian 12 (x86-64): qemu-system-x86 busybox-static v4l-utils kmod gcc make
set -euo pipefail
cd "$(dirname "$0")/.."

cache=${XDG_CACHE_HOME:-$HOME/.cache}/janken/qemu
kernel=$cache/kernel
PATH=$PATH:/usr/sbin
for program in qemu-system-x86_64 busybox v4l2-ctl depmod gcc make .venv/bin/python; do
    command -v $program >/dev/null || { echo "$0: needs $program; see this script's top" >&2; exit 1; }
done

fetch_kernel() (
    rm -rf "$cache"
    mkdir -p "$kernel"
    cd "$cache"
    release=$(apt-cache depends linux-image-amd64 | grep -oPm1 'Depends: linux-image-\K.*')
    common=linux-headers-${release%-amd64}-common
    apt-get download -qq -o APT::Sandbox::User="$(id -un)" "linux-image-$release" \
        "linux-headers-$release" "$common" "linux-kbuild-${release%.*}" v4l2loopback-dkms
    find . -name '*.deb' -exec dpkg-deb --extract {} "$kernel" \; -delete

    headers=$kernel/usr/src/linux-headers-$release
    loopback=("$kernel"/usr/src/v4l2loopback-*)
    echo "include $kernel/usr/src/$common/Makefile" >"$headers/Makefile"
    make --silent -C "$headers" M="${loopback[0]}" CONFIG_DEBUG_INFO_BTF_MODULES= modules
    install -D -t "$kernel/lib/modules/$release/extra" "${loopback[0]}/v4l2loopback.ko"
    depmod --basedir "$kernel" "$release"
    echo "$release" >release
)
[ -e "$cache/release" ] || fetch_kernel
release=$(<"$cache/release")

# The guest's root is this machine's, read-only. Its first disk holds only what mounts that.
boot=$(mktemp -d)
trap 'rm -rf "$boot"' EXIT
mkdir -p "$boot"/disk/{host,modules}
cp "$(command -v busybox)" "$boot/disk"
modprobe --dirname "$kernel" --set-version "$release" --show-depends --all virtio_pci 9pnet_virtio 9p |
    awk '$1 == "insmod" && !seen[$2]++ {print $2}' | cat -n |
    while read -r order module; do cp "$module" "$boot/disk/modules/$((100 + order)).ko"; done
cat >"$boot/disk/init" <<INIT
#!/busybox sh
for module in /modules/*; do /busybox insmod \$module; done
/busybox mount -t 9p -o ro,trans=virtio,cache=loose,msize=1048576 host /host
/busybox mount -t devtmpfs none /host/dev
/busybox mount -t proc none /host/proc
/busybox mount -t sysfs none /host/sys
/busybox mount -t tmpfs none /host/run
export PATH=/usr/bin:/usr/sbin HOME=/run TMPDIR=/run LANG=C.UTF-8 PYTHONPATH=app KERNEL="$kernel"
/busybox chroot /host sh -c 'cd "$PWD" && .venv/bin/python -u -m tests.real_drivers $*'
echo "exit status \$?"
/busybox reboot -f
INIT
chmod +x "$boot/disk/init"
(cd "$boot/disk" && find . | busybox cpio -o -H newc 2>/dev/null) >"$boot/initrd"
.venv/bin/python -m compileall -q app tests

# With -icount the guest's clock counts instructions, one a nanosecond, however slow the emulation.
timeout --foreground 3600 qemu-system-x86_64 -cpu max -m 2G -icount shift=0 \
    -nodefaults -no-reboot -display none -serial stdio \
    -virtfs local,path=/,mount_tag=host,security_model=none,readonly=on,multidevs=remap \
    -kernel "$kernel/boot/vmlinuz-$release" -initrd "$boot/initrd" \
    -append "console=ttyS0 loglevel=1 panic=-1 mitigations=off" </dev/null | tee "$boot/console"
grep -q "^exit status 0" "$boot/console"
