require ${@bb.utils.contains('DISTRO_FEATURES', 'benchpilot', 'recipes-kernel/linux/benchpilot-kernel.inc', '', d)}
