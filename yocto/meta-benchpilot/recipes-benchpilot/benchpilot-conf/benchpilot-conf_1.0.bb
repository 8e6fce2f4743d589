# nooelint: oelint.var.bbclassextend,oelint.var.suggestedvar.CVE_PRODUCT - data for the target
SUMMARY = "Bench file and device settings for benchpilot"
DESCRIPTION = "The bench file that the service starts with, the bit rates of a CAN FD hat, and uinput at boot."
SECTION = "base"
LICENSE = "MIT"
# nooelint: oelint.var.licenseremotefile - its files are the layer's own
LIC_FILES_CHKSUM = "file://${COMMON_LICENSE_DIR}/MIT;md5=0835ade698e0bcf8506ecda2f7b4f302"

# One of this recipe's files, or one that a bbappend brings.
BENCHPILOT_BENCH_FILE ?= "usb-grabber.toml"

SRC_URI = "\
    file://${BENCHPILOT_BENCH_FILE};subdir=${BP} \
    file://70-can-fd-hat.network;subdir=${BP} \
    file://modules.conf;subdir=${BP} \
"

PACKAGE_ARCH = "${MACHINE_ARCH}"
INHIBIT_DEFAULT_DEPS = "1"

do_configure[noexec] = "1"
do_compile[noexec] = "1"

do_install() {
    install -D -m 0644 ${S}/${BENCHPILOT_BENCH_FILE} ${D}${sysconfdir}/benchpilot/bench.toml
    install -D -m 0644 ${S}/modules.conf ${D}${sysconfdir}/modules-load.d/benchpilot.conf
    install -D -m 0644 -t ${D}${sysconfdir}/systemd/network ${S}/70-can-fd-hat.network
    install -d ${D}${sysconfdir}/benchpilot/plans
}

CONFFILES:${PN} += "\
    ${sysconfdir}/benchpilot/bench.toml \
    ${sysconfdir}/modules-load.d/benchpilot.conf \
    ${sysconfdir}/systemd/network/70-can-fd-hat.network \
"
