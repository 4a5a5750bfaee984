# The apps that were named with `--with`.
{
  pkgs,
  prefix,
  setup,
  # Builds rocmPackages for the cards.
  overlay,
}:

let
  inherit (pkgs) lib;
  named = lib.unique (lib.concatMap (profile: profile.packages.apps) setup.profiles);

  hipTargets = map (use: use.withHip.target) (lib.filter (use: use ? withHip) setup.uses);
  uncovered = lib.filter (target: !(import ./packages.nix { inherit pkgs; }).rocmCovers target) hipTargets;
  needsOverlay = app: app.rocmLibraries && uncovered != [ ];
  overlaid = pkgs.extend overlay;
  treeFor = some: if lib.any needsOverlay some then overlaid else pkgs;
  packagesFor = app: import ./packages.nix { pkgs = treeFor [ app ]; };

  lacking =
    app:
    lib.filter (attribute: !(packagesFor app).has { inherit attribute; }) (
      lib.concatMap (package: [ package.attribute ] ++ package.plugins or [ ]) app.packages ++ app.hipRoot
    )
    ++ map (module: "python3Packages.${module}") (lib.filter (module: !(pkgs.python3.pkgs ? ${module})) app.python);
  present = lib.filter (app: lacking app == [ ]) named;

  inPython = lib.filter (app: app.python != [ ]) present;
  python = (treeFor inPython).python3.withPackages (
    modules: map (name: modules.${name}) (lib.unique (lib.concatMap (app: app.python) inPython))
  );
in
{
  programs =
    lib.concatMap (app: map (packagesFor app).get app.packages) present
    ++ lib.optional (inPython != [ ]) (pkgs.writeShellScriptBin "gpuenv-python" ''exec ${python}/bin/python3 "$@"'');

  # What /opt/rocm holds for them.
  hipRoot = lib.concatMap (app: map (attribute: (packagesFor app).get { inherit attribute; }) app.hipRoot) present;

  # It gives way to any other python3 in the same profile.
  python = lib.optional (inPython != [ ]) (lib.lowPrio python);

  warnings =
    map (app: ''
      ${prefix}: ${app.name} is left out, since this nixpkgs has no ${toString (lacking app)}.
      Upgrade nixpkgs, or use gpuenv run --with ${app.name}.
    '') (lib.filter (app: lacking app != [ ]) named)
    ++ map (app: ''
      ${prefix}: nixpkgs does not build ROCm's libraries for ${toString uncovered}, so they and ${app.name}
      are compiled on this machine, which can take hours. gpuenv run --with ${app.name} needs no such build.
    '') (lib.filter needsOverlay present);
}
