# An overlay for a tree that lacks Haskell's package list, which these build tools need.
final: _:

let
  standIn = final.emptyDirectory // {
    compiler.bootstrapAvailable = false;
    meta.mainProgram = "absent";
  };
in
{
  shellcheck-minimal = standIn;
  shellcheck = standIn;
  pandoc = standIn;
}
