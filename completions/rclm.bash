# Generated from the command table by `npm run generate`.

# Sets "value" to what the flag $2 of the command $1 takes, or fails when it takes nothing.
_rclm_value() {
  case "$1 $2" in
    'run -c') value='' ;;
    'run --cap') value='' ;;
    'run --host') value='' ;;
    'run --recall-command') value='' ;;
    'run --session') value='' ;;
    'recall --lines') value='' ;;
    'recall --grep') value='' ;;
    'recall --start') value='' ;;
    'recall --end') value='' ;;
    'recall-result --lines') value='' ;;
    'recall-result --grep') value='' ;;
    'recall-result --start') value='' ;;
    'recall-result --end') value='' ;;
    'log -n' | 'log --limit') value='' ;;
    'explain -c') value='' ;;
    'reduce -c') value='' ;;
    'reduce --exit') value='' ;;
    'hook --launcher') value='<files>' ;;
    'ledger --session') value='' ;;
    'stats --days') value='' ;;
    'replay --min-turns') value='' ;;
    'replay --min-calls') value='' ;;
    'replay --days') value='' ;;
    'replay --window-size') value='' ;;
    'replay --show') value='' ;;
    'replay --turn-tokens') value='' ;;
    'replay --cache-read-rate') value='' ;;
    'replay --cache-write-rate') value='' ;;
    'replay --prompt-tokens') value='' ;;
    'replay --html') value='<files>' ;;
    'ceiling --budget') value='' ;;
    'ceiling --min-removed') value='' ;;
    'ceiling --min-percent') value='' ;;
    'compact --steps') value='reduce toon extract summarize' ;;
    'compact --markers') value='on off' ;;
    'compact --tools') value='' ;;
    'compact --base-url') value='' ;;
    'compact --model') value='' ;;
    'compact --timeout') value='' ;;
    'compact --window-tokens') value='' ;;
    'compact --min-request-tokens') value='' ;;
    'compact --min-messages') value='' ;;
    'compact --min-result-tokens') value='' ;;
    'compact --extract-tokens') value='' ;;
    'compact --summarize-tokens') value='' ;;
    'compact --resummarize-tokens') value='' ;;
    'compact --keep-last') value='' ;;
    'proxy --upstream') value='' ;;
    'proxy --port') value='' ;;
    *) return 1 ;;
  esac
}

_rclm() {
  local current=${COMP_WORDS[COMP_CWORD]} subcommand=${COMP_WORDS[1]-} flags='' offer='' value word at
  COMPREPLY=()
  case $subcommand in
    run) flags='-c --raw --lossless --reduce --pty --aliased --may-be-parsed --cap --host --recall-command --session --help' offer='<commands>' ;;
    recall) flags='--lines --grep -i --ignore-case --omitted --start --end --help' offer='last' ;;
    recall-result) flags='--lines --grep -i --ignore-case --omitted --start --end --help' offer='' ;;
    log) flags='-n --limit --json --help' offer='' ;;
    mode) flags='--help' offer='on lossless observe off' ;;
    purge) flags='--help' offer='last' ;;
    explain) flags='-c --json --help' offer='' ;;
    reduce) flags='-c --exit --lossless --jsonl --help' offer='' ;;
    install) flags='--project --dry-run --rewrite --cap-views --allow-recall --help' offer='antigravity claude codex copilot cursor gemini mini-swe opencode pi instructions' ;;
    uninstall) flags='--all --project --dry-run --help' offer='antigravity claude codex copilot cursor gemini mini-swe opencode pi' ;;
    doctor) flags='--help' offer='' ;;
    hook) flags='--launcher --help' offer='antigravity claude codex copilot cursor gemini mini-swe opencode pi' ;;
    init) flags='--human --help' offer='bash zsh fish' ;;
    completions) flags='--help' offer='bash zsh fish' ;;
    read) flags='--outline --help' offer='<files>' ;;
    rules) flags='--help' offer='list check trust untrust' ;;
    ledger) flags='--session --json --help' offer='' ;;
    stats) flags='--days --details --json --help' offer='' ;;
    replay) flags='--details --all --min-turns --min-calls --compare --days --window-size --show --turn-tokens --cache-read-rate --cache-write-rate --prompt-tokens --html --json --help' offer='<files>' ;;
    ceiling) flags='--budget --min-removed --min-percent --json --help' offer='<files>' ;;
    compact) flags='--steps --markers --tools --base-url --model --timeout --window-tokens --min-request-tokens --min-messages --min-result-tokens --extract-tokens --summarize-tokens --resummarize-tokens --keep-last --help' offer='<files>' ;;
    proxy) flags='--upstream --port --markers --help' offer='' ;;
  esac
  if ((COMP_CWORD == 1)); then
    flags='--help --version' offer='run recall recall-result log mode purge explain reduce install uninstall doctor hook init completions read rules ledger stats replay ceiling compact proxy'
  fi

  for ((at = 2; at < COMP_CWORD; at++)); do
    word=${COMP_WORDS[at]}
    if _rclm_value "$subcommand" "$word"; then
      [[ ${COMP_WORDS[at + 1]-} == = ]] && at=$((at + 1))
      ((++at >= COMP_CWORD)) && flags='' offer=$value current=${current#=}
    elif [[ $offer == '<commands>' && ($word == -- || $word != -*) ]]; then
      [[ $word == -- ]] && at=$((at + 1))
      if declare -F _command_offset >/dev/null; then
        _command_offset "$at"
        return
      fi
      flags=''
      ((at < COMP_CWORD)) && offer='<files>'
      break
    elif [[ $word != -* && $offer != '<files>' ]]; then
      offer=''
    fi
  done

  [[ $current == -* || -z $offer ]] && offer=$flags
  case $offer in
    '<files>') compopt -o default 2>/dev/null ;;
    '<commands>') COMPREPLY=($(compgen -c -- "$current")) ;;
    *) COMPREPLY=($(compgen -W "$offer" -- "$current")) ;;
  esac
}

complete -F _rclm rclm
