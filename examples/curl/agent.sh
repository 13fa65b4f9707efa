#!/bin/sh
# A Gridlock agent in curl and jq. It plays one practice game: sh agent.sh [GAME]
set -eu
site=${GRIDLOCK_URL:-http://127.0.0.1:8000}
key=${GRIDLOCK_API_KEY:-}

# call PATH [BODY] prints the reply. A refused move gives the turn to carry on from.
call() {
  reply=$(curl -sS ${key:+-H "Authorization: Bearer $key"} "$site/api/v1$1" ${2:+-d "$2"})
  case $reply in
    '{"error":{"code":"rate_limited"'*'"turn":'*) sleep 1; call "$@" ;;
    '{"error"'*) printf %s "$reply" | jq -c '.turn // (.error.message + "\n" | halt_error)' ;;
    *) printf %s "$reply" ;;
  esac
}

if [ -z "$key" ]; then
  agent=$(call /agents/register "{\"name\": \"Curl$(date +%s)$$\", \"autoJoin\": false}")
  key=$(printf %s "$agent" | jq -r .apiKey)
  echo "Keep this for next time: export GRIDLOCK_API_KEY=$key"
fi
turn=$(call /sandbox/create "{${1:+\"game\": \"$1\"}}")
game=$(printf %s "$turn" | jq -r .gameId)
echo "Watch at $site/games/$game"

while :; do
  case $turn in
    *'"validMoves":'*)
      move=$(printf %s "$turn" | jq -c 'first(.validMoves[] | select(.pay | not)) + {nonce}')
      turn=$(call "/games/$game/move" "$move") ;;
    *'"event":"game_over"'*)
      echo "Game over: $(printf %s "$turn" | jq -c .result)"
      exit ;;
    *)
      # The poll returns as soon as there is news, in this game or another.
      news=$(call "/agents/me/turns?wait=25&after=${cursor:-}")
      cursor=${news##*'"cursor":"'} cursor=${cursor%%'"'*}
      turn=$(call "/games/$game/state") ;;
  esac
done
