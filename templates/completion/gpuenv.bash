# Completion for gpuenv. In ~/.bashrc: source <(gpuenv completion bash)
_gpuenv() {
  local line=${COMP_LINE:0:COMP_POINT} words word
  # Not COMP_WORDS, which is also split at = and :
  read -r -a words <<<"$line"
  [[ $line == *[[:space:]] ]] && words+=("")
  # bash replaces only what follows such a character, which is $2.
  local kept=${words[-1]%"$2"}
  COMPREPLY=()
  while IFS=$'\t' read -r word _; do
    if [[ $word == :files ]]; then compopt -o default; else COMPREPLY+=("${word#"$kept"}"); fi
  done < <("${1/#\~/$HOME}" completion bash -- "${words[@]:1}" 2>/dev/null)
}
complete -F _gpuenv gpuenv
