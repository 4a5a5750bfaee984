// Usage: vulkan-queues FAMILY SHADER.spv, with count-items.comp as the shader. Prints what each step leaves in memory.
#include <stdio.h>
#include <stdlib.h>
#include <vulkan/vulkan.h>

#define CALL(call)                                                                                                     \
  do {                                                                                                                 \
    VkResult result = (call);                                                                                          \
    if (result != VK_SUCCESS) exit(printf("line %d: Vulkan error %d\n", __LINE__, result) > 0);                        \
  } while (0)
#define INFO(type, name, ...) &(Vk##type){VK_STRUCTURE_TYPE_##name, __VA_ARGS__}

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

static void create_pipeline(const char *path) {
  static uint32_t code[4096];
  size_t bytes = fread(code, 1, sizeof code, fopen(path, "r"));
  VkShaderModule module;
  CALL(vkCreateShaderModule(device, INFO(ShaderModuleCreateInfo, SHADER_MODULE_CREATE_INFO, NULL, 0, bytes, code), NULL,
                            &module));
  const VkDescriptorType type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
  VkDescriptorSetLayoutBinding binding = {0, type, 1, VK_SHADER_STAGE_COMPUTE_BIT};
  VkDescriptorSetLayout set_layout;
  CALL(vkCreateDescriptorSetLayout(
      device, INFO(DescriptorSetLayoutCreateInfo, DESCRIPTOR_SET_LAYOUT_CREATE_INFO, NULL, 0, 1, &binding), NULL,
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
  VkDescriptorPoolSize size = {type, 1};
  CALL(vkCreateDescriptorPool(device, INFO(DescriptorPoolCreateInfo, DESCRIPTOR_POOL_CREATE_INFO, NULL, 0, 1, 1, &size),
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

static void finish(const char *step, VkFence fence) {
  CALL(vkWaitForFences(device, 1, &fence, VK_TRUE, UINT64_MAX));
  printf("%s: %u\n", step, words[0]);
}

static void look_early(const char *step, VkFence fence) {
  VkResult result = vkWaitForFences(device, 1, &fence, VK_TRUE, 200 * MILLISECOND);
  printf("%s: %s, %u\n", step, result == VK_TIMEOUT ? "waiting" : "done", words[0]);
}

static void dispatch_in_other_ways(void) {
  VkCommandBuffer commands = begin();
  vkCmdUpdateBuffer(commands, buffer, 16, 12, (uint32_t[]){5, 3, 2});
  barrier(commands);
  vkCmdDispatchIndirect(commands, buffer, 16);
  finish("indirect", submit(commands, NULL));

  commands = begin();
  vkCmdDispatchBase(commands, 7, 1, 0, 2, 2, 1);
  finish("from a base", submit(commands, NULL));

  // More than one of RADV's command buffers holds, so that they are chained.
  commands = begin();
  for (int i = 0; i < 5000; i++) vkCmdDispatch(commands, 1, 1, 1);
  finish("many", submit(commands, NULL));
}

// The command processor moves few bytes itself, and a kernel moves many.
static void transfer(uint32_t count) {
  VkCommandBuffer commands = begin();
  for (uint32_t i = 0; i < WORDS; i++) words[i] = 0;
  vkCmdFillBuffer(commands, buffer, 4, 4 * count, count);
  barrier(commands);
  vkCmdCopyBuffer(commands, buffer, buffer, 1, &(VkBufferCopy){4, 2 * WORDS, 4 * count});
  VkFence fence = submit(commands, NULL);
  CALL(vkWaitForFences(device, 1, &fence, VK_TRUE, UINT64_MAX));
  uint32_t found = 0;
  for (uint32_t i = 0; i < WORDS; i++) found += words[i] == count;
  printf("filled and copied %u words: %u\n", count, found);
}

static void wait_before_signal(void) {
  VkSemaphore timeline;
  void *type = INFO(SemaphoreTypeCreateInfo, SEMAPHORE_TYPE_CREATE_INFO, NULL, VK_SEMAPHORE_TYPE_TIMELINE);
  CALL(vkCreateSemaphore(device, INFO(SemaphoreCreateInfo, SEMAPHORE_CREATE_INFO, type), NULL, &timeline));
  VkCommandBuffer commands = begin();
  vkCmdDispatch(commands, 1, 1, 1);
  VkFence fence = submit(commands, timeline);
  look_early("before the signal", fence);
  CALL(vkSignalSemaphore(device, INFO(SemaphoreSignalInfo, SEMAPHORE_SIGNAL_INFO, NULL, timeline, 1)));
  finish("after the signal", fence);
  uint64_t point;
  CALL(vkGetSemaphoreCounterValue(device, timeline, &point));
  printf("the timeline: %lu\n", point);
}

static void wait_for_host(void) {
  VkEvent event;
  CALL(vkCreateEvent(device, INFO(EventCreateInfo, EVENT_CREATE_INFO), NULL, &event));
  VkCommandBuffer commands = begin();
  vkCmdWaitEvents(commands, 1, &event, VK_PIPELINE_STAGE_HOST_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, NULL, 0, NULL,
                  0, NULL);
  vkCmdDispatch(commands, 2, 1, 1);
  VkFence fence = submit(commands, NULL);
  look_early("before the event", fence);
  CALL(vkSetEvent(device, event));
  finish("after the event", fence);
}

static void take_times(void) {
  VkQueryPool times;
  CALL(vkCreateQueryPool(device, INFO(QueryPoolCreateInfo, QUERY_POOL_CREATE_INFO, NULL, 0, VK_QUERY_TYPE_TIMESTAMP, 2),
                         NULL, &times));
  VkCommandBuffer commands = begin();
  vkCmdResetQueryPool(commands, times, 0, 2);
  vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, times, 0);
  vkCmdDispatch(commands, 3, 1, 1);
  vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, times, 1);
  finish("timed", submit(commands, NULL));
  uint64_t ticks[2];
  CALL(vkGetQueryPoolResults(device, times, 0, 2, sizeof ticks, ticks, sizeof *ticks, VK_QUERY_RESULT_64_BIT));
  printf("time %s\n", ticks[1] > ticks[0] ? "passes" : "stands");
}

int main(int argc, char **argv) {
  setvbuf(stdout, NULL, _IOLBF, 0);
  open_device(atoi(argv[1]));
  create_pipeline(argv[2]);
  dispatch_in_other_ways();
  transfer(9);
  transfer(30000);
  wait_for_host();
  wait_before_signal();
  take_times();
  CALL(vkDeviceWaitIdle(device));
}
