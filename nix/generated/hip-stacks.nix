# Written by `npm run nix`: the stack of each overlay.
{
  gfx803 = "rocm-polaris";
  gfx900 = "rocm";
  gfx902 = "rocm";
  gfx904 = "rocm";
  gfx906 = "rocm";
  gfx908 = "rocm";
  gfx909 = "rocm";
  gfx90a = "rocm";
  gfx90c = "rocm";
  gfx1010 = "rocm";
  gfx1011 = "rocm";
  gfx1012 = "rocm";
  gfx1013 = "rocm";
  gfx1030 = "rocm";
  gfx1031 = "rocm";
  gfx1032 = "rocm";
  gfx1034 = "rocm";
  gfx1035 = "rocm";
  gfx1036 = "rocm";
  gfx1100 = "rocm";
  gfx1101 = "rocm";
  gfx1102 = "rocm";
  gfx1103 = "rocm";
  gfx1150 = "rocm";
  gfx1151 = "rocm";
  gfx1152 = "rocm";
  gfx1153 = "rocm";
  gfx1200 = "rocm";
  gfx1201 = "rocm";
}
