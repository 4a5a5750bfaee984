# Another common kind: a desktop that follows the wiki's page on AMD cards.
{ pkgs, ... }:

let
  rocm = pkgs.symlinkJoin {
    name = "rocm-combined";
    paths = [
      pkgs.rocmPackages.clr
      pkgs.rocmPackages.rocblas
    ];
  };
in
{
  hardware = {
    amdgpu = {
      initrd.enable = true;
      legacySupport.enable = true;
    };
    # The names from before NixOS 24.11.
    opengl = {
      enable = true;
      extraPackages = [ pkgs.rocmPackages.clr.icd ];
    };
  };
  systemd.tmpfiles.rules = [ "L+ /opt/rocm - - - - ${rocm}" ];

  environment.sessionVariables = {
    OCL_ICD_VENDORS = "${pkgs.rocmPackages.clr.icd}/etc/OpenCL/vendors";
    RUSTICL_ENABLE = "radeonsi,llvmpipe";
  };

  services = {
    xserver = {
      enable = true;
      videoDrivers = [ "amdgpu" ];
    };
    foldingathome.enable = true;
    ollama = {
      enable = true;
      loadModels = [ "gemma3" ];
      rocmOverrideGfx = "10.3.0";
    };
  };
}
