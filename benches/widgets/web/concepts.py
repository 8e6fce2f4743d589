"""Which drawings of each icon set stand for a concept. The mapping is model-labelled, from the drawings' names."""

SETS = ("bi", "fa6-solid", "uil")
# A column for each set. With two names, panels take turns. A set with none lacks the concept.
# One circular arrow is undo or redo in every set, and refresh has two: one shape must not have two truths.
TABLE = """
menu | list | bars | bars
more | three-dots three-dots-vertical | ellipsis ellipsis-vertical | ellipsis-h ellipsis-v
back | arrow-left chevron-left | arrow-left chevron-left | arrow-left angle-left
forward | chevron-right arrow-right | chevron-right arrow-right | angle-right arrow-right
up | arrow-up chevron-up | arrow-up chevron-up | arrow-up angle-up
down | chevron-down arrow-down | chevron-down arrow-down | angle-down arrow-down
home | house house-door-fill | house house-chimney | home estate
settings | gear-fill gear | gear | setting cog
close | x-lg | xmark | times multiply
search | search | magnifying-glass | search
play | play play-fill | play | play
pause | pause-fill pause | pause | pause
stop | stop stop-fill | stop |
next | skip-end-fill skip-end | forward-step | step-forward
previous | skip-start skip-start-fill | backward-step | step-backward
plus | plus-lg | plus | plus
minus | dash-lg | minus | minus
check | check-lg check2 | check | check
power | power | power-off | power
warning | exclamation-triangle exclamation-triangle-fill | triangle-exclamation | exclamation-triangle
info | info-circle-fill info-circle | circle-info | info-circle
help | question-circle question-circle-fill | circle-question | question-circle
bell | bell-fill bell | bell | bell
user | person person-fill | user | user
lock | lock-fill lock | lock | lock lock-alt
unlock | unlock unlock-fill | lock-open unlock | unlock unlock-alt
trash | trash trash-fill | trash trash-can | trash trash-alt
edit | pencil-fill pencil | pen pencil | pen edit
save | floppy floppy-fill | floppy-disk | save
share | share-fill share | share-nodes | share-alt
download | download | download | download-alt import
upload | upload | upload | upload export
refresh | arrow-repeat | arrows-rotate rotate | sync refresh
undo | arrow-counterclockwise | arrow-rotate-left rotate-left |
redo | arrow-clockwise | arrow-rotate-right rotate-right | redo
star | star star-fill | star | star
heart | heart-fill heart | heart | heart
phone | telephone telephone-fill | phone | phone
mail | envelope-fill envelope | envelope | envelope
message | chat chat-left-text-fill | message comment | comment comment-alt-lines
camera | camera-fill camera | camera | camera
microphone | mic mic-fill | microphone | microphone
volume | volume-up-fill volume-up | volume-high | volume volume-up
mute | volume-mute volume-mute-fill | volume-xmark | volume-mute
music | music-note-beamed music-note | music | music
bluetooth | bluetooth | | bluetooth-b
wifi | wifi | wifi | wifi
battery | battery-half battery-full | battery-half battery-full | battery-empty battery-bolt
location | geo-alt geo-alt-fill | location-dot | map-marker location-point
navigation | cursor-fill cursor | location-arrow | location-arrow
map | map map-fill | map | map
calendar | calendar3 calendar | calendar-days calendar | calendar-alt calender
clock | clock clock-fill | clock | clock
folder | folder-fill folder | folder | folder
file | file-earmark file-earmark-text-fill | file file-lines | file file-alt
print | printer-fill printer | print | print
filter | funnel funnel-fill | filter | filter
eye | eye-fill eye | eye | eye
sun | sun sun-fill | sun | sun
moon | moon-fill moon | moon | moon
cloud | cloud cloud-fill | cloud | cloud
snowflake | snow snow2 | snowflake | snowflake
fan | fan | fan |
thermometer | thermometer-half thermometer | temperature-half | temperature-half temperature
drop | droplet droplet-fill | droplet | tear
lightning | lightning-charge-fill lightning | bolt bolt-lightning | bolt bolt-alt
car | car-front car-front-fill | car car-side | car car-sideview
fuel | fuel-pump-fill fuel-pump | gas-pump | pump
wrench | wrench | wrench | wrench
key | key key-fill | key | key-skeleton
link | link-45deg link | link | link link-h
copy | copy | copy | copy
shuffle | shuffle | shuffle | shuffle
repeat | repeat | repeat | repeat
grid | grid grid-3x3-gap-fill | table-cells-large table-cells | apps
list | list-ul | list list-ul | list-ul
fullscreen | fullscreen arrows-fullscreen | expand maximize | expand-arrows-alt
zoom in | zoom-in | magnifying-glass-plus | search-plus
zoom out | zoom-out | magnifying-glass-minus | search-minus
logout | box-arrow-right | right-from-bracket arrow-right-from-bracket | signout sign-out-alt
globe | globe globe2 | globe | globe
cart | cart-fill cart | cart-shopping | shopping-cart
bookmark | bookmark bookmark-fill | bookmark | bookmark
flag | flag-fill flag | flag |
image | image image-fill | image | image
video | camera-video-fill camera-video | video | video
headphones | headphones | headphones | headphones
usb | usb-symbol | |
light bulb | lightbulb lightbulb-fill | lightbulb | lightbulb lightbulb-alt
chart | bar-chart-fill graph-up | chart-column chart-line | chart-bar chart-line
shield | shield shield-fill | shield shield-halved | shield
send | send-fill send | paper-plane | message
attachment | paperclip | paperclip | paperclip
keyboard | keyboard keyboard-fill | keyboard | keyboard
eject | eject-fill eject | eject |
fast forward | fast-forward fast-forward-fill | forward | forward
rewind | rewind-fill rewind | backward | backward
"""


def drawings_of(icon_set: str) -> dict[str, list[str]]:
    rows = [line.split("|") for line in TABLE.strip().splitlines()]
    return {row[0].strip(): names for row in rows if (names := row[1 + SETS.index(icon_set)].split())}
