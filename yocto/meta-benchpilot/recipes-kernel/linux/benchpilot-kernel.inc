# For any kernel recipe that takes configuration fragments. The layer's bbappends require it only
# if DISTRO_FEATURES has "benchpilot", which the linter cannot see.

# nooelint: oelint.vars.noncoreoverride
FILESEXTRAPATHS:prepend := "${THISDIR}/files:"

# nooelint: oelint.vars.noncoreoverride
BENCHPILOT_KERNEL_FRAGMENTS ?= "appliance can capture gadget serial uinput"

# nooelint: oelint.vars.noncoreoverride
SRC_URI:append = " ${@' '.join('file://benchpilot-%s.cfg' % name for name in d.getVar('BENCHPILOT_KERNEL_FRAGMENTS').split())}"
