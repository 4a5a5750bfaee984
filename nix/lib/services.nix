# Gives each service that computes on the card its package, variables, groups and devices, once it is enabled.
{
  config,
  options,
  lib,
  pkgs,
  setup,
  variables,
  services,
}:

let
  cfg = config.hardware.gpuenv;
  packages = import ./packages.nix { inherit pkgs; };
  cards = map (profile: profile.card) setup.profiles;
  generations = toString (map (card: card.gfx) cards);

  # A ROCm build brings its own runtime, so it needs the stack's HIP variables even where HIP is not installed.
  rocmUses = map (use: use // use.withHip) (lib.filter (use: use ? withHip) setup.uses);
  rocmCovers = lib.all (use: use.stack.faulty == { } && packages.rocmCovers use.target) rocmUses;
  apis = {
    vulkan = {
      works = lib.all (card: card.hasVulkan) cards;
      variables = { };
    };
    hip = {
      works =
        lib.all (card: lib.any (use: use.card.gfx == card.gfx) rocmUses) cards
        && rocmCovers
        && lib.all (use: use.quirkVariables == { } || lib.all (other: other.target == use.target) rocmUses) rocmUses;
      variables = removeAttrs (lib.foldl' (all: use: all // use.quirkVariables) { } rocmUses) (lib.attrNames cfg.variables);
    };
  };
  suits =
    build:
    apis.${build.api}.works
    && (build.targets == null || lib.all (use: lib.elem use.target build.targets) rocmUses)
    && packages.has build.package;

  devices = [
    "char-drm rw"
    "char-kfd rw"
  ];

  configure =
    name: service:
    let
      own = config.services.${name};
      build = lib.findFirst suits null service.builds;
      isInUse = each: packages.has each.package && (packages.get each.package).outPath == own.package.outPath;
      # The configuration may have chosen another package.
      inUse = lib.findFirst isInUse null (lib.optional (build != null) build ++ service.builds);

      # Options that only some releases have. One that was removed is still declared, and hidden.
      settings = lib.filterAttrs (option: _: options.services.${name}.${option}.visible or true) (
        builtins.intersectAttrs options.services.${name} (lib.foldl' (all: each: all // each.settings) { } service.builds)
      );
      setting =
        option: _:
        lib.mkIf (
          build != null
          && build.settings ? ${option}
          && options.services.${name}.${option}.type.check build.settings.${option}
          && isInUse build
        ) (lib.mkDefault build.settings.${option});

      unit = config.systemd.services.${service.unit}.serviceConfig;
      limitsDevices = unit.DevicePolicy or "auto" != "auto" || lib.length unit.DeviceAllow > lib.length devices;

      lacksFeatures = !lib.any (use: lib.all (feature: lib.elem feature use.features) service.needs) setup.uses;
    in
    lib.mkIf (cfg.configureServices && own.enable) {
      services.${name} =
        lib.mapAttrs setting settings
        // lib.mapAttrs (_: map (attribute: packages.get { inherit attribute; })) service.packageLists
        // {
          package = lib.mkIf (build != null) (lib.mkDefault (packages.get build.package));
        };

      systemd.services.${service.unit} = {
        # These look for cards only when they start, and systemd knows char-kfd only once the driver is loaded.
        wants = [ "modprobe@amdgpu.service" ];
        after = [ "modprobe@amdgpu.service" ];
        # In the unit as well as in systemd's defaults, so that a change restarts the service.
        environment = lib.mapAttrs (_: value: lib.mkDefault (lib.replaceStrings [ "%" ] [ "%%" ] value)) (
          service.variables
          // variables
          // lib.optionalAttrs (inUse != null) (apis.${inUse.api}.variables // inUse.variables)
          // {
            MESA_SHADER_CACHE_DIR = "/var/cache/gpuenv-${name}";
          }
        );
        serviceConfig = lib.mapAttrs (_: lib.mkOverride 90) (lib.optionalAttrs (inUse != null) inUse.serviceConfig) // {
          CacheDirectory = [ "gpuenv-${name}" ];
          SupplementaryGroups = [
            "render"
            "video"
          ];
          # The first entry would shut out all other devices, so a unit that has none gets empty ones.
          DeviceAllow = map (device: lib.optionalString limitsDevices device) devices;
        };
      };

      warnings =
        lib.optional (service.builds != [ ] && build == null) ''
          hardware.gpuenv: this nixpkgs has no build of ${name} for ${generations}, so services.${name} keeps
          its own package, and may use only the CPU. Upgrade nixpkgs, or set services.${name}.package.
        ''
        ++ lib.optional (build != null && inUse != null && inUse.api == "hip" && (rocmUses == [ ] || !rocmCovers)) ''
          hardware.gpuenv: services.${name}.package is the ROCm build, which may not work on ${generations}.
          Remove that line to get ${build.package.attribute}.
        ''
        ++ lib.optional lacksFeatures ''
          hardware.gpuenv: services.${name} needs ${lib.concatStringsSep " and " service.needs}, which no chosen stack offers,
          so it may use only the CPU. Choose another stack; `gpuenv plan --need ${lib.concatStringsSep " --need " service.needs}` names one.
        '';
    };
in
lib.mkMerge (lib.mapAttrsToList configure (builtins.intersectAttrs options.services services))
