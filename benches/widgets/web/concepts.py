"""Which drawings of each icon set stand for a concept. The mapping is model-labelled, from the drawings' names."""

SETS = ("bi", "fa6-solid", "uil", "ri")
# A column for each set. With two names, panels take turns. A set with none lacks the concept.
# One circular arrow is undo or redo in every set, and refresh has two: one shape must not have two truths.
TABLE = """
menu | list | bars | bars | menu-fill menu-line
more | three-dots three-dots-vertical | ellipsis ellipsis-vertical | ellipsis-h ellipsis-v | more-line more-2-fill
back | arrow-left chevron-left | arrow-left chevron-left | arrow-left angle-left | arrow-left-line arrow-left-s-line
forward | chevron-right arrow-right | chevron-right arrow-right | angle-right arrow-right | arrow-right-s-line
up | arrow-up chevron-up | arrow-up chevron-up | arrow-up angle-up | arrow-up-line arrow-up-s-line
down | chevron-down arrow-down | chevron-down arrow-down | angle-down arrow-down | arrow-down-s-line arrow-down-line
home | house house-door-fill | house house-chimney | home estate | home-fill home-4-line
settings | gear-fill gear | gear | setting cog | settings-3-line settings-5-fill
close | x-lg | xmark | times multiply | close-fill close-line
search | search | magnifying-glass | search | search-line search-fill
play | play play-fill | play | play | play-fill play-line
pause | pause-fill pause | pause | pause | pause-line pause-fill
stop | stop stop-fill | stop | | stop-fill stop-line
next | skip-end-fill skip-end | forward-step | step-forward | skip-forward-line skip-forward-fill
previous | skip-start skip-start-fill | backward-step | step-backward | skip-back-fill skip-back-line
plus | plus-lg | plus | plus | add-line add-fill
minus | dash-lg | minus | minus | subtract-fill subtract-line
check | check-lg check2 | check | check | check-line check-fill
power | power | power-off | power | shut-down-fill shut-down-line
warning | exclamation-triangle exclamation-triangle-fill | triangle-exclamation | exclamation-triangle | alert-line
info | info-circle-fill info-circle | circle-info | info-circle | information-fill information-line
help | question-circle question-circle-fill | circle-question | question-circle | question-line question-fill
bell | bell-fill bell | bell | bell | notification-3-fill notification-3-line
user | person person-fill | user | user | user-line user-fill
lock | lock-fill lock | lock | lock lock-alt | lock-fill lock-line
unlock | unlock unlock-fill | lock-open unlock | unlock unlock-alt | lock-unlock-line lock-unlock-fill
trash | trash trash-fill | trash trash-can | trash trash-alt | delete-bin-fill delete-bin-line
edit | pencil-fill pencil | pen pencil | pen edit | pencil-line pencil-fill
save | floppy floppy-fill | floppy-disk | save | save-fill save-3-line
share | share-fill share | share-nodes | share-alt | share-line share-fill
download | download | download | download-alt import | download-fill download-line
upload | upload | upload | upload export | upload-line upload-fill
refresh | arrow-repeat | arrows-rotate rotate | sync refresh | loop-right-line loop-left-line
undo | arrow-counterclockwise | arrow-rotate-left rotate-left | | arrow-go-back-line reset-left-line
redo | arrow-clockwise | arrow-rotate-right rotate-right | redo | arrow-go-forward-line reset-right-line
star | star star-fill | star | star | star-line star-fill
heart | heart-fill heart | heart | heart | heart-fill heart-line
phone | telephone telephone-fill | phone | phone | phone-line phone-fill
mail | envelope-fill envelope | envelope | envelope | mail-fill mail-line
message | chat chat-left-text-fill | message comment | comment comment-alt-lines | chat-1-line message-2-fill
camera | camera-fill camera | camera | camera | camera-fill camera-line
microphone | mic mic-fill | microphone | microphone | mic-line mic-fill
volume | volume-up-fill volume-up | volume-high | volume volume-up | volume-up-fill volume-up-line
mute | volume-mute volume-mute-fill | volume-xmark | volume-mute | volume-mute-line volume-mute-fill
music | music-note-beamed music-note | music | music | music-2-fill music-2-line
bluetooth | bluetooth | | bluetooth-b | bluetooth-line bluetooth-fill
wifi | wifi | wifi | wifi | wifi-fill wifi-line
battery | battery-half battery-full | battery-half battery-full | battery-empty battery-bolt | battery-low-line
location | geo-alt geo-alt-fill | location-dot | map-marker location-point | map-pin-fill map-pin-line
navigation | cursor-fill cursor | location-arrow | location-arrow | navigation-line navigation-fill
map | map map-fill | map | map | map-fill map-line
calendar | calendar3 calendar | calendar-days calendar | calendar-alt calender | calendar-line calendar-fill
clock | clock clock-fill | clock | clock | time-fill time-line
folder | folder-fill folder | folder | folder | folder-line folder-fill
file | file-earmark file-earmark-text-fill | file file-lines | file file-alt | file-fill file-text-line
print | printer-fill printer | print | print | printer-line printer-fill
filter | funnel funnel-fill | filter | filter | filter-fill filter-line
eye | eye-fill eye | eye | eye | eye-line eye-fill
sun | sun sun-fill | sun | sun | sun-fill sun-line
moon | moon-fill moon | moon | moon | moon-line moon-fill
cloud | cloud cloud-fill | cloud | cloud | cloud-fill cloud-line
snowflake | snow snow2 | snowflake | snowflake | snowflake-line snowflake-fill
fan | fan | fan | |
thermometer | thermometer-half thermometer | temperature-half | temperature-half temperature | temp-cold-line
drop | droplet droplet-fill | droplet | tear | drop-fill drop-line
lightning | lightning-charge-fill lightning | bolt bolt-lightning | bolt bolt-alt | flashlight-line flashlight-fill
car | car-front car-front-fill | car car-side | car car-sideview | car-fill car-line
fuel | fuel-pump-fill fuel-pump | gas-pump | pump | gas-station-line gas-station-fill
wrench | wrench | wrench | wrench | wrench-fill wrench-line
key | key key-fill | key | key-skeleton | key-2-line key-fill
link | link-45deg link | link | link link-h | link links-line
copy | copy | copy | copy | file-copy-line file-copy-fill
shuffle | shuffle | shuffle | shuffle | shuffle-fill shuffle-line
repeat | repeat | repeat | repeat | repeat-line repeat-fill
grid | grid grid-3x3-gap-fill | table-cells-large table-cells | apps | layout-grid-fill layout-grid-line
list | list-ul | list list-ul | list-ul | list-unordered
fullscreen | fullscreen arrows-fullscreen | expand maximize | expand-arrows-alt | fullscreen-fill fullscreen-line
zoom in | zoom-in | magnifying-glass-plus | search-plus | zoom-in-line zoom-in-fill
zoom out | zoom-out | magnifying-glass-minus | search-minus | zoom-out-fill zoom-out-line
logout | box-arrow-right | right-from-bracket arrow-right-from-bracket | signout sign-out-alt | logout-box-r-line
globe | globe globe2 | globe | globe | global-fill global-line
cart | cart-fill cart | cart-shopping | shopping-cart | shopping-cart-line shopping-cart-fill
bookmark | bookmark bookmark-fill | bookmark | bookmark | bookmark-fill bookmark-line
flag | flag-fill flag | flag | | flag-line flag-fill
image | image image-fill | image | image | image-fill image-line
video | camera-video-fill camera-video | video | video | vidicon-line vidicon-fill
headphones | headphones | headphones | headphones | headphone-fill headphone-line
usb | usb-symbol | | | usb-line usb-fill
light bulb | lightbulb lightbulb-fill | lightbulb | lightbulb lightbulb-alt | lightbulb-fill lightbulb-line
chart | bar-chart-fill graph-up | chart-column chart-line | chart-bar chart-line | bar-chart-line line-chart-fill
shield | shield shield-fill | shield shield-halved | shield | shield-fill shield-line
send | send-fill send | paper-plane | message | send-plane-line send-plane-fill
attachment | paperclip | paperclip | paperclip | attachment-2
keyboard | keyboard keyboard-fill | keyboard | keyboard | keyboard-box-line keyboard-box-fill
eject | eject-fill eject | eject | | eject-fill eject-line
fast forward | fast-forward fast-forward-fill | forward | forward | speed-line speed-fill
rewind | rewind-fill rewind | backward | backward | rewind-fill rewind-line
"""
# The table has no room for another column.
MAGE = """
menu | dash-menu
more | dots dots-horizontal
back | arrow-left chevron-left
forward | chevron-right arrow-right
up | arrow-up chevron-up
down | chevron-down arrow-down
home | home-2-fill home-3
settings | settings settings-fill
close | multiply
search | search
play | play-fill play
pause | pause pause-fill
stop | stop-fill stop
next | next next-fill
previous | previous-fill previous
plus | plus
minus | minus
check | check
power | shut-down
warning | exclamation-triangle exclamation-triangle-fill
info | information-circle-fill information-circle
help | question-mark-circle question-mark-circle-fill
bell | notification-bell-fill notification-bell
user | user user-fill
lock | lock-fill lock
unlock | unlocked unlocked-fill
trash | trash-fill trash
edit | edit-pen edit-pen-fill
save | save-floppy-fill save-floppy
share | share share-fill
download | download
upload | upload
refresh | reload
star | star star-fill
heart | heart-fill heart
phone | phone phone-fill
mail | email-fill email
message | message message-fill
camera | camera-fill camera
microphone | microphone microphone-fill
volume | volume-up-fill volume-up
mute | volume-mute volume-mute-fill
music | music-fill music
wifi | wifi
battery | battery-half battery-full-fill
location | map-marker-fill map-marker
calendar | calendar-fill calendar
clock | clock clock-fill
folder | folder-fill folder
file | file file-fill
print | printer-fill printer
filter | filter-2 filter-2-fill
eye | eye-fill eye
sun | sun sun-fill
moon | moon-fill moon
drop | water-drop water-drop-fill
lightning | zap-fill zap
wrench | wrench wrench-fill
key | key-fill key
link | link
copy | copy-fill copy
grid | layout-grid layout-grid-fill
fullscreen | maximize
zoom in | zoom-in zoom-in-fill
zoom out | zoom-out-fill zoom-out
logout | logout
globe | globe-fill globe
cart | shopping-cart shopping-cart-fill
bookmark | bookmark-fill bookmark
flag | flag flag-fill
image | image-fill image
video | video video-fill
headphones | heaphone-fill heaphone
light bulb | light-bulb light-bulb-fill
attachment | attachment
keyboard | keyboard keyboard-fill
fast forward | fast-forward-fill fast-forward
rewind | fast-forward-back fast-forward-back-fill
"""


def drawings_of(icon_set: str) -> dict[str, list[str]]:
    table, column = (MAGE, 1) if icon_set == "mage" else (TABLE, 1 + SETS.index(icon_set))
    rows = [line.split("|") for line in table.strip().splitlines()]
    return {row[0].strip(): names for row in rows if (names := row[column].split())}
