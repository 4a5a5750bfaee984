version: 1
name: ffmpeg
packages:
  # Recent releases have both on already, so the binary cache has this.
  - attribute: ffmpeg
    override: { withOpencl: true, withVulkan: true }
  - attribute: libva-utils
