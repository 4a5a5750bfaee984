#compdef gpuenv
# Completion for gpuenv. In ~/.zshrc, after compinit: source <(gpuenv completion zsh)
_gpuenv() {
  local line program=${(Q)words[1]}
  local -a candidates
  for line in ${(f)"$(${program/#\~/$HOME} completion zsh -- "${(@Q)words[2,CURRENT-1]}" "$PREFIX" 2>/dev/null)"}; do
    if [[ $line == :files ]]; then
      compset -P '--*='
      _files
      return
    fi
    candidates+=("${${line//:/\\:}/$'\t'/:}")
  done
  _describe gpuenv candidates
}
# As a file in $fpath, this is the function's own body.
if [[ $funcstack[1] == _gpuenv ]]; then _gpuenv "$@"; else compdef _gpuenv gpuenv; fi
