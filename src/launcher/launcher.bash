# The one script that hooks and start-up files point at. It outlives every upgrade and uninstall, since a running agent
# may still use it. When rclm or Node is gone or broken, commands run without them.
#
# It must work in bash 3.2 and in a sandbox, so it uses no process substitution, here-document, /proc or ps,
# and no descriptor above 9, which that version cannot close.
# `bash -p` keeps it from reading BASH_ENV and from calling exported functions. Commands still inherit both.
set +p
rclm_self=${BASH_SOURCE[0]}
[[ $rclm_self == /* ]] || rclm_self=$PWD/$rclm_self
rclm_installs=${rclm_self%/*}/installs
# For pipes, and for the marks of hooks that are still at work.
rclm_running=${rclm_self%/*}/running

# Node's statuses when it has done its job. Any other means that it could not start, or crashed.
rclm_done=70
rclm_could_not_write=74
rclm_signals='HUP INT QUIT TERM USR1 USR2 ALRM'

is_installed() {
  set -- "$rclm_installs/$1"*.json
  [[ -e $1 ]]
}

has_node() {
  [[ -f $rclm_program ]] || return
  [[ -x $rclm_node ]] && return
  rclm_node=node
  [[ $(NODE_OPTIONS= node -v 2>/dev/null) == v[2-9][0-9].* ]]
}

# Becomes rclm. NODE_OPTIONS is meant for the agent's commands.
become_rclm() {
  unset NODE_OPTIONS
  exec "$rclm_node" "$rclm_program" "$@"
}

# Runs one of the system's own programs, whatever the user's PATH is.
system() {
  PATH=/usr/bin:/bin:$PATH "$@" 2>/dev/null
}

# --- Commands ---

# Runs "$@" at once, and starts `rclm "${rclm_reader[@]}"` beside it to read and show the output. It never returns.
#
#   command ── out, err ─────────────────────▶ Node ──▶ the host
#      └────── status ──▶ this shell ── news ──▶ ┘
run_beside_node() {
  has_node || exec "$@"
  # A sandbox lets only the temp folder be written.
  make_pipes "$rclm_running" || make_pipes "${TMPDIR:-/tmp}/rclm-pipes-$EUID" || exec "$@"
  # Streams that go to one place share a pipe, which keeps their order.
  if [[ /dev/fd/1 -ef /dev/fd/2 || ! -e /dev/fd/1 ]]; then rclm_streams=1; else rclm_streams=2; fi

  rclm_caught= rclm_pid=
  for rclm_signal in $rclm_signals; do trap "pass_on $rclm_signal" "$rclm_signal"; done
  # A background job would ignore Ctrl-C and lose its input, but bash expands its words before it sees to that.
  : "$(run_and_report "$@")" &
  # The command has its own copy of each descriptor and variable now. `read` would give up after TMOUT seconds.
  TMOUT=0
  # Opening a pipe for both reading and writing never waits for the other end.
  exec 3<>"$rclm_pipes.out" 4<>"$rclm_pipes.err" 7<>"$rclm_pipes.news" 8<>"$rclm_pipes.status" 9<"$rclm_pipes.status"
  # A signal to the whole process group can end that job before it says anything.
  until read -r -t 1 rclm_status rclm_pid <&9; do
    kill -0 $! 2>/dev/null || { wait $!; rclm_status=$?; break; }
  done
  # A signal has ended the command before it began.
  [[ $rclm_status == pid ]] || { system rm -f "$rclm_pipes".*; exit "$rclm_status"; }
  exec 8>&-
  [[ -z $rclm_caught ]] || pass_on "$rclm_caught"

  show_output &
  exec 3>&- 4>&- 2>/dev/null
  read -r rclm_status <&9 || rclm_status=137
  echo status "$rclm_status" >&7
  exec 7>&-
  wait $!

  if (($? == rclm_could_not_write && rclm_status == 0)); then exit 1; fi
  if [[ -n $rclm_caught ]] && ((rclm_status > 128)) && [[ $(kill -l "$rclm_status") == "$rclm_caught" ]]; then
    trap - "$rclm_caught"
    kill -"$rclm_caught" $$
  fi
  exit "$rclm_status"
}

# In a subshell, $$ is still the launcher's, and bash 3.2 has no BASHPID.
find_own_pid() {
  rclm_own_pid=${BASHPID:-$(exec /bin/sh -c 'echo $PPID')}
}

make_pipes() {
  [[ -e $1 ]] || system mkdir -m 700 "$1"
  rclm_pipes=$1/$$-$RANDOM
  [[ $1 == /* && ! -L $1 && -O $1 && -w $1 ]] && system mkfifo "$rclm_pipes".{out,err,news,status} &&
    [[ -r $rclm_pipes.out && -w $rclm_pipes.out ]]
}

pass_on() {
  rclm_caught=$1
  [[ -z $rclm_pid ]] || echo signal "$1" >&7
}

# Says the command's process id, and then its status.
run_and_report() {
  # A signal to the whole process group must not end this shell before the command.
  trap : $rclm_signals
  # This shell's own remarks, such as "Killed", are not the command's output.
  exec >"$rclm_pipes.status" 2>/dev/null
  (
    find_own_pid
    # Both pipes are open before the id is said, since the launcher then lets go of them.
    exec >"$rclm_pipes.out" 2>&1
    ((rclm_streams == 1)) || exec 2>"$rclm_pipes.err"
    echo pid "$rclm_own_pid" >"$rclm_pipes.status"
    # Since bash 5, a subshell's `exec` counts one shell too many.
    ((BASH_VERSINFO[0] < 5)) || ((SHLVL--))
    export RCLM_ACTIVE=$rclm_pipes.news
    exec "$@"
  )
  echo $?
}

# Node gets the news as its input, and shows the output on descriptors 5 and 6.
show_output() {
  trap '' $rclm_signals
  exec <"$rclm_pipes.news" 8<"$rclm_pipes.news" 7>&- 9<&-
  exec 5<"$rclm_pipes.out" 6<"$rclm_pipes.err" 3<&5 4<&6 5>&1 6>&2 >/dev/null 2>&1
  unset NODE_OPTIONS NODE_EXTRA_CA_CERTS
  find_own_pid
  # Node ends this shell as soon as all is shown, so that the host does not wait for Node's own slow exit.
  RCLM_STARTED="$$ $rclm_pid $rclm_own_pid $rclm_streams $rclm_pipes" "$rclm_node" "$rclm_program" "${rclm_reader[@]}"
  case $? in
    "$rclm_done" | "$rclm_could_not_write") exit $? ;;
    # Out of memory, `killall -9 node`, or a crash. What Node had read and not yet shown has gone with it.
    134 | 137 | 139) echo "[rclm was killed, so earlier output of this command may be missing]" >&6 ;;
  esac

  system cat <&3 >&5 &
  system cat <&4 >&6 &
  while read -r rclm_kind rclm_signal <&8 && [[ $rclm_kind == signal ]]; do kill -"$rclm_signal" "$rclm_pid"; done
  system rm -f "$rclm_pipes".*
  # A background job may keep the pipes open for ever.
  for _ in {1..20}; do
    [[ -n $(jobs -rp) ]] && system sleep 0.025
  done
  exit 0
}

has_terminal() {
  [[ -t 1 || -t 2 ]]
}

# `bash -p` has put its own options into these two variables. Only rclm's own start (bin.bash) can get them back.
inherits_options() {
  { compgen -e SHELLOPTS || compgen -e BASHOPTS; } >/dev/null 2>&1
}

# Lets Node start the command, once it has proved that it can. It returns only where it cannot.
run_under_node() {
  has_node && [[ $(become_rclm run --help </dev/null 2>/dev/null) ]] && . "$rclm_program" "$@"
}

# route HOST PROGRAM ARG…: an agent's command, whose last word is the script for its shell.
route() {
  rclm_reader=(route --launcher "$rclm_self" "$1" -- "${@:$#}")
  is_installed "$1" || exec "${@:2}"
  shift
  if inherits_options; then run_under_node run --raw -- "$@"; fi
  # These would find, or end, rclm's own processes, which carry the line among their arguments.
  case ${@:$#} in *pgrep\ * | *pkill\ * | *pidof\ * | *killall\ *) exec "$@" ;; esac
  if has_terminal; then
    # A command that may prompt or page must keep the terminal, so here the answer is needed first.
    has_node && (become_rclm "${rclm_reader[@]}") </dev/null >/dev/null 2>&1
    (($? == rclm_done)) || exec "$@"
  fi
  run_beside_node "$@"
}

# The words are those of `rclm run`.
run() {
  rclm_reader=(run --recall-command "$rclm_recall" "$@")
  rclm_command=()
  rclm_flags=
  while (($# > 0 && ${#rclm_command[@]} == 0)); do
    case $1 in
      --) rclm_command=("${@:2}") ;;
      -c) case ${SHELL-} in */bash | */zsh) rclm_command=("$SHELL") ;; *) rclm_command=("$BASH") ;; esac
        rclm_command+=(-c -- "$2") ;;
      --cap | --host | --recall-command | --session) shift ;;
      -*) rclm_flags+="$1 " ;;
      *) rclm_command=("$@") ;;
    esac
    shift
  done
  if [[ $rclm_flags == *'--reduce '* && $rclm_flags != *'--pty '* && ${#rclm_command[@]} != 0 ]] && ! has_terminal; then
    inherits_options || run_beside_node "${rclm_command[@]}"
  fi
  # Node has to work out who reads.
  run_under_node "${rclm_reader[@]}"
  ((${#rclm_command[@]} == 0)) || exec "${rclm_command[@]}"
}

# --- Hooks ---

# Bash reads a byte at a time, so it looks only at the start of a payload.
rclm_small_payload=3000
# Under this many characters, with the host's fields around it, a result is too small to shorten.
rclm_small_result=500

hook() {
  if [[ $1 == --project ]]; then
    shift
    # The user's own hook gets this result too, and must be the only one.
    [[ -e $rclm_installs/$1.json ]] && decline
  fi
  is_installed "$1" && has_node || decline
  # Reading these can double the time that Node takes to start, and a hook uses no network.
  unset NODE_EXTRA_CA_CERTS
  describe_payloads "$1"
  [[ -n $rclm_result_field ]] || become_rclm hook --launcher "$rclm_self" "$@"

  LC_ALL=C IFS= read -r -n "$rclm_small_payload" -t 1 rclm_payload
  # Each hook that is still recording a result has a mark. They finish before this one starts.
  printf -v RCLM_EARLIER_HOOKS '%s\n' "$rclm_running"/*.hook
  export RCLM_EARLIER_HOOKS
  if stays_as_it_is; then
    export RCLM_HOOK_MARK=$rclm_running/$$-$RANDOM.hook
    if { : >"$RCLM_HOOK_MARK"; } 2>/dev/null; then
      # The payload goes through a pipe, so that it is never on disk.
      { exec >/dev/null 2>&1; answer "$@"; } </dev/null &
      echo $! >>"$RCLM_HOOK_MARK"
      exit 0
    fi
    unset RCLM_HOOK_MARK
  fi
  answer "$@"
}

stays_as_it_is() {
  for rclm_sign in "${rclm_never_replaced[@]}"; do
    [[ $rclm_payload == *"$rclm_sign"* ]] || continue
    is_whole || rclm_payload+=$(system cat)
    return 0
  done
  rclm_result=${rclm_payload#*"$rclm_result_field"}
  is_whole && [[ $rclm_result != "$rclm_payload" ]] && ((${#rclm_result} < rclm_small_result))
}

is_whole() {
  local LC_ALL=C
  [[ $rclm_payload == *'}' ]] && ((${#rclm_payload} < rclm_small_payload))
}

# Node gets what has been read of the payload as its input, and the rest on descriptor 3.
answer() {
  { printf %s "$rclm_payload" | RCLM_PAYLOAD_REST=3 become_rclm hook --launcher "$rclm_self" "$@"; } 3<&0
  exit
}

decline() {
  # The host may still be writing its payload.
  system cat >/dev/null
  exit 1
}

case ${1-} in
  route | run | hook) "$@" ;;
  *) has_node && become_rclm "$@" ;;
esac
echo "rclm: $rclm_program or Node is gone or broken. Run the command again for its whole output" >&2
exit 127
