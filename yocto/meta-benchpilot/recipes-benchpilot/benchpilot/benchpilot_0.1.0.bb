# nooelint: oelint.var.bbclassextend - it is for the target alone
SUMMARY = "Test bench service for a device's display, touch input and CAN bus"
DESCRIPTION = "benchpilot runs goal-based test plans against a device from outside, on a schedule."
SECTION = "console/utils"

# The simulator's font is part of the binary.
LICENSE = "(Apache-2.0 | MIT) & OFL-1.1"
LIC_FILES_CHKSUM = "\
    file://LICENSE-APACHE;md5=3b83ef96387f14655fc854ddc3c6bd57 \
    file://LICENSE-MIT;md5=ef6fe352d12e0b9208977f30eca528a9 \
    file://assets/fonts/OFL.txt;md5=1a2c10413407a73a269dc22373a9ae99 \
"

CVE_PRODUCT = "benchpilot"

DEPENDS += "clang-native"

# The sources are those of the checkout around this layer, committed or not.
# nooelint: oelint.vars.fileextrapaths,oelint.vars.outofcontext
FILESEXTRAPATHS:prepend := "${THISDIR}/../../../..:"

require benchpilot-crates.inc
require benchpilot-sources.inc

inherit cargo features_check systemd useradd

REQUIRED_DISTRO_FEATURES = "systemd"

# The v4l crate runs bindgen on the target's videodev2.h. The tuning flags stay, because they select
# the ABI of a 32-bit machine.
export LIBCLANG_PATH = "${STAGING_LIBDIR_NATIVE}"
export BINDGEN_EXTRA_CLANG_ARGS = "--target=${HOST_SYS} --sysroot=${STAGING_DIR_HOST} ${TUNE_CCARGS}"

# Cargo's features, by the same names.
PACKAGECONFIG ??= "arxml opcua"
PACKAGECONFIG[arxml] = ",,,"
PACKAGECONFIG[opcua] = ",,,"

CARGO_BUILD_FLAGS += "--bin benchpilot --no-default-features --features=${@','.join(d.getVar('PACKAGECONFIG').split())}"

# ring and SQLite compile C under CARGO_HOME, whose path would stay in a debug build.
DEBUG_PREFIX_MAP += "-ffile-prefix-map=${CARGO_HOME}=${TARGET_DBGSRC_DIR}"

USERADD_PACKAGES = "${PN}"
USERADD_PARAM:${PN} = "--system --user-group --no-create-home --home-dir ${localstatedir}/lib/benchpilot --shell ${base_sbindir}/nologin benchpilot"

SYSTEMD_PACKAGES = "${PN} ${PN}-gadget"
SYSTEMD_SERVICE:${PN} = "benchpilot.service"
SYSTEMD_SERVICE:${PN}-gadget = "benchpilot-gadget.service"

do_install:append() {
    install -D -m 0644 -t ${D}${systemd_system_unitdir} ${S}/systemd/*.service
    # A rack's server is no part of a bench's image.
    rm ${D}${systemd_system_unitdir}/benchpilot-pool.service
    install -D -m 0644 -t ${D}${nonarch_libdir}/systemd/catalog ${S}/systemd/benchpilot.catalog
    install -D -m 0644 -t ${D}${nonarch_base_libdir}/udev/rules.d ${S}/systemd/60-benchpilot.rules
    install -D -m 0644 -t ${D}${docdir}/benchpilot ${S}/systemd/journal-upload.conf ${S}/NOTICE
}

# The gadget's unit retries until there is a device controller, so only benches that have one get it.
PACKAGE_BEFORE_PN += "${PN}-gadget"

FILES:${PN} += "${nonarch_libdir}/systemd/catalog ${systemd_system_unitdir}/benchpilot@.service"
FILES:${PN}-gadget += "${systemd_system_unitdir}/benchpilot-gadget@.service"

RDEPENDS:${PN} += "ca-certificates"
RDEPENDS:${PN}-gadget += "${PN}"

RRECOMMENDS:${PN} += "\
    benchpilot-conf \
    benchpilot-models \
    kernel-module-can-raw \
    kernel-module-uinput \
    kernel-module-uvcvideo \
"
RRECOMMENDS:${PN}-gadget += "kernel-module-libcomposite kernel-module-usb-f-hid"
