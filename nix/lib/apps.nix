# The apps that were named with `--with`, or in the option withApps.
{
  pkgs,
  prefix,
  setup,
  cards,
  names,
  # Builds rocmPackages for the cards.
  overlay,
}:

let
  inherit (pkgs) lib;
  inherit (import ./app-builds.nix { inherit lib; }) suits knownTo;
  known = knownTo cards;

  # A build for all cards goes before one for some.
  suiting = allOrAny: lib.filter (build: allOrAny (card: suits card build) (lib.attrValues cards));
  buildsOf = app: suiting lib.all app.builds ++ suiting lib.any app.builds;
  withBuild =
    name:
    {
      inherit name;
      packages = [ ];
      python = [ ];
      hipRoot = [ ];
      rocmLibraries = false;
      variables = { };
    }
    // known.${name}
    // lib.head (buildsOf known.${name});

  isKnown = lib.partition (name: known ? ${name}) (lib.unique names);
  hasBuild = lib.partition (name: buildsOf known.${name} != [ ]) isKnown.right;
  named = map withBuild hasBuild.right;

  hipTargets = map (use: use.withHip.target) (lib.filter (use: use ? withHip) setup.uses);
  uncovered = lib.filter (target: !(import ./packages.nix { inherit pkgs; }).rocmCovers target) hipTargets;
  needsOverlay = app: app.rocmLibraries && uncovered != [ ];
  overlaid = pkgs.extend overlay;
  treeFor = some: if lib.any needsOverlay some then overlaid else pkgs;
  packagesFor = app: import ./packages.nix { pkgs = treeFor [ app ]; };

  lacking =
    app:
    lib.filter (attribute: !(packagesFor app).has { inherit attribute; }) (
      lib.concatMap (package: [ package.attribute ] ++ package.plugins or [ ]) app.packages
      ++ app.hipRoot
      ++ map (module: "python3.pkgs.${module}") app.python
    );
  present = lib.filter (app: lacking app == [ ]) named;

  inPython = lib.filter (app: app.python != [ ]) present;
  python = (treeFor inPython).python3.withPackages (
    modules: map (name: modules.${name}) (lib.unique (lib.concatMap (app: app.python) inPython))
  );

  demandOf =
    build:
    lib.concatStringsSep " or " (build.stacks or [ "any stack" ])
    + lib.optionalString (build.hip or false) " with hip = true"
    + lib.optionalString (build ? cards) ", on ${toString build.cards}";
in
{
  programs =
    lib.concatMap (app: map (packagesFor app).get app.packages) present
    ++ lib.optional (inPython != [ ]) (pkgs.writeShellScriptBin "gpuenv-python" ''exec ${python}/bin/python3 "$@"'');

  # What /opt/rocm holds for them.
  hipRoot = lib.concatMap (app: map (attribute: (packagesFor app).get { inherit attribute; }) app.hipRoot) present;

  # It gives way to any other python3 in the same profile.
  python = lib.optional (inPython != [ ]) (lib.lowPrio python);

  variables = lib.foldl' lib.mergeAttrs { } (map (app: app.variables) named);

  assertions = map (name: {
    assertion = false;
    message = ''
      ${prefix}.withApps: there is no app named "${name}". The apps are ${toString (lib.attrNames known)}.
    '';
  }) isKnown.wrong;

  warnings =
    map (name: ''
      ${prefix}: ${name} is left out: ${known.${name}.absent or "it has no build for the chosen stacks"}.
      ${lib.concatMapStrings (build: "It has a build for ${demandOf build}.\n") known.${name}.builds}'') hasBuild.wrong
    ++ map (app: ''
      ${prefix}: ${app.name} is left out, since this nixpkgs has no ${toString (lacking app)}.
      Upgrade nixpkgs, or use gpuenv run --with ${app.name}.
    '') (lib.filter (app: lacking app != [ ]) named)
    ++ map (app: ''
      ${prefix}: nixpkgs does not build ROCm's libraries for ${toString uncovered}, so they and ${app.name}
      are compiled on this machine, which can take hours. A Vulkan build, or gpuenv run --with ${app.name}, may spare you that.
    '') (lib.filter needsOverlay present);
}
