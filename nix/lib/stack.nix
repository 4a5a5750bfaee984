# The packages of one stack.
{
  pkgs,
  prefix,
  name,
  definition,
  pinnedNixpkgs,
  forcePin,
  # The system's own build of a top-level driver, such as `mesa`, by its attribute.
  systemDrivers,
  # What the apps add to /opt/rocm.
  hipRoot,
}:

let
  inherit (pkgs) lib;
  inherit (definition) manifest patches;

  # Where each loader looks for its drivers' manifests, and the variable that sends it elsewhere.
  loaders = {
    opencl = {
      folder = "etc/OpenCL/vendors";
      variable = "OCL_ICD_VENDORS";
    };
    vulkan = {
      folder = "share/vulkan/icd.d";
      variable = "VK_DRIVER_FILES";
    };
  };
  loader = loaders.${definition.api};

  outputsOf = package: lib.intersectLists (package.outputs or [ ]) manifest.outputs;
  systemDriver = systemDrivers.${definition.driver} or null;
  followsSystem = systemDriver != null && outputsOf systemDriver != [ ];

  source = import ./pin.nix {
    inherit
      prefix
      definition
      pinnedNixpkgs
      forcePin
      ;
    pkgs = pkgs // lib.optionalAttrs followsSystem { ${definition.driver} = systemDriver; };
  };

  # This is no overlay, so only the one package is rebuilt: LLVM and the rest come from the cache.
  # The patches come last, since an overlay's own may have made them needless.
  withPatches =
    package:
    if patches == [ ] || package ? gpuenvPatches then
      package
    else
      package.overrideAttrs (old: {
        postPatch = lib.concatLines (
          [ (toString (old.postPatch or "")) ] ++ map (patch: "bash ${./apply-patch.sh} ${patch}") patches
        );
        passthru = old.passthru or { } // {
          gpuenvPatches = patches;
        };
      });
  driver = withPatches source.set.${definition.driver};

  # After rocm-overlay.nix, the host's driver may be the pin's.
  origin = driver.gpuenvOrigin or source;

  manifests = driver.${lib.head (outputsOf driver ++ [ (lib.last manifest.outputs) ])};
  only =
    suffix: pattern:
    pkgs.runCommand "gpuenv-${name}-${suffix}" { inherit pattern; } ''
      install -D -m 444 -t $out/${loader.folder} ${manifests}/${loader.folder}/$pattern
    '';
  icd = if manifest.only == null then manifests else only "icd" manifest.only;

  packagesIn = set: map (path: lib.getAttrFromPath (lib.splitString "." path) set);
in
{
  inherit
    name
    driver
    withPatches
    manifests
    icd
    loader
    ;
  inherit (definition) api icdFile faulty;
  inherit (source) set assertions;
  inherit (origin) tree roots;

  cpuVariables = lib.optionalAttrs (manifest.cpu != null) {
    ${loader.variable} = "${only "cpu-icd" manifest.cpu}/${loader.folder}/";
  };

  rocmRoot = pkgs.symlinkJoin {
    name = "gpuenv-rocm";
    paths = [ driver ] ++ packagesIn source.set definition.hipRoot ++ hipRoot;
  };

  tools = packagesIn pkgs definition.tools;
  driverTools = packagesIn source.set definition.driverTools;

  warnings =
    source.warnings
    ++ lib.optional (systemDriver != null && !followsSystem) ''
      ${prefix}: the system's graphics package, ${systemDriver.name}, has no output named ${lib.last manifest.outputs},
      so ${name} comes from pkgs.${definition.driver}. Set hardware.graphics.package to a build of ${definition.driver} itself.
    '';
}
