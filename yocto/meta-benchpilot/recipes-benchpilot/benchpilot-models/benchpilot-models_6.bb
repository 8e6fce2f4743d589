# nooelint: oelint.var.bbclassextend,oelint.var.suggestedvar.CVE_PRODUCT - data for the target
SUMMARY = "OCR weights for benchpilot"
DESCRIPTION = "PaddlePaddle's small PP-OCRv6 detector and recogniser, so that a bench reads text without a network."
SECTION = "misc"
LICENSE = "Apache-2.0"
# nooelint: oelint.var.licenseremotefile - no licence file is among the downloads
LIC_FILES_CHKSUM = "file://${COMMON_LICENSE_DIR}/Apache-2.0;md5=89aea4e17d99a7cacdbeed46a0096b10"

require benchpilot-models-pins.inc

inherit allarch

do_configure[noexec] = "1"
do_compile[noexec] = "1"

# Each download is named CHECKSUM-FILE, since the hub has the same name for both networks.
do_install() {
    for download in ${S}/*-*.*; do
        install -D -m 0644 "$download" "${D}${datadir}/benchpilot/models/${download##*-}"
    done
}

FILES:${PN} += "${datadir}/benchpilot/models"
