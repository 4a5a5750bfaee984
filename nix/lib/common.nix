# What the NixOS module, the Home Manager module and the flake make of their options alike.
{
  pkgs,
  prefix,
  cfg,
  systemDrivers ? { },
}:

let
  inherit (pkgs) lib;
  choices = {
    inherit prefix;
    inherit (cfg) cards pinnedNixpkgs forcePin;
  };
  setup = import ./setup.nix (
    choices
    // {
      inherit pkgs systemDrivers;
      inherit (apps) hipRoot;
    }
  );
  apps = import ./apps.nix {
    inherit pkgs prefix setup;
    inherit (cfg) cards;
    names = cfg.withApps;
    overlay = import ./rocm-overlay.nix choices;
  };
in
{
  inherit setup apps;
  defaultVariables = setup.variables // apps.variables;
  assertions = setup.assertions ++ apps.assertions;
  variables = lib.filterAttrs (_: value: value != null) cfg.variables;
  warnings = setup.warningsBeside cfg.variables ++ apps.warnings;
  smokeWith = variables: pkgs.callPackage ./smoke.nix { inherit setup variables; };
}
