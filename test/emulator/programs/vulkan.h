// The first Vulkan device, with one mapped buffer and one pipeline, for a test program that stops at any error.
#include <stdio.h>
#include <stdlib.h>
#include <vulkan/vulkan.h>

#define CALL(call)                                                                                                     \
  do {                                                                                                                 \
    VkResult result = (call);                                                                                          \
    if (result != VK_SUCCESS) exit(printf("line %d: Vulkan error %d\n", __LINE__, result) > 0);                        \
  } while (0)
#define INFO(type, name, ...) &(Vk##type){VK_STRUCTURE_TYPE_##name, __VA_ARGS__}
#define SAMPLED_IMAGE VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER

enum { WORDS = 1 << 16, MILLISECOND = 1000000 };

static VkDevice device;
static VkQueue queue;
static VkCommandPool pool;
static VkBuffer buffer;
static volatile uint32_t *words;
static VkPipeline pipeline;
static VkPipelineLayout layout;
static VkDescriptorSet set;

static void open_device(uint32_t family) {
  VkInstance instance;
  VkApplicationInfo *application = INFO(ApplicationInfo, APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_2);
  CALL(vkCreateInstance(INFO(InstanceCreateInfo, INSTANCE_CREATE_INFO, .pApplicationInfo = application), 0, &instance));
  VkPhysicalDevice card;
  CALL(vkEnumeratePhysicalDevices(instance, &(uint32_t){1}, &card));
  void *features =
      INFO(PhysicalDeviceVulkan12Features, PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, .timelineSemaphore = VK_TRUE);
  void *queues = INFO(DeviceQueueCreateInfo, DEVICE_QUEUE_CREATE_INFO, NULL, 0, family, 1, &(float){1});
  CALL(vkCreateDevice(card, INFO(DeviceCreateInfo, DEVICE_CREATE_INFO, features, 0, 1, queues), NULL, &device));
  vkGetDeviceQueue(device, family, 0, &queue);
  CALL(vkCreateCommandPool(device, INFO(CommandPoolCreateInfo, COMMAND_POOL_CREATE_INFO, 0, 0, family), NULL, &pool));

  VkPhysicalDeviceMemoryProperties memories;
  vkGetPhysicalDeviceMemoryProperties(card, &memories);
  uint32_t type = 0;
  while (!(memories.memoryTypes[type].propertyFlags & VK_MEMORY_PROPERTY_HOST_COHERENT_BIT)) type++;
  VkBufferUsageFlags usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT |
                             VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT;
  VkDeviceMemory memory;
  CALL(vkCreateBuffer(device, INFO(BufferCreateInfo, BUFFER_CREATE_INFO, NULL, 0, 4 * WORDS, usage), NULL, &buffer));
  CALL(vkAllocateMemory(device, INFO(MemoryAllocateInfo, MEMORY_ALLOCATE_INFO, NULL, 4 * WORDS, type), NULL, &memory));
  CALL(vkBindBufferMemory(device, buffer, memory, 0));
  CALL(vkMapMemory(device, memory, 0, VK_WHOLE_SIZE, 0, (void **)&words));
}

// The shader has the buffer at binding 0, and may have a sampled image at binding 1.
static void create_pipeline(const char *path) {
  static uint32_t code[4096];
  size_t bytes = fread(code, 1, sizeof code, fopen(path, "r"));
  VkShaderModule module;
  CALL(vkCreateShaderModule(device, INFO(ShaderModuleCreateInfo, SHADER_MODULE_CREATE_INFO, NULL, 0, bytes, code), NULL,
                            &module));
  const VkDescriptorType type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
  VkDescriptorSetLayoutBinding bindings[] = {{0, type, 1, VK_SHADER_STAGE_COMPUTE_BIT},
                                             {1, SAMPLED_IMAGE, 1, VK_SHADER_STAGE_COMPUTE_BIT}};
  VkDescriptorSetLayout set_layout;
  CALL(vkCreateDescriptorSetLayout(
      device, INFO(DescriptorSetLayoutCreateInfo, DESCRIPTOR_SET_LAYOUT_CREATE_INFO, NULL, 0, 2, bindings), NULL,
      &set_layout));
  CALL(vkCreatePipelineLayout(device, INFO(PipelineLayoutCreateInfo, PIPELINE_LAYOUT_CREATE_INFO, 0, 0, 1, &set_layout),
                              NULL, &layout));
  VkPipelineShaderStageCreateInfo *stage = INFO(PipelineShaderStageCreateInfo, PIPELINE_SHADER_STAGE_CREATE_INFO, NULL,
                                                0, VK_SHADER_STAGE_COMPUTE_BIT, module, "main");
  CALL(vkCreateComputePipelines(device, NULL, 1,
                                INFO(ComputePipelineCreateInfo, COMPUTE_PIPELINE_CREATE_INFO, NULL,
                                     VK_PIPELINE_CREATE_DISPATCH_BASE_BIT, *stage, layout),
                                NULL, &pipeline));
  VkDescriptorPool sets;
  VkDescriptorPoolSize sizes[] = {{type, 1}, {SAMPLED_IMAGE, 1}};
  CALL(vkCreateDescriptorPool(device, INFO(DescriptorPoolCreateInfo, DESCRIPTOR_POOL_CREATE_INFO, NULL, 0, 1, 2, sizes),
                              NULL, &sets));
  CALL(vkAllocateDescriptorSets(
      device, INFO(DescriptorSetAllocateInfo, DESCRIPTOR_SET_ALLOCATE_INFO, NULL, sets, 1, &set_layout), &set));
  VkDescriptorBufferInfo range = {buffer, 0, VK_WHOLE_SIZE};
  vkUpdateDescriptorSets(
      device, 1, INFO(WriteDescriptorSet, WRITE_DESCRIPTOR_SET, NULL, set, 0, 0, 1, type, NULL, &range), 0, NULL);
}

static VkCommandBuffer begin(void) {
  VkCommandBuffer commands;
  CALL(vkAllocateCommandBuffers(
      device, INFO(CommandBufferAllocateInfo, COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = pool, 0, 1), &commands));
  CALL(vkBeginCommandBuffer(commands, INFO(CommandBufferBeginInfo, COMMAND_BUFFER_BEGIN_INFO)));
  vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
  vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout, 0, 1, &set, 0, NULL);
  words[0] = 0;
  return commands;
}

static void barrier(VkCommandBuffer commands) {
  const VkPipelineStageFlags all = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
  const VkAccessFlags any = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT;
  vkCmdPipelineBarrier(commands, all, all, 0, 1, INFO(MemoryBarrier, MEMORY_BARRIER, NULL, any, any), 0, NULL, 0, NULL);
}

// With a timeline, the commands wait for its point 1 and signal its point 2.
static VkFence submit(VkCommandBuffer commands, VkSemaphore timeline) {
  barrier(commands);
  CALL(vkEndCommandBuffer(commands));
  VkFence fence;
  CALL(vkCreateFence(device, INFO(FenceCreateInfo, FENCE_CREATE_INFO), NULL, &fence));
  uint32_t count = timeline != VK_NULL_HANDLE;
  void *points = INFO(TimelineSemaphoreSubmitInfo, TIMELINE_SEMAPHORE_SUBMIT_INFO, NULL, count, &(uint64_t){1}, count,
                      &(uint64_t){2});
  VkPipelineStageFlags stage = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
  void *work = INFO(SubmitInfo, SUBMIT_INFO, points, count, &timeline, &stage, 1, &commands, count, &timeline);
  CALL(vkQueueSubmit(queue, 1, work, fence));
  return fence;
}
