#!/usr/bin/env bash
# A throw-away PostgreSQL for tests: postgres.sh start|stop|crash FOLDER
# It listens only on a socket in FOLDER, so its URL is postgresql://tessera@/postgres?host=FOLDER
set -euo pipefail
action=$1 folder=$2
cd "$folder"

# Debian keeps the server's programs off the path.
newest=$(printf '%s\n' /usr/lib/postgresql/*/bin/initdb | sort -V | tail -n 1)
PATH=$(dirname "$newest"):$PATH
command -v initdb >/dev/null || {
  echo "PostgreSQL is not installed. scripts/test installs it." >&2
  exit 1
}

# PostgreSQL refuses to run as root.
owner=()
if ((EUID == 0)); then
  chown nobody .
  owner=(setpriv --reuid=nobody --regid="$(id -g nobody)" --clear-groups)
fi

case $action in
  start)
    if [[ ! -d data ]]; then
      "${owner[@]}" initdb data --username=tessera --auth=trust --no-locale --encoding=UTF8 --no-sync >/dev/null
      printf "listen_addresses = ''\nunix_socket_directories = '%s'\nshared_buffers = 16MB\n" "$folder" \
        >>data/postgresql.conf
    fi
    "${owner[@]}" pg_ctl start --silent -D data --log=log </dev/null >/dev/null || {
      cat log >&2
      exit 1
    }
    ;;
  stop) "${owner[@]}" pg_ctl stop --silent -D data --mode=fast ;;
  crash) [[ ! -e data/postmaster.pid ]] || "${owner[@]}" pg_ctl stop --silent -D data --mode=immediate ;;
  *) exit 2 ;;
esac
