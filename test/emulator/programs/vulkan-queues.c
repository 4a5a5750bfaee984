// Usage: vulkan-queues FAMILY SHADER.spv, with count-items.comp as the shader. Prints what each step leaves in memory.
#include "vulkan.h"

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
