# Written by `gpuenv generate`: the packages of the rocm-polaris stack.
# The same release as rocm, with its OpenCL library patched and rebuilt for Polaris and Fiji
{
  pkgs,
  pinnedNixpkgs ? null,
  forcePin ? false,
}:

let
  inherit (pkgs) lib;

  source = import ./pin.nix { inherit pkgs pinnedNixpkgs forcePin; };

  # This is no overlay, so only the one package is rebuilt: LLVM and the rest come from the cache.
  driver = source.set.clr.overrideAttrs (old: {
    patches = (old.patches or [ ]) ++ [ ./patches/rocm-polaris.patch ];
  });

  manifestFolder = "etc/OpenCL/vendors";
  output = "icd";
  icd = driver.${output};
in
{
  inherit driver icd;
  inherit (source) tree assertions warnings;

  # Where there is no /run/opengl-driver, this leads the loader to the driver.
  loaderVariables.OCL_ICD_VENDORS = "${icd}/${manifestFolder}/";

  rocmRoot = pkgs.symlinkJoin {
    name = "gpuenv-rocm";
    paths = [
      driver
      source.set.rocm-runtime
      source.set.rocm-comgr
      source.set.rocm-device-libs
    ];
  };

  tools = [
    pkgs.clinfo
    driver # for hipcc; it links the stack's other programs too
  ];

  apps = [ ];
}
