# nooelint: oelint.var.suggestedvar.CVE_PRODUCT - its packages name their own
SUMMARY = "The benchpilot appliance"
DESCRIPTION = "A bench box with a read-only root. Settings, results and the journal are on a data partition."
SECTION = "base"
LICENSE = "MIT"

# A public key that may log in as root, as a line of authorized_keys.
BENCHPILOT_SSH_KEY ?= ""
BENCHPILOT_DATA_MEGABYTES ?= "4096"

IMAGE_FEATURES += "overlayfs-etc read-only-rootfs ssh-server-openssh"
IMAGE_INSTALL = "\
    packagegroup-core-boot \
    benchpilot \
    benchpilot-appliance \
    benchpilot-conf \
    benchpilot-models \
    e2fsprogs-e2fsck \
    iproute2 \
    kernel-modules \
    tzdata \
    ${@bb.utils.contains('BBFILE_COLLECTIONS', 'openembedded-layer', 'can-utils v4l-utils', '', d)} \
    ${CORE_IMAGE_EXTRA_INSTALL} \
"
IMAGE_LINGUAS = ""
BAD_RECOMMENDATIONS += "busybox-syslog"

OVERLAYFS_ETC_DEVICE = "LABEL=benchpilot-data"
OVERLAYFS_ETC_FSTYPE = "ext4"
OVERLAYFS_ETC_INIT_TEMPLATE := "${THISDIR}/files/preinit.sh.in"
OVERLAYFS_ETC_MOUNT_OPTIONS = "noatime"
OVERLAYFS_ETC_MOUNT_POINT = "/data"

# scarthgap does not look in files/wic, and wrynose refuses a layer that has the older folder.
WKS_SEARCH_PATH:prepend := "${THISDIR}/../../files/wic:"

inherit core-image features_check

REQUIRED_DISTRO_FEATURES = "systemd"

export BENCHPILOT_SSH_KEY

benchpilot_finish_rootfs() {
    install -d ${IMAGE_ROOTFS}${OVERLAYFS_ETC_MOUNT_POINT}

    # Most distributions make it a link into memory.
    if [ -L ${IMAGE_ROOTFS}${localstatedir}/log ]; then
        rm ${IMAGE_ROOTFS}${localstatedir}/log
    fi
    install -d ${IMAGE_ROOTFS}${localstatedir}/log/journal

    if [ -n "$BENCHPILOT_SSH_KEY" ]; then
        install -d -m 0700 ${IMAGE_ROOTFS}${ROOT_HOME}/.ssh
        printf '%s\n' "$BENCHPILOT_SSH_KEY" >${IMAGE_ROOTFS}${ROOT_HOME}/.ssh/authorized_keys
        chmod 0600 ${IMAGE_ROOTFS}${ROOT_HOME}/.ssh/authorized_keys
    elif ${@bb.utils.contains('IMAGE_FEATURES', 'empty-root-password', 'false', 'true', d)}; then
        bbwarn "BENCHPILOT_SSH_KEY is empty, and root has no password to log in with"
    fi
}
benchpilot_finish_rootfs[doc] = "Makes room for the data partition and the journal, and lets root in"
ROOTFS_POSTPROCESS_COMMAND += "benchpilot_finish_rootfs"

do_rootfs[file-checksums] += "${OVERLAYFS_ETC_INIT_TEMPLATE}:True"
