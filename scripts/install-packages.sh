#!/bin/sh
# Installs the Debian packages that a make target needs and the machine lacks.
# Usage: install-packages.sh demo|industrial|pool|test|toolkits|vnc-servers|lint|deb|aarch64
set -eu

demo="build-essential cmake pkg-config ca-certificates libclang-dev tesseract-ocr tesseract-ocr-eng"
applications="tigervnc-standalone-server tigervnc-tools x11vnc xdotool qmlscene
    gtk-3-examples adwaita-icon-theme librsvg2-common
    qtquickcontrols2-5-examples qml-module-qtquick-controls2 qml-module-qtquick-layouts
    qml-module-qtquick2 qml-module-qtquick-window2 qml-module-qt-labs-settings libgl1-mesa-dri"
field_buses="mosquitto mosquitto-clients qtserialbus5-examples"
dlt="dlt-daemon libdlt-examples"
fonts="fonts-dejavu-core fonts-roboto-unhinted fonts-liberation2 fonts-open-sans fonts-b612"
toolkits="qtbase5-examples qtquickcontrols5-examples qml-module-qtquick-extras qml-module-qtquick-controls
    qml-module-qtgraphicaleffects python3-pyqt5.qtquick python3-gi python3-pil gir1.2-gtk-3.0 xvfb
    arc-theme breeze-gtk-theme materia-gtk-theme numix-gtk-theme greybird-gtk-theme yaru-theme-gtk
    bluebird-gtk-theme qt5-style-kvantum qt5-style-kvantum-themes
    qt5-style-plugin-cleanlooks qt5-style-plugin-plastique qt5-style-plugin-motif
    adwaita-qt qt5-gtk2-platformtheme gtk2-engines gtk2-engines-murrine gtk2-engines-pixbuf
    murrine-themes gnome-theme-gilouche blackbird-gtk-theme
    orchis-gtk-theme mate-themes kde-style-breeze kde-style-oxygen-qt5 kde-style-qtcurve-qt5 qt5-styles-ukui
    python3-tk tcl-awthemes tcl-ttkthemes fonts-cantarell gir1.2-gtk-4.0 gir1.2-adw-1 default-jre openjfx python3-jpype
    python3-fltk python3-kivy libgl1 libglx-mesa0 libxkbcommon-x11-0 python3-qdarkstyle
    mono-devel libmonosgen-2.0-1 libmono-system-windows-forms4.0-cil libgdiplus"

case "${1:-}" in
demo) wanted="$demo" ;;
pool) wanted="$demo nats-server" ;;
test) wanted="$demo $applications $field_buses $dlt $fonts tesseract-ocr-rus python3-pip chromium nats-server openssl systemd unzip xz-utils" ;;
toolkits) wanted="$toolkits $(command -v npm >/dev/null || echo npm)" ;;
industrial) wanted="$demo tigervnc-standalone-server chromium curl fonts-dejavu-core python3-pip unzip $(command -v npm >/dev/null || echo npm)" ;;
vnc-servers) wanted="sway wayvnc qtwayland5 qemu-system-x86" ;;
lint) wanted="$demo shellcheck procps python3-pip python3-venv" ;;
deb) wanted="$demo dpkg-dev debootstrap" ;;
aarch64) wanted="$demo gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user python3-pip unzip" ;;
*)
    echo "usage: $0 demo|industrial|pool|test|toolkits|vnc-servers|lint|deb|aarch64" >&2
    exit 2
    ;;
esac

if ! command -v dpkg-query >/dev/null; then
    # shellcheck disable=SC2086 # one line for the list
    echo "This is not Debian. Install your system's equivalents of:" $wanted >&2
    exit 0
fi

set --
for package in $wanted; do
    # shellcheck disable=SC2016 # dpkg's own syntax
    [ "$(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null)" = installed ] ||
        set -- "$@" "$package"
done
[ $# -gt 0 ] || exit 0

echo "Installing: $*"
as_root=$([ "$(id -u)" = 0 ] || echo sudo)
$as_root apt-get update -qq
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
    -o DPkg::Lock::Timeout=300 "$@" >/dev/null
