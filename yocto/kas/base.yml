# What the machines share. Build qemux86-64.yml or raspberrypi4.yml, which include it.
header:
  version: 14

distro: nodistro
target: benchpilot-image

env:
  BENCHPILOT_SSH_KEY: null

defaults:
  repos:
    branch: wrynose

repos:
  benchpilot:
    layers:
      yocto/meta-benchpilot:
  bitbake:
    url: https://git.openembedded.org/bitbake
    branch: "2.18"
    layers:
      .: disabled
  openembedded-core:
    url: https://git.openembedded.org/openembedded-core
    layers:
      meta:
  meta-openembedded:
    url: https://git.openembedded.org/meta-openembedded
    layers:
      meta-oe:

local_conf_header:
  benchpilot: |
    INIT_MANAGER = "systemd"
    DISTRO_FEATURES:append = " benchpilot"
    # A bench box has no screen of its own.
    DISTRO_FEATURES:remove = "opengl ptest vulkan wayland x11"
