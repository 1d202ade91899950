#!/bin/sh
# Runs Caddy, which reads a certificate's files only when it loads its settings, and reloads it when they change.
settings=${1:-/etc/caddy/Caddyfile} tls=${2:-/etc/waitroom}
serving=$(cat "$tls"/*.pem | cksum)
while sleep 5 && kill -0 $$; do
  on_disk=$(cat "$tls"/*.pem | cksum)
  # A pair that is half replaced is refused, and the old one serves until they match.
  [ "$on_disk" = "$serving" ] || { caddy reload --force --config "$settings" --adapter caddyfile && serving=$on_disk; }
done &
exec caddy run --config "$settings" --adapter caddyfile
