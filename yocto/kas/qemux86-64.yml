# The appliance under QEMU, with the simulator as its device.
header:
  version: 14
  includes:
    - yocto/kas/base.yml

machine: qemux86-64

local_conf_header:
  qemu: |
    BENCHPILOT_BENCH_FILE = "simulator.toml"
    # root needs no password on the console. SSH still takes only a key.
    EXTRA_IMAGE_FEATURES += "empty-root-password"

    WKS_FILE:pn-benchpilot-image = "benchpilot-qemu.wks.in"
    IMAGE_FSTYPES:pn-benchpilot-image = "wic"
    QB_DEFAULT_FSTYPE:pn-benchpilot-image = "wic"
    QB_FSINFO:pn-benchpilot-image = "wic:no-kernel-in-fs"
    QB_KERNEL_ROOT:pn-benchpilot-image = "/dev/vda1"
    QB_MEM:pn-benchpilot-image = "-m 2048"
