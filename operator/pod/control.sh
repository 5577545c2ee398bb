#!/bin/bash
# What Gantry runs in the server container through exec.

# shellcheck source=pod.sh
source "${BASH_SOURCE[0]%/*}/pod.sh"

readonly RECEIVED=$CONFIG_COPY.$$

refuse() {
  say "$*"
  exit 1
}

check_number() {
  [[ $2 =~ ^(0|[1-9][0-9]{0,17})$ ]] || refuse "$1: '$2' is not a whole number"
}

# The length is given because a broken connection looks like the end of the input.
receive_config() {
  check_number bytes "$1"
  head -c "$1" >"$RECEIVED"
  [[ $(stat -c %s "$RECEIVED") == "$1" ]] || refuse "the config ended before $1 bytes"
  [[ $(config_hash "$RECEIVED") ]] || refuse 'the config does not begin with its hash'
}

status() {
  # In the reverse order of their writing, so that no line is ahead of the one above it.
  local started accepted
  started=$(cat "$RUN/started" 2>/dev/null || echo 0)
  accepted=$(accepted_token)
  printf 'config-hash=%s\naccepted=%s\nstarted=%s\n' \
    "$(config_hash "$CONFIG_COPY")" "$accepted" "$started"
}

save() {
  receive_config "$1"
  mv -f "$RECEIVED" "$CONFIG_COPY"
}

restart() {
  check_number token "$1"
  receive_config "$2"
  (($1 > $(accepted_token))) || return 0
  # A repeat is ignored, so a token that is recorded must also be signalled.
  trap '' HUP INT TERM PIPE
  mv -f "$RECEIVED" "$CONFIG_COPY"
  record accepted "$1"
  # A supervisor that is not up yet reads the new config anyway.
  if [[ -e $RUN/supervisor ]]; then kill -USR1 "$(<"$RUN/supervisor")"; fi
}

trap 'rm -f "$RECEIVED"' EXIT

case "${1-}:$#" in
  status:1) status ;;
  save:2) save "$2" ;;
  restart:3) restart "$2" "$3" ;;
  *) refuse 'usage: control.sh status | save <bytes> | restart <token> <bytes>' ;;
esac
