#version 450
layout(local_size_x = 32, local_size_y = 2) in;
layout(binding = 0) buffer Words { uint words[]; };

void main() { atomicAdd(words[0], 1); }
