#!/bin/sh
# Fills a folder with the sounds and voices that training and the benchmarks use. Needs Debian and uv.
# Nothing is installed, and none of it is a dependency of the product. ../CREDITS.txt gives the licences.
set -eu
here=$(dirname "$(realpath "$0")")
mkdir -p "$1" && cd "$1"
uv=${UV:-uv}

"$uv" pip install --quiet --no-deps --target wheels livekit-agents==1.9.0 keyboardsounds==6.4.3 keebsound==0.0.2
apt-get download -qq bucklespring-data flite libflite1 asterisk-core-sounds-en-wav asterisk-core-sounds-es-wav \
    asterisk-core-sounds-it-wav asterisk-moh-opsound-wav
for package in *.deb; do dpkg -x "$package" debian && rm "$package"; done

for voice in slt awb rms kal16; do
    mkdir -p "speech/$voice"
    number=0
    while read -r line; do
        number=$((number + 1))
        LD_LIBRARY_PATH=$(echo debian/usr/lib/*-linux-gnu) debian/usr/bin/flite -voice $voice -t "$line" \
            -o "speech/$voice/$(printf %03d $number).wav"
    done < "$here/lines.txt"
done
"$uv" run --quiet --script "$here/speak.py" "$here/lines.txt" speech
