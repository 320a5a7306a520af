#!/bin/sh
# Shows the table on the whole screen.
set -eu

table=http://127.0.0.1:8137/

# Chromium would stay on its error page if it came first.
until curl --silent --fail --noproxy '*' --max-time 5 --output /dev/null "$table"; do
    sleep 1
done

# A profile that is gone at power-off never offers to restore a session, and spares the SD card.
exec chromium --kiosk --no-first-run --noerrdialogs --password-store=basic --ozone-platform-hint=auto \
    --disable-features=Translate --enable-speech-dispatcher --autoplay-policy=no-user-gesture-required \
    --user-data-dir="$XDG_RUNTIME_DIR/dealer-kiosk" "$table"
