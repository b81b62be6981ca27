#!/bin/bash -p
':' //; : To Node these lines are comments. Bash notes what Node would change for a command, and then starts Node.
':' //; set +p
':' //; : NODE_OPTIONS is meant for the command, and a flag in it could stop Node.
':' //; if [[ -n ${NODE_OPTIONS-} ]]; then export RCLM_NODE_OPTIONS=$NODE_OPTIONS; unset NODE_OPTIONS; fi
':' //; : With -p, bash has put its own options into these two variables. Linux still knows their first values.
':' //; if { compgen -e SHELLOPTS || compgen -e BASHOPTS; } >/dev/null 2>&1 && [[ -r /proc/$$/environ ]]; then
':' //;   while IFS= read -r -d '' rclm_entry; do
':' //;     case $rclm_entry in SHELLOPTS=* | BASHOPTS=*) export "RCLM_$rclm_entry" ;; esac
':' //;   done </proc/$$/environ
':' //; fi
':' //; : Node hides which descriptors it has inherited, and which signals were ignored, as under nohup.
':' //; export RCLM_INHERITED=$$
':' //; for rclm_path in /dev/fd/*; do [[ -e $rclm_path ]] && RCLM_INHERITED+=" ${rclm_path##*/}"; done
':' //; for rclm_signal in HUP INT QUIT; do
':' //;   rclm_ignored=SIG$rclm_signal; trap rclm_ignored= $rclm_signal
':' //;   kill -$rclm_signal $$ 2>/dev/null && RCLM_INHERITED+=" $rclm_ignored"; trap - $rclm_signal
':' //; done
':' //; exec "${rclm_node:-node}" "${BASH_SOURCE[0]}" "$@"
