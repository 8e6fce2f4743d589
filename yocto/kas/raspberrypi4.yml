# A Raspberry Pi 4 with a TC358743 on its camera connector, its USB-C port as the gadget, and a CAN FD hat.
header:
  version: 14
  includes:
    - yocto/kas/base.yml

machine: raspberrypi4-64

repos:
  meta-raspberrypi:
    url: https://git.yoctoproject.org/meta-raspberrypi

local_conf_header:
  raspberrypi: |
    BENCHPILOT_BENCH_FILE = "tc358743.toml"
    CORE_IMAGE_EXTRA_INSTALL += "benchpilot-gadget"

    WKS_FILE:pn-benchpilot-image = "benchpilot-raspberrypi.wks.in"
    IMAGE_FSTYPES:pn-benchpilot-image = "wic.bz2 wic.bmap"

    ENABLE_DWC2_PERIPHERAL = "1"
    ENABLE_SPI_BUS = "1"
    ENABLE_UART = "1"
    RPI_KERNEL_DEVICETREE_OVERLAYS:append = " overlays/mcp251xfd.dtbo overlays/tc358743.dtbo"

    # An MCP2517FD or MCP2518FD. Take its chip select, crystal and interrupt pin from the hat's manual.
    BENCHPILOT_CAN_HAT ?= "spi0-0,oscillator=40000000,interrupt=25"
    RPI_EXTRA_CONFIG:append = "\ndtoverlay=tc358743\ndtoverlay=mcp251xfd,${BENCHPILOT_CAN_HAT}\n"
