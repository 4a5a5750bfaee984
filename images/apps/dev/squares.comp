#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Output { uint squares[]; };

void main() {
  uint i = gl_GlobalInvocationID.x;
  squares[i] = i * i;
}
