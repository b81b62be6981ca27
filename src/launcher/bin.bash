#!/bin/bash -p
':' //; : To Node these lines are comments. Bash notes what Node would change for a command, and then starts Node.
':' //; set +p
':' //; : NODE_OPTIONS is meant for the command, and a flag in it could stop Node.
':' //; if [[ -n ${NODE_OPTIONS-} ]]; then export RCLM_NODE_OPTIONS=$NODE_OPTIONS; unset NODE_OPTIONS; fi
':' //; : Node forgets which signals are ignored, as under nohup. A trap on such a signal never runs.
':' //; for rclm_signal in HUP INT QUIT; do
':' //;   rclm_ignored=1; trap rclm_ignored= $rclm_signal
':' //;   kill -$rclm_signal $$ 2>/dev/null || rclm_ignored=; trap - $rclm_signal
':' //;   if [[ -n $rclm_ignored ]]; then export RCLM_IGNORED="${RCLM_IGNORED-} SIG$rclm_signal"; fi
':' //; done
':' //; exec "${rclm_node:-node}" "${BASH_SOURCE[0]}" "$@"
