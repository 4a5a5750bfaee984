# What owners of these cards commonly have in their configurations, from years of trying.
{ pkgs, ... }:

{
  nixpkgs.overlays = [
    (_: prev: {
      rocmPackages = prev.rocmPackages.overrideScope (
        _: old: {
          clr = old.clr.overrideAttrs (attrs: {
            patches = attrs.patches ++ [ ../../../images/patches/rocm-polaris.patch ];
          });
        }
      );
    })
  ];

  boot.initrd.kernelModules = [ "amdgpu" ];
  hardware.graphics = {
    enable = true;
    enable32Bit = true;
    extraPackages = [
      pkgs.rocmPackages.clr
      pkgs.rocmPackages.clr.icd
      pkgs.mesa.opencl
    ];
  };
  systemd.tmpfiles.rules = [ "L+ /opt/rocm/hip - - - - ${pkgs.rocmPackages.clr}" ];

  environment = {
    variables = {
      ROC_ENABLE_PRE_VEGA = "1";
      RUSTICL_ENABLE = "radeonsi";
    };
    systemPackages = [
      pkgs.clinfo
      pkgs.rocmPackages.rocminfo
      (pkgs.python3.withPackages (modules: [ modules.requests ]))
    ];
  };

  services = {
    boinc.enable = true;
    ollama.enable = true;
  };
}
