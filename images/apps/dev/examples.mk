# Copy this folder, and run make opencl, make vulkan or make hip.
CFLAGS = -O2 -Wall
CXXFLAGS = -O2 -Wall

opencl: opencl.c squares.h
	$(CC) $(CFLAGS) -o $@ $< $$(pkg-config --cflags --libs OpenCL)

vulkan: vulkan.cpp squares.h squares.spv.h
	$(CXX) $(CXXFLAGS) -o $@ $< $$(pkg-config --cflags --libs vulkan)

squares.spv.h: squares.comp
	glslangValidator -V --vn squares_spirv -o $@ $<

hip: hip.hip squares.h
	hipcc -O2 -o $@ $<
