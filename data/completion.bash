# shellcheck shell=bash
# Completion for scumble. The words come from its own help, so they are never out of date.

_scumble() {
    local program=$1 typed=$2 words
    if ((COMP_CWORD == 1)); then
        words=$("$program" --help | sed -n 's/^  \([a-z]\+\) .*/\1/p')
    elif [[ $typed == -* ]]; then
        words=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null | grep -oE -- ' --[a-z-]+')
    elif [[ ${COMP_WORDS[1]} == commands ]]; then
        words=$("$program" commands | sed -n 's/^### .\(.*\).$/\1/p')
    else
        return
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$typed")
}

complete -o default -F _scumble scumble
