// Usage: vulkan-images SHADER.spv layers|volume LEVELS, with sample-levels.comp as the shader.
// Fills a tiled image's levels with numbers, samples them all, and copies them back, on a compute queue.
#include "vulkan.h"
#include <string.h>

enum { WIDTH = 90, HEIGHT = 50, SLICES = 4, COPIED_BACK = WORDS / 2, COMPUTE_FAMILY = 1 };
static const VkImageLayout general = VK_IMAGE_LAYOUT_GENERAL;

static VkImage create_image(int is_volume, VkImageSubresourceRange all) {
  VkImage image;
  VkImageUsageFlags usage =
      VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
  void *description = INFO(ImageCreateInfo, IMAGE_CREATE_INFO, NULL, 0, is_volume ? VK_IMAGE_TYPE_3D : VK_IMAGE_TYPE_2D,
                           VK_FORMAT_R32_SFLOAT, {WIDTH, HEIGHT, is_volume ? SLICES : 1}, all.levelCount,
                           all.layerCount, VK_SAMPLE_COUNT_1_BIT, VK_IMAGE_TILING_OPTIMAL, usage);
  CALL(vkCreateImage(device, description, NULL, &image));
  VkMemoryRequirements needs;
  VkDeviceMemory memory;
  vkGetImageMemoryRequirements(device, image, &needs);
  uint32_t type = __builtin_ctz(needs.memoryTypeBits);
  CALL(vkAllocateMemory(device, INFO(MemoryAllocateInfo, MEMORY_ALLOCATE_INFO, NULL, needs.size, type), NULL, &memory));
  CALL(vkBindImageMemory(device, image, memory, 0));

  VkDescriptorImageInfo sampled = {.imageLayout = general};
  VkImageViewType shape = is_volume ? VK_IMAGE_VIEW_TYPE_3D : VK_IMAGE_VIEW_TYPE_2D_ARRAY;
  void *view = INFO(ImageViewCreateInfo, IMAGE_VIEW_CREATE_INFO, NULL, 0, image, shape, VK_FORMAT_R32_SFLOAT, {0}, all);
  CALL(vkCreateImageView(device, view, NULL, &sampled.imageView));
  CALL(vkCreateSampler(device, INFO(SamplerCreateInfo, SAMPLER_CREATE_INFO, .maxLod = 16), NULL, &sampled.sampler));
  vkUpdateDescriptorSets(
      device, 1, INFO(WriteDescriptorSet, WRITE_DESCRIPTOR_SET, NULL, set, 1, 0, 1, SAMPLED_IMAGE, &sampled), 0, NULL);
  return image;
}

int main(int count, char **arguments) {
  uint32_t is_volume = !strcmp(arguments[2], "volume"), levels = atoi(arguments[3]), texels = 0, wrong = 0;
  VkImageSubresourceRange all = {VK_IMAGE_ASPECT_COLOR_BIT, 0, levels, 0, is_volume ? 1 : SLICES};
  open_device(COMPUTE_FAMILY);
  create_pipeline(arguments[1]);
  VkImage image = create_image(is_volume, all);
  VkBufferImageCopy copies[levels];
  for (uint32_t level = 0; level < levels; level++) {
    VkExtent3D size = {WIDTH >> level, HEIGHT >> level, is_volume ? SLICES >> level : 1};
    copies[level] = (VkBufferImageCopy){4 * texels, 0, 0, {all.aspectMask, level, 0, all.layerCount}, {0}, size};
    texels += size.width * size.height * size.depth * all.layerCount;
  }

  VkCommandBuffer commands = begin();
  volatile float *numbers = (volatile float *)words;
  for (uint32_t i = 0; i < texels; i++) numbers[i] = i + 1;
  const VkPipelineStageFlags stages = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
  void *transition = INFO(ImageMemoryBarrier, IMAGE_MEMORY_BARRIER, .dstAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                          .newLayout = general, .image = image, all);
  vkCmdPipelineBarrier(commands, stages, stages, 0, 0, NULL, 0, NULL, 1, transition);
  vkCmdCopyBufferToImage(commands, buffer, image, general, levels, copies);
  barrier(commands);
  vkCmdDispatch(commands, (WIDTH + 7) / 8, (HEIGHT + 7) / 8, SLICES);
  for (uint32_t level = 0; level < levels; level++) copies[level].bufferOffset += 4 * COPIED_BACK;
  vkCmdCopyImageToBuffer(commands, image, general, buffer, levels, copies);
  CALL(vkWaitForFences(device, 1, (VkFence[]){submit(commands, NULL)}, VK_TRUE, UINT64_MAX));
  for (uint32_t i = 0; i < texels; i++) wrong += numbers[i] != 2 * (i + 1) || numbers[COPIED_BACK + i] != i + 1;
  printf("%u texels, %u wrong\n", texels, wrong);
}
