#!/bin/sh
# Shows the table on the whole screen.
set -eu

table=${1:-http://127.0.0.1:8137/}
voices=${DEALER_INSTALL_ROOT:-}/etc/dealer/speech

# Chromium would stay on its error page if it came first.
until curl --silent --fail --noproxy '*' --max-time 5 --output /dev/null "$table"; do
    sleep 1
done

# It refuses to start twice, and without it the table is merely silent.
socket=$XDG_RUNTIME_DIR/dealer-speech.sock
speech-dispatcher --run-single --timeout 0 --config-dir "$voices" --socket-path "$socket" \
    --pid-file "$XDG_RUNTIME_DIR/dealer-speech.pid" &
export SPEECHD_ADDRESS="unix_socket:$socket"
for _ in 1 2 3 4 5; do
    [ -S "$socket" ] || sleep 1
done

# A profile that is gone at power-off never offers to restore a session, and spares the SD card.
exec chromium --kiosk --no-first-run --noerrdialogs --password-store=basic --ozone-platform-hint=auto \
    --disable-features=Translate --enable-speech-dispatcher --autoplay-policy=no-user-gesture-required \
    --user-data-dir="$XDG_RUNTIME_DIR/dealer-kiosk" "$table"
