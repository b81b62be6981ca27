// Fish buffers a function's output in a pipe and cannot run one in the background.
// So the functions exist only while a line runs, and only for programs that the line starts plainly.
import type { Wrapping } from './wrapping.js';

export function fishAliases({ programs, node, script, agentVariables, human }: Wrapping): string {
  const isAgent = `test -n "${agentVariables.map((name) => `$${name}`).join('')}"`;
  return String.raw`function rclm_define --argument-names line
    test -x ${node} -a -r ${script}; or return 0
    # The launcher's mark names a file that lasts as long as its run.
    test -z "$RCLM_ACTIVE"; or begin; string match -q -- '/*' $RCLM_ACTIVE; and not test -e $RCLM_ACTIVE; end; or return 0
    set -l plain
    set -l connected
    set line (string replace -ra -- '(?s)\\\\.|"(?:[^"\\\\]|\\\\.)*"|\'[^\']*\'|2>&1|2>/dev/null' _ $line | string collect)
    for statement in (string replace -ra -- '\|\s*\n' '|' $line | string replace -ra -- '&&|\|\||;' \n | string split \n)
        set -l words (string match -ra -- '[\w.+/-]+' $statement)
        if string match -qr -- '[|&>()]' $statement
            # What follows the end of a block applies to every command in it.
            contains end $words; and return 0
            set -a connected $words
        else
            set -a plain $words
        end
    end
    for name in ${programs.join(' ')}
        if contains -- $name $plain; and not contains -- $name $connected; and not functions -q $name; and command -q $name
            function $name --inherit-variable name
                if status stack-trace | string match -qr 'in function (?!\''$name'\')|from sourcing file'; or status is-command-substitution
                    command $name $argv
                else if test -n "$NODE_OPTIONS"
                    /usr/bin/env NODE_OPTIONS= RCLM_NODE_OPTIONS="$NODE_OPTIONS" ${node} ${script} run --aliased -- $name $argv
                else
                    command ${node} ${script} run --aliased -- $name $argv
                end
            end
            set -ga rclm_defined $name
        end
    end
end

if ${human ? 'true' : isAgent}
    if status is-interactive
        function rclm_before_line --on-event fish_preexec
            rclm_define $argv[1]
        end
        function rclm_after_line --on-event fish_postexec
            for name in $rclm_defined
                functions $name | string match -q -- '* run --aliased -- $name*'; and functions -e $name
            end
            set -g rclm_defined
        end
    else if not set -q RCLM_ALIASED
        # The line of "fish -c LINE". A script's arguments have none.
        rclm_define (command ps -ww -o args= -p $fish_pid 2>/dev/null | string replace -rf -- '^\S+ (?:-\S+ )*?(?:-[A-Za-z]*c|--command)[ =]' '')
    end
    # A shell that a wrapped shell's command starts may be read by that command.
    if ${isAgent}
        set -gx RCLM_ALIASED 1
    end
end
`;
}
