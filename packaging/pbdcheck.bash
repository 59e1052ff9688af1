# shellcheck shell=bash
# Bash completion for pbdcheck. It asks the program itself for its commands, options and built-in names.

_pbdcheck_add() {
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen "$@" -- "$current")
}

# Takes -f for files, or -d for folders.
_pbdcheck_add_paths() {
    compopt -o filenames 2>/dev/null
    _pbdcheck_add "$1"
}

# Adds the first word of each row that the program prints for these arguments.
_pbdcheck_add_rows() {
    _pbdcheck_add -W "$("$program" "$@" 2>/dev/null | sed -n 's/^  \([a-z][a-z0-9-]*\).*/\1/p')"
}

# Takes an option and the placeholder of its value, as in --out DIR.
_pbdcheck_add_value() {
    case "$1 $2" in
    '--backend '*) _pbdcheck_add -W 'reference opencl external' ;;
    '--color '*) _pbdcheck_add -W 'speed density id error' ;;
    '--compare '*) _pbdcheck_add -W 'step run' ;;
    '--fault '*) _pbdcheck_add_rows list faults ;;
    '--device '*) _pbdcheck_add -W 'gpu cpu' ;;
    '--periodic '*) _pbdcheck_add -W 'x y z xy xz yz xyz none' ;;
    '--precision '*) _pbdcheck_add -W 'single compensated double' ;;
    *' CHECKS') _pbdcheck_add -W 'count jumps containment momentum seam convergence' ;;
    '--width '*) _pbdcheck_add -W 'single double' ;;
    '--solver '*) _pbdcheck_add_paths -f ;;
    *' DIR') _pbdcheck_add_paths -d ;;
    *' FILE') _pbdcheck_add_paths -f ;;
    esac
}

# Takes the command's help, whose first line has the placeholder of its operands.
_pbdcheck_add_operand() {
    local operand
    read -r _ _ _ operand _ <<<"$1"
    case ${operand//[^A-Z]/} in
    PATH | EXPERIMENT)
        _pbdcheck_add_rows list experiments
        _pbdcheck_add_paths -f
        ;;
    FAULT) _pbdcheck_add_rows list faults ;;
    TOPIC) _pbdcheck_add -W "$("$program" list | grep '^[a-z]')" ;;
    WORKLOAD) _pbdcheck_add -W "$(sed -n '2{s/.*: //; s/ or / /; s/[,.]//g; p}' <<<"$1")" ;;
    DIR) _pbdcheck_add_paths -d ;;
    OPTION) ;;
    *) _pbdcheck_add_paths -f ;;
    esac
}

_pbdcheck() {
    local program=${1/#\~/$HOME} current=$2 previous=$3 help
    COMPREPLY=()
    if ((COMP_CWORD == 1)); then
        _pbdcheck_add_rows --help
        [[ $current != -* ]] || _pbdcheck_add -W '--help --version'
        return
    fi
    help=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null) || return 0
    # Bash splits --out=DIR into three words.
    [[ $previous != = ]] || previous=${COMP_WORDS[COMP_CWORD - 2]}
    if [[ $previous == -* && $help =~ [[:space:]]"$previous"(, --[a-z-]+)?\ ([A-Z\'][^[:space:]]*) ]]; then
        _pbdcheck_add_value "$previous" "${BASH_REMATCH[2]}"
    elif [[ $current == -* ]]; then
        _pbdcheck_add -W "$(sed -n 's/^  \(-., \)\?\(--[a-z-]*\).*/\2/p' <<<"$help")"
    else
        _pbdcheck_add_operand "$help"
    fi
}

complete -F _pbdcheck pbdcheck
