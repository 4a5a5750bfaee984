# Completion for gpuenv: gpuenv completion fish > ~/.config/fish/completions/gpuenv.fish
function __gpuenv_complete
    set -l words (commandline -opc)
    set -l current (commandline -ct)
    set -l program (string replace -r '^~' $HOME -- $words[1])
    set -e words[1]
    for line in ($program completion fish -- $words "$current" 2>/dev/null)
        if test "$line" = :files
            # fish completes paths for a command that it does not know.
            complete -C "__gpuenv_paths $current"
        else
            printf '%s\n' $line
        end
    end
end
complete -c gpuenv -f -a '(__gpuenv_complete)'
