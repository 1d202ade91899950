#!/bin/sh
# Usage: make-certificate.sh checkin.example.org
# Writes cert.pem and key.pem for that name, good for a year, under an authority of the clinic's own.
# Install authority.crt as a trusted root on each tablet and desk computer. Keep authority.key off the
# server, since those devices will trust anything that it signs. To renew, run this beside both again.
set -eu
name=${1:?Give the name that tablets will use}
umask 077
[ -f authority.key ] || openssl req -x509 -newkey rsa:3072 -noenc -days 3650 -subj "/CN=Clinic authority" \
  -addext keyUsage=critical,keyCertSign -keyout authority.key -out authority.crt
openssl req -x509 -newkey rsa:2048 -noenc -days 365 -subj "/CN=$name" \
  -CA authority.crt -CAkey authority.key -addext "subjectAltName=DNS:$name" \
  -addext basicConstraints=critical,CA:FALSE -addext extendedKeyUsage=serverAuth \
  -keyout key.pem -out cert.pem
