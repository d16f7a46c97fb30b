# shellcheck shell=bash
# Bash completion for benchgate. Commands, flags and plugins come from the program itself.

_benchgate() {
    local program=$1 word=$2 previous=$3 choices command=("${COMP_WORDS[1]}")
    [[ ${command[0]} != history ]] || command+=("${COMP_WORDS[2]}")
    if ((COMP_CWORD == 1)); then
        choices=$("$program" --help | sed -n 's/^  \([a-z]*\) .*\.$/\1/p' | grep -v benchgate | uniq)
    elif ((COMP_CWORD == ${#command[@]})); then
        choices=$("$program" --help | sed -n 's/^  history \([a-z]*\) .*/\1/p')
    elif [[ $previous == -o || $previous == --output ]]; then
        choices=$("$program" plugins | sed -n 's/^\([a-z][^ ]*\) .*/\1/p')
    elif [[ $word == -* ]]; then
        choices=$("$program" "${command[@]}" --help 2>/dev/null | sed -n 's/^  \(-., \)\{0,1\}\(--[a-z-]*\).*/\2/p')
    else
        return
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _benchgate benchgate
