#!/bin/sh
# Stands in for the Android command by whose name it is called. The device is the folder above its own.
cd "${0%/*}/.." || exit
name=${0##*/}

record() {
    { printf '%s' "$name"; printf ' [%s]' "$@"; echo; } >>calls
}

case $name in
screencap)
    [ "$*" = "-p -d 4619827259835644672" ] || { echo "Display Id is not valid." >&2; exit 1; }
    echo "[Warning] A real one prints this where there are several displays." >&2
    if [ -e once.png ]; then cat once.png && rm once.png; else cat screen.png; fi
    [ ! -e slow ] || sleep 0.6
    ;;
input)
    record "$@"
    [ ! -e on-input ] || sh on-input "$@"
    ;;
wm) printf 'Physical size: 1080x1920\nOverride size: 440x960\n' ;;
pm) [ "$2" = com.example.nav ] && echo package:/data/app/nav.apk ;;
cmd) printf 'priority=0 preferredOrder=0\ncom.example.nav/.Main\n' ;;
am)
    record "$@"
    case $* in
    *Missing) echo "Error: Activity class does not exist." ;;
    start*) cp app.png next.png && mv next.png screen.png && log -p i -t Nav started ;;
    *) cp home.png next.png && mv next.png screen.png ;;
    esac
    ;;
log)
    case $2 in i) priority=I ;; d) priority=D ;; *) priority=E ;; esac
    printf '%s   100   100 %s %-8s: %s\n' "$(date +%s.%3N)" "$priority" "$4" "$5" >>buffer
    ;;
logcat) exec tail -n +1 -f buffer ;;
# For the tests that have no adbd. The file `state` holds what `adb devices` says of the device.
adb)
    case $1 in
    devices) printf 'List of devices attached\nother\tdevice\n' && sed 's/^/unit-1\t/' state ;;
    *) [ "$1 $2 $3 $4" = "-s unit-1 shell -T" ] && PATH=$PWD/bin:$PATH exec sh -c "$5" ;;
    esac
    ;;
esac
