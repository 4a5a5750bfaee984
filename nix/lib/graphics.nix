# Registers the drivers with NixOS, beside whatever the configuration has there already.
{
  config,
  options,
  lib,
  pkgs,
  setup,
  # The name of the options: graphics or opengl.
  graphics,
}:

let
  opencl = setup.stacksFor "opencl";
  isOurs =
    package:
    lib.any (stack: package.outPath == stack.icd.outPath || package.outPath == stack.manifests.outPath) opencl;

  # Mesa and ROCm register their OpenCL drivers in outputs of these names.
  isOtherDriver =
    package:
    lib.elem (package.outputName or null) [
      "opencl"
      "icd"
    ]
    && !isOurs package;

  # A leftover of this kind hides the driver from apps, while gpuenv-smoke passes.
  vendors = config.environment.variables.OCL_ICD_VENDORS or null;
  leadsToOurs =
    stack:
    vendors == stack.icdFile
    || lib.any (folder: lib.hasPrefix "${folder}/" vendors) [
      "/run/opengl-driver"
      stack.icd
      stack.manifests
    ];
  isDiverted = vendors != null && !(config.hardware.gpuenv.variables ? OCL_ICD_VENDORS || lib.any leadsToOurs opencl);

  # What is set under the option's old name seems to come from nixpkgs' own file.
  option = options.hardware.${graphics}.extraPackages;
  underOldName = options.hardware.opengl.extraPackages.definitionsWithLocations or [ ];
  definitions =
    if graphics == "opengl" then
      option.definitionsWithLocations
    else
      lib.filter ({ file, ... }: !lib.elem file option.declarations) option.definitionsWithLocations ++ underOldName;

  warningOf =
    file: package:
    let
      rival = lib.findFirst (stack: lib.getName stack.driver == lib.getName package) null opencl;
    in
    ''
      hardware.gpuenv: hardware.${graphics}.extraPackages has a second OpenCL driver,
      ${package.name} (${package.outputName}), ${
        if rival == null then "which apps may choose over gpuenv's" else "whose place ${rival.name} takes"
      }. Remove it in ${file}.
    '';
in
{
  hardware.${graphics} = {
    enable = lib.mkDefault true;
    # The system's Mesa has the Vulkan driver, and apps load HIP from /run/opengl-driver/lib.
    # The priority settles a clash with a stock ROCm, whose files have the same names.
    extraPackages = map lib.hiPrio (map (stack: stack.icd) opencl ++ map (stack: stack.driver) setup.hipStacks);
  };

  assertions = [
    {
      assertion = config.hardware.${graphics}.enable;
      message = ''
        hardware.gpuenv needs hardware.${graphics}.enable, which is how apps find the driver.
        Turn that on, or set hardware.gpuenv.enable = false.
      '';
    }
    {
      # Early 24.05 lacks the option.
      assertion = (config.hardware.amdgpu.opencl.enable or false && opencl != [ ]) -> isOurs pkgs.rocmPackages.clr.icd;
      message = ''
        hardware.amdgpu.opencl.enable installs the stock ROCm driver, which clashes with the
        ${toString (map (stack: stack.name) opencl)} driver of hardware.gpuenv. Set hardware.amdgpu.opencl.enable = false.
      '';
    }
  ];

  warnings = lib.optionals (opencl != [ ]) (
    lib.concatMap ({ file, value, ... }: map (warningOf file) (lib.filter isOtherDriver value)) definitions
    ++ lib.optional isDiverted ''
      hardware.gpuenv: OCL_ICD_VENDORS sends apps to ${vendors}, and not to gpuenv's driver.
      Remove it from environment.variables or environment.sessionVariables, or move it to hardware.gpuenv.variables if you mean it.
    ''
  );
}
