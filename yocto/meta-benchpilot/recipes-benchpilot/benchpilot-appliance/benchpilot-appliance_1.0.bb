# nooelint: oelint.var.bbclassextend,oelint.var.suggestedvar.CVE_PRODUCT - data for the target
SUMMARY = "systemd settings of the benchpilot appliance"
DESCRIPTION = "Keeps a bounded journal, and stops the service from starting without the data partition."
SECTION = "base"
LICENSE = "MIT"
# nooelint: oelint.var.licenseremotefile - its files are the layer's own
LIC_FILES_CHKSUM = "file://${COMMON_LICENSE_DIR}/MIT;md5=0835ade698e0bcf8506ecda2f7b4f302"

SRC_URI = "\
    file://journal.conf;subdir=${BP} \
    file://needs-data.conf;subdir=${BP} \
"

inherit allarch

do_configure[noexec] = "1"
do_compile[noexec] = "1"

do_install() {
    install -D -m 0644 ${S}/journal.conf ${D}${systemd_unitdir}/journald.conf.d/50-benchpilot.conf
    install -D -m 0644 -t ${D}${systemd_system_unitdir}/benchpilot.service.d ${S}/needs-data.conf
    install -D -m 0644 -t ${D}${systemd_system_unitdir}/benchpilot@.service.d ${S}/needs-data.conf
}

FILES:${PN} += "${systemd_unitdir}"
