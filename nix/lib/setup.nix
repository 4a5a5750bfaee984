# From the cards and the stacks chosen for them, what the modules, the flake and the overlay all start from.
{
  pkgs,
  # Where the options are, for messages.
  prefix,
  # By generation: { profile = { card, packages }; stacks; hip; }.
  cards,
  pinnedNixpkgs ? null,
  forcePin ? false,
  systemDrivers ? { },
  hipRoot ? [ ],
}:

let
  inherit (pkgs) lib;
  merged = lib.foldl' lib.mergeAttrs { };
  profiles = lib.mapAttrsToList (_: each: each.profile) cards;
  definitions = merged (map (profile: profile.packages.stacks) profiles);

  chosenNames = lib.concatMap (each: each.stacks) (lib.attrValues cards);
  # Where one stack's driver serves another's cards too, it serves them all.
  servedBy = name: lib.findFirst (other: lib.elem name (definitions.${other}.standsInFor or [ ])) name chosenNames;

  stackNamed = lib.mapAttrs (
    name: definition:
    import ./stack.nix {
      inherit
        pkgs
        prefix
        name
        definition
        pinnedNixpkgs
        forcePin
        systemDrivers
        hipRoot
        ;
    }
  ) definitions;

  # One card under one stack.
  useOf =
    { profile, hip, ... }:
    name:
    let
      inherit (profile) card;
      offer =
        card.stacks.${name} or (throw ''
          ${prefix}: this module has no stack named ${name} for ${card.gfx}. It has ${toString (lib.attrNames card.stacks)}.
          `gpuenv plan --gpu ${card.gfx}` says which stacks suit the card, and `gpuenv generate nixos --stack` writes others.
        '');
      hasHip = hip && offer ? withHip;
    in
    offer
    // lib.optionalAttrs hasHip offer.withHip
    // {
      inherit card name;
      hip = hasHip;
      stack = stackNamed.${servedBy name};
    };
  uses = lib.concatMap (each: map (useOf each) (lib.unique each.stacks)) (lib.attrValues cards);

  stacksOf = some: map (name: stackNamed.${name}) (lib.unique (map (use: use.stack.name) some));
  stacks = stacksOf uses;
  stacksFor = api: lib.filter (stack: stack.api == api) stacks;
  hipStacks = stacksOf (lib.filter (use: use.hip) uses);

  # A quirk's variable holds for every card that the driver sees, so it is left out beside another generation.
  isAlone = use: lib.all (other: other.card.gfx == use.card.gfx || other.target == use.target) uses;

  loaderVariablesOf =
    api:
    let
      drivers = stacksFor api;
      inherit (lib.head drivers) loader icd;
      all = pkgs.symlinkJoin {
        name = "gpuenv-${api}-icds";
        paths = map (stack: stack.icd) drivers;
      };
    in
    lib.optionalAttrs (drivers != [ ]) {
      ${loader.variable} = "${if lib.length drivers == 1 then icd else all}/${loader.folder}/";
    };

  rivals = lib.filter (group: lib.length group > 1) (
    lib.attrValues (builtins.groupBy (stack: stack.icdFile) (stacksFor "opencl"))
  );
in
{
  inherit
    uses
    stacks
    stacksFor
    hipStacks
    isAlone
    profiles
    ;

  variables = merged (map (use: use.variables // lib.optionalAttrs (isAlone use) use.quirkVariables) uses);

  # Where there is no /run/opengl-driver, these lead programs to the drivers.
  loaderVariables = merged (
    map loaderVariablesOf [
      "opencl"
      "vulkan"
    ]
    ++ map (stack: { ROCM_PATH = "${stack.rocmRoot}"; }) hipStacks
  );

  # The driver's own come before those of a stock ROCm in the same profile. With HIP, the driver has them and hipcc.
  tools = lib.concatMap (
    stack:
    stack.tools
    ++ map lib.hiPrio (if lib.any (each: each.name == stack.name) hipStacks then [ stack.driver ] else stack.driverTools)
  ) stacks;

  roots = lib.unique (lib.concatMap (stack: stack.roots) stacks);

  assertions =
    lib.concatMap (stack: stack.assertions) stacks
    ++ map (group: {
      assertion = false;
      message = ''
        ${prefix}: ${lib.concatMapStringsSep " and " (stack: stack.name) group} are releases of one driver,
        and a program can load only one. Choose the same for each card in ${prefix}.cards.<generation>.stacks,
        or give a card another driver, such as rusticl.
      '';
    }) rivals
    ++ lib.mapAttrsToList (gfx: each: {
      assertion = each.hip -> lib.any (use: use.card.gfx == gfx && use.hip) uses;
      message = ''
        ${prefix}: HIP is on for ${gfx}, and none of its stacks (${toString each.stacks}) has it.
        Choose a ROCm stack in ${prefix}.cards.${gfx}.stacks, or set ${prefix}.cards.${gfx}.hip = false.
      '';
    }) cards;

  # `settled` are the variables that the configuration decides on itself.
  warningsBeside =
    settled:
    lib.concatMap (stack: stack.warnings) stacks
    ++ lib.concatMap (
      use:
      lib.mapAttrsToList (name: value: ''
        ${prefix}: ${use.card.gfx} needs ${name}=${value}, which would mislead the driver about the other card.
        Only gpuenv-smoke has it. Set it for the programs that use this card, and
        ${prefix}.variables.${name} = null to end this warning.
      '') (removeAttrs use.quirkVariables (lib.attrNames settled))
    ) (lib.filter (use: !isAlone use) uses);
}
