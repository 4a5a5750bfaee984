#version 450
// Reads each texel of each level in two ways, and writes their sum. SAMPLER is sampler2DArray or sampler3D.
layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0) buffer Words { float words[]; };
layout(binding = 1) uniform SAMPLER image;

void main() {
  ivec3 at = ivec3(gl_GlobalInvocationID);
  int first = 0;
  for (int level = 0; level < textureQueryLevels(image); level++) {
    ivec3 size = textureSize(image, level);
    vec3 centre = (vec3(at) + 0.5) / vec3(size);
#ifdef LAYERS
    centre.z = at.z;
#endif
    if (all(lessThan(at, size)))
      words[first + (at.z * size.y + at.y) * size.x + at.x] =
          texelFetch(image, at, level).r + textureLod(image, centre, level).r;
    first += size.x * size.y * size.z;
  }
}
